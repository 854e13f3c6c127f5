"""The moves that no person chooses: a computer's, a stand-in's, and one that is automatic."""

from collections.abc import Awaitable, Callable
from typing import Any

from bot.games.game import Level
from bot.tables.options import Preferences
from bot.tables.table import Table
from bot.tables.thinker import Thinker
from bot.tables.views import view_on_turn

_PACES_IN_A_BREATH = 10


class Autopilot:
    def __init__(
        self, thinker: Thinker, preferences: Callable[[int], Awaitable[Preferences]], pace: float
    ) -> None:
        self._thinker = thinker
        self._preferences = preferences
        self.pace = pace
        """Seconds that each of its moves waits, so that people can follow them."""

    def waits_at(self, table: Table) -> tuple[float, float]:
        """The table's pace, and its breath: the wait between deals, for the result to be read."""
        pace = self.pace if table.paced else 0
        return pace, pace * _PACES_IN_A_BREATH

    async def move_at(self, table: Table) -> Any:
        """None if the move is a person's to make, or nobody's."""
        if table.turn is None or not table.running:
            return None
        if table.awaited:
            return await self._automatic(table, table.awaited)
        # A stand-in is always steady, so that nobody gains by being away.
        level = table.setup.level if table.roster.at(table.turn).computer else Level.STEADY
        view, rng, shared = view_on_turn(table), table.seeded_rng(), table.setup.place.public
        return await self._thinker.choose(table.setup.game, level, view, rng, shared=shared)

    async def _automatic(self, table: Table, user: int) -> Any:
        if table.only_move is None:
            return None
        wanted = await self._preferences(user)
        if wanted.auto_play:
            return table.only_move
        passing = wanted.passes_automatically(table.setup.auto_pass)
        return table.setup.game.automatic(view_on_turn(table)) if passing else None
