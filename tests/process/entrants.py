"""A tournament's players, who hold the database and its message to what they saw and did."""

import asyncio
import re
from collections import Counter
from contextlib import suppress

from bot.competitions.tournaments import seating
from bot.competitions.tournaments.tournament import tournament_view
from bot.screens.tournament import message as tournament_screens
from bot.storage.competitions.tournaments import Tournaments
from bot.storage.tables.matches import Matches
from tests.plain import plain
from tests.process.host import TIMEOUT, eventually
from tests.process.witness import Witnesses
from tests.standin.player import By, text_of


class Sitters(Witnesses):
    """Those at one table, whose DMs also hold the hands of other rounds."""

    def _screens(self, by):
        if by is not By.DM:
            return self.panels
        link = f"<#{self.channel.id}>"
        ours = {p: [m for m in p.dm.messages if link in text_of(m)] for p in self.people}
        return {person: messages[-1] for person, messages in ours.items() if messages}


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
            if thread not in self.tables and thread.messages:
                called = re.findall(r"<@(\d+)>", thread.messages[0].content)
                people = [self.host.discord.people[int(user)] for user in called]
                self.tables[thread] = Sitters(self.host, thread, people)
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
            sitters = self.tables[self.host.discord.channels[table.setup.channel]]
            sitters.check_moves(table)
            sitters.check_no_hand_is_public()
        played = Counter(p.user for t in tables if t.ending for p in t.roster.players)
        for counted in "COUNT(*) FROM results", "SUM(matches) FROM ratings":
            sql = f"SELECT user_id, {counted} WHERE guild_id = ? GROUP BY user_id"
            assert dict(await self.host.fetch(sql, self.channel.guild.id)) == played
        pings = (n for thread in self.tables for each in thread.messages for n in each.notified)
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
            messages = self.host.discord.channels[sitting.venue.thread].messages
            assert messages, "a table is not in its thread"
            assert ("Match over" in text_of(messages[-1])) == bool(table.ending)
        wanted = tournament_screens.message(tournament_view(tournament, tables.get), can_call=False)
        shown = [(m.embeds[0]["title"], plain(m.embeds[0]["description"])) for m in self.messages]
        assert shown == [(wanted.title, plain(wanted.text))]
        return tournament, list(tables.values())
