"""The moves that no person chooses: a computer's, a stand-in's, and one that is automatic."""

from collections.abc import Awaitable, Callable
from typing import Any

from bot.games.game import Level
from bot.tables.computer_pool import ComputerPool
from bot.tables.options import Preferences
from bot.tables.table import Table
from bot.tables.views import view_on_turn

_PACES_BETWEEN_DEALS = 10


class AutoPlayer:
    """Chooses each move that no person does."""

    def __init__(
        self,
        computer_pool: ComputerPool,
        preferences: Callable[[int], Awaitable[Preferences]],
        pace: float,
    ) -> None:
        self._computer_pool = computer_pool
        self._preferences = preferences
        self.pace = pace
        """Seconds that each of its moves waits, so that people can follow them."""

    def waits_at(self, table: Table) -> tuple[float, float]:
        """Return the table's pace, and the delay between deals in which a result is read."""
        pace = self.pace if table.paced else 0
        return pace, pace * _PACES_BETWEEN_DEALS

    async def move_at(self, table: Table) -> Any:
        """Choose the next move, or return None if it is a person's to make, or nobody's."""
        if table.turn is None or not table.running:
            return None
        if table.awaited:
            return await self._automatic(table, table.awaited)
        # A stand-in is always steady, so that nobody gains by being away.
        level = table.setup.level if table.roster.at(table.turn).computer else Level.STEADY
        view, rng, shared = view_on_turn(table), table.seeded_rng(), table.setup.shared
        return await self._computer_pool.choose(table.setup.game, level, view, rng, shared=shared)

    async def _automatic(self, table: Table, user: int) -> Any:
        if table.only_move is None:
            return None
        wanted = await self._preferences(user)
        if wanted.auto_play:
            return table.only_move
        passing = wanted.passes_automatically(table.setup.auto_pass)
        return table.setup.game.automatic(view_on_turn(table)) if passing else None
