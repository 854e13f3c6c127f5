"""Reading records from files, for the commands that take them."""

import json
import sys
from collections.abc import Callable, Iterable
from pathlib import Path

from bot.cli import EXIT_PROBLEM
from bot.games.game import Refusal
from bot.games.match import Match
from bot.games.record import MAX_BYTES, BadRecord, cut, read_record, referee
from bot.screens.refusals import explain


def report_on(
    paths: Iterable[Path], report: Callable[[Path, Match, list[str]], str], *, as_json: bool
) -> int:
    """Print a report or a fault for each file, in order. Returns the exit status."""
    status = 0
    for path in paths:
        try:
            print(report(path, *_load(path)))
        except BadRecord as bad:
            status = EXIT_PROBLEM
            if as_json:
                print(json.dumps(_fault_of(bad), ensure_ascii=False))
            else:
                print(_describe(path, bad), file=sys.stderr)
    return status


def _load(path: Path) -> tuple[Match, list[str]]:
    """The refereed match and its players' names. Raises BadRecord."""
    try:
        with path.open("rb") as file:
            record = read_record(file.read(MAX_BYTES + 1))
    except OSError as error:
        raise BadRecord(f"the file cannot be read: {error.strerror}") from None
    return referee(record), [printable(cut(name)) for name in record.players]


def _fault_of(bad: BadRecord) -> dict[str, object]:
    cause = bad.cause
    if isinstance(cause, Refusal):
        cause = explain(cause, bad.game).cause.removesuffix(".")
    return {"error": printable(cause), "deal": bad.deal, "move": bad.move}


def _describe(path: Path, bad: BadRecord) -> str:
    fault = _fault_of(bad)
    where = "".join(f"{part} {fault[part]}: " for part in ("deal", "move") if fault[part])
    return f"{path}: {where}{fault['error']}"


def printable(text: str) -> str:
    """A file's text must not be able to steer the terminal."""
    return "".join(letter if letter.isprintable() else " " for letter in text)
