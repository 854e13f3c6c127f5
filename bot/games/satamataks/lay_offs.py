"""The ways in which several cards can be laid off together.

The ways can double with each card, and a hand that has dug can hold dozens. So no order is ever
tried: the cards are shared out among the table's openings, and each way is then put in one order.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import accumulate, chain
from typing import NamedTuple

from bot.games.cards import ACE, JOKER, Card, Hand, distinct, naturals, without
from bot.games.game import Several, WhichMove
from bot.games.satamataks import refusals
from bot.games.satamataks.legality import check_may_lay_off, resolve_lay_off
from bot.games.satamataks.moves import End, LayOff
from bot.games.satamataks.parts import Row, beyond
from bot.games.satamataks.views import PublicView, SeatView

MOST_WAYS = 25
"""A player could not be asked to choose among more."""
_MOST_STEPS = 2000

_Ends = Mapping[Card, End | None]
"""The cards to lay off, in the order preferred, each with the end that it must take, if any."""
_Wanted = Callable[[Several[LayOff]], bool]


class _Opening(NamedTuple):
    meld: int
    end: End | None
    places: Hand
    """The cards that it could take in turn, as far as those named could reach."""


def ways_to_lay_off(
    view: SeatView,
    cards: Hand,
    meld: int | None = None,
    end: End | None = None,
    wanted: _Wanted | None = None,
) -> list[Several[LayOff]]:
    """List each way to place all the cards, in an order that works. Raises if there is none.

    If only some are `wanted`, the list has those, and may be empty.
    """
    if len(cards) == 1:
        moves = _moves_now(view, cards[0], meld, end)
        if wanted is None:
            return [Several((move,)) for move in moves]
    check_may_lay_off(view, *cards)
    if len(cards) > view.spare:
        raise refusals.KeepOne
    ends = _ends(cards, end)
    openings = _openings(view.public, cards, ends, meld)
    ways = [] if _stuck(ends, openings) else _ways(view.public, cards, ends, openings, wanted)
    if not ways and not wanted:
        for card in _stuck(ends, openings) or ends:
            try:
                # Judged by the table as it stands, since the others are not laid after all.
                _moves_now(view, card, meld, ends[card])
            except refusals.Illegal as refusal:
                raise refusals.NotAll(refusal) from None
        raise refusals.NotAll(refusals.NoRoom())
    position = {card: index for index, card in enumerate(ends)}
    return sorted(ways, key=lambda way: [(position[move.card], move.meld) for move in way.moves])


def ways_to_lay_off_any(
    view: SeatView, readings: Sequence[Hand], meld: int | None, end: End | None
) -> list[Several[LayOff]]:
    """List the ways for every reading. Raises TooManyWays beyond the limit."""
    ways: list[Several[LayOff]] = []
    # Most readings have none, and finding out why would cost more than these two checks.
    jokers = max((cards.count(JOKER) for cards in readings), default=0)
    every = naturals(distinct(chain(*readings))) + (JOKER,) * jokers
    hopeless = set(_stuck_of(view.public, every, meld, None))
    for cards in filter(hopeless.isdisjoint, readings):
        if len(cards) <= view.spare and not _stuck_of(view.public, cards, meld, end):
            with suppress(refusals.Illegal):
                ways += ways_to_lay_off(view, cards, meld, end)
        if len(ways) > MOST_WAYS:
            raise refusals.TooManyWays
    return ways


def _moves_now(view: SeatView, card: Card, meld: int | None, end: End | None) -> tuple[LayOff, ...]:
    try:
        return (resolve_lay_off(view, card, meld, end),)
    except WhichMove as which:
        return which.moves


def _ends(cards: Hand, end: End | None) -> _Ends:
    """Give `end` to the aces and jokers, if any, and put them last, when more places are open."""
    either = [card for card in cards if card.rank == ACE or card == JOKER]
    others = [card for card in cards if card not in either]
    return dict.fromkeys(others, None if either else end) | dict.fromkeys(either, end)


def _openings(table: PublicView, cards: Hand, ends: _Ends, only: int | None) -> list[_Opening]:
    """List the openings that the cards could use. A run's high end is first, as it is preferred."""
    found = []
    for number, meld in enumerate(table.melds, 1):
        for first, end in reversed(meld.openings) if only in (None, number) else ():
            places: Hand = ()
            jokers = cards.count(JOKER) if ends.get(JOKER) in (None, end) else 0
            for card in beyond(meld, first, end) if jokers or first in ends else ():
                if (jokers := jokers - (ends.get(card, False) not in (None, end))) < 0:
                    break
                places += (card,)
            if places:
                found.append(_Opening(number, end, places))
    return found


