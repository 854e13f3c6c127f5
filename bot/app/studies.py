"""The coach's study of one person's deal, which reviews, grades and puzzles all share."""

import asyncio
from functools import partial
from random import Random
from typing import Any

from async_lru import alru_cache

from bot.app.parts import Parts
from bot.games.review import Review, look_back
from bot.tables.past import past_moves
from bot.tables.refusals import Denied, Why

_REVIEWS_CACHED = 1000


class Studies:
    """Has finished deals judged in a worker process, and keeps the latest."""

    def __init__(self, parts: Parts) -> None:
        self._parts = parts
        # It also shares one that is under way, since a slow answer invites a second tap.
        self.of = alru_cache(_REVIEWS_CACHED)(self._study)

    async def _study(self, table_id: int, deal: int, user: int) -> Review[Any]:
        """Judge a person's own moves in a deal. Raises Denied if they made none."""
        table = await self._parts.tables.get_or_park(table_id)
        own = [each for each in await asyncio.to_thread(past_moves, table, user, deal) if each.own]
        if not own:
            raise Denied(Why.NOT_MY_DEAL)
        turns = [(each.seen.own, each.move) for each in own]
        # Seeded, so that it comes out the same after a restart, and its buttons still fit.
        rng = Random(str((table_id, deal, own[0].seen.seat)))
        job = partial(look_back, table.setup.game)
        return await self._parts.computer_pool.study(job, turns, rng)
