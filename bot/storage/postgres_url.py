"""From a URL as hosts hand it out, for libpq, to one that asyncpg can use.

asyncpg passes any parameter that it does not know to the server, which refuses the connection.
"""

import os
import ssl
from typing import NamedTuple
from urllib.parse import parse_qsl, urlencode

from bot.storage.database import PATIENCE
from bot.tables.store import Unavailable

_IGNORED = (
    "channel_binding",  # asyncpg has none: see is_less_safe_than_asked
    *("keepalives", "keepalives_idle", "keepalives_interval", "keepalives_count"),
    "pgbouncer",  # a hint for other drivers; we find out for ourselves
)
_FILES = ("sslrootcert", "sslcert", "sslkey", "sslcrl", "passfile")


class Address(NamedTuple):
    url: str
    timeout: float
    """Seconds to wait for a connection."""


def for_asyncpg(url: str) -> Address:
    """Raises Unavailable for a parameter that cannot be used, and ValueError for a bad query."""
    base, _, query = url.partition("?")
    given = dict(parse_qsl(query, strict_parsing=True))
    kept = {name: value for name, value in given.items() if name not in _IGNORED}
    if kept.get("gssencmode") in ("disable", "prefer"):
        del kept["gssencmode"]
    if kept.get("sslrootcert") == "system":
        kept |= {"sslrootcert": _system_certificates(), "sslmode": "verify-full"}
    for name in kept.keys() & _FILES:
        kept[name] = os.path.expanduser(kept[name])  # noqa: PTH111 (Path's can raise)
    timeout = _seconds(kept.pop("connect_timeout", "0"))
    return Address(f"{base}?{urlencode(kept)}" if kept else base, timeout)


def is_less_safe_than_asked(url: str) -> bool:
    """Channel binding keeps out a server that poses as ours. So does checking its certificate."""
    given = dict(parse_qsl(url.partition("?")[2]))
    verified = given.get("sslmode") == "verify-full" or given.get("sslrootcert") == "system"
    return given.get("channel_binding") == "require" and not verified


def _system_certificates() -> str:
    if bundle := ssl.get_default_verify_paths().cafile:
        return bundle
    raise Unavailable("this system has no file of root certificates, so give sslrootcert a path")


def _seconds(connect_timeout: str) -> float:
    try:
        seconds = int(connect_timeout)
    except ValueError:
        raise Unavailable("connect_timeout in its URL must be a whole number of seconds") from None
    # To libpq the others mean for ever, and a start that hangs tells nobody why.
    return seconds if seconds > 0 else 5 * PATIENCE
