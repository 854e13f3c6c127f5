"""A whole number for each world, kept so that sums are done in every world at once."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import zip_longest
from typing import Self

from bot.games.satti.expert.worlds import Worlds, without


@dataclass(frozen=True)
class Tally:
    digits: tuple[Worlds, ...] = ()
    """For each binary digit, lowest first, the worlds in which it is 1."""

    @classmethod
    def of(cls, amounts: Iterable[tuple[int, Worlds]]) -> Self:
        """From amounts that are not negative, in sets of worlds that do not overlap."""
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
        """For each number that these worlds have, those that have it."""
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
    """How many of the sets each world is in."""
    return sum((Tally((worlds,)) for worlds in sets if worlds), Tally())
