"""What loose cards can become, what is known of the hidden ones, and what the expert expects."""

from collections.abc import Callable, Iterable, Sequence
from functools import cache, cached_property
from itertools import combinations
from typing import NamedTuple

from bot.games.cards import JOKER, PACK, Card, Hand, distinct, naturals
from bot.games.satamataks.hands import melds_in, partners
from bot.games.satamataks.melds import SHORTEST, Meld, meld_points
from bot.games.satamataks.memory import Memory
from bot.games.satamataks.plan import Plan
from bot.games.satamataks.rules import Rules, held_points, points
from bot.games.satamataks.views import SeatView

# The chance that a wanted card comes this way in a long deal, and the turns that give half of it.
_BEST_CHANCE = 0.35
_TURNS_FOR_HALF = 3
# The share of a loose card's points that it costs to keep, when no turn is left.
_LAST_RISK = 0.5
# A discard that can be dug for stays on offer to every rival, and brings others with it.
_GIFT_IN_A_SPREAD_PILE = 3


class Prospect(NamedTuple):
    """A chance to score: drawing `needs` would put it on the table, and `uses` with it."""

    needs: Card
    uses: Hand
    gain: int
    """The points scored, plus those that are no longer held."""


def prospects_of(hand: Hand, melds: Sequence[Meld], rules: Rules) -> list[Prospect]:
    """List what one more card could table, for a hand that is about to discard."""
    found = lay_off_prospects(hand, melds)
    # After a discard and a draw the hand is this size again, which may be too small to meld from.
    if len(hand) - rules.cards_to_keep >= SHORTEST:
        found += pair_prospects(hand)
    return or_a_joker(found, rules)


def or_a_joker(prospects: list[Prospect], rules: Rules) -> list[Prospect]:
    """Add that a joker would do as well. It would score anyway, so only the others count."""
    uses = {each.uses: None for each in prospects if rules.jokers}
    return prospects + [Prospect(JOKER, cards, 2 * held_points(cards)) for cards in uses]


def left_after(discard: Card, hand: Hand, prospects: list[Prospect]) -> Iterable[Prospect]:
    """Return the prospects that a discard leaves: all of them, if its twin stays."""
    return prospects if hand.count(discard) > 1 else (p for p in prospects if discard not in p.uses)


def pair_prospects(hand: Hand) -> list[Prospect]:
    """Find the pairs of the hand that are one card short of a meld."""
    pairs = combinations(distinct(naturals(hand)), 2)
    return [prospect for pair in pairs for prospect in completions(*pair)]


@cache
def completions(first: Card, second: Card) -> tuple[Prospect, ...]:
    """Return the cards that make a meld of these two."""
    pair = (first, second)
    near = (card for card in PACK if card.rank == first.rank or card.suit == first.suit)
    return tuple(
        Prospect(third, pair, meld_points(meld) + held_points(pair))
        for third in near
        if third not in pair
        for meld in melds_in((*pair, third))
    )


def lay_off_prospects(hand: Hand, melds: Sequence[Meld]) -> list[Prospect]:
    """Find the cards of the hand that are one card short of a run on the table."""
    found = []
    for meld in melds:
        for link in meld.takes:
            longer = meld.extended(link, meld.owner)
            for card in longer.takes:
                if card in hand and card not in meld.takes:
                    gain = meld.points_for(link) + longer.points_for(card) + points(card)
                    found.append(Prospect(link, (card,), gain))
    return found


def promise(prospects: Iterable[Prospect], chance: Callable[[Card], float]) -> float:
    """Return the gain to expect. A card that is needed twice can be used only once."""
    best: dict[Card, int] = {}
    for needs, _, gain in prospects:
        best[needs] = max(gain, best.get(needs, 0))
    return sum(chance(card) * gain for card, gain in best.items())


def turns_left(view: SeatView) -> float:
    """Estimate the turns until the stock runs out, or a rival shedding one a turn goes out."""
    turns = min(view.public.stock / len(view.public.counts), *view.rival_counts)
    # Among many rivals, with many melds to lay off on, the quickest is far quicker than that.
    return turns if view.public.packs == 1 else 2 * turns / len(view.rival_counts)


class Outlook:
    """Weighs a drawn hand's discards. As time runs out, pairs gain less and points cost more."""

    def __init__(self, view: SeatView, plan: Plan) -> None:
        self._view, self._plan, self.memory = view, plan, Memory.of(view)
        self._prospects = prospects_of(plan.kept, plan.melds, view.public.rules)
        turns = turns_left(view)
        self._chance = _BEST_CHANCE * turns / (turns + _TURNS_FOR_HALF)
        self._risk = _LAST_RISK / (1 + turns)

    @property
    def discards(self) -> Hand:
        """The loose cards that may be discarded, and a joker only if there is no other."""
        loose, allowed = distinct(self._plan.kept), self._view.discardable
        cards = tuple(card for card in loose if card in allowed)
        return naturals(cards) or cards or loose

    @cached_property
    def best_discard(self) -> Card:
        return max(self.discards, key=self.after_discarding)

    def after_discarding(self, card: Card) -> float:
        return self.rest_of_hand(card) - self._gift(card)

    def rest_of_hand(self, discard: Card) -> float:
        """Return what the loose cards other than `discard` are worth, rivals aside."""
        return self.hopes(discard) - self.burden(discard)

    def hopes(self, discard: Card) -> float:
        """Return what the loose cards other than `discard` can be expected to gain."""
        return promise(left_after(discard, self._plan.kept, self._prospects), self._chance_of)

    def burden(self, discard: Card) -> float:
        """Return what the loose cards other than `discard` can be expected to cost."""
        return self._risk * (held_points(self._plan.kept) - points(discard))

    def wanted_by(self, card: Card) -> tuple[Card, ...]:
        """Return the unseen cards that would fit this one into a meld, after the best discard."""
        kept = left_after(self.best_discard, self._plan.kept, self._prospects)
        return tuple(sorted({p.needs for p in kept if card in p.uses} & self.memory.unseen.keys()))

    def feeds_lay_off(self, card: Card) -> int:
        """Return what a rival would score by laying off this discard."""
        return points(card) if any(meld.ends_for(card) for meld in self._plan.melds) else 0

    def feeds_meld(self, card: Card) -> float:
        """Return what the next player can be expected to meld with it."""
        table, held = self._view.public, self.memory.with_next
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
        return self._chance * self.memory.to_come.get(card, 0) / self._view.public.packs
