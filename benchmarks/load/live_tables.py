"""Tables in mid-match, with their messages, as a restarted bot would find them."""

import time
from itertools import islice
from pathlib import Path
from random import Random

from benchmarks.seeding import SEATS, bulk_writer, milestones, played_match, store
from bot.games.registry import GAMES
from bot.screens.screen import Verb, action
from bot.storage.messages.posts import Post, PostKey, Posts
from bot.storage.tables.matches import Matches
from bot.tables.clock import REMINDER_AFTER
from bot.tables.gaps import LEAST_GAP
from bot.tables.store import Shard
from tests.standin.checks import BUTTON
from tests.standin.player import Party

TABLES_PER_SERVER = 5
MOST_MOVES_MADE = 200
# Clocks start this many seconds from now, so that no turn runs out while a run is being set up.
HEAD_START = 600
TIMEOUT = 300


def positions(rng):
    """Both games in equal parts, each stopped somewhere in its first few deals."""
    return [
        milestones([*islice(played_match(game, rng), made + 1)])
        for made in range(0, MOST_MOVES_MADE + 1, 10)
        for game in GAMES.values()
    ]


async def seed(discord, folder, count, *, down_for=None, head_start=HEAD_START):
    """A party for each table. The last is due a reminder, for `until_reminded` to see.

    Unless the bot has been `down_for` some seconds, it leaves the clocks as they are set here.
    """
    rng, now, parties = Random(7), time.time(), []
    stopped = now - (down_for or 0)
    choices = positions(rng)
    rng.shuffle(choices)
    async with bulk_writer(Path(folder, "satti.db")) as writer:
        matches, posts = Matches(writer), Posts(writer)
        others_began = stopped if down_for else now + head_start
        for number in range(count):
            if number % TABLES_PER_SERVER == 0:
                guild = discord.add_guild()
            channel = guild.add_channel()
            people = [guild.add_person(f"Player {seat}") for seat in range(SEATS)]
            began = stopped - REMINDER_AFTER if number == count - 1 else others_began
            users, states = [person.id for person in people], choices[number % len(choices)]
            table = await store(matches, guild.id, channel.id, users, states, began)

            await posts.save(
                table.id, PostKey("table"), _post(channel, table.id, table.deals_finished)
            )
            for person in people:
                key = PostKey("hand", person.id)
                await posts.save(table.id, key, _post(person.dm, table.id, table.deal_number))
            parties.append(Party(channel, people))
        # A heartbeat at about the time of its start tells the bot that it owes no time.
        await matches.mark_alive(Shard(0, 1), stopped if down_for else time.time() + LEAST_GAP)
    return parties


async def until_reminded(party):
    await party.channel.until(lambda: len(party.channel.messages) > 1, TIMEOUT)


def _post(channel, table_id, deal):
    hand = {
        "type": BUTTON,
        "style": 1,
        "label": "My hand",
        "custom_id": action(Verb.HAND, table_id),
    }
    body = {"content": "From before the restart", "components": [{"type": 1, "components": [hand]}]}
    return Post(channel.id, channel.post(body, {}).id, deal)
