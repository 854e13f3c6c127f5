"""Whether a buried discard is worth the cards that come with it."""

from collections.abc import Callable
from dataclasses import replace
from random import Random

from bot.games.satamataks.deal import foreseen
from bot.games.satamataks.legality import diggable
from bot.games.satamataks.moves import Dig, Draw, Move
from bot.games.satamataks.plans import Plan, best_plan, most_points
from bot.games.satamataks.rules import held_points
from bot.games.satamataks.views import SeatView

# What a kept card costs, as a share of its points. It is low because extra cards make new melds.
_RISK = 0.1
_MOST_QUICKLY_PLANNED = 25


def has_deep_digs(view: SeatView) -> bool:
    """Return whether a dig could make a hand so large that comparing the digs may be slow."""
    table = view.public
    cards = len(view.hand) + len(table.in_reach)
    return table.rules.digging and not table.has_drawn and cards > _MOST_QUICKLY_PLANNED


def dig_or(view: SeatView, usual: Draw) -> Draw | Dig:
    """Return the best dig, if it beats the draw that would be made without one."""
    cards, table = diggable(view), view.public
    if not cards:
        return usual
    # At an empty stock the next player can end the deal.
    risk = _RISK if table.stock else 1

    def worth(plan: Plan) -> float:
        return plan.points - risk * held_points(plan.kept)

    top = table.discards[-1:] if usual is Draw.DISCARD else ()
    # The deepest dig is most often the best, so it comes first. A tie goes to the later draw.
    draws: dict[Draw | Dig, SeatView] = {dig: foreseen(view, dig) for dig in map(Dig, cards)}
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
