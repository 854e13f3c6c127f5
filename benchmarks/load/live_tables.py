"""Tables in mid-match, with their messages, as a restarted bot would find them."""

import asyncio
import time
from itertools import islice
from pathlib import Path
from random import Random

from benchmarks.seeding import SEATS, bulk_writer, milestones, played_match, store
from bot.games.registry import GAMES
from bot.storage.matches import Matches
from bot.storage.posts import Post, PostKey, Posts
from bot.tables.clock import REMINDER_AFTER
from bot.tables.store import Shard
from tests.standin.player import Party

TABLES_PER_SERVER = 5
MOST_MOVES_MADE = 200
# Clocks start this many seconds from now, so that no turn runs out while a run is being set up.
HEAD_START = 600
PATIENCE = 300


def positions(rng):
    """Both games in equal parts, each stopped somewhere in its first few deals."""
    return [
        milestones([*islice(played_match(game, rng), made + 1)])
        for made in range(0, MOST_MOVES_MADE + 1, 10)
        for game in GAMES.values()
    ]


async def seed(discord, folder, count):
    """A party for each table. The last is overdue a reminder, for `until_clocks_run` to see."""
    rng, now, parties = Random(7), time.time(), []
    choices = positions(rng)
    rng.shuffle(choices)
    async with bulk_writer(Path(folder, "satti.db")) as writer:
        matches, posts = Matches(writer), Posts(writer)
        # With no downtime to give back, the bot leaves the clocks as they are set here.
        await matches.mark_alive(Shard(0, 1), now + HEAD_START)
        for number in range(count):
            if number % TABLES_PER_SERVER == 0:
                guild = discord.add_guild()
            channel = guild.add_channel()
            people = [guild.add_person(f"Player {seat}") for seat in range(SEATS)]
            began = now - REMINDER_AFTER if number == count - 1 else now + HEAD_START
            users, states = [person.id for person in people], choices[number % len(choices)]
            table = await store(matches, guild.id, channel.id, users, states, began)

            await posts.save(table.id, PostKey("table"), _post(channel, table.deals_finished))
            for person in people:
                key = PostKey("hand", person.id)
                await posts.save(table.id, key, _post(person.dm, table.deal_number))
            parties.append(Party(channel, people))
    return parties


async def until_clocks_run(parties):
    channel = parties[-1].channel
    await channel.until(lambda: len(channel.messages) > 1, PATIENCE)


async def until_loaded(bot):
    async with asyncio.timeout(PATIENCE):
        while "shard=0: loaded" not in bot.output:  # noqa: ASYNC110 (the log is a file)
            await asyncio.sleep(0.05)


def _post(channel, deal):
    return Post(channel.id, channel.post({"content": "From before the restart"}, {}).id, deal)
