"""How long the rummy's computers think when they may dig: python -m benchmarks.digging

Steady moves on the event loop, so its worst case matters: a rival who lets the pile grow.
"""

from functools import partial
from random import Random
from statistics import median, quantiles

from benchmarks.thinking import milliseconds
from bot.games.cards import shuffled
from bot.games.game import Level
from bot.games.satamataks import SATAMATAKS
from bot.games.satamataks.deal import Deal
from bot.games.satamataks.moves import Discard, Draw, Move
from bot.games.satamataks.rules import Rules
from bot.games.satamataks.steady import play_steady
from bot.games.satamataks.views import SeatView

DEALS = 50


def never_takes(view: SeatView, rng: Random) -> Move:
    return Discard(rng.choice(view.hand)) if view.public.has_drawn else Draw.STOCK


def main() -> None:
    print("Positions from   Level   Move p50  Move p99  Longest (ms)")
    for name, play in (("steady play", play_steady), ("nobody digging", never_takes)):
        rng, views = Random(0), []
        for _ in range(DEALS):
            deal = Deal.from_deck(Rules(pile="any", hand_for_two=13), 2, 0, shuffled(rng))
            while deal.turn is not None:
                views.append(deal.view(deal.turn))
                deal = deal.after(play(views[-1], rng))
        for level in (Level.STEADY, Level.EXPERT):
            times = [milliseconds(partial(SATAMATAKS.computers[level], v, rng)) for v in views]
            p99 = quantiles(times, n=100, method="inclusive")[-1]
            print(f"{name:<17}{level:<8}{median(times):>8.1f}{p99:>10.1f}{max(times):>9.0f}")


if __name__ == "__main__":
    main()
