"""What an attentive player can tell about the hidden cards from the moves so far."""

from collections import Counter
from dataclasses import dataclass, field
from typing import Self

from bot.games.cards import Card
from bot.games.satamataks.hands import partners
from bot.games.satamataks.moves import Discard, Lay, as_held
from bot.games.satamataks.rules import cards_for
from bot.games.satamataks.views import PublicView, SeatView

# How the odds that a rival holds a card change when they let go of, or pick up, its partner.
_AFTER_DISCARD = 0.5
_AFTER_TAKE = 2.0


@dataclass(frozen=True)
class Memory:
    """What one seat knows of the cards that it cannot see."""

    unseen: Counter[Card] = field(repr=False)
    """The cards that are in the stock or in a rival's hand, and this seat cannot say which."""
    taken_by_next: frozenset[Card] = field(repr=False)
    """The cards that the next player was seen to take, and still holds."""
    with_next: dict[Card, float] = field(repr=False)
    """The chance that the next player, who can take this seat's discard, holds each card."""
    to_come: dict[Card, float] = field(repr=False)
    """How many unseen copies of each card to expect outside the next player's hand."""

    @classmethod
    def of(cls, view: SeatView) -> Self:
        table, rival = view.public, view.next_seat
        shown = _shown_in_hands(table)
        unseen = Counter(cards_for(table.rules, len(table.counts)))
        unseen.subtract((*view.hand, *table.discards))
        unseen.subtract(card for meld in table.melds for card in as_held(meld.cards))
        unseen.subtract(card for s, cards in enumerate(shown) if s != view.seat for card in cards)
        unseen, known = +unseen, shown[rival]

        odds = {card: float(copies) for card, copies in unseen.items()}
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
        to_come = {card: copies - held[card] for card, copies in unseen.items()}
        return cls(unseen, frozenset(known), held | dict.fromkeys(known, 1.0), to_come)


def _shown_in_hands(table: PublicView) -> list[list[Card]]:
    """List what each seat took from the pile, less any such card that it has since put down."""
    hands: list[list[Card]] = [[] for _ in table.counts]
    for seat, move, taken in table.history:
        hands[seat] += taken
        gone = move.used if isinstance(move, Lay) else ()
        for card in (move.card,) if isinstance(move, Discard) else gone:
            if card in hands[seat]:
                hands[seat].remove(card)
    return hands
