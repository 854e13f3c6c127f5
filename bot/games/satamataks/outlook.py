"""What the expert expects from the cards that a plan leaves in its hand."""

from functools import cached_property

from bot.games.cards import Card
from bot.games.satamataks.melds import SHORTEST
from bot.games.satamataks.memory import Memory, partners
from bot.games.satamataks.plans import Plan
from bot.games.satamataks.prospects import completions, promise, prospects_of
from bot.games.satamataks.rules import held_points, points
from bot.games.satamataks.views import SeatView

# The chance that a wanted card comes this way in a long deal, and the turns that give half of it.
_BEST_CHANCE = 0.35
_TURNS_FOR_HALF = 3
# The share of a loose card's points that it costs to keep, when no turn is left.
_LAST_RISK = 0.5
# A discard that can be dug for stays on offer to every rival, and brings others with it.
_GIFT_IN_A_SPREAD_PILE = 3


def turns_left(view: SeatView) -> float:
    """Until the stock runs out, or a rival who sheds a card a turn goes out."""
    return min(view.public.stock / len(view.public.counts), *view.rival_counts)


class Outlook:
    """Of a seat that has drawn. As time runs out, pairs are worth less and points cost more."""

    def __init__(self, view: SeatView, plan: Plan) -> None:
        self._view, self._plan, self._memory = view, plan, Memory.of(view)
        self._prospects = prospects_of(plan.kept, plan.melds, view.public.rules)
        turns = turns_left(view)
        self._chance = _BEST_CHANCE * turns / (turns + _TURNS_FOR_HALF)
        self._risk = _LAST_RISK / (1 + turns)

    @cached_property
    def best_discard(self) -> Card:
        loose = (card for card in self._plan.kept if card in self._view.discardable)
        return max(loose, key=self.after_discarding)

    def after_discarding(self, card: Card) -> float:
        return self.hopes(card) - self.burden(card) - self._gift(card)

    def hopes(self, discard: Card) -> float:
        """What the other loose cards can be expected to gain."""
        return promise((p for p in self._prospects if discard not in p.uses), self._chance_of)

    def burden(self, discard: Card) -> float:
        """What they can be expected to cost."""
        return self._risk * (held_points(self._plan.kept) - points(discard))

    def wanted_by(self, card: Card) -> tuple[Card, ...]:
        """The unseen cards that would fit this one into a meld, after the best discard."""
        kept = (p for p in self._prospects if card in p.uses and self.best_discard not in p.uses)
        return tuple(sorted({p.needs for p in kept} & self._memory.unseen))

    def feeds_lay_off(self, card: Card) -> int:
        """What a rival would score by laying off this discard."""
        return points(card) if any(card in meld.takes for meld in self._plan.melds) else 0

    def feeds_meld(self, card: Card) -> float:
        """What the next player can be expected to meld with it."""
        table, held = self._view.public, self._memory.with_next
        if table.counts[self._view.next_seat] + 1 - table.rules.cards_to_keep < SHORTEST:
            return 0
        if table.rules.digging:
            held = held | dict.fromkeys(table.discards, 1)
        melds = sum(
            held.get(partner, 0) * held.get(third, 0) * gain
            for partner in partners(card)
            for third, _, gain in completions(card, partner)
        )
        # Each meld was counted twice: once from each of its other two cards.
        return melds / 2

    def _gift(self, card: Card) -> float:
        lay_off, meld = self.feeds_lay_off(card), self.feeds_meld(card)
        if self._view.public.rules.digging:
            return _GIFT_IN_A_SPREAD_PILE * (lay_off + meld)
        # At a bigger table, one rival's meld matters less.
        return lay_off + meld / len(self._view.rival_counts)

    def _chance_of(self, card: Card) -> float:
        memory = self._memory
        return self._chance * (1 - memory.with_next[card]) if card in memory.unseen else 0
