"""A tournament on simcord, seen as its entrants see it."""

import csv
import io
import re

from tests.night import message_of, text


class ClubNight:
    def __init__(self, night):
        self.night = night
        self.channel = night.channel
        self.people = [night.sara, night.ali, night.khala, night.dev]

    async def open(self, people=4, **options):
        """Sara organises. Every table is as short as can be, unless that is asked otherwise."""
        night = self.night
        self.people += [night.person(f"Player{n}") for n in range(len(self.people), people)]
        del self.people[people:]
        short = {"target": 50} if options.get("game") == "satamataks" else {"deals": 1}
        await night.run(night.sara, "tournament new", **short | options)
        for person in self.people[1:]:
            await self.tap(person, "Join")

    async def start(self, people=4, **options):
        await self.open(people, **options)
        await self.tap(self.night.sara, "Start")

    async def tap(self, person, label):
        return await self.night.tap(person, label, self.message)

    async def run(self, person, command, **options):
        return await person.slash(self.channel, f"tournament {command}", **options)

    async def finish_round(self):
        for thread in self.in_play:
            with self.night.inside(thread):
                await self.night.skip_match()

    async def next_round(self):
        await self.finish_round()
        await self.night.wait(61)

    async def finish(self):
        for _ in range(12):
            if "· Over" in self.text:
                return
            await self.next_round()
        raise AssertionError("the tournament is stuck")

    @property
    def messages(self):
        with self.night.inside(self.channel):
            shown = self.night.public
        return [each for each in shown if each.embeds and "tournament" in each.embeds[0].title]

    @property
    def message(self):
        return self.messages[-1]

    @property
    def text(self):
        return text(self.message)

    @property
    def in_play(self):
        """The threads of the round's tables that have not finished."""
        linked = re.findall(r"<#(\d+)> · (?!✅)", self.text)
        return [thread for thread in self.night.threads if str(thread.id) in linked]

    def seated_in(self, thread):
        with self.night.inside(thread):
            table = text(self.night.table)
        names = re.findall(r"^`\d+` \**(\w+)", table, re.MULTILINE)
        return [person for name in names for person in self.night.people if person.name == name]

    def thread_of(self, person):
        return next((each for each in self.in_play if person in self.seated_in(each)), None)

    async def file(self):
        [attachment] = message_of(await self.run(self.night.watcher, "export")).attachments
        return self.night.env.backend.cdn.get(attachment.url)

    async def points(self):
        rows = csv.DictReader(io.StringIO((await self.file()).decode("utf-8-sig")))
        return {row["player"]: float(row["points"]) for row in rows}
