"""Assembling the application, which needs a database and no front end."""

from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import AsyncExitStack, asynccontextmanager
from functools import partial
from random import Random
from typing import NamedTuple

from bot.app.boards import Boards
from bot.app.browser import Browser
from bot.app.calling import Calling
from bot.app.coach import Coach
from bot.app.daily import Daily
from bot.app.feed import Feed
from bot.app.finding import Finding
from bot.app.grading import Grader
from bot.app.house_rules import HouseRules
from bot.app.lobby import Lobby
from bot.app.news.runner import NewsRunner
from bot.app.opening import Opening
from bot.app.parts import Parts, Stored
from bot.app.people import People
from bot.app.play import Play
from bot.app.practising import Practising
from bot.app.presence import Presence
from bot.app.rate_limit import RateLimit
from bot.app.records import Records
from bot.app.referee import Referee
from bot.app.seating import Seating
from bot.app.server_settings import ServerSettings
from bot.app.servers import Servers
from bot.app.shards import Shards
from bot.app.solo import Solo
from bot.app.studies import Studies
from bot.app.tournaments import Tournaments, renewed
from bot.competitions.daily.service import DailyService
from bot.competitions.tournaments.runner import ThreadFor, TournamentRunner
from bot.competitions.tournaments.service import TournamentService
from bot.config import Settings
from bot.storage.competitions.dailies import Dailies
from bot.storage.database import BROWSERS
from bot.storage.maintenance.running import Maintenance
from bot.storage.people.leases import Leases
from bot.tables.auto_player import AutoPlayer
from bot.tables.computer_pool import ComputerPool
from bot.tables.scheduler import Scheduler
from bot.tables.service import TableService
from bot.tables.store import Shard
from bot.tables.timers import Timers

_TIDY_EVERY = 6 * 60 * 60


class Background(NamedTuple):
    """What works without being asked, and the studies that it shares with the coach."""

    tournaments: TournamentRunner
    news: NewsRunner
    studies: Studies
    grader: Grader
    presence: Presence


class App:
    """Every use case, in groups. It is all that a front end is given."""

    def __init__(self, parts: Parts, background: Background, rate_limit: RateLimit) -> None:
        runner, news, studies, grader, self.presence = background
        self.now = parts.tables.now
        self.rate_limit = rate_limit
        self.find = Finding(parts)
        self.opening = Opening(parts)
        self.lobby = Lobby(parts)
        self.calling = Calling(parts)
        self.seating = Seating(parts)
        self.play = Play(parts)
        self.solo = Solo(parts)
        self.daily = Daily(parts)
        self.coach = Coach(parts, studies)
        self.graded = grader.graded
        self.practising = Practising(parts, self.coach)
        self.tournaments = Tournaments(parts)
        self.boards = Boards(parts)
        self.records = Records(parts, self.boards)
        self.server_settings = ServerSettings(parts, news)
        self.post_news_through = news.post_through
        self.referee = Referee(parts)
        self.house_rules = HouseRules(parts)
        self.people = People(parts)
        self.servers = Servers(parts)
        self.shards = Shards(parts, runner, news)
        self.feed = Feed(parts)
        self.browser = Browser(parts, self.daily, self.tournaments)


@asynccontextmanager
async def running_app(
    settings: Settings,
    maintenance: Maintenance,
    *,
    now: Callable[[], float],
    elapsed: Callable[[], float],
    rng: Random,
    hears: Callable[[Shard], Awaitable[bool]],
    thread_for: ThreadFor,
) -> AsyncIterator[tuple[App, Parts]]:
    """Run the application on an open database. No clock runs until its shard is started.

    `now` is the wall clock, and `elapsed` one that is never set. `hears` says whether a shard's
    players can be heard. The parts are for wiring and tests, and go to no front end.
    """
    database, pool, timers = maintenance.database, ComputerPool(rng), Timers()
    stored = Stored(database, elapsed)
    auto_player = AutoPlayer(pool, stored.people.preferences, settings.satti_pace)
    tables = TableService(
        stored.matches,
        auto_player,
        now=now,
        rng=rng,
        owns=partial(_owns, settings),
        tables_per_server=settings.satti_tables_per_server,
    )
    scheduler = Scheduler(tables, stored.matches, auto_player, rng, hears)
    tournaments = TournamentService(stored.tournaments, now, partial(renewed, stored))
    runner = TournamentRunner(tournaments, stored.tournaments, tables, scheduler, thread_for, rng)
    dailies = DailyService(Dailies(database), pool, now, rng)
    parts = Parts(stored, tables, scheduler, tournaments, dailies, pool, maintenance, rng)
    news, studies, presence = NewsRunner(parts), Studies(parts), Presence(Leases(database), now)
    background = Background(runner, news, studies, Grader(parts, studies), presence)
    app = App(parts, background, RateLimit(settings.satti_user_rate, elapsed))

    def changed_elsewhere(table_id: int, server: int) -> None:
        """A move made in a DM arrives on shard 0, whichever process owns its table."""
        if table_id == BROWSERS:
            stored.sessions.tell_watchers()
            presence.sync_soon()
        elif tables.owns(server) or table_id in app.feed.followed:
            timers.run(partial(app.feed.reload, table_id))

    def missed_changes() -> None:
        scheduler.heartbeat_now()
        for table_id in app.feed.followed:
            timers.run(partial(app.feed.reload, table_id))

    async def tidy() -> None:
        timers.set(tidy, _TIDY_EVERY, tidy)
        await app.people.tidy()

    async with AsyncExitStack() as stack:
        stack.callback(pool.close)
        for part in dailies, scheduler, runner, news, background.grader, presence, timers:
            stack.push_async_callback(part.close)
        await database.listen(changed_elsewhere, missed_changes)
        timers.run(tidy)
        yield app, parts


def _owns(settings: Settings, server: int) -> bool:
    count, ids = settings.satti_shard_count, settings.satti_shard_ids
    return not (count and ids) or any(Shard(shard, count).holds(server) for shard in ids)
