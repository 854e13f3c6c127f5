"""The move that typed cards mean, and the orders in which several cards can be laid off.

The hand settles what the text leaves open. If it does not, these raise WhichMove with the legal
readings, even when there is only one.

The ways to lay off can double with each card, and a hand that has dug can hold dozens. So no order
is ever tried: each card's places are found once, and only whole ways are listed, up to a limit.
"""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from itertools import product
from math import prod

from bot.games.cards import ACE, Card, Hand, Suit, card_at
from bot.games.game import Several, WhichMove
from bot.games.reading import NoneHeld, Typed
from bot.games.satamataks import refusals
from bot.games.satamataks.legality import (
    check,
    check_drawn,
    check_may_lay_off,
    check_may_take,
    check_not_drawn,
    check_settles,
    diggable,
    legal,
    resolve_lay_off,
)
from bot.games.satamataks.melds import SHORTEST, arranged, check_no_repeats, melds_in
from bot.games.satamataks.moves import Dig, Discard, Draw, End, LayDown, LayOff
from bot.games.satamataks.views import PublicView, SeatView

MOST_WAYS = 25
"""A player could not be asked to choose among more."""

_Ends = Mapping[Card, End | None]
"""The cards to lay off, in the order preferred, each with the end that it must take, if any."""
_Places = dict[Card, list[tuple[int, Card | None]]]
"""For each card, the melds that it can reach, each with the card that must go there before it."""
_Choice = dict[Card, int]
"""The number of the meld that each card goes to."""


def ways_to_lay_off(
    view: SeatView, cards: Hand, meld: int | None = None, end: End | None = None
) -> list[Several[LayOff]]:
    """List each way to place all the cards, in an order that works. Raises if there is none."""
    if len(cards) == 1:
        return [Several((move,)) for move in _moves_now(view, cards[0], meld, end)]
    check_no_repeats(cards)
    check_may_lay_off(view, *cards)
    if len(cards) > view.spare:
        raise refusals.KeepOne
    ends = _ends(cards, end)
    places = _places(view.public, ends, meld)
    if stuck := next((card for card in ends if card not in places), None):
        try:
            # Judged by the table as it stands, since the others are not laid after all.
            _moves_now(view, stuck, meld, ends[stuck])
        except refusals.Illegal as refusal:
            raise refusals.NotAll(refusal) from None
    ways = (_in_order(choice, ends, places, view.public.owed) for choice in _choices(places))
    position = {card: index for index, card in enumerate(ends)}
    return sorted(ways, key=lambda way: [(position[move.card], move.meld) for move in way.moves])


def ways_to_lay_off_any(
    view: SeatView, readings: Iterable[Hand], meld: int | None, end: End | None
) -> list[Several[LayOff]]:
    """List the ways for every reading. Raises TooManyWays beyond the limit."""
    ways: list[Several[LayOff]] = []
    for cards in readings:
        # Most readings have none, and finding out why would cost more than this.
        placed = _places(view.public, _ends(cards, end), meld) if len(cards) <= view.spare else {}
        if len(placed) == len(cards):
            with suppress(refusals.Illegal):
                ways += ways_to_lay_off(view, cards, meld, end)
        if len(ways) > MOST_WAYS:
            raise refusals.TooManyWays
    return ways


def _ends(cards: Hand, end: End | None) -> _Ends:
    """Give `end` to the aces, if any, and put them last, when a high place may be open."""
    aces, others = ([c for c in cards if (c.rank == ACE) is ace] for ace in (True, False))
    return dict.fromkeys(others, None if aces else end) | dict.fromkeys(aces, end)


def _places(table: PublicView, ends: _Ends, only: int | None) -> _Places:
    """Follow the cards outwards from each opening. One that is owed has to go down first."""
    places: _Places = {}
    for number, meld in enumerate(table.melds, 1):
        for card, end in meld.openings if only in (None, number) else ():
            before = None
            while card in ends and ends[card] in (None, end):
                if before and card == table.owed:
                    break
                places.setdefault(card, []).append((number, before))
                if end is None or card.rank == ACE:
                    break
                before, card = card, card_at(card.suit, card.rank + (1 if end is End.HIGH else -1))
    return places if table.owed is None or table.owed in places else {}


def _choices(places: _Places) -> list[_Choice]:
    """List each way to share the cards among the melds. No suit's choice affects another's."""
    suits = [_choices_in(suit, places) for suit in Suit]
    if prod(map(len, suits)) > MOST_WAYS:
        raise refusals.TooManyWays
    return [
        {card: number for choice in each for card, number in choice.items()}
        for each in product(*suits)
    ]


def _choices_in(suit: Suit, places: _Places) -> list[_Choice]:
    """Going up the suit, drop a choice as soon as it parts a card from the one that it needs."""

    def may_hold(choice: _Choice, card: Card) -> bool:
        return card not in choice or any(
            number == choice[card] and (before is None or choice.get(before, number) == number)
            for number, before in places[card]
        )

    choices: list[_Choice] = [{}]
    # The ace comes last, after both of the cards that it could need.
    for card in sorted((c for c in places if c.suit is suit), key=lambda c: (c.rank == ACE, c)):
        below, numbers = card_at(suit, card.rank - 1), dict(places[card])
        longer = (choice | {card: number} for choice in choices for number in numbers)
        choices = [each for each in longer if may_hold(each, card) and may_hold(each, below)]
    return choices


def _in_order(choice: _Choice, ends: _Ends, places: _Places, owed: Card | None) -> Several[LayOff]:
    """Order a choice's moves, each time laying the first card that has its place."""
    needs = {
        card: {before for number, before in places[card] if number == choice[card]}
        for card in sorted(ends, key=lambda card: card != owed)
    }
    laid: set[Card | None] = {None}
    moves = []
    while needs:
        card = next(card for card in needs if not laid.isdisjoint(needs[card]))
        del needs[card]
        laid.add(card)
        moves.append(LayOff(card, choice[card], ends[card]))
    return Several(tuple(moves))


def _moves_now(view: SeatView, card: Card, meld: int | None, end: End | None) -> tuple[LayOff, ...]:
    try:
        return (resolve_lay_off(view, card, meld, end),)
    except WhichMove as which:
        return which.moves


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
