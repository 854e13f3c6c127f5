"""The 52-card pack, and the joker."""

from collections.abc import Iterable, Sequence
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
    """One card. Cards sort by suit, and then by rank with the ace low. The joker is last."""

    suit: Suit
    rank: int

    def __str__(self) -> str:
        """Write it as players see it: 10♠."""
        return "🃏" if self == JOKER else rank_name(self.rank) + self.suit.symbol

    @property
    def code(self) -> str:
        """The card as records and option values hold it: 10S."""
        return "JK" if self == JOKER else rank_name(self.rank) + self.suit.letter


Hand = tuple[Card, ...]


def rank_name(rank: int) -> str:
    return _RANK_NAMES.get(rank) or str(rank)


PACK = tuple(Card(suit, rank) for suit in Suit for rank in range(ACE, KING + 1))
JOKER = Card(Suit.DIAMONDS, HIGH_ACE + 1)
"""Its suit and rank mean nothing, and only make it sort last."""
KINDS = (*PACK, JOKER)
"""One of each card that there is."""
BY_CODE = {card.code: card for card in KINDS}


def card_at(suit: Suit, height: int) -> Card:
    """Return the card at a place in its suit's sequence, where both 1 and 14 are the ace."""
    return PACK[suit * KING + (height - 1) % KING]


def codes(cards: Iterable[Card]) -> list[str]:
    return [card.code for card in cards]


def shuffled(rng: Random, cards: Hand = PACK) -> Hand:
    return tuple(rng.sample(cards, len(cards)))


def without(hand: Iterable[Card], cards: Iterable[Card]) -> Hand:
    """Take one copy out of a hand for each of these cards, which it must hold."""
    left = list(hand)
    for card in cards:
        left.remove(card)
    return tuple(left)


def distinct(cards: Iterable[Card]) -> Hand:
    """Keep the first copy of each card."""
    return tuple(dict.fromkeys(cards))


def naturals(cards: Iterable[Card]) -> Hand:
    """Leave out the jokers."""
    return tuple(card for card in cards if card != JOKER)


def deal_out(cards: Sequence[Card], seats: int, dealer: int) -> tuple[Hand, ...]:
    """Deal one at a time from the seat after the dealer.

    Hands are sorted, so the order of the deck cannot show through them.
    """
    return tuple(
        tuple(sorted(cards[(seat - dealer - 1) % seats :: seats])) for seat in range(seats)
    )
