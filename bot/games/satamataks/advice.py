"""The coach: the expert's move, with the facts that speak for it."""

from dataclasses import dataclass
from enum import Enum, auto
from random import Random

from bot.games.cards import Card
from bot.games.game import Advice
from bot.games.satamataks.moves import Discard, Draw, Move
from bot.games.satamataks.plans import best_plan
from bot.games.satamataks.steady import play_steady
from bot.games.satamataks.views import SeatView


class Why(Enum):
    STOCK_IS_FORCED = auto()
    STOCK_ENDS_DEAL = auto()
    STOCK_IS_BETTER = auto()
    TAKE_TO_TABLE = auto()
    TAKE_TO_KEEP = auto()
    SCORES = auto()
    GOES_OUT = auto()
    LEAST_USEFUL = auto()


@dataclass(frozen=True)
class Reason:
    why: Why
    card: Card | None = None
    """The card that the reason is about: the top discard, or the one to let go."""
    points: int = 0


def advise(view: SeatView, dice: Random) -> Advice[Move]:
    move = play_steady(view, dice)
    return Advice(move, _reason(view, move))


def _reason(view: SeatView, move: Move) -> Reason:
    table, top = view.public, view.public.top_discard
    match move:
        case Draw.STOCK if table.must_draw_stock:
            return Reason(Why.STOCK_IS_FORCED)
        case Draw.STOCK:
            return Reason(Why.STOCK_IS_BETTER if table.stock else Why.STOCK_ENDS_DEAL, top)
        case Draw.DISCARD:
            plan = best_plan(view, (*view.hand, table.discards[-1]))
            return Reason(Why.TAKE_TO_KEEP if top in plan.kept else Why.TAKE_TO_TABLE, top)
        case Discard(card):
            return Reason(Why.GOES_OUT if len(view.hand) == 1 else Why.LEAST_USEFUL, card)
        case _:
            return Reason(Why.SCORES, points=table.points_for(move))