def _stuck(ends: _Ends, openings: list[_Opening]) -> list[Card]:
    within_reach = {card for opening in openings for card in (JOKER, *opening.places)}
    return [card for card in ends if card not in within_reach]


def _stuck_of(table: PublicView, cards: Hand, meld: int | None, end: End | None) -> list[Card]:
    ends = _ends(cards, end)
    return _stuck(ends, _openings(table, cards, ends, meld))


def _ways(
    table: PublicView, cards: Hand, ends: _Ends, openings: list[_Opening], wanted: _Wanted | None
) -> list[Several[LayOff]]:
    """List the ways that differ in the meld that some card goes to."""
    ways: dict[tuple[tuple[Card, int], ...], Several[LayOff]] = {}
    for rows in _shares(cards, ends, openings):
        if table.owed is None or any(row.used[0] == table.owed for row in rows):
            melds = tuple(sorted((card, row.meld) for row in rows for card in row.used))
            if melds not in ways:
                way = _in_order(table, rows, ends)
                if wanted is None or wanted(way):
                    ways[melds] = way
        if len(ways) > MOST_WAYS:
            raise refusals.TooManyWays
    return list(ways.values())


def _shares(cards: Hand, ends: _Ends, openings: list[_Opening]) -> Iterator[tuple[Row, ...]]:
    """Share the cards among the openings, and give up as soon as one has no place left."""
    places = ({JOKER, *opening.places} for opening in reversed(openings))
    still_open = [*accumulate(places, set.union, initial=set[Card]())][::-1]
    stack: list[tuple[int, Hand, tuple[Row, ...]]] = [(0, cards, ())]
    for _ in range(_MOST_STEPS):
        if not stack:
            return
        index, left, rows = stack.pop()
        if not left:
            yield rows
        elif still_open[index].issuperset(left):
            stack.append((index + 1, left, rows))
            for row in _rows(openings[index], left, ends):
                if not any(_clash(row, other) for other in rows):
                    stack.append((index + 1, without(left, row.used), (*rows, row)))
    raise refusals.TooManyWays


def _rows(opening: _Opening, cards: Hand, ends: _Ends) -> Iterator[Row]:
    """Yield what the cards could put at one opening, the shortest first."""
    rows: list[Hand] = [()]
    for place in opening.places:
        rows = [
            (*row, card)
            for row in rows
            for card in (JOKER, place)
            if row.count(card) < cards.count(card) and ends[card] in (None, opening.end)
        ]
        ace = opening.end is not None and place.rank == ACE
        yield from (Row(row, opening.meld, opening.end, ace) for row in rows)


def _clash(one: Row, other: Row) -> bool:
    """Return whether both would take a set's last place, or each give a run an ace."""
    both_aces = one.reaches_ace and other.reaches_ace
    return one.meld == other.meld and (one.end is None or both_aces)


def _in_order(table: PublicView, rows: tuple[Row, ...], ends: _Ends) -> Several[LayOff]:
    """Order a way's moves, each time laying the first card that has its place."""
    position = {card: index for index, card in enumerate(ends)}
    waiting, moves = {row: list(row.used) for row in rows}, []
    melds, owed = list(table.melds), table.owed
    while waiting:
        row = min(waiting, key=lambda row: (waiting[row][0] != owed, position[waiting[row][0]]))
        card, owed = waiting[row].pop(0), None
        # Either goes high unless it is told otherwise.
        low = row.end is End.LOW and (card == JOKER or (card.rank == ACE and JOKER in ends))
        meld, end = melds[row.meld - 1], End.LOW if low else ends[card]
        moves.append(meld.named(LayOff(card, row.meld, end)))
        if JOKER in ends:
            melds[row.meld - 1] = meld.extended(card, meld.owner, end)
        if not waiting[row]:
            del waiting[row]
    return Several(tuple(moves))
