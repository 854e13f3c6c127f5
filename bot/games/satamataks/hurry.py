"""When cards that could be tabled should not be held back."""

from enum import Enum, auto

from bot.games.cards import naturals
from bot.games.satamataks.melds import SHORTEST
from bot.games.satamataks.moves import Discard
from bot.games.satamataks.plan import Plan
from bot.games.satamataks.views import SeatView

_TURNS_OF_QUIET = 8


class Hurry(Enum):
    """Why cards held back could cost dearly. Mostly, the deal may end before the next turn."""

    GOING_OUT = auto()
    RIVAL_IS_CLOSE = auto()
    STOCK_IS_LOW = auto()
    RIVALS_ARE_QUIET = auto()
    """Where digging makes melds easy, one who has laid none is probably holding them back too."""
    NO_LOOSE_DISCARD = auto()
    """Each card outside the plan is a joker, or a twin of the discard just taken."""


def hurry(view: SeatView, plan: Plan) -> Hurry | None:
    table = view.public
    if plan.goes_out:
        return Hurry.GOING_OUT
    if min(view.rival_counts) <= SHORTEST:
        return Hurry.RIVAL_IS_CLOSE
    if table.stock < len(table.counts):
        return Hurry.STOCK_IS_LOW
    if all(card == table.taken for card in naturals(plan.kept)):
        return Hurry.NO_LOOSE_DISCARD
    if table.rules.digging and all(meld.owner == view.seat for meld in table.melds):
        turns = sum(isinstance(played.move, Discard) for played in table.history)
        return Hurry.RIVALS_ARE_QUIET if turns >= _TURNS_OF_QUIET else None
    return None
