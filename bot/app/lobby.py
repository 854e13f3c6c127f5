"""Before the first deal: arranging a table, inviting people to it, and starting."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from bot.app.access import UseCases, unasked
from bot.app.actor import Actor, Guest
from bot.games.game import Level
from bot.tables import lobby
from bot.tables.clock import TurnTime
from bot.tables.setup import Setup
from bot.tables.table import Table
from bot.tables.views import TableView, View, table_view


class Lobby(UseCases):
    """What a host does in the lobby. A player may take over from one who is silent."""

    async def settings(self, actor: Actor, table_id: int) -> TableView:
        """Return the table, if the actor may arrange it."""
        table = await self._table(actor, table_id)
        lobby.hosted_by(table, self._tables.now(), actor.person)
        return table_view(table)

    async def invite(self, actor: Actor, table_id: int, guest: Guest) -> tuple[View, bool]:
        """Keep a seat. Also returns whether to tell the guest, who is told once at each table."""
        table = await self._table(actor, table_id)
        await self._require_invitable(actor, guest)
        step = partial(lobby.invite, by=actor.person, guest=guest.person)
        return await self._change(actor, table, step), guest.person.id not in table.roster.users

    async def uninvite(self, actor: Actor, table_id: int, user: int) -> View:
        table = await self._table(actor, table_id)
        return await self._change(actor, table, partial(lobby.uninvite, by=actor.person, user=user))

    async def choose_invited_only(self, actor: Actor, table_id: int, only: bool) -> View:
        return await self._arrange(actor, table_id, partial(replace, invited_only=only))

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
