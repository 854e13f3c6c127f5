"""The ways to put a hand's cards on the table in one turn, and the one that scores most."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from bot.games.cards import Card, Hand
from bot.games.satamataks.melds import Meld, meld_points, melds_in
from bot.games.satamataks.moves import Lay, LayDown, LayOff
from bot.games.satamataks.rules import held_points, points
from bot.games.satamataks.views import SeatView


class Plan(NamedTuple):
    lays: tuple[Lay, ...]
    """In an order that they can be made in."""
    points: int
    kept: Hand
    melds: tuple[Meld, ...]
    """The table afterwards."""

    @property
    def score(self) -> int:
        return self.points - held_points(self.kept)


def best_plan(view: SeatView, hand: Hand) -> Plan:
    """The best-scoring melds and lay-offs if this seat held `hand`, in the fewest moves."""
    return max(plans(view, hand), key=lambda plan: (plan.score, -len(plan.lays)))


def plans(view: SeatView, hand: Hand) -> list[Plan]:
    """For each choice of new melds, the plan that goes on to lay off all it can."""
    found = list(_plans(view, hand, reserved=()))
    if view.public.rules.cards_to_keep and not all(plan.kept for plan in found):
        # Every card could go, but one has to stay for the discard.
        return [plan for card in hand for plan in _plans(view, _without(hand, [card]), (card,))]
    return found


def _plans(view: SeatView, hand: Hand, reserved: Hand) -> Iterator[Plan]:
    table = view.public
    for chosen in _disjoint(list(melds_in(hand))):
        plan = Plan(
            lays=tuple(map(LayDown, chosen)),
            points=sum(map(meld_points, chosen)),
            kept=_without(hand, [card for cards in chosen for card in cards]),
            melds=(*table.melds, *(Meld.laid(cards, view.seat) for cards in chosen)),
        )
        if chosen or table.may_lay_off(view.seat):
            plan = _with_lay_offs(plan, view.seat)
        yield plan._replace(kept=plan.kept + reserved)


def _disjoint(melds: list[Hand]) -> Iterator[tuple[Hand, ...]]:
    """Every choice of melds that share no card, the empty one included."""
    yield ()
    for index, first in enumerate(melds):
        apart = [meld for meld in melds[index + 1 :] if set(meld).isdisjoint(first)]
        for others in _disjoint(apart):
            yield (first, *others)


def _with_lay_offs(plan: Plan, seat: int) -> Plan:
    def urgency(move: LayOff) -> tuple[bool, bool]:
        # A low ace waits in case it can count 15, and runs go before sets to open the next card.
        meld = plan.melds[move.meld - 1]
        return meld.points_for(move.card) == points(move.card), not meld.is_set

    while fits := [
        LayOff(card, number)
        for number, meld in enumerate(plan.melds, 1)
        for card in meld.takes
        if card in plan.kept
    ]:
        move = max(fits, key=urgency)
        melds = list(plan.melds)
        meld = melds[move.meld - 1]
        melds[move.meld - 1] = meld.extended(move.card, seat)
        scored = plan.points + meld.points_for(move.card)
        plan = Plan((*plan.lays, move), scored, _without(plan.kept, [move.card]), tuple(melds))
    return plan


def _without(hand: Hand, cards: Sequence[Card]) -> Hand:
    return tuple(card for card in hand if card not in cards)
