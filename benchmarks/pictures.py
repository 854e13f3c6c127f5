"""What each picture costs: python -m benchmarks.pictures

Times are CPU times, so other work on the machine disturbs them little.
"""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import accumulate
from random import Random
from statistics import median
from time import process_time

from bot.games.cards import KING, PACK, shuffled
from bot.games.satti.deal import Deal
from bot.games.satti.rules import Rules
from bot.games.satti.views import SeatView, legal
from bot.screens.art.chart import draw_totals
from bot.screens.kit.names import computer_name
from bot.screens.satamataks.drawing import Labels, draw_table
from bot.screens.satti.drawing import draw_lanes

SEATS = 4
DEALS = 10
SAMPLES = 50
NAMES = ("Sara", "Ali", "Khala", "Dev", *(computer_name(s, badge=False) for s in range(4, 10)))
LABELS = Labels("STOCK", "DISCARDS", "MELD", NAMES)

Picture = Callable[[], bytes]


def satti_turns(rng: Random) -> Iterator[SeatView]:
    """Every turn of some deals played at random."""
    for _ in range(DEALS):
        deal = Deal.from_deck(Rules(), SEATS, 0, shuffled(rng))
        while deal.turn is not None:
            view = deal.view(deal.turn)
            yield view
            deal = deal.after(rng.choice(legal(view)))


def satti_hands(rng: Random) -> list[Picture]:
    turns = satti_turns(rng)
    return [partial(draw_lanes, view.public, hand=view.hand, lit=view.playable) for view in turns]


def satamataks(rng: Random, melds: int, held: int) -> Picture:
    runs = [PACK[start : start + 3] for start in range(0, len(PACK), 3) if start % KING <= KING - 3]
    laid = rng.sample(runs, melds)
    rest = [card for card in shuffled(rng) if not any(card in run for run in laid)]
    tagged = [[(card, number % SEATS) for card in run] for number, run in enumerate(laid)]
    discard, hand = rest.pop(), sorted(rest[:held])
    stock = len(rest) - held
    return partial(draw_table, tagged, [discard], stock, LABELS, hand=hand, picked=hand[:2])


def chart(rng: Random, deals: int, seats: int) -> Picture:
    lines = [accumulate(rng.randint(0, 9) for _ in range(deals)) for _ in range(seats)]
    return partial(draw_totals, list(zip(*lines, strict=True)), NAMES)


def measure(picture: Picture) -> tuple[float, float]:
    """Milliseconds and kilobytes."""
    start = process_time()
    png = picture()
    return (process_time() - start) * 1000, len(png) / 1000


def main() -> None:
    rng = Random(7)
    kinds: dict[str, list[Picture]] = {
        "Satti table": [partial(draw_lanes, view.public) for view in satti_turns(rng)],
        "Satti hand": satti_hands(rng),
        "Satamataks table, 5 melds": [satamataks(rng, 5, 0) for _ in range(SAMPLES)],
        "Satamataks hand, 5 melds": [satamataks(rng, 5, 8) for _ in range(SAMPLES)],
        "Satamataks hand, 14 melds": [satamataks(rng, 14, 3) for _ in range(SAMPLES)],
        "Totals, 5 deals, 4 seats": [chart(rng, 5, 4) for _ in range(SAMPLES)],
        "Totals, 50 deals, 10 seats": [chart(rng, 50, 10) for _ in range(SAMPLES)],
    }
    print(f"{'picture':<28}{'first ms':>10}{'median ms':>11}{'median kB':>11}{'most kB':>9}")
    for name, pictures in kinds.items():
        times, sizes = zip(*map(measure, pictures), strict=True)
        print(
            f"{name:<28}{times[0]:>10.1f}{median(times):>11.2f}"
            f"{median(sizes):>11.1f}{max(sizes):>9.1f}"
        )


if __name__ == "__main__":
    main()
