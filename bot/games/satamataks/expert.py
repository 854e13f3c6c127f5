"""The strongest computer player. It remembers, guards its discards and keeps its melds hidden."""

from random import Random

from bot.games.satamataks.deal import foreseen
from bot.games.satamataks.digging import dig_or
from bot.games.satamataks.holding import lay_now
from bot.games.satamataks.moves import Discard, Draw, Move
from bot.games.satamataks.outlook import Outlook
from bot.games.satamataks.plans import best_plan
from bot.games.satamataks.views import SeatView

_UNSEEN_CARD = 10
"""What a discard that cannot be tabled must add to a hand's outlook to be worth taking."""


def play_expert(view: SeatView, rng: Random) -> Move:
    if not view.public.has_drawn:
        return dig_or(view, _choose_draw(view))
    plan = best_plan(view, view.hand)
    return lay_now(view, plan) or Discard(Outlook(view, plan).best_discard)


def _choose_draw(view: SeatView) -> Draw:
    table, top = view.public, view.public.discards[-1]
    if table.must_draw_stock:
        return Draw.STOCK
    later = foreseen(view, Draw.DISCARD)
    plan = best_plan(later, later.hand)
    # Drawing from an empty stock would end the deal with cards in hand that could have scored.
    if not table.stock:
        return Draw.DISCARD if plan.lays else Draw.STOCK
    if top not in plan.kept:
        return Draw.DISCARD
    # A card left in a spread pile can still be dug for once its meld is complete.
    if table.rules.digging or plan.goes_out:
        return Draw.STOCK
    outlook = Outlook(later, plan)
    as_it_is = outlook.hopes(top) - outlook.burden(top)
    gain = outlook.after_discarding(outlook.best_discard) - as_it_is
    return Draw.DISCARD if gain > _UNSEEN_CARD else Draw.STOCK
