"""Choosing melds that share no card from among those that a hand could lay.

Thousands of choices are combined, so a set of cards is a whole number. Each suit has a field of
bits in the order of its ranks, and a shift by one gives the neighbours.
"""

from collections.abc import Iterable, Iterator
from functools import cache, reduce
from operator import itemgetter
from typing import NamedTuple

from bot.games.cards import ACE, KING, PACK, Card, Hand
from bot.games.satamataks.hands import melds_in
from bot.games.satamataks.melds import SHORTEST, meld_worth
from bot.games.satamataks.rules import points

_FIELD = 16
_BITS = {card: 1 << _FIELD * card.suit + card.rank for card in PACK}
_POINTS = {bit: points(card) for card, bit in _BITS.items()}

SMALL_HAND = 11
"""The largest whose choices are all tried. It has 200 at most, and one of 30 can have millions."""
_KEPT = 16


def bits_of(cards: Iterable[Card]) -> int:
    """Pack cards, which must all be different, into one number."""
    return sum(map(_BITS.__getitem__, cards))


_RANKS = {card.rank: bits_of(c for c in PACK if c.rank == card.rank) for card in PACK}


def bits_of_rank(rank: int) -> int:
    return _RANKS[rank]


def points_in(cards: int) -> int:
    """Return what the cards count in a hand."""
    total = 0
    while cards:
        lowest = cards & -cards
        total += _POINTS[lowest]
        cards ^= lowest
    return total


def meldable(held: int) -> tuple[int, int]:
    """Find the cards that are in any run, and all four cards of each rank that makes a set."""
    aces = _RANKS[ACE]
    # An ace is also above its king.
    heights = held | (held & aces) << KING
    starts = heights & heights >> 1 & heights >> 2
    runs = starts | starts << 1 | starts << 2
    sets = (rank for rank in _RANKS.values() if (held & rank).bit_count() >= SHORTEST)
    return (runs | runs >> KING & aces) & held, sum(sets)


def fitting(held: int, runs: int, set_ranks: int) -> tuple[int, int]:
    """Find the cards that can be laid off at their full points, and the aces that only go low.

    `runs` has the cards of every run, and `set_ranks` all four cards of each set's rank.
    """
    aces = _RANKS[ACE]
    runs &= ~aces
    while more := (runs << 1 | runs >> 1) & held & ~aces & ~runs:
        runs |= more
    full = held & (runs | set_ranks | runs >> KING - ACE & aces)
    return full, held & aces & runs >> 1 & ~full


class Choice(NamedTuple):
    """Melds that share no card, with what a search needs to know of them as bits."""

    worth: int
    """The points that they score, plus those that are no longer held."""
    cards: int
    runs: int
    set_ranks: int
    melds: tuple[Hand, ...]

    def plus(self, other: "Choice") -> "Choice":
        return Choice(
            self.worth + other.worth,
            self.cards | other.cards,
            self.runs | other.runs,
            self.set_ranks | other.set_ranks,
            self.melds + other.melds,
        )


_NO_MELDS = Choice(0, 0, 0, 0, ())


@cache
def _alone(meld: Hand) -> Choice:
    """Return the choice of this meld alone. The cache stays small, as a pack has few melds."""
    cards, worth = bits_of(meld), meld_worth(meld)
    if meld[0].rank == meld[1].rank:
        return Choice(worth, cards, 0, bits_of_rank(meld[0].rank), (meld,))
    return Choice(worth, cards, cards, 0, (meld,))


def together(melds: Iterable[Hand]) -> Choice:
    return reduce(Choice.plus, map(_alone, melds), _NO_MELDS)


def choices(hand: Hand, first: Card | None = None) -> Iterable[Choice]:
    """List all choices, or a large hand's most promising. `first` must be in the first meld."""
    singles = list(map(_alone, melds_in(hand)))
    if first is None and len(hand) <= SMALL_HAND:
        return _disjoint(_NO_MELDS, singles)
    if first is None:
        return _promising([_NO_MELDS], singles)
    bit = bits_of([first])
    return _promising([single for single in singles if single.cards & bit], singles)


def _disjoint(chosen: Choice, singles: list[Choice]) -> Iterator[Choice]:
    """Yield `chosen`, and each choice that adds to it."""
    yield chosen
    for index, first in enumerate(singles):
        apart = [single for single in singles[index + 1 :] if not single.cards & first.cards]
        yield from _disjoint(chosen.plus(first), apart)


def _promising(starts: list[Choice], singles: list[Choice]) -> list[Choice]:
    """Beam search up the ranks, so that runs and sets meet where they compete for a card."""
    # Plain tuples, as thousands are made: the worth, the cards, the number of melds, and those.
    beam: list[tuple[int, int, int, tuple[Hand, ...]]]
    beam = [(start.worth, start.cards, len(start.melds), start.melds) for start in starts]
    settled, least = False, 0
    for worth, cards, _runs, _set_ranks, meld in sorted(singles, key=_up_the_ranks):
        longer = [
            (total + worth, used | cards, count + 1, chosen + meld)
            for total, used, count, chosen in beam
            if not used & cards and total + worth >= least
        ]
        if longer or not settled:
            # Of the choices that use the same cards, the one with the fewest melds.
            by_count = sorted(beam + longer, key=itemgetter(2), reverse=True)
            fewest = dict(zip(map(itemgetter(0, 1), by_count), by_count, strict=True))
            beam = sorted(fewest.values(), key=itemgetter(0), reverse=True)[:_KEPT]
            # Dropping a choice can leave equals out of order until the next sort.
            settled = len(fewest) == len(by_count)
            least = beam[-1][0] if len(beam) == _KEPT else 0
    return [together(chosen) for *_sums, chosen in beam]


def _up_the_ranks(single: Choice) -> tuple[int, int]:
    [meld] = single.melds
    return meld[-2].rank, -len(meld)
