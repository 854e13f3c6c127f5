"""The 52-card pack."""

from collections.abc import Sequence
from enum import IntEnum
from random import Random
from typing import NamedTuple

ACE, JACK, QUEEN, KING = 1, 11, 12, 13
HIGH_ACE = 14
_RANK_NAMES = {ACE: "A", JACK: "J", QUEEN: "Q", KING: "K", HIGH_ACE: "A"}


class Suit(IntEnum):
    """The four suits in display order, which alternates black and red."""

    SPADES = 0
    HEARTS = 1
    CLUBS = 2
    DIAMONDS = 3

    @property
    def letter(self) -> str:
        return "SHCD"[self]

    @property
    def symbol(self) -> str:
        return "♠♥♣♦"[self]


class Card(NamedTuple):
    """One card. Cards sort by suit, and then by rank with the ace low."""

    suit: Suit
    rank: int

    def __str__(self) -> str:
        """Write it as players see it: 10♠."""
        return rank_name(self.rank) + self.suit.symbol

    @property
    def code(self) -> str:
        """The card as records and option values hold it: 10S."""
        return rank_name(self.rank) + self.suit.letter


Hand = tuple[Card, ...]


def rank_name(rank: int) -> str:
    return _RANK_NAMES.get(rank) or str(rank)


PACK = tuple(Card(suit, rank) for suit in Suit for rank in range(ACE, KING + 1))
BY_CODE = {card.code: card for card in PACK}


def card_at(suit: Suit, height: int) -> Card:
    """Return the card at a place in its suit's sequence, where both 1 and 14 are the ace."""
    return PACK[suit * KING + (height - 1) % KING]


def shuffled(rng: Random) -> tuple[Card, ...]:
    return tuple(rng.sample(PACK, len(PACK)))


def deal_out(cards: Sequence[Card], seats: int, dealer: int) -> tuple[Hand, ...]:
    """Deal one at a time from the seat after the dealer.

    Hands are sorted, so the order of the deck cannot show through them.
    """
    return tuple(
        tuple(sorted(cards[(seat - dealer - 1) % seats :: seats])) for seat in range(seats)
    )
