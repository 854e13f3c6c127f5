"""The best plan for a hand with twins or jokers: the choice of parts that is worth most.

What a choice has left, of each card and of each place on the table, is a counter in one whole
number. Above each counter is a guard bit, so one subtraction tells whether a part still fits.
"""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from heapq import nlargest
from operator import itemgetter
from typing import NamedTuple

from bot.games.cards import ACE, JOKER, KINDS, Card, Hand, distinct, naturals, without
from bot.games.satamataks.legality import lays, places_for
from bot.games.satamataks.melds import SHORTEST, meld_points
from bot.games.satamataks.moves import End, LayDown, LayOff, Melded, as_held
from bot.games.satamataks.parts import Part, Row, parts_of
from bot.games.satamataks.plan import Plan
from bot.games.satamataks.rules import ACE_POINTS, JOKER_POINTS, LOW_ACE_POINTS, held_points, points
from bot.games.satamataks.views import SeatView

_WIDTH = 4
_GUARD = 1 << _WIDTH - 1
_ONE = {card: 1 << _WIDTH * index for index, card in enumerate(KINDS)}
_PLACES = (End.LOW, End.HIGH, None)
"""Of each meld. The last is a set's fourth card, or a run's one ace."""

_EFFORT = 6000
"""Choices kept, times parts tried. A hand with few parts so has all of its choices tried."""
_FEWEST_KEPT = 12
_FINISHED = 6
"""Choices that are worked out in full, with their spare jokers."""
_MOST_RESERVED = 2

# In a choice's worth, so that equal points are parted by fewer jokers, and then by fewer moves.
_POINT, _JOKER_USED, _MOVE = 1024, -128, -1

_Choice = tuple[int, int, tuple[Part, ...]]
"""Its worth, what it has left, and its parts. A plain tuple, as thousands are made."""


class _Piece(NamedTuple):
    worth: int
    needs: int
    part: Part


def best_plan(view: SeatView, hand: Hand, *, reserved: Hand = (), thrifty: bool = False) -> Plan:
    """Return the best plan that leaves `reserved` in the hand.

    A `thrifty` one tables a joker only where that lets a natural card go down.
    """
    to_keep = 0 if reserved else view.public.rules.cards_to_keep
    free = without(hand, reserved)
    choices = _choices(view, free)
    plans = [
        _finished(view, free, parts, None if thrifty else to_keep)
        for _, _, parts in nlargest(_FINISHED, choices, key=itemgetter(0))
    ]
    if to_keep and not all(naturals(plan.kept) for plan in plans):
        # A natural card is the better one to keep for the discard.
        plans = [plan for plan in plans if plan.kept]
        cards = _least_missed(view, hand, max(choices, key=itemgetter(0))[2])[:_MOST_RESERVED]
        plans += (best_plan(view, hand, reserved=(card,), thrifty=thrifty) for card in cards)
    plans = [plan for plan in plans if plan.lays or not view.public.owed] or [_settling(view, hand)]
    # The first of equals has used the fewest jokers.
    best = max(plans, key=_natural_score if thrifty else _score)
    return best._replace(kept=best.kept + reserved)


def could_table(view: SeatView, card: Card) -> bool:
    """Return whether any part would have this card, if the seat took it.

    The rules on laying off may still be in its way.
    """
    return any(card in part.used for part in parts_of((*view.hand, card), view.public.melds))


def _score(plan: Plan) -> tuple[int, int]:
    return plan.score, -plan.kept.count(JOKER)


def _natural_score(plan: Plan) -> tuple[int, int]:
    jokers = plan.kept.count(JOKER)
    return plan.score + 2 * JOKER_POINTS * jokers, jokers


