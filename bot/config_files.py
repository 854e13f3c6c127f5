"""The config files in the working directory, as people save and type them."""

import io
import json
import os
import re
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from dotenv.parser import Binding, parse_stream

CONFIG_FILE = Path("config.env")

_BEFORE_NAME = re.compile(r"^[\s\"']*(EXPORT\s+|SET\s+|\$ENV:)?")
_MOST_BYTES = 32_000
# The parser takes quadratic time over a run of spaces.
_LONGEST_LINE = 4000
_LONGEST_NAME = 60
_AS_THEY_ARE = "surrogateescape"


class BadSettings(Exception):
    """A setting cannot be used. The message never quotes a value, which could be the token."""


def config_files() -> list[Path]:
    """List the config files that exist. Where both set something, the first wins."""
    try:
        return [path for path in (CONFIG_FILE, Path(".env")) if path.is_file()]
    except PermissionError:
        raise BadSettings(
            "This user may not look for config.env here. Change to the bot's folder first."
        ) from None


def lines_of(path: Path) -> Iterator[Binding]:
    """Parse a config file in any form of Unicode. Raises BadSettings for one that is not text."""
    try:
        with path.open("rb") as file:
            data = file.read(_MOST_BYTES + 1)
        if len(data) > _MOST_BYTES:
            raise BadSettings(
                f"{path} is over {_MOST_BYTES // 1000} kB, too large to be settings. "
                "Start again from config.example.env."
            )
        lines = _decoded(data, "strict", newline=None)
    except OSError as error:
        raise BadSettings(f"Cannot read {path}: {error.strerror}.") from None
    except UnicodeDecodeError as error:
        raise _not_unicode(path, error.object.count(b"\n", 0, error.start) + 1) from None
    for number, line in enumerate(lines, 1):
        # PowerShell's >> adds UTF-16 to a file in UTF-8, and such a line would go unread.
        if "\0" in line:
            raise _not_unicode(path, number)
        if len(line.removesuffix("\n")) > _LONGEST_LINE:
            raise BadSettings(
                f"{path}, line {number}, is over {_LONGEST_LINE:,} characters, "
                "too long to be a setting. Shorten it or take it out."
            )
    return parse_stream(io.StringIO("".join(lines)))


def read_as_line(name: str, value: str) -> str:
    """Read a value from the environment as the same line in a config file would be read.

    systemd and `docker --env-file` hand over a line's remark, and Docker its quotes as well.
    """
    value = value.strip("\r\n")
    # systemd, which sets this variable, drops the spaces after an = or a closing quote.
    if "INVOCATION_ID" in os.environ and not value.startswith(("'", '"')):
        value = re.sub(r"^#|#(?=\s|[^#\s]*\s[^#]*$)", " #", value)
    elif value.startswith("# "):
        return ""
    if len(value) <= _LONGEST_LINE:
        line, *more = parse_stream(io.StringIO(f"{name}={value.rstrip()}"))
        if not (line.error or more):
            return line.value or ""
    raise BadSettings(
        f"{name}, in the environment, cannot be read. Give it one line of at most "
        f"{_LONGEST_LINE:,} characters, closing any quote."
    )


def save_setting(name: str, value: str) -> None:
    """Set it in config.env, which keeps its other lines and is left to its owner alone.

    The file is saved as UTF-8, for systemd and Docker. Bytes that are not Unicode stay as they are.
    """
    path = Path(os.path.realpath(CONFIG_FILE))
    try:
        data = path.read_bytes() if path.exists() else b""
        lines = _decoded(data, _AS_THEY_ARE, newline="")
        place = next((n for n, line in enumerate(lines) if written_name(line) == name), 0)
        lines = [line for line in lines if written_name(line) != name]
        lines.insert(place, f"{name}={value}" + ("\r\n" if b"\r" in data else "\n"))
        _replace_privately(path, "".join(lines).encode(errors=_AS_THEY_ARE))
    except OSError as error:
        raise BadSettings(
            f"Cannot save {CONFIG_FILE}: {error.strerror}. Change to the bot's folder, as a user "
            "who may write there."
        ) from None
    except UnicodeError:
        raise BadSettings(
            f"Cannot save {CONFIG_FILE}, as it mixes encodings. Save it as UTF-8 in an editor."
        ) from None


def written_name(line: str) -> str:
    """Return the name that a line sets. Unlike the parser's key, it never holds the value."""
    name = re.split(r"[^\w-]", _BEFORE_NAME.sub("", line.upper()))[0]
    return name if len(name) <= _LONGEST_NAME else f"{name[:_LONGEST_NAME]}…"


def _decoded(data: bytes, errors: str, newline: str | None) -> list[str]:
    # Notepad and PowerShell save with a byte-order mark, or as UTF-16.
    return list(io.StringIO(data.decode(json.detect_encoding(data), errors), newline))


def _not_unicode(path: Path, line: int) -> BadSettings:
    return BadSettings(
        f"{path}, line {line}, is not Unicode text. Type it again, and save the file as UTF-8: "
        "in Notepad, choose Save As, and then that Encoding."
    )


def _replace_privately(path: Path, data: bytes) -> None:
    """Replace the file in one step, with one that only its owner can read."""
    handle, draft = tempfile.mkstemp(dir=path.parent, prefix=f"{path.name}.", suffix=".partial")
    try:
        with os.fdopen(handle, "wb") as file:
            file.write(data)
            file.flush()
            os.fsync(handle)
        # After sudo, the bot's user must still be able to read it.
        if sys.platform != "win32" and os.geteuid() == 0:
            owner = (path if path.exists() else path.parent).stat()
            os.chown(draft, owner.st_uid, owner.st_gid)
        Path(draft).replace(path)
    finally:
        Path(draft).unlink(missing_ok=True)
