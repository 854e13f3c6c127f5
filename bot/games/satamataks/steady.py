"""The two simple computer players. Steady goes by the cards in sight and remembers nothing."""

from random import Random

from bot.games.cards import Card
from bot.games.satamataks.digging import dig_or
from bot.games.satamataks.legality import legal
from bot.games.satamataks.moves import Discard, Draw, Move
from bot.games.satamataks.outlook import promise, prospects_of
from bot.games.satamataks.plans import best_plan
from bot.games.satamataks.rules import points
from bot.games.satamataks.views import SeatView

# The chance that a wanted card turns up in time, and that a kept card is caught in the hand.
_CHANCE = 0.15
_RISK = 0.3


def play_random(view: SeatView, rng: Random) -> Move:
    return rng.choice(legal(view))


def play_steady(view: SeatView, rng: Random) -> Move:
    """Take a discard that can be tabled, table all that scores, and shed the least promising."""
    if not view.public.has_drawn:
        return dig_or(view, _choose_draw(view))
    if lays := best_plan(view, view.hand).lays:
        return lays[0]
    worth = _worth_without(view)
    best = max(worth.values())
    return Discard(rng.choice([card for card in worth if worth[card] == best]))


def _choose_draw(view: SeatView) -> Draw:
    """Take the discard only if it can be tabled: a mere pair is not worth a stock draw."""
    top = view.public.discards[-1]
    if view.public.must_draw_stock or top in best_plan(view, (*view.hand, top)).kept:
        return Draw.STOCK
    return Draw.DISCARD


def _worth_without(view: SeatView) -> dict[Card, float]:
    """Rate the rest of the hand without each card that may be discarded."""
    table = view.public
    tabled = {card for meld in table.melds for card in meld.cards}
    prospects = prospects_of(view.hand, table.melds, table.rules)

    def chance(card: Card) -> float:
        return 0 if card in tabled or card in view.hand else _CHANCE

    return {
        card: promise((p for p in prospects if card not in p.uses), chance) + _RISK * points(card)
        for card in view.discardable
    }
