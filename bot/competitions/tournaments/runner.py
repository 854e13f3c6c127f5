"""Runs the tournaments: opens their tables, takes in the results, and starts each round.

It is never told what to do. It compares a tournament with its tables and does what is missing,
so a restart at any moment only has it look again.
"""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Hashable
from functools import partial
from itertools import count
from random import Random

from bot.competitions.tournaments import seating, steps
from bot.competitions.tournaments.service import TournamentService, TournamentStore
from bot.competitions.tournaments.tournament import Sitting, Stage, Tournament, progress_at
from bot.tables import play
from bot.tables.refusals import Denied, Why
from bot.tables.scheduler import RETRY_AFTER, Scheduler
from bot.tables.service import TableService
from bot.tables.setup import Fixture
from bot.tables.store import Shard, Unavailable
from bot.tables.table import Table
from bot.tables.timers import Timers

log = logging.getLogger(__name__)

ThreadFor = Callable[[Tournament, Fixture], Awaitable[int]]
"""Gives the thread for a table, opening one only if there is none yet. Raises Denied."""

_SEATED_AT_ONCE = 5
_FAR_OFF = 60 * 60
_BETWEEN_NIGHTS = 0.02
"""Seconds between loading those that are far off, of which a start may find thousands."""
BLOCKERS = (Why.NO_THREAD_PERMISSION, Why.TOO_MANY_THREADS, Why.THREADS_BUSY)


