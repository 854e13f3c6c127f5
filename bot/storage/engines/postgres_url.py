"""From a URL as hosts hand it out, for libpq, to one that asyncpg can use.

asyncpg passes any parameter that it does not know to the server, which refuses the connection.
"""

import os
import ssl
from pathlib import Path
from typing import NamedTuple
from urllib.parse import parse_qsl, urlencode

from bot.storage.database import TIMEOUT
from bot.tables.store import Unavailable

_IGNORED = (
    *("keepalives", "keepalives_idle", "keepalives_interval", "keepalives_count"),
    "pgbouncer",  # a hint for other drivers; we find out for ourselves
)
_FILES = ("sslrootcert", "sslcert", "sslkey", "sslcrl", "passfile")


class Address(NamedTuple):
    """How asyncpg is to connect."""

    url: str
    timeout: float
    """Seconds to wait for a connection."""
    tls: ssl.SSLContext | None
    """If given, it takes the place of the URL's own TLS parameters."""


def for_asyncpg(url: str) -> Address:
    """Translate a URL. Raises Unavailable for a bad parameter, and ValueError for a bad query."""
    base, _, query = url.partition("?")
    given = dict(parse_qsl(query, strict_parsing=True))
    kept = {name: value for name, value in given.items() if name not in _IGNORED}
    if kept.get("gssencmode") in ("disable", "prefer"):
        del kept["gssencmode"]
    for name in kept.keys() & _FILES:
        kept[name] = os.path.expanduser(kept[name])  # noqa: PTH111 (Path's can raise)
    tls = None
    # asyncpg cannot bind a channel. Verifying the certificate also keeps out a false server.
    if _requires_binding(kept) or _parameter(kept, "sslrootcert") == "system":
        kept["sslmode"] = "verify-full"
        if roots := _file_of_roots(kept):
            kept["sslrootcert"] = roots
        else:
            tls = _system_context(kept)
    kept.pop("channel_binding", None)
    timeout = _seconds(kept.pop("connect_timeout", "0"))
    return Address(f"{base}?{urlencode(kept)}" if kept else base, timeout, tls)


def tls_trouble(error: Exception) -> str | None:
    """Say what to do about a failure to connect, if TLS was its cause."""
    if isinstance(error, ssl.SSLCertVerificationError):
        return (
            f"its certificate could not be verified ({error.verify_message.rstrip('.')}). "
            "Use the host name that your provider gives. If the provider has a root certificate "
            "of its own, or this system has none, save it and add sslrootcert=FILE to the URL"
        )
    if isinstance(error, ConnectionError) and "rejected SSL upgrade" in str(error):
        return (
            "the server does not offer SSL, which the URL requires. Turn it on there or, on a "
            "network that you trust, take sslmode, sslrootcert and channel_binding out of the URL"
        )
    return None


def _parameter(given: dict[str, str], name: str) -> str | None:
    """Return it from the URL or else, as libpq does, from the environment."""
    return given.get(name) or os.getenv(f"PG{name.replace('_', '').upper()}")


def _requires_binding(given: dict[str, str]) -> bool:
    binding = _parameter(given, "channel_binding") or "prefer"
    if binding not in ("require", "prefer", "disable"):
        raise Unavailable("channel_binding must be require, prefer or disable")
    if binding == "require" and _parameter(given, "sslmode") == "disable":
        raise Unavailable(
            "channel_binding=require needs SSL, which sslmode=disable forbids. Take one of them out"
        )
    return binding == "require"


def _file_of_roots(given: dict[str, str]) -> str | None:
    """Return the file of certificates that must vouch for the server, or None if there is none."""
    roots = _parameter(given, "sslrootcert")
    usual = Path(os.path.expanduser("~/.postgresql/root.crt"))  # noqa: PTH111 (Path's can raise)
    if not roots and os.access(usual, os.R_OK):
        roots = str(usual)
    if not roots or roots == "system":
        return ssl.get_default_verify_paths().cafile
    try:
        ssl.create_default_context(cafile=roots)
    except OSError:
        raise Unavailable(
            f"sslrootcert, {roots}, cannot be read as certificates. Give it the path of a PEM file"
        ) from None
    return roots


def _system_context(given: dict[str, str]) -> ssl.SSLContext:
    """Trust the roots of a system that keeps them in a folder or, as Windows does, in a store."""
    for name in "sslcert", "sslcrl":
        if _parameter(given, name):
            raise Unavailable(f"on this system, {name} needs sslrootcert to be the path of a file")
    context = ssl.create_default_context()
    # A server requires this under sslnegotiation=direct.
    context.set_alpn_protocols(["postgresql"])
    return context


def _seconds(connect_timeout: str) -> float:
    try:
        seconds = int(connect_timeout)
    except ValueError:
        raise Unavailable("connect_timeout in its URL must be a whole number of seconds") from None
    # To libpq the others mean for ever, and a start that hangs tells nobody why.
    return seconds if seconds > 0 else 5 * TIMEOUT
