"""The coach: the expert's move, with the facts that speak for it."""

from dataclasses import dataclass
from enum import Enum, auto
from random import Random

from bot.games.cards import Card
from bot.games.game import Advice
from bot.games.satamataks.expert import play_expert
from bot.games.satamataks.moves import Discard, Draw, Move
from bot.games.satamataks.plans import best_plan
from bot.games.satamataks.views import SeatView


class Why(Enum):
    STOCK_IS_FORCED = auto()
    STOCK_ENDS_DEAL = auto()
    STOCK_IS_BETTER = auto()
    TAKE_TO_TABLE = auto()
    SCORES = auto()
    GOES_OUT = auto()
    MELDS_CAN_WAIT = auto()
    LEAST_USEFUL = auto()


@dataclass(frozen=True)
class Reason:
    why: Why
    card: Card | None = None
    """The card that the reason is about: the top discard, or the one to let go."""
    points: int = 0
    """What the move scores or, for a discard, what could have been tabled before it."""


def advise(view: SeatView, rng: Random) -> Advice[Move]:
    move = play_expert(view, rng)
    return Advice(move, _reason(view, move))


def _reason(view: SeatView, move: Move) -> Reason:
    table, top = view.public, view.public.top_discard
    match move:
        case Draw.STOCK if table.must_draw_stock:
            return Reason(Why.STOCK_IS_FORCED)
        case Draw.STOCK:
            return Reason(Why.STOCK_IS_BETTER if table.stock else Why.STOCK_ENDS_DEAL, top)
        case Draw.DISCARD:
            return Reason(Why.TAKE_TO_TABLE, top)
        case Discard(card) if len(view.hand) == 1:
            return Reason(Why.GOES_OUT, card)
        case Discard(card):
            ready = best_plan(view, view.hand).points
            return Reason(Why.MELDS_CAN_WAIT if ready else Why.LEAST_USEFUL, card, ready)
        case _:
            return Reason(Why.SCORES, points=table.points_for(move))
