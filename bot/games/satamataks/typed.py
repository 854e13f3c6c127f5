"""The move that typed cards mean.

The hand settles what the text leaves open. If it does not, these raise WhichMove with the legal
readings, even when there is only one.
"""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import permutations

from bot.games.cards import JOKER, Hand, Suit, naturals
from bot.games.game import Several, WhichMove
from bot.games.reading import Named, NoneHeld, Typed
from bot.games.satamataks import refusals
from bot.games.satamataks.hands import melds_in
from bot.games.satamataks.lay_offs import MOST_WAYS, ways_to_lay_off, ways_to_lay_off_any
from bot.games.satamataks.legality import (
    check,
    check_drawn,
    check_held,
    check_may_lay_off,
    check_may_take,
    check_not_drawn,
    check_settles,
    diggable,
    legal,
)
from bot.games.satamataks.melds import SHORTEST, melds_of
from bot.games.satamataks.moves import (
    Dig,
    Discard,
    Draw,
    End,
    LayDown,
    LayOff,
    Melded,
    Wild,
    as_held,
)
from bot.games.satamataks.offers import offers
from bot.games.satamataks.parts import needing_jokers
from bot.games.satamataks.views import SeatView


def draw_meant(view: SeatView, source: Draw, typed: Typed | None, nth: int = 1) -> Draw | Dig:
    """Return the draw that is meant. Of twins in the pile, that is the `nth` from the top."""
    if typed is None:
        return source
    check_not_drawn(view)
    if source is Draw.STOCK:
        raise refusals.StockIsHidden
    check_may_take(view)
    table = view.public
    try:
        cards = typed.candidates(table.in_reach)
    except NoneHeld:
        absent = refusals.NotInPile(diggable(view)) if table.rules.digging else refusals.TopOnly()
        raise absent from None
    digs = tuple(Dig(card, nth) for card in cards)
    moves = [Draw.DISCARD if table.is_top(dig) else dig for dig in digs]
    if len(moves) == 1:
        return moves[0]
    if possible := tuple(filter(legal(view).__contains__, moves)):
        raise WhichMove(possible)
    raise refusals.CannotTable(diggable(view), digs)


def discard_meant(view: SeatView, typed: Typed) -> Discard:
    check_drawn(view)
    check_settles(view)
    cards = typed.candidates(view.hand)
    if len(cards) > 1:
        raise WhichMove(tuple(Discard(card) for card in cards if card in view.discardable))
    return Discard(cards[0])


def meld_meant(view: SeatView, typed: Typed) -> LayDown:
    check_drawn(view)
    if typed.is_one_card:
        melds, sure = _melds_described(view, typed), not typed.whole
    else:
        melds, sure = _melds_named(typed.held_in(view.hand), typed), True
        if not melds:
            melds, sure = _with_stand_ins(typed, view.hand), False
    if not melds:
        raise _why_no_meld(view, typed)

    melds = [meld for meld in melds if view.public.owed in as_held(meld)] or melds
    moves = sorted(map(LayDown, melds), key=lambda move: len(move.cards))
    check(view, moves[0])
    if len(moves) > 1 or not sure:
        raise WhichMove(tuple(move for move in moves if len(move.cards) <= view.spare))
    return moves[0]


def _melds_named(readings: Sequence[Hand], typed: Typed) -> list[Melded]:
    """List the melds of these cards whose jokers are as typed. Natural cards keep their order."""
    found: list[Melded] = []
    for cards in readings:
        with suppress(refusals.Illegal):
            melds = melds_of(cards)
            found += (m for m in melds if _named_as(m, typed)) if JOKER in cards else [cards]
    return found


def _named_as(meld: Melded, typed: Typed) -> bool:
    """Return whether a meld's jokers can be those typed. In a set, their suit is no matter."""
    wilds = [card for card in meld if isinstance(card, Wild)]
    return any(
        all(map(_stands_for, chosen, typed.stand_for))
        for chosen in permutations(wilds, len(typed.stand_for))
    )


def _stands_for(wild: Wild, named: Named) -> bool:
    return named.rank in (None, wild.rank) and (
        None in (wild.suit, named.suit) or named.suit == wild.suit
    )


