"""Which moves a seat may make, and why not the others. The seat's view is enough to tell."""

from collections import Counter
from collections.abc import Iterable, Sequence

from bot.games.cards import ACE, JOKER, KING, Card, Hand, distinct
from bot.games.game import WhichMove
from bot.games.satamataks import refusals
from bot.games.satamataks.hands import is_in_a_meld, joker_melds_in, melds_in
from bot.games.satamataks.melds import SHORTEST, Meld, arranged
from bot.games.satamataks.moves import Dig, Discard, Draw, End, Lay, LayDown, LayOff, Melded, Move
from bot.games.satamataks.views import PublicView, SeatView


def legal(view: SeatView) -> tuple[Move, ...]:
    if not view.on_turn:
        return ()
    if not view.public.has_drawn:
        if view.public.must_draw_stock:
            return (Draw.STOCK,)
        return (*Draw, *diggable(view))
    return (*lays(view), *(() if view.public.owed else map(Discard, view.discardable)))


def lays(view: SeatView) -> list[Lay]:
    """Return the melds and lay-offs open to a seat that has drawn."""
    if JOKER not in view.hand:
        return natural_lays(view)
    return natural_lays(view) + _allowed(view, joker_melds_in(view.hand), [JOKER])


def natural_lays(view: SeatView) -> list[Lay]:
    """Return those that use no joker."""
    wanted = {card for meld in view.public.melds for card in meld.takes}
    return _allowed(view, melds_in(view.hand), sorted(wanted.intersection(view.hand)))


def _allowed(view: SeatView, melds: Iterable[Melded], singles: list[Card]) -> list[Lay]:
    table, spare = view.public, view.spare
    found: list[Lay] = [LayDown(cards) for cards in melds if len(cards) <= spare]
    if spare and table.may_lay_off(view.seat):
        found += (move for card in singles for move in places_for(table, card))
    return [lay for lay in found if table.owed in lay.used] if table.owed else found


def diggable(view: SeatView) -> tuple[Dig, ...]:
    """Return the digs that a seat could make at the start of its turn, deepest first."""
    table = view.public
    if table.must_draw_stock:
        return ()
    pile = table.in_reach
    buried = ((Dig(card, pile[at:].count(card)), pile[at:]) for at, card in enumerate(pile[:-1]))
    return tuple(dig for dig, taken in buried if can_table(view, taken))


def can_table(view: SeatView, taken: Hand) -> bool:
    """Return whether a seat that took these discards could table the first of them at once."""
    table, card, spare = view.public, taken[0], view.spare + len(taken)
    if spare >= SHORTEST and is_in_a_meld(card, view.hand + taken):
        return True
    fits = (meld.takes if card == JOKER else card in meld.takes for meld in table.melds)
    return spare > 0 and table.may_lay_off(view.seat) and any(fits)


def places_for(table: PublicView, card: Card) -> list[LayOff]:
    """List every lay-off of a card."""
    return [
        meld.lay_off(card, number, end)
        for number, meld in enumerate(table.melds, 1)
        for end in meld.ends_for(card)
    ]


def as_listed(view: SeatView, move: Move) -> Move:
    """Spell a move as `legal` does. Raises a refusal for a meld that is none."""
    table = view.public
    match move:
        case Dig() if table.is_top(move):
            return Draw.DISCARD
        case LayDown(cards):
            return LayDown(arranged(cards))
        case LayOff(card, number, end):
            there = (each for each in places_for(table, card) if each.meld == number)
            return next((each for each in there if each.end in (None, end or End.HIGH)), move)
    return move


def is_legal_meld(view: SeatView, move: Move) -> bool:
    """Return whether it is a meld that the seat may lay now. `legal` omits some joker runs."""
    if not (isinstance(move, LayDown) and view.on_turn and view.public.has_drawn):
        return False
    try:
        check(view, move)
    except refusals.Illegal:
        return False
    return True


