"""What one seat knows, on bitboards: its hand, the table and how each rival has behaved."""

from dataclasses import dataclass, field
from typing import NamedTuple, Self

from bot.games.satti.expert.board import Board, Cards, board_for
from bot.games.satti.moves import PASS
from bot.games.satti.views import SeatView


class Turn(NamedTuple):
    card: Cards
    """Nothing, for a pass."""
    fitting: Cards
    """Every card that fitted then, whoever held it."""


@dataclass(frozen=True)
class Rival:
    seat: int
    count: int
    turns: tuple[Turn, ...]
    played: Cards
    passed_on: Cards
    """The cards that fitted when this rival passed."""


@dataclass(frozen=True)
class Knowledge:
    board: Board
    view: SeatView
    hand: Cards = field(repr=False)
    played: Cards
    unseen: Cards = field(repr=False)
    rivals: tuple[Rival, ...]
    """Those who still hold cards, clockwise from this seat."""

    @classmethod
    def of(cls, view: SeatView) -> Self:
        table, board = view.public, board_for(view.public.rules)
        seats = len(table.counts)
        turns: list[list[Turn]] = [[] for _ in range(seats)]
        played = 0
        for seat, move in table.history:
            card = 0 if move is PASS else board.bit[move]
            # A named opening is no choice, so it says nothing about the hand.
            if played or table.rules.opening_card is None:
                turns[seat].append(Turn(card, board.fitting(played)))
            played |= card

        clockwise = ((view.seat + step) % seats for step in range(1, seats))
        rivals = tuple(_rival(s, table.counts[s], turns[s]) for s in clockwise if table.counts[s])
        hand = board.cards(view.hand)
        return cls(board, view, hand, played, board.pack & ~played & ~hand, rivals)


def _rival(seat: int, count: int, turns: list[Turn]) -> Rival:
    played = passed_on = 0
    for card, fitting in turns:
        played |= card
        passed_on |= 0 if card else fitting
    return Rival(seat, count, tuple(turns), played, passed_on)
