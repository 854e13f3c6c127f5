"""Laying off several cards at once, when one may make the place for the next."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from itertools import count

from bot.games.cards import ACE, Card, Hand, card_at
from bot.games.game import Several, WhichMove
from bot.games.satamataks import refusals
from bot.games.satamataks.deal import foreseen
from bot.games.satamataks.legality import check_held, resolve_lay_off
from bot.games.satamataks.moves import End, LayOff
from bot.games.satamataks.views import SeatView

_MOST_TRIES = 1500
"""The ways to place cards can double with each, and a hand that has dug can hold dozens."""

_Way = tuple[LayOff, ...]


def ways_to_lay_off(
    view: SeatView, cards: Hand, meld: int | None = None, end: End | None = None
) -> list[Several[LayOff]]:
    """Each way to place all of the cards, in an order that works. Raises a refusal if none does."""
    return _ways_for(view, cards, meld, end, count())


def ways_to_lay_off_any(
    view: SeatView, readings: Iterable[Hand], meld: int | None, end: End | None
) -> list[Several[LayOff]]:
    ways, tries = [], count()
    for cards in readings:
        with suppress(refusals.Illegal):
            ways += _ways_for(view, cards, meld, end, tries)
    return ways


def _ways_for(
    view: SeatView, cards: Hand, meld: int | None, end: End | None, tries: Iterator[int]
) -> list[Several[LayOff]]:
    if len(cards) == 1:
        return [Several((move,)) for move in _places(view, cards[0], meld, end)]
    if repeated := [card for card in cards if cards.count(card) > 1]:
        raise refusals.Repeated(repeated[0])
    check_held(view, cards)
    if len(cards) > view.spare:
        raise refusals.KeepOne

    # An end is meant for an ace, if there is one. Aces go last, when a high place may have opened.
    aces, others = ([c for c in cards if (c.rank == ACE) is ace] for ace in (True, False))
    ends = dict.fromkeys(others, None if aces else end) | dict.fromkeys(aces, end)
    ways = []
    for way in _ways(view, ends, meld, made=(), seen=set()):
        if next(tries) > _MOST_TRIES:
            raise refusals.TooManyWays
        ways.append(way)
    longest = max(ways, key=len)
    if len(longest) < len(cards):
        stuck = next(card for card in ends if all(move.card != card for move in longest))
        try:
            # Judged by the table as it stands, since the others are not laid after all.
            _places(view, stuck, meld, ends[stuck])
        except refusals.Illegal as refusal:
            raise refusals.NotAll(refusal) from None
    return [Several(way) for way in ways if len(way) == len(cards)]


def _ways(
    view: SeatView,
    ends: Mapping[Card, End | None],
    meld: int | None,
    made: _Way,
    seen: set[frozenset[LayOff]],
) -> Iterator[_Way]:
    """`made` and all that can follow it. Of those that differ only in order, the first is kept."""
    yield made
    left = [card for card in ends if card in view.hand]
    for card in left:
        with suppress(refusals.Illegal):
            for move in _places(view, card, meld, ends[card]):
                if (moves := frozenset((*made, move))) not in seen:
                    seen.add(moves)
                    yield from _ways(foreseen(view, move), ends, meld, (*made, move), seen)
            # With no neighbour to come, it would have the same places later.
            if not any(card_at(card.suit, card.rank + step) in left for step in (-1, 1)):
                return


def _places(view: SeatView, card: Card, meld: int | None, end: End | None) -> _Way:
    try:
        return (resolve_lay_off(view, card, meld, end),)
    except WhichMove as which:
        return which.moves
