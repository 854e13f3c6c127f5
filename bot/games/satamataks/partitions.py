"""Choosing melds that share no card from among those that a hand could lay."""

from collections.abc import Iterable, Iterator
from heapq import nlargest
from operator import itemgetter

from bot.games.cards import Card, Hand
from bot.games.satamataks.melds import meld_points, melds_in
from bot.games.satamataks.rules import held_points

Choice = tuple[Hand, ...]

SMALL_HAND = 11
"""The largest whose choices are all tried. It has 200 at most, and one of 30 can have millions."""
_KEPT = 16


def choices(hand: Hand, first: Card | None = None) -> Iterable[Choice]:
    """All of them or, for a large hand, the most promising. `first` has to be in the first meld."""
    melds = list(melds_in(hand))
    if first is None and len(hand) <= SMALL_HAND:
        return _disjoint(melds)
    starts: list[Choice] = [(meld,) for meld in melds if first in meld] if first else [()]
    return _promising(starts, melds)


def _disjoint(melds: list[Hand]) -> Iterator[Choice]:
    """The empty choice included."""
    yield ()
    for index, first in enumerate(melds):
        apart = [meld for meld in melds[index + 1 :] if set(meld).isdisjoint(first)]
        for others in _disjoint(apart):
            yield (first, *others)


def _promising(starts: list[Choice], melds: list[Hand]) -> list[Choice]:
    """A beam search up the ranks, so that runs and sets meet where they compete for a card."""
    beam = [(sum(map(_worth, start)), frozenset[Card]().union(*start), start) for start in starts]
    for meld in sorted(melds, key=lambda meld: (meld[-2].rank, -len(meld))):
        worth, cards = _worth(meld), frozenset(meld)
        beam += [
            (total + worth, used | cards, (*chosen, meld))
            for total, used, chosen in beam
            if used.isdisjoint(cards)
        ]
        # Of the choices that use the same cards, the one with the fewest melds.
        fewest = {(each[0], each[1]): each for each in sorted(beam, key=lambda e: -len(e[2]))}
        beam = nlargest(_KEPT, fewest.values(), key=itemgetter(0))
    return [chosen for _total, _used, chosen in beam]


def _worth(meld: Hand) -> int:
    return meld_points(meld) + held_points(meld)
