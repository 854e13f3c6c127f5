"""The application on a real SQLite file, with no front end and a clock that the test moves."""

import asyncio
import sqlite3
import time
from contextlib import AsyncExitStack, closing, contextmanager
from dataclasses import replace
from itertools import count
from random import Random

import pytest

from bot.app.actor import Actor, Guest
from bot.app.opening import NewTable
from bot.app.wiring import running_app
from bot.config import Settings
from bot.games.game import Level
from bot.games.registry import GAMES
from bot.screens.game import screens_of
from bot.screens.refusals import worded
from bot.storage.maintenance.running import opened_to_run
from bot.tables.refusals import Denied
from bot.tables.roster import Person
from bot.tables.setup import Channel
from bot.tables.store import Shard
from bot.tables.views import Views, table_view
from tests.app.poster import Poster
from tests.night import rest_of_the_deal

SERVER = 2**40
CHANNEL = Channel(SERVER, 1)
SHARD = Shard(0, 1)
HOUR, DAY = 60 * 60, 24 * 60 * 60
NOON = 1_800_014_400.0
"""On 15 January 2027, in UTC."""


@contextmanager
def refused(why, *phrases, **facts):
    """The block must be denied for that reason, with those facts and in words with those phrases.

    Gives the refusal as `.value`.
    """
    with pytest.raises(Denied) as refusal:
        yield refusal
    assert refusal.value.why is why
    assert {name: refusal.value.facts[name] for name in facts} == facts
    for phrase in phrases:
        assert phrase in worded(refusal.value, None)


