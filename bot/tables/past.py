"""A finished deal as one player saw it, move by move."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import groupby, pairwise
from typing import Any, NamedTuple

from bot.games.game import AnyGame, Improvement, Scores, totals
from bot.games.review import Review
from bot.tables.refusals import Denied, Why
from bot.tables.roster import Moment, Roster, Status
from bot.tables.table import Table
from bot.tables.views import PlayerView, TableView, table_view


class PastMove(NamedTuple):
    """A move in a finished deal, with what its player could see."""

    seen: PlayerView
    """Just before it."""
    move: Any
    own: bool
    """False if it was made for them."""
    turn: int
    """Of that seat's turns, from 1. A turn can be several moves."""
    after: Any
    """The game's public view."""


def past_moves(table: Table, user: int, number: int) -> list[PastMove]:
    """List the moves, in a finished deal, of the seat that a person was dealt."""
    match = table.require_finished(number)
    player = table.roster.as_of(Moment(number, 0)).find(user)
    if player is None or player.seat is None:
        raise Denied(Why.NOT_MY_DEAL)
    seat, earlier = player.seat, match.scores[: number - 1]
    then = replace(
        table_view(table),
        deal_number=number,
        turn=seat,
        scores=earlier,
        totals=totals(earlier) or (0,) * match.seats,
    )
    found, turn, last_mover, made_for = [], 0, None, frozenset[Moment]()
    steps = zip(pairwise(match.positions(number - 1)), match.log[number - 1].moves, strict=True)
    for made, ((deal, after), move) in enumerate(steps):
        if deal.turn == seat:
            view, moment = deal.view(seat), Moment(number, made)
            turn += last_mover != seat or match.game.goes_again(view)
            roster = _nobody_away(then.roster.as_of(moment))
            there = replace(then, roster=roster, moment=moment, public=deal.public())
            seen = PlayerView(there, seat, "", view, made_for)
            own = (number, made + 1) not in table.made_for
            made_for |= set() if own else {Moment(number, made + 1)}
            found.append(PastMove(seen, move, own, turn, after.public()))
        last_mover = deal.turn
    return found


def last_played(table: Table, user: int) -> int:
    """Find the last finished deal in which a person chose a move, or else the last of all."""
    for number in range(table.deals_finished, 0, -1):
        if _chose_a_move(table, user, number):
            return number
    return table.deals_finished


def _chose_a_move(table: Table, user: int, number: int) -> bool:
    """Play the deal again only as far as the person's first choice."""
    match, player = table.require_match(), table.roster.as_of(Moment(number, 0)).find(user)
    if player is None or player.seat is None:
        return False
    return any(
        deal.turn == player.seat and (number, made) not in table.made_for
        for made, deal in enumerate(match.positions(number - 1), 1)
    )


def _nobody_away(roster: Roster) -> Roster:
    """Show everyone as present, since who was away at the time is not stored."""
    return roster.of(
        replace(player, status=Status.PRESENT) if player.status is Status.AWAY else player
        for player in roster.players
    )


@dataclass(frozen=True)
class Reviewed:
    """One person's deal, and what the coach made of it."""

    table: TableView
    deal: int
    own: Sequence[PastMove] = field(repr=False)
    """Their own moves, which are those that a mistake's `choice` counts."""
    made_for_them: int
    review: Review[Any] = field(repr=False)

    @property
    def game(self) -> AnyGame:
        return self.table.setup.game

    def mistake_at(self, choice: int) -> Improvement[Any] | None:
        return next((each for each in self.review.mistakes if each.choice == choice), None)


class Way(NamedTuple):
    """How one player, a person or the expert, played a deal."""

    moves: Sequence[PastMove]
    scores: Scores

    @property
    def turns(self) -> list[list[PastMove]]:
        return [list(moves) for _turn, moves in groupby(self.moves, key=lambda move: move.turn)]
