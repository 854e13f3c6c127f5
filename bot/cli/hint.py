"""Show a computer's move for the seat on turn in each unfinished record."""

import argparse
import json
from pathlib import Path
from random import Random
from typing import Any

from bot.cli import file_path, replay
from bot.games.game import AnyGame, Level
from bot.games.match import Match
from bot.games.record import BadRecord
from bot.screens.game import screens_of

# Only the expert weighs what the coach's reasons speak of.
_REASONS = {
    Level.RANDOM: "The random computer takes any legal move.",
    Level.STEADY: "The steady computer plays by rules of thumb.",
}


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("files", nargs="+", type=file_path, metavar="FILE")
    parser.add_argument(
        "--level",
        choices=[level.value for level in Level],
        default=Level.EXPERT.value,
        help="whose move (default: %(default)s)",
    )
    parser.add_argument("--seed", type=int, default=0, help="the same seed gives the same move")
    parser.add_argument("--json", action="store_true", help="print a line of JSON for each file")


def main(args: argparse.Namespace) -> int:
    def line(path: Path, match: Match, _names: list[str]) -> str:
        # Seeded afresh, so that a record's move does not depend on the files before it.
        game, rng = match.game, Random(args.seed)
        move, reason = _choice(game, Level(args.level), _view_on_turn(match), rng)
        if args.json:
            return json.dumps({"move": game.write_move(move), "reason": reason}, ensure_ascii=False)
        said = f"{screens_of(game).move_name(move)}. {reason}"
        return f"{path}: {said}" if args.files[1:] else said

    return replay.report_on(args.files, line, as_json=args.json)


def _view_on_turn(match: Match) -> Any:
    if match.deal is None or match.turn is None:
        raise BadRecord("no deal is in play; a hint needs a record whose last deal is unfinished")
    return match.deal.view(match.turn)


def _choice(game: AnyGame, level: Level, view: Any, rng: Random) -> tuple[Any, str]:
    if level in _REASONS:
        return game.computers[level](view, rng), _REASONS[level]
    advice = game.advise(view, rng)
    return advice.move, screens_of(game).reason(advice)
