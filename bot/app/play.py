"""At the table: seeing a hand, moving, pausing, and ending the match early."""

from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

from bot.app.access import UseCases, unasked
from bot.app.actor import Actor
from bot.competitions.tournaments import steps
from bot.games.game import AnyGame, moves_in
from bot.tables import admission, play, seats
from bot.tables.refusals import Denied, Why
from bot.tables.roster import Person, Status
from bot.tables.table import Table
from bot.tables.views import (
    PlayerView,
    TableView,
    View,
    Views,
    player_view,
    table_view,
    view_of_ending,
)


class Powers(NamedTuple):
    """What a person may do about an open table."""

    table: TableView
    person: Person
    may_pause: bool


class Play(UseCases):
    """What people do during a match."""

    async def hand(self, actor: Actor, table_id: int) -> View:
        """See one's hand, which takes back a seat that a computer is holding."""
        table = await self._seated(actor, table_id)
        step = partial(seats.come_back, person=actor.person)
        return await self._change(actor, table, step if table.setup.shared else seats.touch)

    async def require_seat(self, actor: Actor, table_id: int) -> None:
        await self._seated(actor, table_id)

    async def move(
        self,
        actor: Actor,
        table_id: int,
        meaning: Callable[[PlayerView], Any],
        *,
        stamp: str | None = None,
        game: AnyGame | None = None,
    ) -> View:
        """Make the move, or Several, that `meaning` gives from the seat's view.

        A tap brings its panel's `stamp`, and a typed move the `game` whose command it is.
        """

        def step(table: Table, now: float) -> Table:
            if game not in (None, table.setup.game):
                table.require_open()
                raise Denied(Why.WRONG_GAME, game=table.setup.game)
            play.require_turn(table, actor.person, stamp)
            for move in moves_in(meaning(player_view(table, actor.id))):
                table = play.person_moves(table, now, actor.person, move)
            return table

        return await self._change(actor, await self._back_at(actor, table_id), step)

    async def come_back(self, actor: Actor, table_id: int) -> View:
        """Take back a seat that a computer is holding, as any attempt to move does."""
        return Views(await self._back_at(actor, table_id)).of(actor.id)

    async def on_turn(self, actor: Actor, table_id: int, stamp: str) -> View:
        """Return the actor's view, if they could move now from a panel with that stamp."""
        table = await self._table(actor, table_id)
        play.require_turn(table, actor.person, stamp)
        return Views(table).of(actor.id)

    async def powers(self, actor: Actor, table_id: int) -> Powers:
        table, person = await self._table_and_person(actor, table_id)
        table.require_open()
        return Powers(table_view(table), person, table.may_pause_again(actor.id))

    async def pause(self, actor: Actor, table_id: int) -> View:
        table, by = await self._table_and_person(actor, table_id)
        return await self._change(actor, table, partial(play.pause, by=by))

    async def resume(self, actor: Actor, table_id: int) -> View:
        table, by = await self._table_and_person(actor, table_id)
        await actor.channels.require_access(table.setup.channel)
        return await self._change(actor, table, partial(play.resume, by=by))

    async def end(
        self, actor: Actor, table_id: int, confirm: Callable[[TableView], None] = unasked
    ) -> View:
        """Close a table. Once it is dealt, `confirm` sees the result that this would give."""

        def step(table: Table, now: float) -> Table:
            after = play.end(table, now, by)
            if table.match:
                confirm(view_of_ending(after))
            return after

        table, by = await self._table_and_person(actor, table_id)
        view = await self._change(actor, table, step)
        await self._in_its_tournament(table, partial(steps.note_ruling, by=by))
        return view

    async def stop(
        self, actor: Actor, table_id: int, confirm: Callable[[TableView], None] = unasked
    ) -> View:
        """Agree to stop here. `confirm` sees the result that everyone's agreeing would give."""

        def step(table: Table, now: float) -> Table:
            after = play.agree(table, now, actor.person)
            confirm(view_of_ending(play.stopped(after)))
            return after

        return await self._change(actor, await self._table(actor, table_id), step)

    async def play_on(self, actor: Actor, table_id: int) -> View:
        """Withdraw an agreement to stop."""
        table = await self._table(actor, table_id)
        return await self._change(actor, table, partial(play.play_on, by=actor.person))

    async def _seated(self, actor: Actor, table_id: int) -> Table:
        table = await self._table(actor, table_id)
        table.require_open()
        if not table.roster.find(actor.id, Status.WAITING):
            admission.seat_of(table, actor.id)
        return table

    async def _back_at(self, actor: Actor, table_id: int) -> Table:
        table = await self._table(actor, table_id, cached=True)
        return await self._tables.change(table.id, partial(seats.come_back, person=actor.person))
