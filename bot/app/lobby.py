"""Before the first deal: arranging a table, calling players to it, and starting."""

from collections.abc import Awaitable, Callable
from functools import partial
from typing import NamedTuple

from bot.app.access import UseCases, unasked
from bot.app.actor import Actor
from bot.competitions.tournaments import steps
from bot.games.game import Level
from bot.tables import admission, lobby
from bot.tables.clock import TurnTime
from bot.tables.refusals import Denied, Why
from bot.tables.setup import Setup
from bot.tables.table import Table
from bot.tables.views import TableView, View, table_view


class Lobby(UseCases):
    """What a host does in the lobby. A player may take over from one who is silent."""

    async def add_computer(self, actor: Actor, table_id: int) -> View:
        table = await self._table(actor, table_id)
        return await self._change(actor, table, partial(lobby.add_computer, by=actor.person))

    async def remove_computer(self, actor: Actor, table_id: int) -> View:
        table = await self._table(actor, table_id)
        return await self._change(actor, table, partial(lobby.remove_computer, by=actor.person))

    async def choose_level(self, actor: Actor, table_id: int, level: Level) -> View:
        return await self._arrange(actor, table_id, lambda setup: setup.with_level(level))

    async def choose_preset(self, actor: Actor, table_id: int, preset: str | None) -> View:
        """Choose one of the game's presets, or with None the server's house rules."""
        return await self._arrange(actor, table_id, lambda setup: setup.with_preset(preset))

    async def choose_clock(self, actor: Actor, table_id: int, turn: TurnTime) -> View:
        return await self._arrange(actor, table_id, lambda setup: setup.with_clock(turn))

    async def choose_hints(self, actor: Actor, table_id: int, on: bool) -> View:
        return await self._arrange(actor, table_id, lambda setup: setup.with_hints(on))

    async def choose_rating(self, actor: Actor, table_id: int, rated: bool) -> View:
        return await self._arrange(actor, table_id, lambda setup: setup.with_rating(rated))

    async def start(
        self, actor: Actor, table_id: int, confirm: Callable[[TableView], None] = unasked
    ) -> View:
        """Deal. `confirm` is asked if that leaves out someone who is invited."""

        def step(table: Table, now: float) -> Table:
            after = lobby.start(table, now, actor.person)
            if table.roster.invited:
                confirm(table_view(table))
            return after

        table = await self._table(actor, table_id)
        await actor.channels.require_access(table.setup.channel)
        return await self._change(actor, table, step)

    async def _arrange(self, actor: Actor, table_id: int, change: Callable[[Setup], Setup]) -> View:
        table = await self._table(actor, table_id)
        step = partial(lobby.arrange, by=actor.person, change=change)
        return await self._change(actor, table, step)


class Call(NamedTuple):
    """The right to call players now."""

    setup: Setup
    give_back: Callable[[], Awaitable[None]]
    """Allows another call at once, after this one has certainly not gone out."""


class Calling(UseCases):
    """Call players. Each takes the server's one call for a while, and the front end makes it."""

    async def role(self, actor: Actor) -> int | None:
        """Return the role that a call mentions in the actor's server."""
        return await self._stored.calls.role(actor.server)

    async def to_table(self, actor: Actor, table_id: int, *, has_role: bool) -> Call:
        table, person = await self._table_and_person(actor, table_id)
        table.require_open()
        if table.match:
            raise Denied(Why.ALREADY_STARTED)
        if not (person.moderator or table.roster.find(actor.id)):
            raise Denied(Why.NOT_YOUR_CALL)
        if full := admission.no_room(table):
            raise full
        return await self._claim(actor, table.setup, has_role)

    async def to_tournament(self, actor: Actor, tournament_id: int, *, has_role: bool) -> Call:
        tournament = await self._tournament(actor, tournament_id)
        person = actor.person_in(tournament.setup.channel)
        if not (tournament.is_run_by(person) or tournament.is_playing(actor.id)):
            raise Denied(Why.NOT_YOUR_CALL)
        if closed := steps.no_room(tournament):
            raise closed
        return await self._claim(actor, tournament.setup, has_role)

    async def _claim(self, actor: Actor, setup: Setup, has_role: bool) -> Call:
        if not (has_role and await self.role(actor)):
            raise Denied(Why.NO_ROLE)
        await actor.channels.require_access(setup.channel)
        await self._stored.calls.claim(actor.server, self._tables.now())
        return Call(setup.without_decks(), partial(self._stored.calls.give_back, actor.server))
