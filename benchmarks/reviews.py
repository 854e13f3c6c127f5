"""Whether reviews can be believed: python -m benchmarks.reviews GAME SEATS

Each level plays the same decks against steady rivals, and is reviewed. Then each mistake is put to
the test: the real deal is played out after the move that was made, and after the better one.
Accuracy is given as a player sees it: the mean over single deals, and over matches of a few deals.
"""

import argparse
from collections.abc import Iterator
from enum import Enum
from random import Random
from time import process_time
from typing import Any, NamedTuple

from bot.games.arena import estimate
from bot.games.cards import shuffled
from bot.games.game import AnyGame, Deal, Level
from bot.games.options import Options, options_of
from bot.games.registry import GAMES
from bot.games.review import Review, look_back, match_accuracy

AnyDeal = Deal[Any, Any]


class Tested(NamedTuple):
    """A mistake that was played out."""

    kind: str
    claimed: float
    real: float


def played(
    game: AnyGame, deal: AnyDeal, level: Level, rng: Random
) -> Iterator[tuple[AnyDeal, Any]]:
    """Each position and the move made in it, with `level` in seat 0. The last has no move."""
    while deal.turn is not None:
        move = game.computers[Level.STEADY if deal.turn else level](deal.view(deal.turn), rng)
        yield deal, move
        deal = deal.after(move)
    yield deal, None


def margin_after(game: AnyGame, deal: AnyDeal, move: Any, level: Level, seed: int) -> float:
    *_, (end, _none) = played(game, deal.after(move), level, Random(seed))
    return game.lead(end.scores(), 0)


def kind_of(move: Any) -> str:
    return str(move) if isinstance(move, Enum) else type(move).__name__


def shown(samples: list[float], form: str) -> str:
    if len(samples) < 2:
        return "-"
    mean, error = estimate(samples)
    return f"{mean:{form}} ± {error:{form}}"


def costs(tested: list[Tested]) -> tuple[str, str]:
    return shown([t.claimed for t in tested], ".2f"), shown([t.real for t in tested], ".2f")


def in_columns(*figures: object) -> str:
    return "".join(f"{each:>16}" for each in figures)


def accuracy_over(deals: int, reviews: list[Review[Any]]) -> str:
    """Show the mean accuracy of matches of that many deals."""
    starts = range(0, len(reviews) - deals + 1, deals)
    accuracies = (match_accuracy(reviews[start : start + deals]) for start in starts)
    return shown([each for each in accuracies if each is not None], ".1%")


def measure(
    game: AnyGame, rules: Options, level: Level, args: argparse.Namespace
) -> tuple[str, list[Tested]]:
    reviews, tested, seconds = [], [], []
    for number in range(args.deals):
        rng = Random(f"{args.seed} {number}")
        start = game.deal(
            rules, args.seats, number % args.seats, shuffled(rng, game.cards(rules, args.seats))
        )
        own = [(deal, move) for deal, move in played(game, start, level, rng) if deal.turn == 0]
        began = process_time()
        review = look_back(game, [(deal.view(0), move) for deal, move in own], rng)
        seconds.append(process_time() - began)
        reviews.append(review)
        for mistake in review.mistakes:
            (deal, made), better = own[mistake.choice], mistake.better.move
            after = (margin_after(game, deal, move, args.then, number) for move in (better, made))
            kind = f"{kind_of(made)} for {kind_of(better)}"
            tested.append(Tested(kind, mistake.gain, next(after) - next(after)))
    figures = (
        accuracy_over(1, reviews),
        accuracy_over(args.match, reviews),
        f"{sum(review.accuracy is None for review in reviews) / args.deals:.0%}",
        f"{len(tested) / args.deals:.2f}",
        *costs(tested),
    )
    return f"{level:<7}{in_columns(*figures)}{max(seconds):>10.2f} s", tested


def print_kinds(tested: list[Tested]) -> None:
    print(
        f"\n{'Made, for the better move':<30}", in_columns("Mistakes", "Claimed cost", "Real cost")
    )
    for kind in sorted({each.kind for each in tested}):
        alike = [each for each in tested if each.kind == kind]
        print(f"{kind:<30}", in_columns(len(alike), *costs(alike)))


def rules_with(game: AnyGame, settings: list[str]) -> Options:
    options = {option.name: option for option in options_of(game.rules)}
    asked = (setting.split("=") for setting in settings)
    rules: Options = game.rules()
    return rules.but({name: options[name].read(value) for name, value in asked})


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", choices=GAMES)
    parser.add_argument("seats", type=int)
    parser.add_argument("--deals", type=int, default=200)
    parser.add_argument("--match", type=int, default=5, help="deals that are pooled as a match")
    parser.add_argument("--rule", action="append", default=[], metavar="NAME=VALUE")
    parser.add_argument("--seed", type=int, default=2026)
    parser.add_argument(
        "--then", type=Level, default=Level.STEADY, help="who plays the seat out after a mistake"
    )
    parser.add_argument("--kinds", action="store_true", help="also by the kind of move")
    args = parser.parse_args()
    game = GAMES[args.game]
    rules = rules_with(game, args.rule)
    columns = "A deal", "A match", "Ungraded deals", "Mistakes a deal", "Claimed cost", "Real cost"
    print(f"Level  {in_columns(*columns)}{'Longest':>12}")
    tested = []
    for level in Level:
        row, found = measure(game, rules, level, args)
        print(row, flush=True)
        tested += found
    if args.kinds:
        print_kinds(tested)


if __name__ == "__main__":
    main()