class TournamentRunner:
    """Takes the steps of a tournament that nobody asks for. Each is idempotent."""

    def __init__(
        self,
        tournaments: TournamentService,
        store: TournamentStore,
        tables: TableService,
        scheduler: Scheduler,
        thread_for: ThreadFor,
        rng: Random,
    ) -> None:
        self._scheduler = scheduler
        self._tournaments = tournaments
        self._store = store
        self._tables = tables
        self._thread_for = thread_for
        self._rng = rng
        self._timers = Timers()
        self._shards: set[Shard] = set()
        self._versions: dict[int, int] = {}
        self._progress: dict[int, Hashable] = {}
        self._under_way: dict[int, bool] = {}
        """The tournaments being reconciled, each with whether to look again afterwards."""
        tournaments.watch(self._note_tournament)
        tables.watch(self._note_table)
        scheduler.after_each_heartbeat(self._sweep_soon)

    def start(self, shard: Shard) -> None:
        self._shards.add(shard)
        self._sweep_soon(shard)

    def stop(self, shard: Shard) -> None:
        self._shards.discard(shard)
        self._timers.cancel(shard)

    async def close(self) -> None:
        await self._timers.close()

    def _sweep_soon(self, shard: Shard) -> None:
        if shard in self._shards:
            self._timers.set(shard, 0, partial(self._sweep, shard))

    async def _sweep(self, shard: Shard) -> None:
        """Wake every unsettled tournament, to find what a restart or another process left."""
        try:
            stored = await self._store.unsettled(shard)
        except Unavailable as error:
            log.log(error.log_level, "shard=%d: its tournaments must wait: %s", shard.id, error)
            self._timers.set(shard, RETRY_AFTER, partial(self._sweep, shard))
            return
        soon, delays = self._tables.now() + _FAR_OFF, count(0, _BETWEEN_NIGHTS)
        for each in stored:
            if (each.waits_until or 0) < soon:
                self._wake_in(0, each.id)
            elif self._versions.get(each.id) != each.version:
                self._wake_in(next(delays), each.id)

    def _note_tournament(self, tournament: Tournament) -> None:
        if self._versions.get(tournament.id) != tournament.version:
            self._versions[tournament.id] = tournament.version
            self._wake_for(tournament.id, tournament.setup.server)

    def _note_table(self, table: Table) -> None:
        if (fixture := table.setup.fixture) and self._tables.owns(table.setup.server):
            progress = progress_at(table), table.ending
            if self._progress.pop(table.id, None) != progress:
                self._wake_for(fixture.tournament, table.setup.server)
            if not table.ending:
                self._progress[table.id] = progress

    def _is_connected(self, guild: int) -> bool:
        return any(shard.holds(guild) for shard in self._shards)

    def _wake_for(self, tournament_id: int, guild: int) -> None:
        if self._is_connected(guild):
            self._wake_in(0, tournament_id)

    def _wake_in(self, delay: float, tournament_id: int) -> None:
        if tournament_id in self._under_way:
            self._under_way[tournament_id] = True
        else:
            self._timers.set(tournament_id, delay, partial(self._wake, tournament_id))

    async def _wake(self, tournament_id: int) -> None:
        if tournament_id in self._under_way:
            self._under_way[tournament_id] = True
            return
        self._under_way[tournament_id] = False
        delay: float | None = RETRY_AFTER
        try:
            delay = await self._reconcile(await self._tournaments.refresh(tournament_id))
        except Denied as refusal:
            log.warning("tournament=%d cannot be run: %s", tournament_id, refusal.why.name)
            delay = None
        except Unavailable as error:
            log.log(error.log_level, "tournament=%d will be tried again: %s", tournament_id, error)
        except Exception:
            log.exception("tournament=%d could not be run", tournament_id)
        if self._under_way.pop(tournament_id):
            self._wake_in(0, tournament_id)
        elif delay is not None:
            self._wake_in(delay, tournament_id)
        else:
            self._versions.pop(tournament_id, None)

    async def _reconcile(self, tournament: Tournament) -> float | None:
        """Do what is missing. Returns the seconds until it next needs looking at, if it will."""
        if not self._is_connected(tournament.setup.server):
            return None
        for fixture, sitting in tournament.unreported.items():
            await self._check_table(tournament, fixture, sitting)
        tournament = await self._keep_time(tournament)
        if tournament.ending:
            return None
        if not await self._open_tables(tournament):
            return RETRY_AFTER
        if not self._is_timed(tournament):
            return RETRY_AFTER
        return tournament.next_deadline - self._tables.now()

    async def _keep_time(self, tournament: Tournament) -> Tournament:
        # Read before the check, so that a freeze after it cannot make anything due.
        now, timed = self._tables.now(), self._is_timed(tournament)

        def step(latest: Tournament, _now: float) -> Tournament:
            return steps.keep_time(latest, now, self._rng) if timed else latest

        draws = tournament.stage is Stage.BREAK or tournament.is_due_to_start(now)
        return await self._tournaments.change(tournament.id, step, slow=draws)

    def _is_timed(self, tournament: Tournament) -> bool:
        """Whether its deadlines are right, which they are not while they are owed downtime."""
        guild = tournament.setup.server
        return any(
            shard.holds(guild) and self._scheduler.is_running(shard) for shard in self._shards
        )

    async def _check_table(
        self, tournament: Tournament, fixture: Fixture, sitting: Sitting
    ) -> None:
        """Take a table's result if it has one, and otherwise keep it in step."""
        if sitting.venue is None:
            return
        tables, table_id = self._tables, sitting.venue.table
        in_step = partial(seating.without_leavers, entrants=seating.entrants(tournament, sitting))
        ended_by = tournament.ended_by
        ender = None if ended_by is None else tournament.entrants[ended_by].user
        call_off = partial(play.call_off, by=ender)
        try:
            table = tables.cached(table_id) or await tables.get_or_park(table_id)
            if not table.ending:
                table = await tables.change(table_id, call_off if tournament.ending else in_step)
            outcome = seating.outcome(table) if table.ending else None
        except Denied as refusal:
            if refusal.why is not Why.PARKED:
                raise
            outcome = seating.level(sitting)
        if outcome:
            step = partial(steps.report, fixture=fixture, **outcome._asdict())
            await self._tournaments.change(tournament.id, step)

    async def _open_tables(self, tournament: Tournament) -> bool:
        """Open the round's missing tables. Returns whether all of them are open."""
        due = [fixture for fixture, sitting in tournament.unreported.items() if not sitting.venue]
        refused: list[Why] = []
        while due and not tournament.ending:
            batch, due = due[:_SEATED_AT_ONCE], due[_SEATED_AT_ONCE:]
            # Each is waited for, or the next attempt could open a thread beside it.
            tries = (self._open_table(tournament, fixture) for fixture in batch)
            errors = await asyncio.gather(*tries, return_exceptions=True)
            for error in errors:
                if isinstance(error, Denied):
                    refused.append(error.why)
                elif error:
                    raise error
            tournament = await self._tournaments.refresh(tournament.id)
            # One refusal may be that table's alone, as when its last thread has been locked.
            if all(errors):
                break
        blocker = next((why for why in refused if why in BLOCKERS), None)
        if Why.CHANNEL_GONE in refused:
            await self._tournaments.change(tournament.id, steps.lose_channel)
        elif blocker is not tournament.blocker:
            log.warning("tournament=%d: held up by %s", tournament.id, blocker and blocker.name)
            await self._tournaments.change(
                tournament.id, partial(steps.note_blocker, blocker=blocker)
            )
        return not refused

    async def _open_table(self, tournament: Tournament, fixture: Fixture) -> None:
        people = seating.people(tournament, tournament.unreported[fixture])
        thread = await self._thread_for(tournament, fixture)
        await self._tables.open(tournament.setup_at(fixture, thread), people)
