"""The strongest computer player. It remembers, guards its discards and keeps its melds hidden."""

from random import Random

from bot.games.cards import Card
from bot.games.satamataks.digging import dig_or
from bot.games.satamataks.holding import lay_now
from bot.games.satamataks.melds import SHORTEST
from bot.games.satamataks.memory import Memory, partners
from bot.games.satamataks.moves import Discard, Draw, Move
from bot.games.satamataks.plans import Plan, best_plan
from bot.games.satamataks.prospects import completions, promise, prospects_of
from bot.games.satamataks.rules import points
from bot.games.satamataks.steady import choose_draw
from bot.games.satamataks.views import SeatView

# The chance that a card in the stock comes this way in time, and that a kept card is caught.
_CHANCE = 0.15
_RISK = 0.1
# A discard that can be dug for stays on offer, and brings others with it.
_GIFT_IN_A_SPREAD_PILE = 2


def play_expert(view: SeatView, rng: Random) -> Move:
    if not view.public.has_drawn:
        return dig_or(view, _choose_draw(view))
    plan = best_plan(view, view.hand)
    if lay := lay_now(view, plan):
        return lay

    memory = Memory.of(view)
    prospects = prospects_of(plan.kept, plan.melds, view.public.rules)
    weight = _GIFT_IN_A_SPREAD_PILE if view.public.rules.digging else 1

    def chance(card: Card) -> float:
        return _CHANCE * memory.in_stock.get(card, 0)

    def worth_without(card: Card) -> float:
        kept = promise((p for p in prospects if card not in p.uses), chance)
        return kept + _RISK * points(card) - weight * _gift(view, plan, memory, card)

    return Discard(max((c for c in plan.kept if c in view.discardable), key=worth_without))


def _choose_draw(view: SeatView) -> Draw:
    table = view.public
    # Drawing from an empty stock would end the deal with cards in hand that could have scored.
    if table.stock or table.must_draw_stock:
        return choose_draw(view)
    return Draw.DISCARD if best_plan(view, (*view.hand, table.discards[-1])).lays else Draw.STOCK


def _gift(view: SeatView, plan: Plan, memory: Memory, card: Card) -> float:
    """What the next player can be expected to gain from this discard."""
    table, held = view.public, memory.with_next
    if table.rules.digging:
        held = held | dict.fromkeys(table.discards, 1)
    lay_off = points(card) if any(card in meld.takes for meld in plan.melds) else 0
    if table.counts[view.next_seat] + 1 - table.rules.cards_to_keep < SHORTEST:
        return lay_off
    melds = sum(
        held.get(partner, 0) * held.get(third, 0) * gain
        for partner in partners(card)
        for third, _, gain in completions(card, partner)
    )
    # Each meld was counted twice: once from each of its other two cards.
    return lay_off + melds / 2
