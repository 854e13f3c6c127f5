"""The two simple computer players, and the choice of a dig, which the expert shares.

Steady goes by the cards in sight and remembers nothing.
"""

from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from random import Random

from bot.games.cards import JOKER, Card, naturals
from bot.games.satamataks import joker_planner
from bot.games.satamataks.deal import foreseen
from bot.games.satamataks.hurry import hurry
from bot.games.satamataks.legality import diggable, legal
from bot.games.satamataks.moves import Dig, Discard, Draw, Move, as_held
from bot.games.satamataks.outlook import left_after, promise, prospects_of
from bot.games.satamataks.plan import Plan
from bot.games.satamataks.planning import best_plan, most_points
from bot.games.satamataks.rules import held_points, points
from bot.games.satamataks.views import SeatView

# The chance that a wanted card turns up in time, and that a kept card is caught in the hand.
_CHANCE = 0.15
_RISK = 0.3

# What a kept card costs, as a share of its points. It is low because extra cards make new melds.
_DIG_RISK = 0.1
_MOST_QUICKLY_PLANNED = 25
_MOST_QUICKLY_PACKED = 11
"""Cards in a hand with twins or jokers."""
_MOST_DIGS_PACKED = 6


def play_random(view: SeatView, rng: Random) -> Move:
    return rng.choice(legal(view))


def play_steady(view: SeatView, rng: Random) -> Move:
    """Take a discard that can be tabled, table all that scores, and shed the least promising."""
    if not view.public.has_drawn:
        return dig_or(view, _choose_draw(view))
    if lays := _plan(view).lays:
        return lays[0]
    worth = _worth_without(view)
    best = max(worth.values())
    return Discard(rng.choice([card for card in worth if worth[card] == best]))


def _plan(view: SeatView) -> Plan:
    """Keep any joker that would table no other card, until the deal may be about to end."""
    plan = best_plan(view, view.hand)
    if JOKER not in view.hand or not plan.lays or hurry(view, plan):
        return plan
    thrifty = joker_planner.best_plan(view, view.hand, thrifty=True)
    return plan if hurry(view, thrifty) else thrifty


def _choose_draw(view: SeatView) -> Draw:
    """Take a joker, or a discard that can be tabled: a mere pair is not worth a stock draw."""
    top = view.public.discards[-1]
    if view.public.must_draw_stock:
        return Draw.STOCK
    wanted = top == JOKER or top not in best_plan(view, (*view.hand, top)).kept
    return Draw.DISCARD if wanted else Draw.STOCK


def _worth_without(view: SeatView) -> dict[Card, float]:
    """Rate the rest of the hand without each card that may be discarded."""
    table = view.public
    seen = Counter((*view.hand, *(card for meld in table.melds for card in as_held(meld.cards))))
    prospects = prospects_of(view.hand, table.melds, table.rules)

    def chance(card: Card) -> float:
        return _CHANCE * max(0, 1 - seen[card] / table.packs)

    return {
        card: promise(left_after(card, view.hand, prospects), chance) + _RISK * points(card)
        for card in naturals(view.discardable) or view.discardable
    }


def is_slow(view: SeatView) -> bool:
    """Return whether a choice may need so many plans, or so large a one, that it is slow."""
    table = view.public
    digging = table.rules.digging and not table.has_drawn
    if table.is_plain:
        return digging and len(view.hand) + len(table.in_reach) > _MOST_QUICKLY_PLANNED
    return digging or len(view.hand) > _MOST_QUICKLY_PACKED


def dig_or(view: SeatView, usual: Draw) -> Draw | Dig:
    """Return the best dig, if it beats the draw that would be made without one."""
    digs, table = diggable(view), view.public
    if not digs:
        return usual
    if not table.is_plain and len(digs) > _MOST_DIGS_PACKED:
        # A joker makes nearly every dig possible, and none can be ruled out without planning it.
        digs = digs[: _MOST_DIGS_PACKED // 2] + digs[-_MOST_DIGS_PACKED // 2 :]
    # At an empty stock the next player can end the deal.
    risk = _DIG_RISK if table.stock else 1

    def worth(plan: Plan) -> float:
        return plan.points - risk * held_points(plan.kept)

    top = table.discards[-1:] if usual is Draw.DISCARD else ()
    # The deepest dig is most often the best, so it comes first. A tie goes to the later draw.
    draws: dict[Draw | Dig, SeatView] = {dig: foreseen(view, dig) for dig in digs}
    draws[usual] = replace(view, hand=(*view.hand, *top))
    worths: dict[Draw | Dig, float] = {}
    for draw, later in draws.items():
        limit = most_points(later, later.hand)
        at_best = limit - risk * (held_points(later.hand) - limit)
        if at_best >= max(worths.values(), default=at_best):
            worths[draw] = worth(best_plan(later, later.hand))
    return max(reversed(worths), key=worths.__getitem__)


def top_only(play: Callable[[SeatView, Random], Move], view: SeatView, rng: Random) -> Move:
    """Play as if there were no digging. The arena measures digging against this."""
    rules = view.public.rules.but({"pile": "top"})
    return play(replace(view, public=replace(view.public, rules=rules)), rng)
