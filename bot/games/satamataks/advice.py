"""The coach: the expert's move with its reason, and what each other move would have cost.

A move is worth the best end to the turn that it still allows, in points of margin over the rivals'
mean, so only differences mean anything. The expert's outlook ranks cards, and the weights here turn
it into points. They were fitted to play-outs, and `benchmarks.reviews` checks them.
"""

from dataclasses import dataclass
from enum import Enum, auto
from functools import partial
from random import Random
from typing import Literal

from bot.games.cards import JOKER, Card, without
from bot.games.game import Advice, Verdict
from bot.games.satamataks.deal import foreseen
from bot.games.satamataks.discards import DiscardReason, why_discard
from bot.games.satamataks.expert import lay_now, opened, play_expert
from bot.games.satamataks.hurry import Hurry, hurry
from bot.games.satamataks.legality import as_listed, diggable, legal
from bot.games.satamataks.melds import SHORTEST
from bot.games.satamataks.moves import Dig, Discard, Draw, Lay, Move
from bot.games.satamataks.outlook import Outlook, turns_left
from bot.games.satamataks.plan import Plan
from bot.games.satamataks.planning import best_plan, best_plan_keeping, could_table_top
from bot.games.satamataks.rules import held_points
from bot.games.satamataks.views import SeatView

_MISTAKE = 5

# For each point that can be tabled, and for each point of the outlook's parts.
_TABLED = 1.1
_HOPES = 0.55
_BURDEN = 2
_FED_LAY_OFF = 0.8
_FED_MELD = 0.35
# For each point held back: from a rival with one card, and from a stock that will not last a round.
_CAUGHT_BY_A_RIVAL = 0.4
_CAUGHT_BY_THE_STOCK = 1.2
# For each point that a rival could lay off on melds that are tabled too soon.
_OPENED = 0.22

# Divided by the seats, since it measures less at a bigger table.
_GOING_OUT = 50
# A draw from the stock, and each extra card of a dig while there is time to meld it.
_UNSEEN_CARD = 5
_CARD_DUG_UP = 1.2
# A joker that is kept, with no place for it yet.
_JOKER_IN_HAND = 25
# With this many turns left, half of what stays in a spread pile can still be dug for.
_TURNS_FOR_A_SECOND_CHANCE = 2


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
    TAKE_A_JOKER = auto()
    TAKE_TO_PLAY_ON = auto()
    DIG_TO_GO_OUT = auto()
    DIG_TO_SCORE = auto()
    SETTLES_DIG = auto()
    OPENS_NOTHING = auto()
    GOES_OUT = auto()
    WAIT_TO_BLOCK = auto()
    WAIT_TO_REUSE = auto()
    NOTHING_TO_TABLE = auto()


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
    passed_over: tuple[Dig, ...] = ()
    """What could have been dug for instead."""
    discard: DiscardReason | None = None
    """Why `card` is the one to let go."""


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
    if view.public.must_draw_stock:
        return Ground.STOCK_IS_FORCED
    if not view.public.stock:
        return Ground.STOCK_ENDS_DEAL
    return Ground.TOP_ADDS_NOTHING if could_table_top(view) else Ground.TOP_FITS_NOTHING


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
    if later.hand.count(top) <= view.hand.count(top):
        return because(Ground.TAKE_TO_TABLE)
    if not view.public.stock:
        return because(Ground.TAKE_TO_PLAY_ON)
    if top == JOKER:
        return because(Ground.TAKE_A_JOKER)
    taken = foreseen(view, Draw.DISCARD)
    plan = best_plan(taken, taken.hand)
    if top in plan.kept:
        return because(Ground.TAKE_TO_BUILD, needs=Outlook(taken, plan).wanted_by(top))
    return because(Ground.TAKE_TO_HOLD)


def _for_discard(view: SeatView, card: Card) -> Reason:
    if len(view.hand) == 1:
        return Reason(Ground.GOES_OUT, card)
    plan = best_plan(view, view.hand)
    because = partial(Reason, card=card, discard=why_discard(view, plan, card))
    if not plan.lays:
        return because(Ground.NOTHING_TO_TABLE)
    places = opened(view, plan.melds)
    why = Ground.WAIT_TO_BLOCK if places else Ground.WAIT_TO_REUSE
    return because(why, points=plan.points, opens=places)


def judge(view: SeatView, made: Move, rng: Random) -> Verdict[Move]:
    """Price each move. One above the expert's costs nothing, so no hint is contradicted."""
    best = advise(view, rng)
    listed = {move: as_listed(view, move) for move in (made, best.move)}
    worth = worths(view, *listed.values())
    par = worth[listed[best.move]]
    costs = {move: max(0.0, par - each) for move, each in worth.items()}
    return Verdict(best, costs | {move: costs[listed[move]] for move in listed}, _MISTAKE)


