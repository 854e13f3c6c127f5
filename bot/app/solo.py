"""A private match against computers."""

from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from bot.app.access import Company, UseCases
from bot.app.actor import Actor
from bot.games.game import AnyGame, Level, Refusal
from bot.games.registry import GAMES
from bot.tables import play, seats
from bot.tables.refusals import Denied, Why
from bot.tables.setup import Setup
from bot.tables.table import Table
from bot.tables.views import TableView, View, table_view


class SoloMatch(NamedTuple):
    """The match that the actor is to play."""

    view: View
    also_waiting: tuple[AnyGame, ...] = ()
    """If it is new, the other games in which they have one unfinished."""


@dataclass
class Unfinished(Refusal):
    """They asked for another match than the one that they have, and must give that up first."""

    table: TableView
    computers: int
    level: Level
    named: bool = False
    """Whether they asked from that very match."""


class Solo(UseCases):
    """Starts and carries on solo matches. A person has one of each game at a time."""

    async def play(
        self,
        actor: Actor,
        game: AnyGame,
        computers: int | None = None,
        level: Level | None = None,
        *,
        usual_computers: int = 1,
    ) -> SoloMatch:
        """Carry on with their match, or start one if they have none. Raises Unfinished."""
        rivals = max(usual_computers, game.seats[0] - 1) if computers is None else computers
        setup = await self._for_one(actor, game, rivals, level or Level.STEADY)
        table = await self._held(actor, game)
        if table is None:
            return await self._deal(actor, setup, rivals)
        same_level = level in (None, table.setup.level)
        if not (same_level and computers in (None, len(table.roster.computers))):
            raise Unfinished(table_view(table), rivals, setup.level)
        return SoloMatch(await self._change(actor, table, seats.touch))

    async def play_next(
        self, actor: Actor, table_id: int, computers: int, level: Level
    ) -> SoloMatch:
        """Play again after that match, if it is over. Raises Unfinished."""
        table = await self._own(actor, table_id)
        if not table.ending:
            await self._for_one(actor, table.setup.game, computers, level)
            raise Unfinished(table_view(table), computers, level, named=True)
        return await self.play(actor, table.setup.game, computers, level)

    async def give_up(self, actor: Actor, table_id: int, computers: int, level: Level) -> SoloMatch:
        """End that match, and start another."""
        table = await self._own(actor, table_id)
        setup = await self._for_one(actor, table.setup.game, computers, level)
        # It may be over already, as after a second tap.
        with suppress(Denied):
            await self._tables.change(table.id, partial(play.end, by=actor.person))
        return await self._deal(actor, setup, computers)

    async def _own(self, actor: Actor, table_id: int) -> Table:
        table = await self._table(actor, table_id)
        if table.setup.shared or table.setup.daily:
            raise Denied(Why.STALE)
        return table

    async def _held(self, actor: Actor, game: AnyGame) -> Table | None:
        table_id = await self._stored.matches.held_by(actor.id, game.name, None)
        return await self._table(actor, table_id) if table_id else None

    async def _for_one(self, actor: Actor, game: AnyGame, computers: int, level: Level) -> Setup:
        rivals = range(game.seats[0] - 1, game.seats[-1])
        if computers not in rivals:
            raise Denied(Why.NOT_ITS_RIVALS, game=game, span=rivals)
        return (await self._setup(actor, game, {})).for_one().with_level(level)

    async def _deal(self, actor: Actor, setup: Setup, computers: int) -> SoloMatch:
        view = await self._open(actor, setup, Company(computers))
        held_by = self._stored.matches.held_by
        others = (game for game in GAMES.values() if game is not setup.game)
        return SoloMatch(view, tuple([g for g in others if await held_by(actor.id, g.name, None)]))