def _with_stand_ins(typed: Typed, hand: Hand) -> list[Melded]:
    """List the melds typed that the hand has if a joker stands for each card that it lacks."""
    found: list[Melded] = []
    for cards in typed.whole:
        held = tuple(card if card in hand else JOKER for card in cards)
        if cards.count(JOKER) < held.count(JOKER) <= hand.count(JOKER) and _is_meld(cards):
            lacking = (Named(card.rank, card.suit) for card in naturals(cards) if card not in hand)
            found += _melds_named([held], replace(typed, stand_for=(*typed.stand_for, *lacking)))
    return found


def _why_no_meld(view: SeatView, typed: Typed) -> refusals.Illegal:
    held = [] if typed.is_one_card else typed.held_in(view.hand)
    if not typed.whole and not any(map(_is_meld, held)):
        too_few = all(1 < len(reading) < SHORTEST for reading in typed.readings)
        return refusals.TooFew() if too_few else refusals.NoMeldLike()
    cards = _nearest(list(filter(_is_meld, (*held, *typed.whole))) or typed.whole, view.hand)
    try:
        check_held(view, cards)
        return refusals.Misnamed(melds_of(cards)[0])
    except refusals.Illegal as refusal:
        return refusal


def lay_offs_meant(
    view: SeatView, typed: Typed, meld: int | None = None, end: End | None = None
) -> Several[LayOff]:
    check_may_lay_off(view)
    if typed.is_one_card:
        readings: list[Hand] = [(card,) for card in typed.candidates(view.hand)]
    else:
        readings = typed.held_in(view.hand)
    if not readings and typed.whole:
        readings = [_nearest(typed.whole, view.hand)]

    if len(readings) == 1:
        ways = _ways_named(view, readings[0], typed, meld, end)
        if len(ways) == 1 and not _may_end_in_a_meld_number(typed):
            return ways[0]
        raise WhichMove(tuple(ways))

    ways = ways_to_lay_off_any(view, readings, meld, end)
    raise WhichMove(tuple(ways)) if ways else refusals.NoLayOffLike


def _ways_named(
    view: SeatView, cards: Hand, typed: Typed, meld: int | None, end: End | None
) -> list[Several[LayOff]]:
    """List the ways to lay off the cards in which each joker stands for what was typed."""

    def as_named(way: Several[LayOff]) -> bool:
        return _named_as(tuple(move.wild for move in way.moves if move.wild), typed)

    ways = ways_to_lay_off(view, cards, meld, end, as_named if typed.stand_for else None)
    if not ways:
        raise refusals.NoLayOffLike
    if len(ways) > MOST_WAYS:
        raise refusals.TooManyWays
    return ways


def _melds_described(view: SeatView, typed: Typed) -> list[Melded]:
    """Find the melds that one word describes, such as `queens`. `6s` may be a plural too."""
    if typed.whole == [(JOKER,)]:
        melds = (
            lay.cards for lay in offers(view) if isinstance(lay, LayDown) and JOKER in lay.used
        )
        return [meld for meld in melds if _named_as(meld, typed)]
    names = [
        named._replace(suit=None) if named.rank and named.suit is Suit.SPADES else named
        for (named,) in typed.readings
    ]

    def described(meld: Melded) -> bool:
        return any(
            all(_stands_for(c, n) if isinstance(c, Wild) else n.matches(c) for c in meld)
            for n in names
        )

    def is_worth_a_joker(meld: Melded) -> bool:
        return len(naturals(as_held(meld))) > 1 and described(meld)

    natural: list[Melded] = list(filter(described, melds_in(view.hand)))
    return natural or list(filter(is_worth_a_joker, needing_jokers(view.hand)))


def _may_end_in_a_meld_number(typed: Typed) -> bool:
    """Return whether the last word could be a meld's number, as in `7S 2` or `JK 2`."""
    return any(
        not all(named.card for named in reading)
        if any(named.card == JOKER for named in reading)
        else reading[0].suit is not None and not reading[-1].card
        for reading in typed.readings
    )


def _nearest(readings: Sequence[Hand], hand: Hand) -> Hand:
    return min(readings, key=lambda cards: sum(card not in hand for card in cards))


def _is_meld(cards: Hand) -> bool:
    try:
        melds_of(cards)
    except refusals.Illegal:
        return False
    return True
