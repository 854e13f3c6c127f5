"""The two simple computer players. Steady goes by the cards in sight and remembers nothing."""

from random import Random

from bot.games.cards import Card
from bot.games.satamataks.legality import legal
from bot.games.satamataks.melds import SHORTEST
from bot.games.satamataks.moves import Discard, Draw, Move
from bot.games.satamataks.plans import best_plan
from bot.games.satamataks.prospects import lay_offs, new_melds, promise
from bot.games.satamataks.rules import points
from bot.games.satamataks.views import SeatView

# The chance that a wanted card turns up in time, and that a kept card is caught in the hand.
_CHANCE = 0.15
_RISK = 0.3


def play_random(view: SeatView, dice: Random) -> Move:
    return dice.choice(legal(view))


def play_steady(view: SeatView, dice: Random) -> Move:
    """Take a discard that can be tabled, table all that scores, and shed the least promising."""
    if not view.public.has_drawn:
        return Draw.DISCARD if _wants_discard(view) else Draw.STOCK
    if lays := best_plan(view, view.hand).lays:
        return lays[0]
    worth = _worth_without(view)
    best = max(worth.values())
    return Discard(dice.choice([card for card in worth if worth[card] == best]))


def _wants_discard(view: SeatView) -> bool:
    top = view.public.discards[-1]
    return not view.public.must_draw_stock and top not in best_plan(view, (*view.hand, top)).kept


def _worth_without(view: SeatView) -> dict[Card, float]:
    """For each card that may be discarded, how good the rest of the hand would be."""
    table = view.public
    tabled = {card for meld in table.melds for card in meld.cards}
    prospects = lay_offs(view.hand, table.melds)
    # After this discard and the next draw, the hand is the size it is now.
    if view.spare >= SHORTEST:
        prospects += new_melds(view.hand)

    def chance(card: Card) -> float:
        return 0 if card in tabled or card in view.hand else _CHANCE

    return {
        card: promise((p for p in prospects if card not in p.uses), chance) + _RISK * points(card)
        for card in view.discardable
    }
