"""The move that a player means by the cards they typed.

The hand settles what the text leaves open. If it does not, these raise WhichMove with the legal
readings, even when there is only one.
"""

from collections.abc import Sequence

from bot.games.cards import Hand, Suit
from bot.games.game import Several, WhichMove
from bot.games.satamataks import refusals
from bot.games.satamataks.lay_offs import ways_to_lay_off, ways_to_lay_off_any
from bot.games.satamataks.legality import (
    check,
    check_drawn,
    check_may_lay_off,
    check_may_take,
    check_not_drawn,
    check_settles,
    diggable,
    legal,
)
from bot.games.satamataks.melds import SHORTEST, arranged, melds_in
from bot.games.satamataks.moves import Dig, Discard, Draw, End, LayDown, LayOff
from bot.games.satamataks.views import SeatView
from bot.games.typed import NoneHeld, Typed


def draw_meant(view: SeatView, source: Draw, typed: Typed | None) -> Draw | Dig:
    """Return the draw that is meant. The pile settles what the text leaves open."""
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
    moves = [Draw.DISCARD if card == table.top_discard else Dig(card) for card in cards]
    if len(moves) == 1:
        return moves[0]
    if possible := tuple(filter(legal(view).__contains__, moves)):
        raise WhichMove(possible)
    raise refusals.CannotTable(diggable(view), cards)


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
        melds = _melds_described(view.hand, typed)
    else:
        melds = list(filter(_is_meld, typed.held_in(view.hand)))
    if not melds:
        if not typed.whole:
            too_few = all(1 < len(reading) < SHORTEST for reading in typed.readings)
            raise refusals.TooFew if too_few else refusals.NoMeldLike
        # The rules will say what is wrong with it.
        return LayDown(_nearest(list(filter(_is_meld, typed.whole)) or typed.whole, view.hand))

    melds = [meld for meld in melds if view.public.owed in meld] or melds
    moves = sorted(map(LayDown, melds), key=lambda move: len(move.cards))
    check(view, moves[0])
    if len(moves) > 1 or (typed.is_one_card and typed.whole):
        raise WhichMove(tuple(move for move in moves if len(move.cards) <= view.spare))
    return moves[0]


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
        ways = ways_to_lay_off(view, readings[0], meld, end)
        if len(ways) == 1 and not _may_end_in_a_meld_number(typed):
            return ways[0]
        raise WhichMove(tuple(ways))

    ways = ways_to_lay_off_any(view, readings, meld, end)
    raise WhichMove(tuple(ways)) if ways else refusals.NoLayOffLike


def _melds_described(hand: Hand, typed: Typed) -> list[Hand]:
    """Find the melds that one word describes, such as `queens`. `6s` may be a plural too."""
    names = [
        named._replace(suit=None) if named.rank and named.suit is Suit.SPADES else named
        for (named,) in typed.readings
    ]
    return [meld for meld in melds_in(hand) if any(all(map(n.matches, meld)) for n in names)]


def _may_end_in_a_meld_number(typed: Typed) -> bool:
    """Return whether the last word could be a meld's number, as in `7S 2`."""
    return any(reading[0].suit is not None and not reading[-1].card for reading in typed.readings)


def _nearest(readings: Sequence[Hand], hand: Hand) -> Hand:
    return min(readings, key=lambda cards: sum(card not in hand for card in cards))


def _is_meld(cards: Hand) -> bool:
    try:
        arranged(cards)
    except refusals.Illegal:
        return False
    return True
