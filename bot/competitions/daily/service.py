"""Hands out each date's cards, and sees that its par is worked out."""

import logging
from collections.abc import Callable
from contextlib import suppress
from datetime import date
from functools import partial
from random import Random
from typing import Protocol

from cachetools import LRUCache

from bot.competitions.daily.deals import Daily, date_at, played_by_the_expert
from bot.games.game import AnyGame
from bot.games.match import Match
from bot.tables.computer_pool import COACH_TIMEOUT, ComputerPool
from bot.tables.refusals import Denied
from bot.tables.store import Unavailable
from bot.tables.timers import Timers

log = logging.getLogger(__name__)

_CLAIM_LASTS = 2 * COACH_TIMEOUT
_REMEMBERED = 32


class DailyStore(Protocol):
    """Where each date's cards and par are kept."""

    async def get(self, day: date, game: AnyGame) -> Daily | None: ...

    async def agree_on(self, daily: Daily) -> Daily:
        """Store it, unless that date has one. Returns whichever is stored."""

    async def claim_par(self, daily: Daily, now: float, lasting: float) -> bool:
        """Try to take on working out par, for so many seconds. Returns whether it may."""

    async def set_par(self, daily: Daily, expert: Match) -> None:
        """Store how the expert played it, unless that is stored already."""


class DailyService:
    """Hands out each date's cards, and has its par worked out in the background."""

    def __init__(
        self, store: DailyStore, computer_pool: ComputerPool, now: Callable[[], float], rng: Random
    ) -> None:
        self._store = store
        self._computer_pool = computer_pool
        self._now = now
        self._rng = rng
        self._timers = Timers()
        self._settled = LRUCache[tuple[date, str], Daily](_REMEMBERED)
        """Those with a par, which never change again."""

    @property
    def today(self) -> date:
        return date_at(self._now())

    async def daily(self, day: date, game: AnyGame) -> Daily:
        """Return a date's daily without waiting for par, and set about par if nobody has."""
        if daily := self._settled.get((day, game.name)):
            return daily
        daily = await self._store.get(day, game) or await self._store.agree_on(
            Daily.shuffled(day, game, self._rng)
        )
        if daily.expert:
            self._settled[day, game.name] = daily
        else:
            self._timers.run(partial(self._work_out_par, daily))
        return daily

    async def close(self) -> None:
        await self._timers.close()

    async def _work_out_par(self, daily: Daily) -> None:
        with suppress(Denied, Unavailable):
            if await self._store.claim_par(daily, self._now(), _CLAIM_LASTS):
                expert = await self._computer_pool.study(played_by_the_expert, daily, Random())
                await self._store.set_par(daily, expert)
                log.info("The %s daily of %s has its par", daily.game.name, daily.day)
