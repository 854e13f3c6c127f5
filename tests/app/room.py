"""The application on a real SQLite file, with no front end and a clock that the test moves."""

import asyncio
import sqlite3
import time
from contextlib import AsyncExitStack, closing, contextmanager
from dataclasses import replace
from itertools import count
from random import Random

import pytest

from bot.app.actor import Actor
from bot.app.opening import NewTable
from bot.app.wiring import running_app
from bot.config import Settings
from bot.games.game import Level
from bot.games.registry import GAMES
from bot.storage.maintenance.running import opened_to_run
from bot.tables.refusals import Denied
from bot.tables.roster import Person
from bot.tables.setup import Channel
from bot.tables.store import Shard
from tests.night import rest_of_the_deal

SERVER = 2**40
CHANNEL = Channel(SERVER, 1)
SHARD = Shard(0, 1)
NOON = 1_800_014_400.0
"""On 15 January 2027, in UTC."""


@contextmanager
def refused(why):
    """The block must be denied for that reason. Gives the refusal as `.value`."""
    with pytest.raises(Denied) as refusal:
        yield refusal
    assert refusal.value.why is why


class Clock:
    """Stands in for time.monotonic, and so for the event loop's clock too."""

    def __init__(self):
        self._real = time.monotonic
        self.skipped = 0.0

    def __call__(self):
        return self._real() + self.skipped

    def now(self):
        """The wall clock, which moves only when the test waits."""
        return NOON + self.skipped


class Channels:
    """A server in which the bot may do everything, and people see all but what is `hidden`."""

    def __init__(self, room, user):
        self._room, self._user = room, user

    async def visible(self, server, channels):
        return frozenset(each for each in channels if (self._user, each) not in self._room.hidden)

    async def require_access(self, channel):
        pass

    async def require_tournament_access(self):
        pass

    def require_threads(self):
        return CHANNEL.id

    def thread_parent(self, channel):
        return CHANNEL.id

    async def open_thread(self, parent, setup):
        return self._room.new_channel(parent.id).id


class Room:
    """One server and its people. Each person is an actor in its first channel."""

    def __init__(self, database, rng, clock):
        self.database, self.rng, self._clock = database, rng, clock
        self.hidden = set()
        self.threads = []
        self.actors = {}
        self._ids = count(1000)
        self._running = AsyncExitStack()
        self.sara, self.ali, self.khala, self.dev, self.watcher = map(
            self.person, ("Sara", "Ali", "Khala", "Dev", "Watcher")
        )
        self.moderator = self.person("Moderator", moderator=True)
        self.admin = self.person("Admin", manages_server=True)

    def person(self, name, *, moderator=False, manages_server=False):
        user = next(self._ids)
        person = Person(user, name, moderator, name.lower())
        self.actors[user] = Actor(person, CHANNEL, Channels(self, user), manages_server)
        return self.actors[user]

    def new_channel(self, parent=None, server=SERVER):
        channel = Channel(server, next(self._ids), parent)
        self.threads += [channel] if parent else []
        return channel

    def inside(self, actor, channel):
        return replace(actor, here=channel)

    def in_dm(self, actor):
        person = replace(actor.person, moderator=False)
        return Actor(person, Channel(0, actor.id + 10**6), actor.channels, in_dm=True)

    def hide(self, channel, actor):
        self.hidden.add((actor.id, channel.id))

    # What happens to the application

    async def open(self, **settings):
        quick = {"satti_pace": 0, "satti_user_rate": 0}
        settings = Settings.model_construct(**quick | settings)
        now, enter = self._clock.now, self._running.enter_async_context
        self.app, self.parts = await enter(
            running_app(
                settings,
                await enter(opened_to_run(str(self.database), 0, now)),
                now=now,
                elapsed=now,
                rng=self.rng,
                hears=lambda _shard: asyncio.sleep(0, True),
                thread_for=self._thread_for,
            )
        )
        self.app.shards.start_clocks(SHARD)
        self.app.shards.start_tournaments(SHARD)
        await self.settle()

    async def close(self):
        await self._running.aclose()

    async def restart(self, down_for=0, **settings):
        await self.close()
        self._clock.skipped += down_for
        await self.open(**settings)

    async def settle(self):
        """Wait for all that is due: computers' moves, a tournament's tables, and so on."""
        quiet = 0
        while quiet < 3:
            tasks = asyncio.all_tasks() - {asyncio.current_task()}
            await (asyncio.wait(tasks) if tasks else asyncio.sleep(0))
            quiet = 0 if tasks else quiet + 1

    async def wait(self, seconds):
        """Let time pass, stopping at each timer on the way."""
        loop, until = asyncio.get_running_loop(), self._clock.skipped + seconds
        await self.settle()
        while (left := until - self._clock.skipped) > 0:
            timers = (each.when() - loop.time() for each in loop._scheduled if not each.cancelled())
            # A timer that real time has brought forward finds nothing due, and is set again.
            self._clock.skipped += min(left, max(min(timers, default=left), 0) + 0.05)
            await self.settle()

    async def _thread_for(self, tournament, fixture):
        return self.new_channel(tournament.setup.channel).id

    # What people do. Each returns a table's id.

    async def lobby(self, host, *others, game="satti", rules=None, **asked):
        view = await self.app.opening.here(host, NewTable(GAMES[game], rules=rules or {}, **asked))
        for actor in others:
            await self.app.seating.join(actor, view.table.id)
        return view.table.id

    async def start(self, host, *others, deck=None, **asked):
        if deck:
            self.rng.decks.append(deck)
        table_id = await self.lobby(host, *others, **asked)
        await self.app.lobby.start(host, table_id)
        await self.settle()
        return table_id

    async def move(self, table_id):
        """Whoever is awaited makes steady's move, from where the table is."""
        table = await self.table(table_id)
        actor, steady = self.actors[table.awaited], table.setup.game.computers[Level.STEADY]
        await self.app.play.move(actor, table_id, lambda seat: steady(seat.own, Random(0)))
        await self.settle()
        return table_id

    async def finish_deal(self, table_id):
        """All the rest of it, in one change."""
        await self.parts.tables.change(table_id, rest_of_the_deal)
        await self.settle()
        return table_id

    async def finish_match(self, table_id):
        while not (await self.table(table_id)).ending:
            await self.finish_deal(table_id)
        return table_id

    # What can be seen

    async def table(self, table_id):
        """The table as it is stored, hands and all."""
        return await self.parts.stored.matches.load(table_id)

    async def on_turn(self, table_id):
        return self.actors[(await self.table(table_id)).awaited]

    @property
    def now(self):
        return self._clock.now()

    def sql(self, query, *parameters):
        with closing(sqlite3.connect(self.database)) as connection, connection:
            return connection.execute(query, parameters).fetchall()

    @property
    def everything_stored(self):
        tables = self.sql("SELECT name FROM sqlite_master WHERE type = 'table'")
        return repr([self.sql(f"SELECT * FROM {table}") for (table,) in tables])