def worths(view: SeatView, *others: Move) -> dict[Move, float]:
    """Price the moves that `legal` lists, and any `others` that are legal too."""
    plan = best_plan(view, view.hand)
    # Lays are priced against the whole plan, so that their order makes no difference.
    as_planned = _of_plan(view, plan) - _cost_of_showing(view, plan) if view.public.has_drawn else 0

    def worth(move: Move) -> float:
        match move:
            case Draw.STOCK:
                return _of_stock(view)
            case Draw.DISCARD | Dig():
                return _of_take(view, move)
            case Discard(card):
                return _of_discard(view, plan, card)
            case _:
                return as_planned - _spoilt_by(view, plan, move)

    return {move: worth(move) for move in dict.fromkeys((*legal(view), *others))}


def _of_stock(view: SeatView) -> float:
    table = view.public
    if not table.stock:
        return -held_points(view.hand)
    # The top discard stands in for a card that changes nothing, and is let go again.
    later, blank = foreseen(view, Draw.DISCARD), table.discards[-1]
    plan = best_plan_keeping(later, blank)
    if plan.goes_out:
        return _of_plan(later, plan)
    # A draw from the stock lets a spread pile grow, and each rival has a turn at it first.
    unseen = _UNSEEN_CARD / len(view.rival_counts) if table.rules.digging else _UNSEEN_CARD
    return _of_hand(later, plan, Outlook(later, plan), blank) + unseen


def _of_take(view: SeatView, take: Dig | Literal[Draw.DISCARD]) -> float:
    later = foreseen(view, take)
    dug_up = len(later.hand) - len(view.hand) - 1
    new_melds = _CARD_DUG_UP * dug_up * (1 - _for_good(view))
    return _of_plan(later, best_plan(later, later.hand)) + new_melds


def _of_plan(view: SeatView, plan: Plan) -> float:
    """Price a plan, with the best discard to follow."""
    if plan.goes_out:
        return _of_points(view, plan) + _of_going_out(view)
    outlook = Outlook(view, plan)
    card = outlook.best_discard
    return _of_hand(view, plan, outlook, card) - _of_gift(outlook, card)


def _of_discard(view: SeatView, best: Plan, card: Card) -> float:
    """Price a discard that holds back whatever could have been tabled."""
    plan = best if card in best.kept else best_plan_keeping(view, card)
    if len(view.hand) == 1:
        return _of_plan(view, plan)
    outlook = Outlook(view, plan)
    worth = _of_hand(view, plan, outlook, card) - _of_gift(outlook, card)
    out_next_turn = _of_going_out(view) / 2 if plan.goes_out else 0
    return worth + out_next_turn - _cost_of_holding(view, plan)


def _spoilt_by(view: SeatView, plan: Plan, lay: Lay) -> float:
    """Return what the best plan loses by starting with this lay."""
    if lay in plan.lays:
        return 0
    later = foreseen(view, lay)
    rest = best_plan(later, later.hand)
    lost = plan.points - view.public.points_for(lay) - rest.points
    return lost + _of_going_out(view) * (plan.goes_out - rest.goes_out)


def _cost_of_showing(view: SeatView, plan: Plan) -> float:
    """Price tabling what the expert would hold. A turn's first lay pays for all of them."""
    under_way = isinstance(view.public.history[-1].move, Lay)
    if under_way or lay_now(view, plan):
        return 0
    return _OPENED * held_points(opened(view, plan.melds)) / len(view.rival_counts)


def _cost_of_holding(view: SeatView, plan: Plan) -> float:
    danger = sum(_CAUGHT_BY_A_RIVAL / count for count in view.rival_counts if count <= SHORTEST)
    if view.public.stock < len(view.public.counts):
        danger += _CAUGHT_BY_THE_STOCK
    return danger * plan.points


def _of_hand(view: SeatView, plan: Plan, outlook: Outlook, discard: Card) -> float:
    hopes = _HOPES * _for_good(view) * outlook.hopes(discard)
    hopes += _JOKER_IN_HAND * without(plan.kept, [discard]).count(JOKER)
    return _of_points(view, plan) + hopes - _BURDEN * outlook.burden(discard)


def _of_points(view: SeatView, plan: Plan) -> float:
    return _TABLED * _for_good(view) * plan.points


def _of_gift(outlook: Outlook, discard: Card) -> float:
    return _FED_LAY_OFF * outlook.feeds_lay_off(discard) + _FED_MELD * outlook.feeds_meld(discard)


def _of_going_out(view: SeatView) -> float:
    return _GOING_OUT / len(view.public.counts)


def _for_good(view: SeatView) -> float:
    """Return the share of a chance that is lost for good when its card is left in the pile."""
    if not view.public.rules.digging:
        return 1
    return _TURNS_FOR_A_SECOND_CHANCE / (_TURNS_FOR_A_SECOND_CHANCE + turns_left(view))
