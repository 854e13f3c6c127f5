"""Reading a record from a file, for the commands that take one."""

from pathlib import Path

from bot.games.game import Refusal
from bot.games.match import Match
from bot.games.record import MAX_BYTES, BadRecord, read_record, referee
from bot.screens.refusals import explain


def load(path: Path) -> tuple[Match, list[str]]:
    """The refereed match and its players' names. Raises BadRecord."""
    try:
        with path.open("rb") as file:
            record = read_record(file.read(MAX_BYTES + 1))
    except OSError as error:
        raise BadRecord(f"the file cannot be read: {error.strerror}") from None
    return referee(record), [printable(name) for name in record.players]


def fault_of(bad: BadRecord) -> dict[str, object]:
    cause = bad.cause
    if isinstance(cause, Refusal):
        cause = explain(cause, bad.game).cause.removesuffix(".")
    return {"error": printable(cause), "deal": bad.deal, "move": bad.move}


def describe(path: Path, bad: BadRecord) -> str:
    fault = fault_of(bad)
    where = "".join(f"{part} {fault[part]}: " for part in ("deal", "move") if fault[part])
    return f"{path}: {where}{fault['error']}"


def printable(text: str) -> str:
    """A file's text must not be able to steer the terminal."""
    return "".join(letter if letter.isprintable() else " " for letter in text)
