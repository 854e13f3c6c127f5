"""The card that a player means by what they typed."""

from bot.games.cards import Card
from bot.games.game import WhichMove
from bot.games.satti.moves import NoneFits
from bot.games.satti.views import SeatView
from bot.games.typed import Typed


def card_meant(view: SeatView, typed: Typed) -> Card:
    """Return the card meant. If the hand holds several, ask, even though just one fits."""
    cards = typed.candidates(view.hand)
    if len(cards) == 1:
        return cards[0]
    if fitting := tuple(card for card in cards if card in view.playable):
        raise WhichMove(fitting)
    raise NoneFits(view.playable, cards)
