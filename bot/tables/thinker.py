"""Shares out the expert's thinking, so that a move at a table never waits behind a review."""

import logging
from collections.abc import Callable
from random import Random
from typing import Any, TypeVar

from bot.games.game import Advice, AnyGame, Level
from bot.tables.refusals import Denied
from bot.tables.workers import Workers

log = logging.getLogger(__name__)

T = TypeVar("T")
U = TypeVar("U")

# A worker costs about 35 MB, and each move ahead in the queue up to 200 ms.
WORKERS = 2
MOST_MOVES = 3 * WORKERS
MOST_STUDIES = 10
MOVE_PATIENCE = 4.0
COACH_PATIENCE = 60.0


class Thinker:
    def __init__(self, rng: Random) -> None:
        self._rng = rng
        self._players = Workers(WORKERS)
        self._student = Workers(1, giving_way=True)
        self.fallbacks = 0
        """How often steady has had to move for the expert."""

    async def choose(
        self, game: AnyGame, level: Level, view: Any, rng: Random | None = None
    ) -> Any:
        """A computer's move. Steady stands in for an expert that is busy or broken."""
        if level is Level.EXPERT:
            try:
                return await self._players.run(
                    game.computers[level],
                    view,
                    rng or self._own_rng(),
                    queue=MOST_MOVES,
                    patience=MOVE_PATIENCE,
                )
            except Denied:
                level = Level.STEADY
                self.fallbacks += 1
                log.warning("Steady moved for the expert (%d since the start)", self.fallbacks)
        return game.computers[level](view, rng or self._rng)

    async def advise(self, game: AnyGame, view: Any) -> Advice[Any]:
        """A hint is as quick as a move, but leaves room in the queue for those."""
        return await self._players.run(
            game.advise, view, self._own_rng(), queue=MOST_MOVES - WORKERS, patience=COACH_PATIENCE
        )

    async def study(self, job: Callable[[T, Random], U], about: T, rng: Random) -> U:
        """For work on whole deals. Raises Denied if it cannot be done now."""
        return await self._student.run(job, about, rng, queue=MOST_STUDIES, patience=COACH_PATIENCE)

    def close(self) -> None:
        self._players.close()
        self._student.close()

    def _own_rng(self) -> Random:
        return Random(self._rng.getrandbits(64))
