"""A tournament's players, who hold the database and its message to what they saw and did."""

import asyncio
from collections import Counter
from contextlib import suppress

from bot.competitions.tournaments import seating
from bot.competitions.tournaments.tournament import tournament_view
from bot.screens.tournament import message as tournament_screens
from bot.storage.competitions.tournaments import Tournaments
from bot.storage.tables.matches import Matches
from tests.plain import plain
from tests.process.host import TIMEOUT, eventually
from tests.process.witness import Witnesses, check_panel
from tests.standin.player import By, text_of


def numbers_on(message):
    """Those in its controls' ids. A live table's begin with its own."""
    words = (word for each in message.controls for word in each["custom_id"].split(":"))
    return [int(word) for word in words if word.isdigit()]


class Sitters(Witnesses):
    """Those at one table. Their DMs also hold the tables of other rounds, and so can its thread."""

    def __init__(self, host, call):
        """`call` is the message that mentioned them."""
        super().__init__(host, call.channel, [host.discord.people[n] for n in call.notified])
        self.table_id = numbers_on(call)[0]

    def last_in(self, channel):
        ours = (each for each in reversed(channel.messages) if self.table_id in numbers_on(each))
        return next(ours, None)

    def check_screens(self, table):
        assert ("Match over" in text_of(self.last_in(self.channel))) == bool(table.ending)
        for person in self.people:
            dm = self.last_in(person.dm)
            assert dm, "they have had no DM"
            check_panel(table, person, dm)

    def _screens(self, by):
        if by is not By.DM:
            return self.panels
        return {person: dm for person in self.people if (dm := self.last_in(person.dm))}


class Entrants:
    plays = "tournament"

    def __init__(self, host, channel, people):
        self.host = host
        self.channel = channel
        self.people = people
        self.tables = {}
        self.last_card = asyncio.Event()
        """Set as they finish the tables that they have been called to."""

    @classmethod
    async def sit_down(cls, host, game, *, guild=None, people=6, **options):
        guild = guild or host.discord.add_guild()
        party = cls(host, guild.add_channel(), [guild.add_person("Organiser")])
        await party.run("new", game=game, **options)
        await asyncio.gather(*(party.enter(f"Player {number}") for number in range(1, people)))
        await party.run("start")
        return party

    async def enter(self, name):
        self.people.append(person := self.channel.guild.add_person(name))
        await self.run("join", person)
        return person

    async def run(self, command, person=None, within=TIMEOUT, **options):
        asked = (person or self.people[0]).run(f"tournament {command}", self.channel, **options)
        return await asked.reply(within)

    @property
    def messages(self):
        return [message for message in self.channel.messages if message.embeds]

    @property
    def confirmed(self):
        return [move for sitters in self.tables.values() for move in sitters.confirmed]

    def find_tables(self):
        """People learn where they sit by being mentioned."""
        for thread in self.channel.threads:
            for message in thread.messages:
                if message.notified and self.tables.keys().isdisjoint(numbers_on(message)):
                    sitters = Sitters(self.host, message)
                    self.tables[sitters.table_id] = sitters
        return list(self.tables.values())

    async def play_round(self, within=TIMEOUT):
        before = len(self.confirmed)
        await asyncio.gather(*(each.keep_trying(within=within) for each in self.find_tables()))
        if len(self.confirmed) > before:
            self.last_card.set()

    async def keep_trying(self, within=TIMEOUT):
        """The organiser does not wait out the minute between rounds."""
        while not any("· Over" in text_of(message) for message in self.messages):
            await self.play_round(within)
            with suppress(TimeoutError):
                await self.run("start", within=within)
            await asyncio.sleep(0.02)

    async def check(self):
        """Everything that must be true once the bot has been left alone. Returns the tournament."""
        tournament, tables = await eventually(self._check_tables)
        for table in tables:
            sitters = self.tables[table.id]
            sitters.check_moves(table)
            sitters.check_no_hand_is_public()
        played = Counter(p.user for t in tables if t.ending for p in t.roster.players)
        for counted in "COUNT(*) FROM results", "SUM(matches) FROM ratings":
            sql = f"SELECT user_id, {counted} WHERE guild_id = ? GROUP BY user_id"
            assert dict(await self.host.fetch(sql, self.channel.guild.id)) == played
        pings = (n for t in self.channel.threads for each in t.messages for n in each.notified)
        assert Counter(pings) == Counter(p.user for table in tables for p in table.roster.players)
        return tournament

    async def check_old_buttons(self):
        [message] = self.messages
        standings = await self.people[-1].click(message, "Standings").private_reply(TIMEOUT)
        assert f"**{self.people[-1].name}** 👈" in text_of(standings)

    async def _check_tables(self):
        async with self.host.looking() as database:
            store = Tournaments(database)
            tournament = await store.load(await store.latest_in(self.channel.id))
            sql = "SELECT id FROM matches WHERE guild_id = ?"
            opened = [row[0] for row in await database.fetch(sql, self.channel.guild.id)]
            tables = await Matches(database).load_many(opened) if opened else {}
        sittings = [sitting for each in tournament.rounds for sitting in each.sittings]
        assert all(sitting.venue for sitting in sittings), "a table has not been opened"
        assert len(sittings) == len(tables) == len(self.find_tables()), "one table for each"
        for sitting in sittings:
            table = tables[sitting.venue.table]
            assert table.awaited or table.ending, "a computer has yet to move"
            assert sitting.places == (seating.outcome(table).places if table.ending else ())
            sitters = self.tables[table.id]
            assert sitters.channel.id == sitting.venue.thread, "a table is not in its thread"
            sitters.check_screens(table)
        wanted = tournament_screens.message(tournament_view(tournament, tables.get), can_call=False)
        shown = [(m.embeds[0]["title"], plain(m.embeds[0]["description"])) for m in self.messages]
        assert shown == [(wanted.title, plain(wanted.text))]
        return tournament, list(tables.values())
