"""The config files in the working directory, as people save and type them."""

import io
import json
import re
from collections.abc import Iterator
from pathlib import Path

from dotenv.parser import Binding, parse_stream

_BEFORE_NAME = re.compile(r"^[\s\"']*(EXPORT\s+|SET\s+|\$ENV:)?")
_MOST_BYTES = 32_000
# The parser takes quadratic time over a run of spaces.
_LONGEST_LINE = 4000
_LONGEST_NAME = 60


class BadSettings(Exception):
    """Its message names the setting, and never quotes a value: that could be the token."""


def config_files() -> list[Path]:
    """Where both set something, the first wins."""
    try:
        return [path for path in (Path("config.env"), Path(".env")) if path.is_file()]
    except PermissionError:
        raise BadSettings(
            "This user may not look for config.env here. Change to the bot's folder first."
        ) from None


def lines_of(path: Path) -> Iterator[Binding]:
    text = _text_of(path)
    for number, line in enumerate(io.StringIO(text, newline=None), 1):
        if len(line.removesuffix("\n")) > _LONGEST_LINE:
            raise BadSettings(
                f"{path}, line {number}, is over {_LONGEST_LINE:,} characters, "
                "too long to be a setting. Shorten it or take it out."
            )
    return parse_stream(io.StringIO(text, newline=None))


def written_name(line: str) -> str:
    """Safe to print, unlike the parser's key, which takes in the value if the = is missing."""
    name = re.split(r"[^\w-]", _BEFORE_NAME.sub("", line.upper()))[0]
    return name if len(name) <= _LONGEST_NAME else f"{name[:_LONGEST_NAME]}…"


def _text_of(path: Path) -> str:
    try:
        with path.open("rb") as file:
            data = file.read(_MOST_BYTES + 1)
        if len(data) > _MOST_BYTES:
            raise BadSettings(
                f"{path} is over {_MOST_BYTES // 1000} kB, too large to be settings. "
                "Start again from config.example.env."
            )
        # Notepad and PowerShell save with a byte-order mark, or as UTF-16.
        text = data.decode(json.detect_encoding(data))
    except OSError as error:
        raise BadSettings(f"Cannot read {path}: {error.strerror}.") from None
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise BadSettings(
            f"{path}, line {line}, is not Unicode text. Save the file as UTF-8: "
            "in Notepad, choose Save As, and then that Encoding."
        ) from None
    if "\0" in text:
        # PowerShell's >> adds UTF-16 to a file in UTF-8, and such a line would go unread.
        line = text.count("\n", 0, text.index("\0")) + 1
        raise BadSettings(
            f"{path}, line {line}, is in another encoding than the rest. "
            "Type it again in an editor, and save the file as UTF-8."
        )
    return text
