"""What Satti's expert gains over steady in the same seat: python -m benchmarks.strength ROW...

Two figures estimate the same gain. *Paired* plays each deck twice against the same rivals, with the
same luck, once as the expert and once as steady.

*By choices* has about half the interval. The gain of a deal is the sum, over the expert's choices,
of how much better its move does than steady's when steady plays on after both. Each term is
averaged over deals that look the same from the expert's seat. They are reached from the real deal
by swapping cards at random, wherever the real rivals would still have made every move that they
did. Each is then as likely as the real one, so the mean is unbiased, and owes nothing to the
expert's own guesses.
"""

import argparse
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache, partial
from random import Random
from statistics import fmean
from typing import NamedTuple

from bot.games.arena import Result, estimate
from bot.games.cards import Hand, shuffled
from bot.games.satti import SATTI
from bot.games.satti.deal import Deal
from bot.games.satti.expert import play_expert
from bot.games.satti.moves import PASS, Move
from bot.games.satti.rules import Rules
from bot.games.satti.steady import play_steady
from bot.games.satti.styles import FAMILIAR, STRANGERS, Player
from bot.games.satti.views import SeatView

LOOKALIKES = 16
SWAPS_BETWEEN = 15


class Row(NamedTuple):
    seats: int
    field: Sequence[str]
    """Each rival is drawn from these, afresh for each deck."""
    rules: Rules = Rules()
    """Passes must be forced, as a swap would change how many a rival has chosen."""


ROWS = {
    **{f"steady-{seats}": Row(seats, ["steady"]) for seats in (3, 4, 5, 6)},
    "strangers": Row(4, list(STRANGERS)),
    "familiar": Row(4, list(FAMILIAR)),
    "random": Row(4, ["random"]),
    "pips": Row(4, ["steady"], Rules(ace="high", scoring="pips")),
    "family": Row(4, ["steady"], Rules(gate="six_and_eight", end_bonus=True)),
}
GOALS = ["steady-4", "strangers", "steady-5", "steady-6"]


@dataclass(frozen=True)
class Table:
    """Seat 0 is the one measured. A turn has its own luck, so it can be tried with another hand."""

    players: tuple[Player, ...]
    luck: int

    def move(self, view: SeatView) -> Move:
        return self.players[view.seat](view, Random(self.luck + len(view.public.history)))

    def positions(self, deal: Deal) -> Iterator[Deal]:
        yield deal
        while deal.turn is not None:
            deal = deal.after(self.move(deal.view(deal.turn)))
            yield deal

    def result(self, deal: Deal) -> Result:
        *_, end = self.positions(deal)
        own, *others = scores = end.scores()
        return Result((own == min(scores)) / scores.count(min(scores)), fmean(others) - own)

    def would_repeat(self, past: Sequence[Deal], seat: int, hand: Hand) -> bool:
        """Whether a seat that ends up with this hand would have made the moves that it did."""
        for before, (mover, move) in zip(past[-2::-1], past[-1].table.history[::-1], strict=True):
            if mover == seat:
                hand = hand if move is PASS else tuple(sorted((*hand, move)))
                if self.move(SeatView(before.table, seat, hand)) != move:
                    return False
        return True

    def lookalikes(self, past: Sequence[Deal], rng: Random) -> Iterator[Deal]:
        """A Metropolis chain that starts at the real deal, and so needs no warming up."""
        hands, fits = list(past[-1].hands), cache(partial(self.would_repeat, past))
        for _ in range(LOOKALIKES):
            for _ in range(SWAPS_BETWEEN):
                pair = rng.sample(range(1, len(hands)), 2)
                cards = {rng.choice(hands[seat]) for seat in pair}
                swapped = {seat: tuple(sorted(cards ^ set(hands[seat]))) for seat in pair}
                if all(fits(seat, hand) for seat, hand in swapped.items()):
                    hands = [swapped.get(seat, hand) for seat, hand in enumerate(hands)]
            yield replace(past[-1], hands=tuple(hands))


def gains(row: Row, seed: int, number: int) -> tuple[float, ...]:
    """For one deck: the paired gain in margin, then by choices in margin and in deals won."""
    rng = Random(f"{seed} {number}")
    start = Deal.from_deck(row.rules, row.seats, number % row.seats, shuffled(rng))
    rivals = [SATTI.arena_players[rng.choice(row.field)] for _ in range(row.seats - 1)]
    tested = Table((play_expert, *rivals), rng.getrandbits(64))
    usual = replace(tested, players=(play_steady, *rivals))

    past = list(tested.positions(start))
    margin = win = 0.0
    for turn, (seat, move) in enumerate(past[-1].table.history):
        if seat == 0 and move != (instead := usual.move(past[turn].view(0))):
            for deal in usual.lookalikes(past[: turn + 1], rng):
                onwards = replace(usual, luck=rng.getrandbits(64))
                made, spurned = (onwards.result(deal.after(each)) for each in (move, instead))
                margin += (made.margin - spurned.margin) / LOOKALIKES
                win += (made.win - spurned.win) / LOOKALIKES
    return tested.result(past[-1]).margin - usual.result(start).margin, margin, win


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("rows", nargs="*", default=GOALS, help=f"from {', '.join(ROWS)}")
    parser.add_argument("--deals", type=int, default=1000)
    parser.add_argument("--seed", type=int, default=2027)
    args = parser.parse_args()
    if unknown := [name for name in args.rows if name not in ROWS]:
        parser.error(f"there is no row called {unknown[0]}")
    if args.deals < 2:
        parser.error("an interval takes at least 2 deals")

    print(f"{'Row':<10}{'Paired':>18}{'By choices':>18}{'Deals won':>18}")
    for name in args.rows:
        decks = [gains(ROWS[name], args.seed, number) for number in range(args.deals)]
        columns = zip(map(estimate, zip(*decks, strict=True)), (".3f", ".3f", ".1%"), strict=True)
        figures = (f"{mean:+{form}} ± {error:{form}}" for (mean, error), form in columns)
        print(f"{name:<10}" + "".join(f"{each:>18}" for each in figures), flush=True)


if __name__ == "__main__":
    main()