class Clock:
    """Stands in for time.monotonic, and so for the event loop's clock too."""

    def __init__(self):
        self._real = time.monotonic
        self.skipped = 0.0
        self.put_on = 0.0

    def __call__(self):
        return self._real() + self.skipped

    def now(self):
        """The wall clock, which moves only when the test waits."""
        return NOON + self.skipped + self.put_on

    def elapsed(self):
        return self.skipped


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
        self.poster = Poster(clock.now)
        self.actors = {}
        # As long as Discord's, so that a search for one finds nothing else.
        self._ids = count(2**60)
        self._running = AsyncExitStack()
        self.sara, self.ali, self.khala, self.dev, self.watcher = map(
            self.person, ("Sara", "Ali", "Khala", "Dev", "Watcher")
        )
        self.moderator = self.person("Moderator", moderator=True)
        self.admin = self.person("Admin", manages_server=True)

    def person(self, name, *, moderator=False, manages_server=False, handle=None):
        user = next(self._ids)
        person = Person(user, name, moderator, name.lower() if handle is None else handle)
        self.actors[user] = Actor(person, CHANNEL, Channels(self, user), manages_server)
        return self.actors[user]

    def guest(self, actor, **known):
        return Guest(actor.person, **known)

    def new_channel(self, parent=None, server=SERVER):
        channel = Channel(server, next(self._ids), parent)
        self.threads += [channel] if parent else []
        return channel

    def inside(self, actor, channel):
        return replace(actor, here=channel)

    def in_another_server(self, actor, name=None):
        person = replace(actor.person, name=name or actor.person.name)
        return replace(actor, person=person, here=Channel(2 * SERVER, 2))

    def in_dm(self, actor, name=None):
        person = replace(actor.person, name=name or actor.person.name, moderator=False)
        return Actor(person, Channel(0, actor.id + 10**6), actor.channels, in_dm=True)

    def hide(self, channel, actor):
        self.hidden.add((actor.id, channel.id))

    # What happens to the application

    async def open(self, **settings):
        quick = {"satti_pace": 0, "satti_user_rate": 0}
        settings = Settings.model_construct(**quick | settings)
        now, enter = self._clock.now, self._running.enter_async_context
        maintenance = await enter(opened_to_run(str(self.database), 0, now))
        self.app, self.parts = await enter(
            running_app(
                settings,
                maintenance,
                now=now,
                elapsed=self._clock.elapsed,
                rng=self.rng,
                hears=lambda _shard: asyncio.sleep(0, True),
                thread_for=self._thread_for,
            )
        )
        maintenance.start()
        self.app.post_news_through(self.poster)
        self.app.shards.start_clocks(SHARD)
        self.app.shards.start_posting(SHARD)
        await self.settle()

    async def close(self):
        await self._running.aclose()

    async def restart(self, down_for=0, **settings):
        await self.close()
        self._clock.skipped += down_for
        await self.open(**settings)

    def set_clock(self, by):
        """Move the wall clock alone, which is also what a sleeping machine wakes up to."""
        self._clock.put_on += by

    async def settle(self):
        """Wait for all that is due: computers' moves, a tournament's tables, and so on."""
        quiet, rounds = 0, count(1)
        while quiet < 3:
            if next(rounds) % 5000 == 0:
                # A clock that stands just short of a deadline has its timer set again without end.
                self._clock.skipped += 0.002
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

    async def wait_until(self, moment):
        await self.wait(moment - self.now)

    async def _thread_for(self, tournament, fixture):
        return self.new_channel(tournament.setup.channel).id

    async def at_once(self, *requests):
        """Make several requests before any is answered. A refusal is returned as an answer."""

        async def answer(request):
            try:
                return await request
            except Denied as refusal:
                return refusal

        answers = await asyncio.gather(*map(answer, requests))
        await self.settle()
        return answers

    # What people do. Those that are about a table return its id.

    async def house_rules(self, subject, **rules):
        await self.app.house_rules.change(self.admin, subject, rules)

    async def prefer(self, actor, **chosen):
        await self.app.people.prefer(actor, chosen)
        await self.settle()

    async def forget(self, actor):
        forgotten = await self.app.people.forget(actor)
        await self.settle()
        return forgotten

    async def link(self, actor, table_id):
        """The secret of a new link to the table in a browser, as if that were served."""
        self.app.browser.address = self.app.browser.address or "https://cards.example.org"
        return (await self.app.browser.link(actor, table_id))[1].partition("#")[2]

    async def sign_in(self, actor, table_id):
        """The secret of a new session."""
        return await self.app.browser.sign_in(await self.link(actor, table_id), None)

    async def solo(self, actor, game="satti", *, deck=None, **asked):
        if deck:
            self.rng.decks.append(deck)
        usual = screens_of(GAMES[game]).first_rivals
        match = await self.app.solo.play(actor, GAMES[game], usual_computers=usual, **asked)
        return match.view.table.id

    async def daily(self, actor, game="satti"):
        sitting = await self.app.daily.play(actor, GAMES[game])
        await self.settle()
        return sitting.view.table.id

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

    async def play(self, table_id, *written, by=None):
        """Make these moves, each as a record writes it. By default, whoever is awaited does."""
        game = (await self.table(table_id)).setup.game
        for move in map(game.read_move, written):
            actor = by or await self.on_turn(table_id)
            await self.app.play.move(actor, table_id, lambda _seat, move=move: move)
            await self.settle()
        return table_id

    async def miss_two_turns(self, table_id, actor):
        """The others play on, and a computer ends up holding the seat."""
        for _ in range(2):
            await self.play_up_to(table_id, actor)
            await self.wait(await self.time_left(table_id) + 1)
        return table_id

    async def play_up_to(self, table_id, actor):
        while (await self.table(table_id)).awaited != actor.id:
            await self.move(table_id)
        return table_id

    async def leave(self, table_id, *actors):
        for actor in actors:
            await self.app.seating.leave(actor, table_id)
            await self.settle()
        return table_id

    async def kick(self, table_id, by, actor):
        await self.app.seating.kick(by, table_id, actor.id)
        await self.settle()
        return table_id

    async def end(self, table_id, actor):
        await self.app.play.end(actor, table_id)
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

    async def seen(self, table_id):
        """The table as a watcher sees it."""
        return table_view(await self.table(table_id))

    async def view(self, table_id, actor):
        """What they would be given, without the asking, which can take back a seat."""
        return Views(await self.table(table_id)).of(actor.id)

    async def hand(self, table_id, actor):
        return (await self.view(table_id, actor)).seat.own.hand

    async def ending(self, table_id):
        return (await self.table(table_id)).ending

    async def status(self, table_id, actor):
        """That of their latest seat."""
        players = (await self.table(table_id)).roster.players
        return [each.status for each in players if each.user == actor.id][-1]

    async def time_left(self, table_id):
        """Of the turn, to the nearest second."""
        return round((await self.table(table_id)).turn_ends_at - self.now)

    @property
    def moves(self):
        rows = self.sql("SELECT move FROM moves ORDER BY match_id, deal, number")
        return [move for (move,) in rows]

    @property
    def ratings(self):
        """By name, the best first."""
        rows = self.sql("SELECT user_id, rating FROM ratings ORDER BY rating DESC")
        return {self.actors[user].person.name: rating for user, rating in rows}

    @property
    def places(self):
        """The stored results, by name, the best first."""
        rows = self.sql("SELECT user_id, place FROM results ORDER BY place")
        return {self.actors[user].person.name: place for user, place in rows}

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
