"""The best plan with one pack and no jokers: a choice of new melds, and then every lay-off."""

from collections.abc import Iterator, Sequence
from itertools import chain, islice
from operator import attrgetter
from typing import NamedTuple

from bot.games.cards import Card, Hand, without
from bot.games.satamataks.legality import can_table, places_for
from bot.games.satamataks.melds import SHORTEST, Meld
from bot.games.satamataks.moves import LayDown, LayOff, as_held
from bot.games.satamataks.partitions import (
    SMALL_HAND,
    Choice,
    bits_of,
    choices,
    fitting,
    meldable,
    points_in,
    together,
)
from bot.games.satamataks.plan import Plan
from bot.games.satamataks.rules import ACE_POINTS, LOW_ACE_POINTS, held_points, points
from bot.games.satamataks.views import SeatView

_MOST_RESERVED = 2
"""Cards of a large hand that are tried as the one to keep for the discard."""


class _Outline(NamedTuple):
    """A plan's new melds and its merit. Its lay-offs are worked out only if it is wanted."""

    merit: tuple[int, int]
    """The plan's score, and then how few its moves are."""
    tables_all: bool
    before: Plan
    melds: tuple[Hand, ...]
    reserved: Hand


_MERIT = attrgetter("merit")


def best_plan(view: SeatView, hand: Hand) -> Plan:
    return _filled_in(view, max(_allowed(view, hand), key=_MERIT))


def best_plan_keeping(view: SeatView, card: Card) -> Plan:
    return _filled_in(view, max(_outlines(view, view.hand, (card,)), key=_MERIT))


def could_table(view: SeatView, card: Card) -> bool:
    """Return whether any plan would table this card, if the seat took it."""
    hand = (*view.hand, card)
    # Not every plan of a large hand is tried.
    return can_table(view, (card,)) or any(card not in plan.kept for plan in plans(view, hand))


def plans(view: SeatView, hand: Hand) -> list[Plan]:
    """List, for each choice of new melds, the plan that goes on to lay off all it can."""
    return [_filled_in(view, outline) for outline in _allowed(view, hand)]


def most_points(view: SeatView, hand: Hand) -> int:
    """Return a bound on any plan's points: what would go if melds could share their cards."""
    held, laid = bits_of(hand), _on_table(view.public.melds)
    runs, set_ranks = meldable(held)
    full, low = fitting(held, runs | laid.runs, set_ranks | laid.set_ranks)
    return points_in(full) + LOW_ACE_POINTS * low.bit_count()


def _allowed(view: SeatView, hand: Hand) -> list[_Outline]:
    """Return the outlines that leave a card for the discard, if the rules ask for one."""
    found = []
    for outline in _outlines(view, hand, reserved=()):
        if outline.tables_all and view.public.rules.cards_to_keep:
            small = len(hand) <= SMALL_HAND
            cards = hand if small else _least_missed(_filled_in(view, outline))
            tries = (list(_outlines(view, hand, (card,))) for card in cards)
            return list(chain(*islice(filter(None, tries), None if small else _MOST_RESERVED)))
        found.append(outline)
    return found


def _outlines(view: SeatView, hand: Hand, reserved: Hand) -> Iterator[_Outline]:
    table, seat = view.public, view.seat
    start, may_lay_off = Plan((), 0, without(hand, reserved), table.melds), table.may_lay_off(seat)
    ways = [(start, table.owed)]
    if table.owed in start.kept and may_lay_off:
        ways += ((start.then(move, seat), None) for move in places_for(table, table.owed))

    for before, first in ways:
        held, laid = bits_of(before.kept), _on_table(before.melds)
        score_before = before.score - held_points(reserved)
        for worth, cards, runs, set_ranks, melds in choices(before.kept, first):
            left, full, low = held & ~cards, 0, 0
            if melds or may_lay_off:
                full, low = fitting(left, runs | laid.runs, set_ranks | laid.set_ranks)
            # A card that is laid off scores, and no longer counts against the hand.
            gain = 2 * points_in(full) + (ACE_POINTS + LOW_ACE_POINTS) * low.bit_count()
            moves = len(before.lays) + len(melds) + (full | low).bit_count()
            merit = score_before + worth + gain, -moves
            yield _Outline(merit, left == full | low, before, melds, reserved)


def _on_table(melds: Sequence[Meld]) -> Choice:
    return together(as_held(meld.cards) for meld in melds)


def _filled_in(view: SeatView, outline: _Outline) -> Plan:
    plan, chosen, seat = outline.before, outline.melds, view.seat
    for cards in chosen:
        plan = plan.then(LayDown(cards), seat)
    if chosen or view.public.may_lay_off(seat):
        plan = _with_lay_offs(plan, seat)
    return plan._replace(kept=plan.kept + outline.reserved)


def _least_missed(plan: Plan) -> list[Card]:
    """List a plan's cards, first the cheapest of those whose melds could do without them."""
    cards = [card for lay in plan.lays for card in lay.used]
    long = (meld.cards for meld in plan.melds if len(meld.cards) > SHORTEST)
    ends = {card for meld in long for card in (meld[0], meld[-1])}
    return sorted(cards, key=lambda card: (card not in ends, points(card)))


def _with_lay_offs(plan: Plan, seat: int) -> Plan:
    def priority(move: LayOff) -> tuple[bool, bool]:
        # A low ace waits in case it can count 15, and runs go before sets to open the next card.
        meld = plan.melds[move.meld - 1]
        return meld.points_for(move.card) == points(move.card), not meld.is_set

    while fits := [
        LayOff(card, number)
        for number, meld in enumerate(plan.melds, 1)
        for card in meld.takes
        if card in plan.kept
    ]:
        plan = plan.then(max(fits, key=priority), seat)
    return plan
