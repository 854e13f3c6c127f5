"""What typed text may mean, and which of those meanings a hand allows."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, combinations, product
from math import comb, prod
from typing import NamedTuple

from bot.games.cards import PACK, Card, Hand, Suit, card_at
from bot.games.game import Refusal

_MOST_MEANINGS = 500


class TooVague(Refusal):
    """Ranks without suits could be filled in from a large hand in too many ways to try."""


class OneCardOnly(Refusal):
    """Several cards were typed for a move that takes one."""


@dataclass
class NoneHeld(Refusal):
    """The hand has no card that the text could mean."""

    cards: tuple[Card, ...]
    """All that the text could mean."""


class Named(NamedTuple):
    """One card, of which only the rank or only the suit may have been given."""

    rank: int | None
    suit: Suit | None

    def matches(self, card: Card) -> bool:
        return self.rank in (None, card.rank) and self.suit in (None, card.suit)

    @property
    def card(self) -> Card | None:
        return None if self.rank is None or self.suit is None else card_at(self.suit, self.rank)


@dataclass(frozen=True)
class Typed:
    """Every reading of some typed cards."""

    readings: tuple[tuple[Named, ...], ...]
    """More than one for `1S`, an ace or a ten, and for `A-8S`, whose ace is low or high."""

    @property
    def is_one_card(self) -> bool:
        return all(len(reading) == 1 for reading in self.readings)

    @property
    def whole(self) -> list[Hand]:
        """The readings that give each card's rank and suit."""
        return [
            tuple(card for named in reading if (card := named.card))
            for reading in self.readings
            if all(named.card for named in reading)
        ]

    def held_in(self, hand: Sequence[Card]) -> list[Hand]:
        """Return each choice of cards from a hand that this could mean, in the order typed."""
        found: dict[frozenset[Card], Hand] = {}
        for reading in self.readings:
            found = _choices(reading, hand) | found
        return sorted(found.values())

    def fits_in(self, hand: Sequence[Card]) -> bool:
        """Return whether a hand has cards that this could mean."""
        return any(
            all(times <= len(cards) for times, cards in _groups(reading, hand))
            for reading in self.readings
            if len(reading) <= len(hand)
        )

    def candidates(self, hand: Hand) -> Hand:
        """List the held cards that this could mean, for a move of one. Raises a Refusal if none.

        A card that is named in full is given in any case, for the game to say where it is.
        """
        if not self.is_one_card:
            raise OneCardOnly
        possible = tuple(card for (card,) in self.held_in(PACK))
        if len(possible) == 1:
            return possible
        if held := tuple(card for card in possible if card in hand):
            return held
        raise NoneHeld(possible)


def _choices(reading: Sequence[Named], hand: Sequence[Card]) -> dict[frozenset[Card], Hand]:
    """Count the choices before listing them, and list each only once, whatever its order."""
    groups = list(_groups(reading, hand))
    count = prod(comb(len(cards), times) for times, cards in groups)
    if count > _MOST_MEANINGS:
        raise TooVague
    if not count:
        return {}
    # The cards are picked group by group, and then put back in the order typed.
    grouped = sorted(range(len(reading)), key=lambda index: reading.index(reading[index]))
    typed_order = sorted(range(len(reading)), key=grouped.__getitem__)
    picks = product(*(combinations(cards, times) for times, cards in groups))
    flat = (tuple(chain.from_iterable(pick)) for pick in picks)
    return {frozenset(cards): tuple(map(cards.__getitem__, typed_order)) for cards in flat}


def _groups(reading: Sequence[Named], hand: Sequence[Card]) -> Iterator[tuple[int, list[Card]]]:
    """Yield each different name's count, and the cards that it could mean.

    No two share a card, since a suit with no rank is only ever read by itself.
    """
    counts = Counter(reading)
    for named, times in counts.items():
        if card := named.card:
            yield times, [card] if card in hand else []
        else:
            yield times, [c for c in hand if named.matches(c) and (c.rank, c.suit) not in counts]
