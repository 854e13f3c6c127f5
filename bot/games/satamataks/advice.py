"""The coach: the expert's move, with the facts that speak for it."""

from dataclasses import dataclass
from enum import Enum, auto
from functools import partial
from random import Random
from typing import Literal

from bot.games.cards import Card
from bot.games.game import Advice
from bot.games.satamataks.deal import foreseen
from bot.games.satamataks.expert import Hurry, hurry, lay_now, opened, play_expert
from bot.games.satamataks.legality import diggable, settlements
from bot.games.satamataks.moves import Dig, Discard, Draw, Move
from bot.games.satamataks.outlook import Outlook
from bot.games.satamataks.plans import best_plan, plans
from bot.games.satamataks.views import SeatView


class Ground(Enum):
    """The kinds of reason for a move, other than haste."""

    STOCK_IS_FORCED = auto()
    STOCK_ENDS_DEAL = auto()
    TOP_FITS_NOTHING = auto()
    TOP_ADDS_NOTHING = auto()
    TAKE_TO_GO_OUT = auto()
    TAKE_TO_TABLE = auto()
    TAKE_TO_HOLD = auto()
    TAKE_TO_BUILD = auto()
    TAKE_TO_PLAY_ON = auto()
    DIG_TO_GO_OUT = auto()
    DIG_TO_SCORE = auto()
    SETTLES_DIG = auto()
    OPENS_NOTHING = auto()
    GOES_OUT = auto()
    WAIT_TO_BLOCK = auto()
    WAIT_TO_REUSE = auto()
    ONLY_DISCARD = auto()
    LEAST_USEFUL = auto()


@dataclass(frozen=True)
class Reason:
    """Why the coach advises a move, with the facts that its sentence names."""

    why: Ground | Hurry
    card: Card | None = None
    """The card that the reason is about: the one to take, to table or to let go."""
    points: int = 0
    """What the move scores, a dig leads to in this turn, or could be tabled before a discard."""
    opens: tuple[Card, ...] = ()
    """What a rival could then have laid off."""
    needs: tuple[Card, ...] = ()
    """The unseen cards of which any one would put `card` in a meld."""
    passed_over: tuple[Card, ...] = ()
    """What could have been dug for instead."""


def advise(view: SeatView, rng: Random) -> Advice[Move]:
    move = play_expert(view, rng)
    return Advice(move, _reason(view, move))


def _reason(view: SeatView, move: Move) -> Reason:
    match move:
        case Draw.STOCK:
            return Reason(_why_stock(view), view.public.top_discard, passed_over=diggable(view))
        case Draw.DISCARD:
            return _for_take(view)
        case Dig(card):
            later = _played_on(view, move)
            points = later.public.tabled(view.seat) - view.public.tabled(view.seat)
            return Reason(
                Ground.DIG_TO_SCORE if later.hand[1:] else Ground.DIG_TO_GO_OUT, card, points
            )
        case Discard(card):
            return _for_discard(view, card)
        case _ if view.public.owed:
            return Reason(Ground.SETTLES_DIG, view.public.owed, view.public.points_for(move))
        case _:
            why = hurry(view, best_plan(view, view.hand)) or Ground.OPENS_NOTHING
            return Reason(why, points=view.public.points_for(move))


def _why_stock(view: SeatView) -> Ground:
    table, top = view.public, view.public.discards[-1]
    if table.must_draw_stock:
        return Ground.STOCK_IS_FORCED
    if not table.stock:
        return Ground.STOCK_ENDS_DEAL
    stuck = all(top in plan.kept for plan in plans(view, (*view.hand, top)))
    # Not every plan of a large hand is tried.
    stuck = stuck and not settlements(view, top)
    return Ground.TOP_FITS_NOTHING if stuck else Ground.TOP_ADDS_NOTHING


def _played_on(view: SeatView, take: Dig | Literal[Draw.DISCARD]) -> SeatView:
    """Play on up to the discard, so that a hint promises only what the next hints will say."""
    later = foreseen(view, take)
    while lay := lay_now(later, best_plan(later, later.hand)):
        later = foreseen(later, lay)
    return later


def _for_take(view: SeatView) -> Reason:
    top, later = view.public.discards[-1], _played_on(view, Draw.DISCARD)
    because = partial(Reason, card=top, passed_over=diggable(view))
    if len(later.hand) <= 1:
        return because(Ground.TAKE_TO_GO_OUT)
    if top not in later.hand:
        return because(Ground.TAKE_TO_TABLE)
    if not view.public.stock:
        return because(Ground.TAKE_TO_PLAY_ON)
    taken = foreseen(view, Draw.DISCARD)
    plan = best_plan(taken, taken.hand)
    if top in plan.kept:
        return because(Ground.TAKE_TO_BUILD, needs=Outlook(taken, plan).wanted_by(top))
    return because(Ground.TAKE_TO_HOLD)


def _for_discard(view: SeatView, card: Card) -> Reason:
    if len(view.hand) == 1:
        return Reason(Ground.GOES_OUT, card)
    plan = best_plan(view, view.hand)
    if plan.lays:
        places = opened(view, plan.melds)
        return Reason(
            Ground.WAIT_TO_BLOCK if places else Ground.WAIT_TO_REUSE, card, plan.points, places
        )
    return Reason(Ground.ONLY_DISCARD if len(view.discardable) == 1 else Ground.LEAST_USEFUL, card)
