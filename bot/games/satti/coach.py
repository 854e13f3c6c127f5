"""Hints: the expert's move, and a fact about the position that speaks for it."""

from dataclasses import dataclass
from enum import Enum, auto
from random import Random

from bot.games.cards import PACK, Card
from bot.games.game import Advice
from bot.games.satti.expert import play_expert
from bot.games.satti.moves import PASS, Move
from bot.games.satti.views import SeatView, legal


class Plain(Enum):
    """Reasons that name no other card."""

    NOTHING_FITS = auto()
    LAST_CARD = auto()
    ONLY_MOVE = auto()
    ENDS_LANE = auto()
    """No card lies beyond it."""
    EARNS_BONUS = auto()
    JUDGEMENT = auto()
    """No simple fact sets the move apart."""


@dataclass(frozen=True)
class OpensWay:
    cards: tuple[Card, ...]
    """The player's own cards that lie beyond the move, nearest first."""


@dataclass(frozen=True)
class KeepsBack:
    cards: tuple[Card, ...]
    """Playable cards that stay in the hand, each with an opponent's card waiting behind it."""


Reason = Plain | OpensWay | KeepsBack


def advise(view: SeatView, rng: Random) -> Advice[Move]:
    return explained(view, play_expert(view, rng))


def explained(view: SeatView, move: Move) -> Advice[Move]:
    return Advice(move, _reason(view, move))


def _reason(view: SeatView, move: Move) -> Reason:
    if move is PASS:
        return _blocking(view, move) if view.playable else Plain.NOTHING_FITS
    if len(view.hand) == 1:
        return Plain.LAST_CARD
    if len(legal(view)) == 1:
        return Plain.ONLY_MOVE
    if view.public.rules.earns_bonus(move):
        return Plain.EARNS_BONUS
    beyond = _beyond(view, move)
    if own := tuple(card for card in beyond if card in view.hand):
        return OpensWay(own)
    return _blocking(view, move) if beyond else Plain.ENDS_LANE


def _blocking(view: SeatView, move: Move) -> Reason:
    kept = tuple(
        card
        for card in view.playable
        if card != move and any(other not in view.hand for other in _beyond(view, card))
    )
    return KeepsBack(kept) if kept else Plain.JUDGEMENT


def _beyond(view: SeatView, card: Card) -> list[Card]:
    """The cards that cannot be played until this one is, nearest first."""
    table = view.public
    height = table.rules.height
    waiting = (c for c in PACK if c.suit == card.suit and card in table.needed_before(c))
    return sorted(waiting, key=lambda other: abs(height(other) - height(card)))
