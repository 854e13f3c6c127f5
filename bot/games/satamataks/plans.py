"""The ways to put a hand's cards on the table in one turn, and the one that scores most."""

from collections.abc import Iterator, Sequence
from itertools import chain, islice
from typing import NamedTuple

from bot.games.cards import Card, Hand
from bot.games.satamataks.legality import places_for
from bot.games.satamataks.melds import SHORTEST, Meld, meld_points
from bot.games.satamataks.moves import Lay, LayDown, LayOff
from bot.games.satamataks.partitions import SMALL_HAND, choices
from bot.games.satamataks.rules import held_points, points
from bot.games.satamataks.views import SeatView

_MOST_RESERVED = 2
"""Cards of a large hand that are tried as the one to keep for the discard."""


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

    @property
    def goes_out(self) -> bool:
        """By itself, or with the discard."""
        return len(self.kept) <= 1


def best_plan(view: SeatView, hand: Hand) -> Plan:
    """The best-scoring melds and lay-offs if this seat held `hand`, in the fewest moves."""
    return max(plans(view, hand), key=_merit)


def best_plan_keeping(view: SeatView, card: Card) -> Plan:
    """The best that leaves this card of the hand for the discard."""
    return max(_plans(view, _without(view.hand, [card]), (card,)), key=_merit)


def _merit(plan: Plan) -> tuple[int, int]:
    return plan.score, -len(plan.lays)


def plans(view: SeatView, hand: Hand) -> list[Plan]:
    """For each choice of new melds, the plan that goes on to lay off all it can."""
    found = list(_plans(view, hand, reserved=()))
    whole = next((plan for plan in found if not plan.kept), None)
    if whole is None or not view.public.rules.cards_to_keep:
        return found
    # Every card could go, but one has to stay for the discard.
    small = len(hand) <= SMALL_HAND
    cards = hand if small else _least_missed(whole)
    tries = (list(_plans(view, _without(hand, [card]), (card,))) for card in cards)
    return list(chain(*islice(filter(None, tries), None if small else _MOST_RESERVED)))


def _plans(view: SeatView, hand: Hand, reserved: Hand) -> Iterator[Plan]:
    table, seat = view.public, view.seat
    start = Plan((), 0, hand, table.melds)
    ways = [(start, table.owed)]
    if table.owed in hand and table.may_lay_off(seat):
        ways += ((_laid_off(start, move, seat), None) for move in places_for(table, table.owed))

    for before, first in ways:
        for chosen in choices(before.kept, first):
            plan = Plan(
                lays=(*before.lays, *map(LayDown, chosen)),
                points=before.points + sum(map(meld_points, chosen)),
                kept=_without(before.kept, [card for cards in chosen for card in cards]),
                melds=(*before.melds, *(Meld.laid(cards, seat) for cards in chosen)),
            )
            if chosen or table.may_lay_off(seat):
                plan = _with_lay_offs(plan, seat)
            yield plan._replace(kept=plan.kept + reserved)


def _least_missed(plan: Plan) -> list[Card]:
    """Its cards, first the cheapest of those whose melds could do without them."""
    cards = [card for lay in plan.lays for card in lay.cards]
    long = (meld.cards for meld in plan.melds if len(meld.cards) > SHORTEST)
    ends = {card for meld in long for card in (meld[0], meld[-1])}
    return sorted(cards, key=lambda card: (card not in ends, points(card)))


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
        plan = _laid_off(plan, max(fits, key=urgency), seat)
    return plan


def _laid_off(plan: Plan, move: LayOff, seat: int) -> Plan:
    melds = list(plan.melds)
    meld = melds[move.meld - 1]
    melds[move.meld - 1] = meld.extended(move.card, seat, move.end)
    scored = plan.points + meld.points_for(move.card, move.end)
    return Plan((*plan.lays, move), scored, _without(plan.kept, [move.card]), tuple(melds))


def _without(hand: Hand, cards: Sequence[Card]) -> Hand:
    return tuple(card for card in hand if card not in cards)
