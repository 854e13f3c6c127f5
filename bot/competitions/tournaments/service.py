"""The tournament service holds the tournaments, and is the one way in which any of them changes.

They change seldom, so each change starts from the database and not from memory.
"""

import asyncio
import logging
from collections.abc import Callable
from dataclasses import replace
from typing import Protocol
from weakref import WeakValueDictionary

from bot.competitions.tournaments.tournament import Entrant, Plan, Tournament
from bot.tables.refusals import Denied, Why
from bot.tables.roster import Person
from bot.tables.setup import Setup
from bot.tables.store import Conflict, Shard

log = logging.getLogger(__name__)

MOST_TOURNAMENTS_EACH = 5
"""Open tournaments in one server that a person can organise."""

Step = Callable[[Tournament, float], Tournament]
Watcher = Callable[[Tournament], None]


class TournamentStore(Protocol):
    """Where tournaments are kept."""

    async def new_id(self) -> int: ...

    async def save(self, before: Tournament | None, after: Tournament) -> None:
        """Write the difference in one durable transaction. Raises Conflict."""

    async def load(self, tournament_id: int) -> Tournament:
        """Read a tournament. Raises Denied if it is missing or unreadable."""

    async def is_barred(self, guild: int, user: int) -> bool: ...

    async def count_organised(self, guild: int, user: int) -> int: ...

    async def unsettled(self, shard: Shard) -> list[int]:
        """List those that are open, and those whose message does not yet say how they ended."""


class TournamentService:
    """Reads tournaments, commits steps to them, and tells its watchers."""

    def __init__(self, store: TournamentStore, now: Callable[[], float]) -> None:
        self._store = store
        self._now = now
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        self._opening: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        """For each organiser, so that a rush of commands cannot pass their limit."""
        self._watchers: list[Watcher] = []

    def watch(self, watcher: Watcher) -> None:
        """Tell `watcher` of the outcome of every `change`, in order, once it is committed."""
        self._watchers.append(watcher)

    async def get(self, tournament_id: int) -> Tournament:
        return await self._store.load(tournament_id)

    async def open(self, setup: Setup, plan: Plan, organiser: Person) -> Tournament:
        entrants = (Entrant(organiser.id, organiser.name, organiser.handle),)
        tournament = Tournament(await self._store.new_id(), setup, plan, entrants, self._now())
        await self._require_unbarred(None, tournament)
        async with self._opening.setdefault(organiser.id, asyncio.Lock()):
            organising = await self._store.count_organised(setup.server, organiser.id)
            if organising >= MOST_TOURNAMENTS_EACH:
                raise Denied(Why.TOO_MANY_TOURNAMENTS, most=MOST_TOURNAMENTS_EACH)
            try:
                await self._store.save(None, tournament)
            except Conflict:
                raise Denied(Why.TOURNAMENT_HERE) from None
        _log(tournament, f"opened: {setup.game.name}")
        self._publish(tournament)
        return tournament

    async def change(self, tournament_id: int, step: Step, *, slow: bool = False) -> Tournament:
        """Apply a step and commit it. A `slow` one, as a draw can be, is applied in a thread."""

        async def apply(tournament: Tournament) -> Tournament:
            now = self._now()
            return await asyncio.to_thread(step, tournament, now) if slow else step(tournament, now)

        async with self._locks.setdefault(tournament_id, asyncio.Lock()):
            before = await self.get(tournament_id)
            while (after := await apply(before)) is not before:
                after = replace(after, version=before.version + 1)
                await self._require_unbarred(before, after)
                try:
                    await self._store.save(before, after)
                except Conflict:
                    stale, before = before, await self.get(tournament_id)
                    if before.version == stale.version:
                        raise
                else:
                    _log_change(before, after)
                    break
            self._publish(after)
            return after

    async def refresh(self, tournament_id: int) -> Tournament:
        """Tell the watchers how it stands, as its tables open without a change to it."""
        return await self.change(tournament_id, lambda tournament, _now: tournament)

    async def _require_unbarred(self, before: Tournament | None, after: Tournament) -> None:
        """Refuse anyone who has just entered."""
        for number in set(after.playing) - set(before.playing if before else ()):
            user = after.entrants[number].user
            if user and await self._store.is_barred(after.setup.server, user):
                raise Denied(Why.BARRED)

    def _publish(self, tournament: Tournament) -> None:
        for watcher in self._watchers:
            try:
                watcher(tournament)
            except Exception:
                # The change is committed, so it must still be confirmed.
                log.exception("tournament=%d: a watcher failed", tournament.id)


def _log_change(before: Tournament, after: Tournament) -> None:
    if len(after.rounds) > len(before.rounds):
        _log(after, f"drew round {len(after.rounds)}")
    if after.ending and not before.ending:
        _log(after, f"closed: {after.ending}")


def _log(tournament: Tournament, event: str) -> None:
    log.info("server=%d tournament=%d %s", tournament.setup.server, tournament.id, event)
