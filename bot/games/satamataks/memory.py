"""What an attentive player can tell about the hidden cards from the moves made so far."""

from dataclasses import dataclass, field
from functools import cache
from typing import Self

from bot.games.cards import PACK, Card
from bot.games.satamataks.moves import Discard
from bot.games.satamataks.prospects import completions
from bot.games.satamataks.views import SeatView

# How the odds that a rival holds a card change when they let go of, or pick up, its partner.
_AFTER_DISCARD = 0.5
_AFTER_TAKE = 2.0


@dataclass(frozen=True)
class Memory:
    unseen: frozenset[Card] = field(repr=False)
    """The cards that are in the stock or in a rival's hand, and this seat cannot say which."""
    with_next: dict[Card, float] = field(repr=False)
    """The chance that the next player, who can take this seat's discard, holds each card."""

    @classmethod
    def of(cls, view: SeatView) -> Self:
        table = view.public
        placed = {*view.hand, *table.discards, *(c for meld in table.melds for c in meld.cards)}
        # The last to take a card that is no longer in sight still holds it.
        holders = {card: p.seat for p in table.history for card in p.taken if card not in placed}
        unseen = [card for card in PACK if card not in placed and card not in holders]

        rival = view.next_seat
        known = [card for card, seat in holders.items() if seat == rival]
        odds = dict.fromkeys(unseen, 1.0)
        signs = [(card, _AFTER_TAKE) for card in known] + [
            (move.card, _AFTER_DISCARD)
            for seat, move, _ in table.history
            if seat == rival and isinstance(move, Discard)
        ]
        for card, factor in signs:
            for partner in partners(card):
                if partner in odds:
                    odds[partner] *= factor

        hidden, total = table.counts[rival] - len(known), sum(odds.values())
        held = {card: min(1, hidden * odds[card] / total) for card in unseen}
        return cls(frozenset(unseen), held | dict.fromkeys(known, 1.0))


@cache
def partners(card: Card) -> tuple[Card, ...]:
    """The cards that are two thirds of a meld with this one."""
    return tuple(other for other in PACK if other != card and completions(card, other))
