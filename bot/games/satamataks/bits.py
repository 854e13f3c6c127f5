"""Sets of cards as whole numbers, for searches that combine thousands of them.

Each suit has a field of bits in the order of its ranks, so a shift by one gives the neighbours.
"""

from collections.abc import Iterable

from bot.games.cards import ACE, KING, PACK, Card
from bot.games.satamataks.melds import SHORTEST
from bot.games.satamataks.rules import points

_FIELD = 16
_BITS = {card: 1 << _FIELD * card.suit + card.rank for card in PACK}
_POINTS = {bit: points(card) for card, bit in _BITS.items()}


def bits_of(cards: Iterable[Card]) -> int:
    """The cards must all be different."""
    return sum(map(_BITS.__getitem__, cards))


_RANKS = {card.rank: bits_of(c for c in PACK if c.rank == card.rank) for card in PACK}


def bits_of_rank(rank: int) -> int:
    return _RANKS[rank]


def points_in(cards: int) -> int:
    """What the cards count in a hand."""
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