def check(view: SeatView, move: Move) -> None:
    """Raise the refusal that a move by the seat on turn would meet, if any."""
    match move:
        case Draw.STOCK:
            check_not_drawn(view)
        case Draw.DISCARD:
            check_may_take(view)
        case Dig():
            _check_dig(view, move)
        case LayDown(cards):
            check_held(view, move.used)
            if len(arranged(cards)) > view.spare:
                raise refusals.KeepOne
            check_settles(view, move.used)
        case LayOff(card):
            check_may_lay_off(view, card)
            _check_fit(view.public, move)
            if not view.spare:
                raise refusals.KeepOne
            check_settles(view, [card])
        case Discard(card):
            check_settles(view)
            check_held(view, [card])
            if card not in view.discardable:
                raise refusals.JustTaken(card)


def resolve_lay_off(
    view: SeatView, card: Card, meld: int | None = None, end: End | None = None
) -> LayOff:
    """Return the legal lay-off that the seat on turn means, when it may have left out the meld.

    Raises WhichMove if the card fits several, and otherwise a refusal that says what is wrong.
    """
    check_may_lay_off(view, card)
    if meld is not None:
        numbers = [meld]
    else:
        fits = [(n, m.ends_for(card)) for n, m in enumerate(view.public.melds, 1)]
        at_that_end = [number for number, ends in fits if end is not None and end in ends]
        numbers = at_that_end or [number for number, ends in fits if ends]
    if not numbers:
        if any(_turns_corner(run, card) for run in view.public.melds):
            raise refusals.TurnsCorner
        raise refusals.FitsNowhere(card)

    moves = tuple(LayOff(card, number, end) for number in numbers)
    check(view, moves[0])
    moves = tuple(view.public.melds[move.meld - 1].named(move) for move in moves)
    if len(moves) > 1:
        raise WhichMove(moves)
    return moves[0]


def check_not_drawn(view: SeatView) -> None:
    if view.public.has_drawn:
        raise refusals.AlreadyDrawn


def check_may_take(view: SeatView) -> None:
    check_not_drawn(view)
    if view.public.must_draw_stock:
        raise refusals.MustDrawStock


def check_settles(view: SeatView, tabled: Sequence[Card] = ()) -> None:
    if view.public.owed and view.public.owed not in tabled:
        raise refusals.Owed(view.public.owed)


def check_drawn(view: SeatView) -> None:
    if not view.public.has_drawn:
        raise refusals.DrawFirst


def check_held(view: SeatView, cards: Sequence[Card]) -> None:
    check_drawn(view)
    if absent := distinct(card for card in cards if card not in view.hand):
        raise refusals.NotHeld(absent)
    for card, times in Counter(cards).items() if len(cards) > 1 else ():
        if times > view.hand.count(card):
            raise refusals.Repeated(card, view.hand.count(card))


def check_may_lay_off(view: SeatView, *cards: Card) -> None:
    check_held(view, cards)
    if not view.public.may_lay_off(view.seat):
        raise refusals.MeldFirst


def _check_dig(view: SeatView, dig: Dig) -> None:
    table = view.public
    check_may_take(view)
    if not table.rules.digging:
        raise refusals.TopOnly
    if not (taken := table.down_to(dig)):
        raise refusals.NotInPile(diggable(view), dig.card, table.discards.count(dig.card))
    if table.is_top(dig) or can_table(view, taken):
        return
    why: refusals.Illegal | None = None
    if is_in_a_meld(dig.card, view.hand + taken):
        why = refusals.KeepOne()
    elif places_for(table, dig.card):
        why = refusals.MeldFirst()
    raise refusals.CannotTable(diggable(view), (dig,), why)


def _check_fit(table: PublicView, move: LayOff) -> None:
    if not 1 <= move.meld <= len(table.melds):
        raise refusals.NoSuchMeld(move.meld, len(table.melds))
    meld = table.melds[move.meld - 1]
    ends = meld.ends_for(move.card)
    if _turns_corner(meld, move.card):
        raise refusals.TurnsCorner
    if not ends:
        raise refusals.DoesNotFit(move.card, move.meld, meld.takes)
    if move.end is not None and move.end not in ends:
        raise refusals.WrongEnd(move.card, move.meld, ends[0])


def _turns_corner(meld: Meld, card: Card) -> bool:
    """Return whether the card could join a run only by going round its ace."""
    if meld.is_set or card in (JOKER, *meld.takes) or card.suit != meld.cards[0].suit:
        return False
    return (card.rank, meld.cards[0].rank) == (KING, ACE) or (
        (meld.cards[-1].rank, card.rank) == (ACE, 2)
    )
