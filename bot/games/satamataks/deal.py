"""One deal of Satamataks."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Literal, Self

from bot.games.cards import Card, Hand, deal_out, without
from bot.games.game import Scores
from bot.games.satamataks.legality import check
from bot.games.satamataks.melds import Meld
from bot.games.satamataks.moves import Dig, Discard, Draw, Lay, LayDown, LayOff, Move, Played
from bot.games.satamataks.rules import Rules, held_points
from bot.games.satamataks.views import PublicView, SeatView


@dataclass(frozen=True, slots=True)
class Deal:
    """The table, the hands and the stock. Immutable."""

    table: PublicView
    hands: tuple[Hand, ...] = field(repr=False)
    stock: tuple[Card, ...] = field(repr=False)
    """Top first."""
    drawn: Card | None = field(default=None, repr=False)
    """In this turn."""

    @classmethod
    def from_deck(cls, rules: Rules, seats: int, dealer: int, deck: Sequence[Card]) -> Self:
        dealt = seats * rules.hand_size(seats)
        hands = deal_out(deck[:dealt], seats, dealer)
        upcard, *stock = deck[dealt:]
        table = PublicView(
            rules,
            dealer,
            turn=(dealer + 1) % seats,
            counts=tuple(map(len, hands)),
            stock=len(stock),
            discards=(upcard,),
        )
        return cls(table, hands, tuple(stock))

    @property
    def turn(self) -> int | None:
        return self.table.turn

    def public(self) -> PublicView:
        return self.table

    def view(self, seat: int) -> SeatView:
        drawn = self.drawn if seat == self.turn else None
        return SeatView(self.table, seat, self.hands[seat], drawn)

    def after(self, move: Move) -> Self:
        seat = self.turn
        if seat is None:
            raise ValueError("the deal is over")
        check(self.view(seat), move)
        if isinstance(move, Dig) and self.table.is_top(move):
            move = Draw.DISCARD
        if isinstance(move, LayOff):
            move = self.table.melds[move.meld - 1].named(move)

        hand, stock, drawn = self.hands[seat], self.stock, self.drawn
        taken = _taken_by(self.table, move)
        match move:
            case Draw.STOCK if stock:
                drawn, stock = stock[0], stock[1:]
                hand += (drawn,)
            case Draw.DISCARD | Dig():
                drawn = taken[0]
                hand += taken
            case LayDown() | LayOff():
                hand = without(hand, move.used)
            case Discard(card):
                hand, drawn = without(hand, [card]), None

        hands = (*self.hands[:seat], tuple(sorted(hand)), *self.hands[seat + 1 :])
        over = not hand or (move is Draw.STOCK and not self.stock)
        table = _table_after(self.table, seat, move)
        table = replace(
            table,
            turn=None if over else table.turn,
            counts=tuple(map(len, hands)),
            stock=len(stock),
            history=(*table.history, Played(seat, move, taken)),
        )
        return type(self)(table, hands, stock, drawn)

    def scores(self) -> Scores:
        return tuple(
            self.table.tabled(seat) - held_points(hand) for seat, hand in enumerate(self.hands)
        )


def foreseen(view: SeatView, move: Lay | Dig | Literal[Draw.DISCARD]) -> SeatView:
    """Return a seat's view after a legal move of its own that turns up no hidden card."""
    table, hand, drawn = view.public, view.hand, view.drawn
    if isinstance(move, Lay):
        hand = without(hand, move.used)
    else:
        taken = _taken_by(table, move)
        drawn = taken[0]
        hand += taken
    counts = tuple(len(hand) if seat == view.seat else n for seat, n in enumerate(table.counts))
    table = replace(_table_after(table, view.seat, move), counts=counts)
    return SeatView(table, view.seat, tuple(sorted(hand)), drawn)


def _taken_by(table: PublicView, move: Move) -> Hand:
    """Return the cards that a move takes from the discard pile."""
    if isinstance(move, Dig):
        return table.down_to(move)
    return table.discards[-1:] if move is Draw.DISCARD else ()


def _table_after(table: PublicView, seat: int, move: Move) -> PublicView:
    """Apply a move to what is face up. It is given no hidden card to leak."""
    match move:
        case Draw.STOCK:
            return replace(table, has_drawn=True, takes_in_a_row=0)
        case Draw.DISCARD | Dig():
            return replace(
                table,
                has_drawn=True,
                discards=table.discards[: -len(_taken_by(table, move))],
                taken=table.top_discard if move is Draw.DISCARD else None,
                owed=move.card if isinstance(move, Dig) else None,
                takes_in_a_row=table.takes_in_a_row + 1,
            )
        case LayDown(cards):
            return replace(table, melds=(*table.melds, Meld.laid(cards, seat)), owed=None)
        case LayOff(card, number, end):
            melds = list(table.melds)
            melds[number - 1] = melds[number - 1].extended(card, seat, end)
            return replace(table, melds=tuple(melds), owed=None)
        case Discard(card):
            return replace(
                table,
                turn=(seat + 1) % len(table.counts),
                has_drawn=False,
                discards=(*table.discards, card),
                taken=None,
            )
