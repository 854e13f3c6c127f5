"""What the parts share: the bot's process, and people to play against it."""

import asyncio
import os
import re
from contextlib import asynccontextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.standin import BotProcess, Limits, StandIn
from tests.standin.player import Party

MB = 1_000_000
QUIET = 0.04
BARE_BOT, FLOOR_BOT = "tests.standin.bare_bot", "benchmarks.load.floor_bot"


@asynccontextmanager
async def unlimited_bot(**settings):
    """Discord and the bot with no limit on pace, so that nothing is held back or merged."""
    env = {"SATTI_USER_RATE": 0, "SATTI_REQUEST_RATE": 0} | settings
    with TemporaryDirectory() as folder:
        async with (
            StandIn(limits=Limits().without_pacing()) as discord,
            BotProcess(discord, "bot", "run", cwd=folder, env=env) as bot,
        ):
            yield discord, bot


@asynccontextmanager
async def baseline(module):
    """Yields a channel and a person, for a bot whose /ping and Again answer with a constant."""
    with TemporaryDirectory() as folder:
        async with StandIn() as discord:
            guild = discord.add_guild()
            channel, person = guild.add_channel(), guild.add_person("Player")
            async with BotProcess(discord, module, cwd=folder):
                yield channel, person


async def new_party(discord, game, players, preferences, **options):
    channel, people = await newcomers(discord, players, preferences)
    return await Party.open(channel, game, people, **options)


async def newcomers(discord, count, preferences):
    """A channel in a new server, and people there who have set these preferences."""
    guild = discord.add_guild()
    channel = guild.add_channel()
    people = [guild.add_person(f"Player {number}") for number in range(count)]
    if preferences:
        for person in people:
            await person.run("preferences", channel, **preferences).reply()
    return channel, people


async def confirmed_move(party, by):
    move = await party.move(by)
    if not (move and move.confirmed):
        raise RuntimeError(f"the bot did not take a move: {move}")
    return move


async def settle(discord, quiet=QUIET):
    """Wait until the bot has stopped sending."""
    seen = None
    while seen != len(discord.requests):
        seen = len(discord.requests)
        await asyncio.sleep(quiet)


def peak_rss(bot):
    status = Path(f"/proc/{bot.pid}/status").read_text()
    return int(re.search(r"VmHWM:\s+(\d+) kB", status)[1]) * 1024


def cpu_seconds(bot):
    fields = Path(f"/proc/{bot.pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")
