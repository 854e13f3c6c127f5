"""Working out each person's accuracy over a whole match, in the background."""

import asyncio
import logging
import math
from functools import partial
from typing import Any

from cachetools import TTLCache

from bot.app.parts import Parts
from bot.app.studies import Studies
from bot.competitions.progress import MISTAKES_KEPT, PastMistake
from bot.games.review import Review, match_accuracy
from bot.tables.refusals import Denied, Why
from bot.tables.store import Shard, Unavailable
from bot.tables.timers import Timers
from bot.tables.views import View, Views

log = logging.getLogger(__name__)

MOST_WAITING = 40
_AT_ONCE = 100
_TRY_AGAIN_AFTER = 10 * 60


class Grader:
    """Grades one match at a time and a deal at a time, so that a review never waits long for it.

    A grade that someone waits for comes first. The rest are found at each heartbeat, and storing
    one twice changes nothing, so no process claims them.
    """

    def __init__(self, parts: Parts, studies: Studies) -> None:
        self._parts = parts
        self._studies = studies
        self._timers = Timers()
        self._turn = asyncio.Lock()
        self._waiting = 0
        self._sweeping: set[Shard] = set()
        self._failed = TTLCache[tuple[int, int], bool](math.inf, _TRY_AGAIN_AFTER, parts.tables.now)
        parts.scheduler.after_each_heartbeat(self._sweep_soon)

    async def graded(self, table_id: int, user: int) -> View | None:
        """Return a person's view of a match once it is graded, or None if that has to wait."""
        if self._waiting >= MOST_WAITING:
            return None
        self._waiting += 1
        try:
            async with self._turn:
                await self._grade(table_id, user)
            return Views(await self._parts.tables.get_or_park(table_id)).of(user)
        except (Denied, Unavailable):
            self._failed[table_id, user] = True
            return None
        finally:
            self._waiting -= 1

    async def close(self) -> None:
        await self._timers.close()

    def _sweep_soon(self, shard: Shard) -> None:
        if shard not in self._sweeping:
            self._sweeping.add(shard)
            self._timers.run(partial(self._sweep, shard))

    async def _sweep(self, shard: Shard) -> None:
        try:
            for pending in await self._parts.stored.grades.pending(shard, _AT_ONCE):
                if pending not in self._failed:
                    await self.graded(*pending)
        except Unavailable as error:
            log.log(error.log_level, "shard=%d: its grading must wait: %s", shard.id, error)
        finally:
            self._sweeping.remove(shard)

    async def _grade(self, table_id: int, user: int) -> None:
        table = await self._parts.tables.get_or_park(table_id)
        grade = table.aftermath.grades.get(user)
        if grade is None or not grade.pending:
            return
        reviews: dict[int, Review[Any]] = {}
        for deal in range(1, table.deals_finished + 1):
            try:
                reviews[deal] = await self._studies.of(table_id, deal, user)
            except Denied as refusal:
                if refusal.why is not Why.NOT_MY_DEAL:
                    raise
        costs = {
            PastMistake(table_id, deal, each.choice): each.gain
            for deal, review in reviews.items()
            for each in review.mistakes
        }
        worst = sorted(costs, key=costs.__getitem__, reverse=True)[:MISTAKES_KEPT]
        accuracy, kept = match_accuracy([*reviews.values()]), {at: costs[at] for at in worst}
        await self._parts.stored.grades.save(table_id, user, accuracy, len(costs), kept)
