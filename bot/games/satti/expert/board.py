"""Satti on bitboards. A set of cards is an int, with a card's bit at 16 * suit + height.

Each lane has an unused bit at both ends, so a shift never carries a card into the next suit.
"""

from collections.abc import Iterable, Iterator
from functools import cache, lru_cache

from bot.games.cards import PACK, Card, Suit
from bot.games.satti.rules import SEVEN, Rules
from bot.games.satti.steady import worth_at

Cards = int

LANE_BITS = 16
_LANE = (1 << LANE_BITS) - 1
SEVENS: Cards = sum(1 << LANE_BITS * suit + SEVEN for suit in Suit)


def each(cards: Cards) -> Iterator[Cards]:
    """The cards of a set, one bit at a time, lowest first."""
    while cards:
        card = cards & -cards
        yield card
        cards ^= card


class Board:
    """The rules of one table, in terms of bitboards."""

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.bit = {card: 1 << LANE_BITS * card.suit + rules.height(card) for card in PACK}
        self.pack = sum(self.bit.values())
        self._heights = rules.heights
        self._sevens_first = rules.sevens_first
        self._penalties = {bit: rules.penalty(card) for card, bit in self.bit.items()}

    def cards(self, cards: Iterable[Card]) -> Cards:
        return sum(self.bit[card] for card in cards)

    def fitting(self, played: Cards) -> Cards:
        """The cards that fit, at any turn but a named opening."""
        return (played << 1 | played >> 1 | SEVENS) & self.pack & ~played

    def playable(self, hand: Cards, fitting: Cards) -> Cards:
        return hand & SEVENS if self._sevens_first and hand & SEVENS else hand & fitting

    def penalty(self, hand: Cards) -> int:
        return sum(self._penalties[card] for card in each(hand))

    def worth(self, card: Cards, hand: Cards) -> int:
        """How much steady likes a card. Only cards beyond it count, so it lasts all deal."""
        suit, height = divmod(card.bit_length() - 1, LANE_BITS)
        return _worth(height, hand >> LANE_BITS * suit & _LANE, self._heights)


@lru_cache(maxsize=64)
def board_for(rules: Rules) -> Board:
    return Board(rules)


def _worth(height: int, lane: int, heights: range) -> int:
    # Dropping the cards that do not count keeps the cache small.
    if height < SEVEN:
        lane &= (1 << height) - 1
    elif height > SEVEN:
        lane &= -1 << height
    return _cached_worth(height, lane, heights)


@cache
def _cached_worth(height: int, lane: int, heights: range) -> int:
    return worth_at(height, {held for held in heights if lane >> held & 1}, heights)
