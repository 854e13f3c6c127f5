"""Show the expert's move for the seat on turn in an unfinished record."""

import argparse
import json
from random import Random

from bot.cli import EXIT_PROBLEM, Problem, file_path, records
from bot.games.record import BadRecord
from bot.screens.game import screens_of


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=file_path, metavar="FILE")
    parser.add_argument("--seed", type=int, default=0, help="the same seed gives the same move")
    parser.add_argument("--json", action="store_true")


def main(args: argparse.Namespace) -> int:
    try:
        match, _names = records.load(args.file)
        if match.deal is None or match.turn is None:
            raise BadRecord(
                "no deal is in play; a hint needs a record whose last deal is unfinished"
            )
    except BadRecord as bad:
        if not args.json:
            raise Problem(records.describe(args.file, bad)) from None
        print(json.dumps(records.fault_of(bad), ensure_ascii=False))
        return EXIT_PROBLEM

    game, screens = match.game, screens_of(match.game)
    advice = game.advise(match.deal.view(match.turn), Random(args.seed))
    reason = screens.reason(advice)
    if args.json:
        print(
            json.dumps({"move": game.write_move(advice.move), "reason": reason}, ensure_ascii=False)
        )
    else:
        print(f"{screens.move_name(advice.move)}. {reason}")
    return 0