def _choices(view: SeatView, hand: Hand) -> list[_Choice]:
    """Beam search over the parts. It is exact while the beam holds every choice."""
    table = view.public
    pieces = list(map(_piece, parts_of(hand, table.melds)))
    fields = len(KINDS) + len(_PLACES) * len(table.melds)
    ones = ((1 << _WIDTH * fields) - 1) // ((1 << _WIDTH) - 1)
    guards, places = ones * _GUARD, ones >> _WIDTH * len(KINDS) << _WIDTH * len(KINDS)
    start = guards + places + sum(map(_ONE.__getitem__, hand))

    nothing: _Choice = (0, start, ())
    firsts = _firsts(view, hand, pieces)
    beam = {start: nothing} if firsts is None else {}
    for worth, needs, part in firsts or ():
        beam[start - needs] = worth, start - needs, (part,)

    width = max(_FEWEST_KEPT, _EFFORT // max(1, len(pieces)))
    for worth, needs, part in _with_repeats(pieces, start, guards):
        if len(beam) > 2 * width:
            beam = {each[1]: each for each in nlargest(width, beam.values(), key=itemgetter(0))}
        for total, left, parts in list(beam.values()):
            rest = left - needs
            if rest & guards == guards and (rest not in beam or beam[rest][0] < total + worth):
                beam[rest] = total + worth, rest, (*parts, part)
    return list(beam.values()) or [nothing]


def _with_repeats(pieces: list[_Piece], start: int, guards: int) -> Iterator[_Piece]:
    """Yield each piece, and again if the hand has it twice."""
    for piece in pieces:
        yield piece
        if (start - piece.needs - piece.needs) & guards == guards:
            yield piece


def _firsts(view: SeatView, hand: Hand, pieces: list[_Piece]) -> list[_Piece] | None:
    """List the pieces that a plan must begin with one of, or None if it can begin with any."""
    table, owed = view.public, view.public.owed
    may_lay_off = table.may_lay_off(view.seat)
    if owed is None:
        return None if may_lay_off else [p for p in pieces if isinstance(p.part, LayDown)]
    firsts = [
        piece
        for piece in pieces
        if (
            owed in piece.part.used
            if isinstance(piece.part, LayDown)
            else may_lay_off and piece.part.used[0] == owed
        )
    ]
    if owed == JOKER and may_lay_off and JOKER in hand:
        firsts += (_piece(_joker_alone(view, move)) for move in places_for(table, JOKER))
    return firsts


def _joker_alone(view: SeatView, move: LayOff) -> Row:
    meld = view.public.melds[move.meld - 1]
    end = move.end or meld.ends_for(JOKER)[0]
    return Row((JOKER,), move.meld, end, bool(end) and meld.joker_at(end).rank == ACE)


def _piece(part: Part) -> _Piece:
    if isinstance(part, LayDown):
        return _meld_piece(part.cards)
    low_ace = part.end is End.LOW and part.used[-1].rank == ACE
    scored = held_points(part.used) - (ACE_POINTS - LOW_ACE_POINTS) * low_ace
    places = {part.end, None} if part.reaches_ace else {part.end}
    field = len(KINDS) + len(_PLACES) * (part.meld - 1)
    needs = sum(1 << _WIDTH * (field + _PLACES.index(place)) for place in places)
    return _Piece(_worth(part.used, scored, len(part.used)), needs + _cards(part.used), part)


@lru_cache(maxsize=4096)
def _meld_piece(meld: Melded) -> _Piece:
    used = as_held(meld)
    return _Piece(_worth(used, meld_points(meld), 1), _cards(used), LayDown(meld))


def _cards(cards: Iterable[Card]) -> int:
    return sum(map(_ONE.__getitem__, cards))


def _worth(used: Hand, scored: int, moves: int) -> int:
    """Count the natural cards alone, since a spare joker scores as much."""
    jokers = used.count(JOKER)
    natural = scored + held_points(used) - 2 * JOKER_POINTS * jokers
    return _POINT * natural + _JOKER_USED * jokers + _MOVE * moves


def _finished(view: SeatView, hand: Hand, parts: tuple[Part, ...], to_keep: int | None) -> Plan:
    """Turn parts into moves, and lay off spare jokers down to `to_keep` cards, unless None."""
    plan, seat = Plan((), 0, hand, view.public.melds), view.seat
    for part in parts:
        if isinstance(part, LayDown):
            plan = plan.then(part, seat)
        else:
            for card in part.used:
                plan = _laid_off(plan, card, part.meld, part.end, seat)
    if to_keep is None or not (parts or (view.public.may_lay_off(seat) and not view.public.owed)):
        return plan
    while JOKER in plan.kept and len(plan.kept) > to_keep:
        # A set that is filled takes no more, so it opens nothing for a rival.
        room = [(not m.is_set, n) for n, m in enumerate(plan.melds, 1) if m.openings]
        if not room:
            break
        plan = _laid_off(plan, JOKER, min(room)[1], End.HIGH, seat)
    return plan


def _laid_off(plan: Plan, card: Card, number: int, end: End | None, seat: int) -> Plan:
    return plan.then(plan.melds[number - 1].lay_off(card, number, end), seat)


def _least_missed(view: SeatView, hand: Hand, parts: tuple[Part, ...]) -> list[Card]:
    """List the natural cards, first the cheapest of those that their parts could do without."""
    ends = set()
    for part in parts:
        if isinstance(part, Row):
            ends.add(part.used[-1])
        elif len(part.used) > SHORTEST:
            ends.update((part.used[0], part.used[-1]))
    spare_joker = sum(part.used.count(JOKER) for part in parts) < hand.count(JOKER)
    cards = distinct(naturals(without(hand, [view.public.owed] if view.public.owed else [])))
    return sorted(cards, key=lambda card: (not spare_joker and card not in ends, points(card)))


def _settling(view: SeatView, hand: Hand) -> Plan:
    """Return the shortest plan that is legal, for when each that was tried would leave no card."""
    plan = Plan((), 0, hand, view.public.melds)
    if view.public.owed is None:
        return plan
    return plan.then(min(lays(view), key=lambda lay: len(lay.used)), view.seat)
