"""The tournament service holds the tournaments, and is the one way in which any of them changes.

They change seldom, so each change starts from the database and not from memory.
"""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple, Protocol
from weakref import WeakValueDictionary

from bot.competitions.tournaments import weekly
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
Renew = Callable[[Setup], Awaitable[Setup]]
"""Gives a setup as it was asked for, under the house rules that are now in force."""


class Unsettled(NamedTuple):
    """A tournament that is open, or whose message does not yet say how it ended."""

    id: int
    version: int
    waits_until: float | None
    """The time of a night that is yet to begin."""


class TournamentStore(Protocol):
    """Where tournaments are kept."""

    async def new_id(self) -> int: ...

    async def save(self, before: Tournament | None, after: Tournament, *opened: Tournament) -> None:
        """Write the difference, and any that are `opened`, in one transaction. Raises Conflict."""

    async def load(self, tournament_id: int) -> Tournament:
        """Read a tournament. Raises Denied if it is missing or unreadable."""

    async def is_barred(self, guild: int, user: int) -> bool: ...

    async def count_organised(self, guild: int, user: int) -> int: ...

    async def open_in_channel(self, channel: int) -> list[int]: ...

    async def unsettled(self, shard: Shard) -> list[Unsettled]: ...


class TournamentService:
    """Reads tournaments, commits steps to them, and tells its watchers."""

    def __init__(self, store: TournamentStore, now: Callable[[], float], renew: Renew) -> None:
        self._store = store
        self._renew = renew
        self._now = now
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        self._opening: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        """For each server, so that a rush of commands cannot pass a limit."""
        self._watchers: list[Watcher] = []

    def watch(self, watcher: Watcher) -> None:
        """Tell `watcher` of the outcome of every `change`, in order, once it is committed."""
        self._watchers.append(watcher)

    async def get(self, tournament_id: int) -> Tournament:
        return await self._store.load(tournament_id)

    async def open_in(self, channel: int) -> list[Tournament]:
        """List a channel's open tournaments, the soonest first, without any that is unreadable."""
        found = []
        for tournament_id in await self._store.open_in_channel(channel):
            with suppress(Denied):
                found.append(await self.get(tournament_id))
        return found

    async def open(self, setup: Setup, plan: Plan, organiser: Person) -> Tournament:
        entrants = (Entrant(organiser.id, organiser.name, organiser.handle),)
        tournament = Tournament(await self._store.new_id(), setup, plan, entrants, self._now())
        await self._require_unbarred(None, tournament)
        async with self._opening.setdefault(setup.server, asyncio.Lock()):
            organising = await self._store.count_organised(setup.server, organiser.id)
            if organising >= MOST_TOURNAMENTS_EACH:
                raise Denied(Why.TOO_MANY_TOURNAMENTS, most=MOST_TOURNAMENTS_EACH)
            await self._require_free_channel(tournament)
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
            before, following = await self.get(tournament_id), []
            while (after := await apply(before)) is not before:
                after = replace(after, version=before.version + 1)
                await self._require_unbarred(before, after)
                opened = await self._next_night(before, after)
                try:
                    await self._store.save(before, after, *opened)
                except Conflict:
                    stale, before = before, await self.get(tournament_id)
                    if before.version == stale.version:
                        raise
                else:
                    _log_change(before, after)
                    following = opened
                    break
            self._publish(after)
            for night in following:
                _log(night, f"opened: after tournament={after.id}")
                self._publish(night)
            return after

    async def refresh(self, tournament_id: int) -> Tournament:
        """Tell the watchers how it stands, as its tables open without a change to it."""
        return await self.change(tournament_id, lambda tournament, _now: tournament)

    async def _next_night(self, before: Tournament, after: Tournament) -> list[Tournament]:
        """Return next week's, if this change ends a weekly night. It is stored with that ending."""
        if before.ending or not (after.ending and weekly.goes_on(after)):
            return []
        return [weekly.following(after, await self._store.new_id(), await self._renew(after.setup))]

    async def _require_free_channel(self, new: Tournament) -> None:
        """Refuse a second night at the same time, or a tournament beside one that is under way."""
        for other in await self.open_in(new.setup.channel):
            if new.plan.night_at and new.plan.night_at == other.plan.night_at:
                raise Denied(Why.NIGHT_HERE)
            if not (new.plan.night_at or other.is_far_off(new.active_at)):
                raise Denied(Why.TOURNAMENT_HERE)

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
