"""How long Satti's expert and coach think: python -m benchmarks.thinking

Times are CPU times, so other work on the machine disturbs them little. For playing strength, see
benchmarks/strength.py.
"""

from collections.abc import Callable
from functools import partial
from random import Random
from statistics import median, quantiles
from time import process_time

from bot.games.cards import shuffled
from bot.games.review import look_back
from bot.games.satti import SATTI
from bot.games.satti.deal import Deal
from bot.games.satti.expert import play_expert
from bot.games.satti.moves import Move
from bot.games.satti.rules import Rules
from bot.games.satti.steady import play_random
from bot.games.satti.views import SeatView, legal

CHOICES = 200
REVIEWS = 3
RULES = {
    "default": Rules(),
    "slowest": Rules(opening="any", ace="high", finish="places", passing="three"),
    "family": Rules(gate="six_and_eight", end_bonus=True),
}


def random_deal(rules: Rules, seats: int, rng: Random) -> list[tuple[SeatView, Move]]:
    """Random play keeps more cards in reach than good play does, so the choices are harder."""
    deal, turns = Deal.from_deck(rules, seats, 0, shuffled(rng)), []
    while deal.turn is not None:
        view = deal.view(deal.turn)
        move = play_random(view, rng)
        turns.append((view, move))
        deal = deal.after(move)
    return turns


def milliseconds(work: Callable[[], object]) -> float:
    start = process_time()
    work()
    return 1000 * (process_time() - start)


def main() -> None:
    print("Rules    Seats  Move p50  Move p99  Longest review (ms)")
    for name, rules in RULES.items():
        for seats in SATTI.seats:
            rng = Random(seats)
            views: list[SeatView] = []
            while len(views) < CHOICES:
                views += (v for v, _ in random_deal(rules, seats, rng) if len(legal(v)) > 1)
            moves = [milliseconds(partial(play_expert, view, rng)) for view in views]
            deals = (random_deal(rules, seats, rng) for _ in range(REVIEWS))
            own_turns = ([turn for turn in deal if turn[0].seat == 1] for deal in deals)
            longest = max(
                milliseconds(partial(look_back, SATTI, turns, rng)) for turns in own_turns
            )
            p99 = quantiles(moves, n=100, method="inclusive")[-1]
            print(f"{name:<9}{seats:>5}{median(moves):>10.0f}{p99:>10.0f}{longest:>21.0f}")


if __name__ == "__main__":
    main()
