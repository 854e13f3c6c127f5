"""Coming and going: taking a seat, leaving it, kicking, and making someone else the host."""

from collections.abc import Callable
from functools import partial

from bot.app.access import UseCases, unasked
from bot.app.actor import Actor
from bot.competitions.tournaments import steps
from bot.tables import play, seats
from bot.tables.refusals import Denied, Why
from bot.tables.roster import Person, Player, Status
from bot.tables.table import Table
from bot.tables.views import TableView, View, table_view, view_of_ending


class Seating(UseCases):
    """Who sits at a table. A tournament follows what happens at its tables."""

    async def join(self, actor: Actor, table_id: int) -> View:
        table = await self._table(actor, table_id)
        if table.is_one_of(actor.id):
            # Having been at a table lets someone look at it, but not sit down again.
            await self._require_sight(actor, table.setup)
        await self._remember_language(actor)
        fixture = table.setup.fixture
        if fixture and table.roster.returning(actor.id) and not table.ending:
            step = partial(steps.join, person=actor.person, keep_name=not actor.server)
            await self._tournaments.change(fixture.tournament, step)
        return await self._change(actor, table, partial(seats.join, person=actor.person))

    async def leave(
        self,
        actor: Actor,
        table_id: int,
        confirm: Callable[[TableView, TableView, Player], None] = unasked,
    ) -> View:
        """Give up a seat. In a match, `confirm` sees the table after that, and after a stop."""

        def step(table: Table, now: float) -> Table:
            after, player = seats.leave(table, now, actor.person), table.roster.find(actor.id)
            if player and table.turn is not None:
                confirm(view_of_ending(after), view_of_ending(play.stopped(table)), player)
            return after

        table = await self._table(actor, table_id)
        view = await self._change(actor, table, step)
        await self._in_its_tournament(table, partial(steps.leave, person=actor.person))
        return view

    async def decline(self, actor: Actor, table_id: int) -> View:
        """Give up a seat that is kept for them, and never one that they have taken."""

        def step(table: Table, now: float) -> Table:
            table.require_open()
            if not table.roster.find(actor.id, Status.INVITED):
                raise Denied(Why.NO_SEAT_KEPT)
            return seats.leave(table, now, actor.person)

        return await self._change(actor, await self._table(actor, table_id), step)

    async def kick(
        self,
        actor: Actor,
        table_id: int,
        user: int,
        confirm: Callable[[TableView, Player], None] = unasked,
    ) -> View:
        def step(table: Table, now: float) -> Table:
            confirm(table_view(table), seats.kickable(table, by, user))
            return seats.kick(table, now, by, user)

        table, by = await self._table_and_person(actor, table_id)
        view = await self._change(actor, table, step)
        await self._in_its_tournament(table, partial(steps.note_ruling, by=by))
        await self._in_its_tournament(table, partial(steps.leave, person=Person(user, "")))
        return view

    async def hand_over(self, actor: Actor, table_id: int, user: int) -> View:
        table, by = await self._table_and_person(actor, table_id)
        return await self._change(actor, table, partial(seats.hand_over, by=by, user=user))
