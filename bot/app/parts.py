"""The services and repositories that use cases are made of."""

from collections.abc import AsyncIterator, Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass
from random import Random

from bot.competitions.daily.service import DailyService
from bot.competitions.tournaments.service import TournamentService
from bot.competitions.tournaments.tournament import Tournament
from bot.storage.competitions.tournaments import Tournaments
from bot.storage.competitions.voiding import Voiding
from bot.storage.database import Database
from bot.storage.maintenance.running import Maintenance
from bot.storage.news import Calendars, DuePosts
from bot.storage.people.profiles import Names, People
from bot.storage.people.sessions import Sessions
from bot.storage.records.attempts import Attempts
from bot.storage.records.progress import Grades, Mistakes
from bot.storage.records.seasons import Seasons
from bot.storage.records.standings import Standings
from bot.storage.servers import Bars, Calls, Servers
from bot.storage.tables.matches import Matches
from bot.tables.computer_pool import ComputerPool
from bot.tables.refusals import Denied
from bot.tables.scheduler import Scheduler
from bot.tables.service import TableService
from bot.tables.table import Table


class Stored:
    """A repository for each subject, on one database."""

    def __init__(self, database: Database, elapsed: Callable[[], float]) -> None:
        self.matches = Matches(database)
        self.tournaments = Tournaments(database)
        self.attempts = Attempts(database)
        self.standings = Standings(database)
        self.voiding = Voiding(database)
        self.people = People(database, elapsed)
        self.names = Names(database)
        self.sessions = Sessions(database)
        self.servers = Servers(database)
        self.bars = Bars(database)
        self.calls = Calls(database)
        self.calendars = Calendars(database)
        self.due_posts = DuePosts(database)
        self.grades = Grades(database)
        self.mistakes = Mistakes(database)
        self.seasons = Seasons(database)


@dataclass(frozen=True)
class Parts:
    """Everything beneath the use cases. Its tables hold every hand, so no front end has it."""

    stored: Stored
    tables: TableService
    scheduler: Scheduler
    tournaments: TournamentService
    dailies: DailyService
    computer_pool: ComputerPool
    maintenance: Maintenance
    rng: Random

    async def read_tables(self, table_ids: Iterable[int]) -> AsyncIterator[Table]:
        """Yield those that can be read."""
        for table_id in table_ids:
            with suppress(Denied):
                yield await self.tables.get_or_park(table_id)

    async def read_tournaments(self, tournament_ids: Iterable[int]) -> AsyncIterator[Tournament]:
        """Yield those that can be read."""
        for tournament_id in tournament_ids:
            with suppress(Denied):
                yield await self.tournaments.get(tournament_id)

    async def tables_of(self, user: int) -> list[Table]:
        """Return the open tables that have a person in their roster."""
        return [each async for each in self.read_tables(await self.stored.matches.open_for(user))]

    async def tournaments_of(self, user: int) -> list[Tournament]:
        """Return the open tournaments that a person has entered."""
        entered = await self.stored.tournaments.open_for(user)
        return [each async for each in self.read_tournaments(entered)]
