"""Referee match records and show their results."""

import argparse
import json
from pathlib import Path

from bot.cli import file_path, records
from bot.games.match import Match


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("files", nargs="+", type=file_path, metavar="FILE")
    parser.add_argument("--json", action="store_true", help="print a line of JSON for each file")


def main(args: argparse.Namespace) -> int:
    def report(path: Path, match: Match, names: list[str]) -> str:
        return json.dumps(_result(match)) if args.json else _report(path, match, names)

    return records.report_on(args.files, report, as_json=args.json)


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
