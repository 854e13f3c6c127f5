"""The config files in the working directory, as people save and type them."""

import io
import json
import re
from collections.abc import Iterator
from pathlib import Path

from dotenv.parser import Binding, parse_stream

_BEFORE_NAME = re.compile(r"^[\s\"']*(EXPORT\s+|SET\s+|\$ENV:)?")


class BadSettings(Exception):
    """Its message names the setting, and never quotes a value: that could be the token."""


def config_files() -> list[Path]:
    """Where both set something, the first wins."""
    return [path for path in (Path("config.env"), Path(".env")) if path.is_file()]


def lines_of(path: Path) -> Iterator[Binding]:
    return parse_stream(io.StringIO(_text_of(path), newline=None))


def written_name(line: str) -> str:
    """Safe to print, unlike the parser's key, which takes in the value if the = is missing."""
    return re.split(r"[^\w-]", _BEFORE_NAME.sub("", line.upper()))[0]


def _text_of(path: Path) -> str:
    try:
        data = path.read_bytes()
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
