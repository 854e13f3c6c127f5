"""Whether reviews can be believed: python -m benchmarks.reviews GAME SEATS

Each level plays the same decks against steady rivals, and is reviewed. Then each mistake is put to
the test: the real deal is played out after the move that was made, and after the better one.
"""

import argparse
from collections.abc import Iterator
from random import Random
from statistics import fmean
from time import process_time
from typing import Any

from bot.games.arena import estimate
from bot.games.cards import shuffled
from bot.games.game import AnyGame, Deal, Level
from bot.games.registry import GAMES
from bot.games.review import look_back

AnyDeal = Deal[Any, Any]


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
    own, *others = end.scores()
    return (fmean(others) - own) * (1 if game.lowest_wins else -1)


def shown(samples: list[float], form: str) -> str:
    if len(samples) < 2:
        return "-"
    mean, error = estimate(samples)
    return f"{mean:{form}} ± {error:{form}}"


def measure(game: AnyGame, level: Level, args: argparse.Namespace) -> str:
    accuracies, counts, claimed, real, seconds = [], [], [], [], []
    for number in range(args.deals):
        rng = Random(f"{args.seed} {number}")
        start = game.deal(game.rules(), args.seats, number % args.seats, shuffled(rng))
        own = [(deal, move) for deal, move in played(game, start, level, rng) if deal.turn == 0]
        began = process_time()
        review = look_back(game, [(deal.view(0), move) for deal, move in own], rng)
        seconds.append(process_time() - began)
        counts.append(float(len(review.mistakes)))
        if review.accuracy is not None:
            accuracies.append(review.accuracy)
        for mistake in review.mistakes:
            deal, made = own[mistake.choice]
            after = (
                margin_after(game, deal, m, args.then, number) for m in (mistake.better.move, made)
            )
            claimed.append(mistake.gain)
            real.append(next(after) - next(after))
    figures = (
        shown(accuracies, ".1%"),
        f"{fmean(counts):.2f}",
        shown(claimed, ".2f"),
        shown(real, ".2f"),
    )
    return f"{level:<7}" + "".join(f"{each:>16}" for each in figures) + f"{max(seconds):>10.2f} s"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", choices=GAMES)
    parser.add_argument("seats", type=int)
    parser.add_argument("--deals", type=int, default=200)
    parser.add_argument("--seed", type=int, default=2026)
    parser.add_argument(
        "--then", type=Level, default=Level.STEADY, help="who plays the seat out after a mistake"
    )
    args = parser.parse_args()
    columns = "Accuracy", "Mistakes a deal", "Claimed cost", "Real cost"
    print("Level  " + "".join(f"{each:>16}" for each in columns) + f"{'Longest':>12}")
    for level in Level:
        print(measure(GAMES[args.game], level, args), flush=True)


if __name__ == "__main__":
    main()
