"""One deal of Satti."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Self, TypeVar

from bot.games.cards import Card, Hand, deal_out
from bot.games.game import Scores
from bot.games.satti import moves
from bot.games.satti.moves import PASS, Move, Played
from bot.games.satti.rules import SEVEN, Rules
from bot.games.satti.views import Lane, PublicView, SeatView, legal

T = TypeVar("T")


@dataclass(frozen=True, slots=True)
class Deal:
    """The table, the hands and each seat's passes. Immutable."""

    table: PublicView
    hands: tuple[Hand, ...] = field(repr=False)
    passes_left: tuple[int, ...] = field(repr=False)

    @classmethod
    def from_deck(cls, rules: Rules, seats: int, dealer: int, deck: Sequence[Card]) -> Self:
        hands = deal_out(deck, seats, dealer)
        holders = (seat for seat, hand in enumerate(hands) if rules.opening_card in hand)
        first = next(holders, (dealer + 1) % seats)
        table = PublicView(rules, dealer, first, counts=tuple(map(len, hands)))
        return cls(table, hands, (rules.chosen_passes,) * seats)

    @property
    def turn(self) -> int | None:
        return self.table.turn

    def public(self) -> PublicView:
        return self.table

    def view(self, seat: int) -> SeatView:
        return SeatView(self.table, seat, self.hands[seat], self.passes_left[seat])

    def after(self, move: Move) -> Self:
        if self.turn is None:
            raise ValueError("the deal is over")
        view = self.view(self.turn)
        if move not in legal(view):
            raise _refusal(view, move)

        hands, passes_left = self.hands, self.passes_left
        if move is not PASS:
            hands = _with(hands, view.seat, tuple(card for card in view.hand if card != move))
        elif view.playable and not self.table.bonus_turn:
            passes_left = _with(passes_left, view.seat, view.passes_left - 1)
        return type(self)(_table_after(self.table, view.seat, move), hands, passes_left)

    def scores(self) -> Scores:
        rules, out = self.table.rules, self.table.out
        if rules.finish == "places":
            return tuple(out.index(s) if s in out else len(out) for s in range(len(self.hands)))
        return tuple(sum(map(rules.penalty, hand)) for hand in self.hands)


def _table_after(table: PublicView, seat: int, move: Move) -> PublicView:
    lanes, counts, out = table.lanes, table.counts, table.out
    if move is not PASS:
        height = table.rules.height(move)
        low, high = lanes[move.suit] or (SEVEN, SEVEN)
        lanes = _with(lanes, move.suit, Lane(min(low, height), max(high, height)))
        counts = _with(counts, seat, counts[seat] - 1)
        if counts[seat] == 0:
            out = (*out, seat)

    seats = len(counts)
    over = len(out) == (seats - 1 if table.rules.finish == "places" else 1)
    again = move is not PASS and table.rules.earns_bonus(move)
    clockwise = ((seat + step) % seats for step in range(0 if again else 1, seats))
    turn = None if over else next(other for other in clockwise if counts[other])
    history = (*table.history, Played(seat, move))
    return replace(table, turn=turn, counts=counts, lanes=lanes, history=history, out=out)


def _refusal(view: SeatView, move: Move) -> moves.Illegal:
    table, playable = view.public, view.playable
    if move is not PASS and move not in view.hand:
        return moves.NotHeld(playable, move, table.on_table(move))
    if table.required_opening:
        return moves.MustOpen(playable)
    if move is PASS:
        return moves.MustPlay(playable, passes_spent=table.rules.chosen_passes > 0)
    if needs := table.needed_before(move):
        return moves.Waiting(playable, move, needs)
    return moves.SevensFirst(playable)


def _with(items: tuple[T, ...], index: int, item: T) -> tuple[T, ...]:
    return (*items[:index], item, *items[index + 1 :])
