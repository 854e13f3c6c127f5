"""The coach: the expert's move with a fact that speaks for it, and judging a choice afterwards."""

from dataclasses import dataclass
from enum import Enum, auto
from random import Random
from statistics import fmean

from bot.games.cards import PACK, Card
from bot.games.game import Advice, Verdict
from bot.games.satti.expert import appraise, play_expert, points_per_card
from bot.games.satti.moves import PASS, Move
from bot.games.satti.views import SeatView, legal

_CARDS_IN_A_MISTAKE = 0.15
_SECOND_OPINIONS = 4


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
    """The move leads towards the player's own cards."""

    cards: tuple[Card, ...]
    """The player's own cards that lie beyond the move, nearest first."""


@dataclass(frozen=True)
class KeepsBack:
    """The move keeps other players waiting."""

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
    """Return the cards that cannot be played until this one is, nearest first."""
    table = view.public
    height = table.rules.height
    waiting = (c for c in PACK if c.suit == card.suit and card in table.needed_before(c))
    return sorted(waiting, key=lambda other: abs(height(other) - height(card)))


def judge(view: SeatView, made: Move, rng: Random) -> Verdict[Move]:
    """Price each move by a search apart from the one that picks, whose noise favours its pick."""
    best = play_expert(view, rng)
    mistake = _CARDS_IN_A_MISTAKE * points_per_card(view.public.rules)
    costs = _costs(view, best, rng, searches=1)
    if costs[made] >= mistake / 2:
        costs = _costs(view, best, rng, _SECOND_OPINIONS)
    return Verdict(explained(view, best), costs, mistake)


def _costs(view: SeatView, best: Move, rng: Random, searches: int) -> dict[Move, float]:
    moves = legal(view)
    margins = [appraise(view, rng, moves) for _ in range(searches)]
    return {move: max(0, fmean(each[best] - each[move] for each in margins)) for move in moves}
