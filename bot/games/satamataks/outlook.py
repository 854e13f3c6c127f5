"""What loose cards can become, what is known of the hidden ones, and what the expert expects."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property
from itertools import combinations
from typing import NamedTuple, Self

from bot.games.cards import PACK, Card, Hand
from bot.games.satamataks.melds import SHORTEST, Meld, meld_points, melds_in
from bot.games.satamataks.moves import Discard
from bot.games.satamataks.plans import Plan
from bot.games.satamataks.rules import Rules, held_points, points
from bot.games.satamataks.views import SeatView

# How the odds that a rival holds a card change when they let go of, or pick up, its partner.
_AFTER_DISCARD = 0.5
_AFTER_TAKE = 2.0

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
    return found


def pair_prospects(hand: Hand) -> list[Prospect]:
    """Find the pairs of the hand that are one card short of a meld."""
    return [prospect for pair in combinations(hand, 2) for prospect in completions(*pair)]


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


@dataclass(frozen=True)
class Memory:
    """What an attentive player can tell about the hidden cards from the moves so far."""

    unseen: frozenset[Card] = field(repr=False)
    """The cards that are in the stock or in a rival's hand, and this seat cannot say which."""
    with_next: dict[Card, float] = field(repr=False)
    """The chance that the next player, who can take this seat's discard, holds each card."""

    @classmethod
    def of(cls, view: SeatView) -> Self:
        table = view.public
        placed = {*view.hand, *table.discards, *(c for meld in table.melds for c in meld.cards)}
        # The last to take a card that is no longer in sight still holds it.
        holders = {card: p.seat for p in table.history for card in p.taken if card not in placed}
        unseen = [card for card in PACK if card not in placed and card not in holders]

        rival = view.next_seat
        known = [card for card, seat in holders.items() if seat == rival]
        odds = dict.fromkeys(unseen, 1.0)
        signs = [(card, _AFTER_TAKE) for card in known] + [
            (move.card, _AFTER_DISCARD)
            for seat, move, _ in table.history
            if seat == rival and isinstance(move, Discard)
        ]
        for card, factor in signs:
            for partner in partners(card):
                if partner in odds:
                    odds[partner] *= factor

        hidden, total = table.counts[rival] - len(known), sum(odds.values())
        held = {card: min(1, hidden * odds[card] / total) for card in unseen}
        return cls(frozenset(unseen), held | dict.fromkeys(known, 1.0))

    @property
    def taken_by_next(self) -> set[Card]:
        """The cards that the next player was seen to take, and still holds."""
        return self.with_next.keys() - self.unseen


@cache
def partners(card: Card) -> tuple[Card, ...]:
    """Return the cards that are two thirds of a meld with this one."""
    return tuple(other for other in PACK if other != card and completions(card, other))


def turns_left(view: SeatView) -> float:
    """Estimate the turns until the stock runs out, or a rival shedding one a turn goes out."""
    return min(view.public.stock / len(view.public.counts), *view.rival_counts)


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
        """The loose cards that may be discarded."""
        return tuple(card for card in self._plan.kept if card in self._view.discardable)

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
        return promise((p for p in self._prospects if discard not in p.uses), self._chance_of)

    def burden(self, discard: Card) -> float:
        """Return what the loose cards other than `discard` can be expected to cost."""
        return self._risk * (held_points(self._plan.kept) - points(discard))

    def wanted_by(self, card: Card) -> tuple[Card, ...]:
        """Return the unseen cards that would fit this one into a meld, after the best discard."""
        kept = (p for p in self._prospects if card in p.uses and self.best_discard not in p.uses)
        return tuple(sorted({p.needs for p in kept} & self.memory.unseen))

    def feeds_lay_off(self, card: Card) -> int:
        """Return what a rival would score by laying off this discard."""
        return points(card) if any(card in meld.takes for meld in self._plan.melds) else 0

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
        memory = self.memory
        return self._chance * (1 - memory.with_next[card]) if card in memory.unseen else 0
