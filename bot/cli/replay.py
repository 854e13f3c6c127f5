"""Referee match records and show their results."""

import argparse
import json
import sys
from collections.abc import Callable, Iterable
from pathlib import Path

from bot.cli import EXIT_PROBLEM, file_path
from bot.games.game import Refusal
from bot.games.match import Match
from bot.games.record import MAX_BYTES, BadRecord, cut, read_record, referee
from bot.screens.refusals import explain


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("files", nargs="+", type=file_path, metavar="FILE")
    parser.add_argument("--json", action="store_true", help="print a line of JSON for each file")


def main(args: argparse.Namespace) -> int:
    def report(path: Path, match: Match, names: list[str]) -> str:
        return json.dumps(_result(match)) if args.json else _report(path, match, names)

    return report_on(args.files, report, as_json=args.json)


def _result(match: Match) -> dict[str, object]:
    return {
        "scores": match.scores,
        "totals": match.totals,
        "winners": match.winners,
        "turn": match.turn,
        "legal": _legal(match),
    }


def _report(path: Path, match: Match, names: list[str]) -> str:
    width = max(map(len, names))
    lines = [f"{path}: {match.game.name}"]
    for seat, name in enumerate(names):
        scores = "".join(f"{row[seat]:>5}" for row in match.scores)
        lines.append(f"  {name:<{width}}{scores}  = {match.totals[seat]}")
    if match.winners:
        lines.append(f"Won by {' and '.join(names[seat] for seat in match.winners)}.")
    elif match.turn is not None:
        lines.append(
            f"Deal {len(match.log)}: {names[match.turn]} can play {', '.join(_legal(match))}."
        )
    else:
        lines.append("The match is unfinished.")
    return "\n".join(lines)


def _legal(match: Match) -> list[str]:
    if match.deal is None or match.turn is None:
        return []
    return [match.game.write_move(move) for move in match.game.legal(match.deal.view(match.turn))]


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
    """Return the refereed match and its players' names. Raises BadRecord."""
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
    """Blank out control characters, so that a file's text cannot steer the terminal."""
    return "".join(letter if letter.isprintable() else " " for letter in text)
