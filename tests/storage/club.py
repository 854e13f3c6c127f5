"""A table service on a real database, with a clock that the test sets."""

from datetime import date
from functools import partial
from itertools import count
from random import Random
from unittest.mock import AsyncMock

from bot.competitions.daily.deals import Daily
from bot.competitions.tournaments import seating, steps
from bot.competitions.tournaments.service import TournamentService
from bot.competitions.tournaments.tournament import Plan
from bot.games.game import Level
from bot.games.registry import GAMES
from bot.storage import schema
from bot.storage.competitions.dailies import Dailies
from bot.storage.competitions.tournaments import Tournaments
from bot.storage.people.profiles import People
from bot.storage.records.attempts import Attempts
from bot.storage.tables.matches import Matches
from bot.tables import lobby, play, seats
from bot.tables.auto_player import AutoPlayer
from bot.tables.clock import Timing
from bot.tables.computer_pool import ComputerPool
from bot.tables.roster import Person, RequestKey
from bot.tables.scheduler import Scheduler
from bot.tables.service import TableService
from bot.tables.setup import Channel, Setup, Stakes
from bot.tables.views import view_on_turn

# Ids as large as Discord's, in the first and second of two shards.
GUILD, OTHER_GUILD = 2**62, 2**62 + 2**22
ASHA, BILAL, CHANDA = PEOPLE = [
    Person(2**61 + number, name, handle=f"player{number}")
    for number, name in enumerate(("Asha", "Bilal", "चंदा 🃏"))
]
NOW, TODAY = 1_800_000_000.125, date(2027, 1, 15)
_SHORT = {"satti": {"deals": 1}, "satamataks": {"target": 50}}
_snowflakes = count(2**60)


def one_move(table, now):
    move = table.setup.game.computers[Level.STEADY](view_on_turn(table), Random(0))
    return play.make_move(table, now, move)


def rest_of_deal(table, now):
    while table.match.deal:
        table = one_move(table, now)
    return table


async def as_it_was(setup):
    return setup


class Club:
    def __init__(self, database, rng=None):
        rng = rng or Random(0)
        self.database = database
        self.now = NOW
        self.matches = Matches(database)
        self.people = People(database, lambda: self.now)
        auto_player = AutoPlayer(ComputerPool(rng), self.people.preferences, pace=0)
        self.tables = TableService(
            self.matches,
            auto_player,
            now=lambda: self.now,
            rng=rng,
            owns=lambda guild: True,
            tables_per_server=100,
        )
        self.scheduler = Scheduler(
            self.tables, self.matches, auto_player, rng, hears=AsyncMock(return_value=True)
        )
        self.tournaments = TournamentService(Tournaments(database), lambda: self.now, as_it_was)

    async def lobby(self, game="satti", *, guild=GUILD, channel=None, practice=False, **rules):
        asked, game = _SHORT[game] | rules, GAMES[game]
        setup = Setup(
            game,
            game.rules().but(asked),
            stakes=Stakes(practice=practice),
            timing=Timing(turn="10m"),
            asked=asked,
        ).in_channel(Channel(guild, channel or next(_snowflakes)))
        return await self.tables.open(
            setup, [ASHA], request=RequestKey(str(next(_snowflakes)), self.now)
        )

    async def dealt(self, game="satti", **options):
        table = await self.lobby(game, **options)
        for person in BILAL, CHANDA:
            await self.tables.change(table.id, partial(seats.join, person=person))
        return await self.tables.change(table.id, partial(lobby.start, by=ASHA))

    async def finished(self, game="satti", **options):
        table = await self.dealt(game, **options)
        while not table.ending:
            table = await self.tables.change(table.id, rest_of_deal)
        return table

    async def daily(self, person):
        """Finished, and on the server's board."""
        daily = Daily.shuffled(TODAY, GAMES["satti"], Random(0))
        daily = await Dailies(self.database).agree_on(daily)
        table = await self.tables.open(daily.setup, [person], daily.rivals)
        while not table.ending:
            table = await self.tables.change(table.id, rest_of_deal)
        await Attempts(self.database).join_board(GUILD, person)
        return table

    async def tournament(self, *, guild=GUILD):
        """Of three people, with the one table of its first round open."""
        setup = Setup(GAMES["satti"], GAMES["satti"].rules()).in_channel(
            Channel(guild, next(_snowflakes))
        )
        opened = await self.tournaments.open(setup, Plan(starts_at=self.now + 60), ASHA)
        for person in BILAL, CHANDA:
            await self.tournaments.change(opened.id, partial(steps.join, person=person))
        drawn = await self.tournaments.change(
            opened.id, partial(steps.start, by=ASHA, rng=Random(0))
        )
        await self.seat(drawn)
        return await self.tournaments.get(opened.id)

    async def seat(self, tournament):
        [(fixture, sitting)] = tournament.unreported.items()
        setup = tournament.setup_at(fixture, next(_snowflakes))
        return await self.tables.open(setup, seating.people(tournament, sitting))

    async def rows(self, table):
        return {tuple(row) for row in await self.database.fetch(f"SELECT * FROM {table}")}

    async def everything(self):
        return {table: await self.rows(table) for table in schema.TABLES}

    async def execute(self, sql, *parameters):
        async with self.database.transaction() as transaction:
            await transaction.execute(sql, *parameters)
