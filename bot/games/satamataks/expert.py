"""The strongest computer player. It remembers, guards its discards and holds its melds back.

A rival cannot lay off on cards that are still in the hand, and they may yet go into other melds.
"""

from collections import Counter
from collections.abc import Sequence
from random import Random

from bot.games.cards import JOKER, Card
from bot.games.satamataks.deal import foreseen
from bot.games.satamataks.hurry import hurry
from bot.games.satamataks.legality import lays
from bot.games.satamataks.melds import SHORTEST, Meld
from bot.games.satamataks.moves import Discard, Draw, Lay, Move, as_held
from bot.games.satamataks.outlook import Outlook
from bot.games.satamataks.plan import Plan
from bot.games.satamataks.planning import best_plan
from bot.games.satamataks.steady import dig_or
from bot.games.satamataks.views import SeatView

_UNSEEN_CARD = 10
"""What a discard that cannot be tabled must add to a hand's outlook to be worth taking."""


def lay_now(view: SeatView, plan: Plan) -> Lay | None:
    """Return the next part of a plan that is not worth holding back."""
    if not plan.lays:
        return None
    if view.public.owed or hurry(view, plan):
        return plan.lays[0]
    # While another meld can be laid, waiting measures better even when it blocks nobody.
    if view.spare >= SHORTEST:
        return None
    possible = (lay for lay in lays(view) if lay in plan.lays)
    harmless = (lay for lay in possible if not opened(view, foreseen(view, lay).public.melds))
    return next(harmless, None)


def opened(view: SeatView, melds: Sequence[Meld]) -> tuple[Card, ...]:
    """List the cards that `melds` would make a new place for, and a rival may hold or get."""
    table = view.public
    # This turn's discard will bury the whole pile.
    gone = Counter((*view.hand, *(() if table.rules.digging else table.discards)))
    gone.update(card for meld in table.melds for card in as_held(meld.cards))
    places = {card for meld in melds for card in meld.takes}
    places.difference_update(card for meld in table.melds for card in meld.takes)
    return tuple(sorted(card for card in places if gone[card] < table.packs))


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
    if top not in plan.kept or top == JOKER:
        return Draw.DISCARD
    # A card left in a spread pile can still be dug for once its meld is complete.
    if table.rules.digging or plan.goes_out:
        return Draw.STOCK
    # Five or more get too few turns to finish a pair.
    if table.packs > 1:
        return Draw.STOCK
    outlook = Outlook(later, plan)
    as_it_is = outlook.rest_of_hand(top)
    gain = outlook.after_discarding(outlook.best_discard) - as_it_is
    return Draw.DISCARD if gain > _UNSEEN_CARD else Draw.STOCK
