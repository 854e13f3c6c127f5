"""Many guesses at the hidden hands, side by side.

A world is one way that the unseen cards could lie. Worlds are numbered, and a set of them is an
int with a bit for each: a bitboard turned sideways. One `&` then answers a question in thousands
of worlds at once, which is what makes search affordable in plain Python.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import reduce
from itertools import zip_longest
from operator import or_
from random import Random
from typing import Self

from bot.games.cards import Card
from bot.games.satti.expert.knowledge import Knowledge

Worlds = int
Holding = dict[Card, Worlds]
"""For each card, the worlds in which a player holds it."""

# Odd, so that `packing` never lays a world over one of its own descendants.
_FOUNDERS = 1023
_SHUFFLES = 24


def union(sets: Iterable[Worlds]) -> Worlds:
    return reduce(or_, sets, 0)


def without(worlds: Worlds, others: Worlds) -> Worlds:
    """Return `worlds & ~others`, but quicker, since Python has to convert a negative int."""
    return worlds ^ (worlds & others)


def packing(worlds: Worlds, size: int) -> Callable[[Worlds], Worlds]:
    """Return a function that renumbers worlds into others' gaps, to fit `size` bits or drop out."""
    folds = []
    while worlds.bit_length() > size:
        half = 1 << (worlds.bit_length() - 1).bit_length() - 1
        staying = worlds & (1 << half) - 1
        moving = without(worlds >> half, staying)
        folds.append((half, staying, moving))
        worlds = staying | moving

    def pack(some: Worlds) -> Worlds:
        for half, staying, moving in folds:
            some = some & staying | some >> half & moving
        return some & worlds

    return pack


@dataclass(frozen=True)
class Sample:
    """Worlds that fit what is known, before any weighing."""

    worlds: Worlds
    hands: dict[int, Holding]
    """By each rival's seat."""

    @classmethod
    def dealt(cls, known: Knowledge, size: int, rng: Random) -> Self:
        """Draw about `size` worlds, evenly, from those that fit the hand sizes and the rules."""
        hands, width = _founders(known, rng), _FOUNDERS
        alike = defaultdict(list)
        for card in known.unseen:
            alike[tuple(card in rival.lacks for rival in known.rivals)].append(card)
        # Relabelling cards that the same rivals may hold turns every world into a new one.
        while 2 * width <= size:
            twin = {
                card: other
                for cards in alike.values()
                for card, other in zip(cards, rng.sample(cards, len(cards)), strict=True)
            }
            hands = {
                seat: {card: hand[card] | hand[twin[card]] << width for card in hand}
                for seat, hand in hands.items()
            }
            width *= 2
        return cls((1 << width) - 1, hands)


def _founders(known: Knowledge, rng: Random) -> dict[int, Holding]:
    """Copy one possible deal, and shuffle each copy by swaps that the rules allow."""
    owner, cards = _any_deal(known, rng), list(known.unseen)
    everywhere = (1 << _FOUNDERS) - 1
    hands = {
        rival.seat: {card: everywhere if owner[card] == rival.seat else 0 for card in cards}
        for rival in known.rivals
    }
    for _ in range(_SHUFFLES):
        rng.shuffle(cards)
        for one, other in zip(cards[::2], cards[1::2], strict=False):
            swapping = rng.getrandbits(_FOUNDERS)
            for rival in known.rivals:
                if one in rival.lacks:
                    swapping = without(swapping, hands[rival.seat][other])
                if other in rival.lacks:
                    swapping = without(swapping, hands[rival.seat][one])
            for hand in hands.values():
                change = (hand[one] ^ hand[other]) & swapping
                hand[one] ^= change
                hand[other] ^= change
    return hands


def _any_deal(known: Knowledge, rng: Random) -> dict[Card, int]:
    """Return a seat for each unseen card, within the hand sizes and what is ruled out."""
    places = [rival for rival in known.rivals for _ in range(rival.count)]
    rng.shuffle(places)
    filled: dict[int, Card] = {}

    def find_place(card: Card, tried: set[int]) -> bool:
        """Bipartite matching: take a free place, or else one whose card can move on."""
        for place in sorted(range(len(places)), key=filled.__contains__):
            if place not in tried and card not in places[place].lacks:
                tried.add(place)
                if place not in filled or find_place(filled[place], tried):
                    filled[place] = card
                    return True
        return False

    for card in known.unseen:
        find_place(card, set())
    return {card: places[place].seat for place, card in filled.items()}


@dataclass(frozen=True)
class Tally:
    """A whole number for each world, kept so that sums are done in every world at once."""

    digits: tuple[Worlds, ...] = ()
    """For each binary digit, lowest first, the worlds in which it is 1."""

    @classmethod
    def of(cls, amounts: Iterable[tuple[int, Worlds]]) -> Self:
        """Make one from amounts that are not negative, in sets of worlds that do not overlap."""
        digits: list[Worlds] = []
        for amount, worlds in amounts:
            digits += [0] * (amount.bit_length() - len(digits))
            for place in range(amount.bit_length()):
                if amount >> place & 1:
                    digits[place] |= worlds
        return cls(tuple(digits))

    def __add__(self, other: Self) -> Self:
        digits, carry = [], 0
        for mine, theirs in zip_longest(self.digits, other.digits, fillvalue=0):
            either = mine ^ theirs
            digits.append(either ^ carry)
            carry = mine & theirs | either & carry
        return type(self)((*digits, carry) if carry else tuple(digits))

    def total(self, worlds: Worlds) -> int:
        return sum((digit & worlds).bit_count() << place for place, digit in enumerate(self.digits))

    def split(self, worlds: Worlds) -> dict[int, Worlds]:
        """Group these worlds by their number."""
        parts = {0: worlds} if worlds else {}
        for place, digit in enumerate(self.digits):
            finer = {}
            for number, part in parts.items():
                if ones := part & digit:
                    finer[number | 1 << place] = ones
                    part ^= ones
                if part:
                    finer[number] = part
            parts = finer
        return parts

    def replaced(self, worlds: Worlds, other: Self) -> Self:
        pairs = zip_longest(self.digits, other.digits, fillvalue=0)
        return type(self)(tuple(without(old, worlds) | new & worlds for old, new in pairs))


def count(sets: Iterable[Worlds]) -> Tally:
    """Return how many of the sets each world is in."""
    return sum((Tally((worlds,)) for worlds in sets if worlds), Tally())
