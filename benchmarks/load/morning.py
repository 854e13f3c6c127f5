"""Nine o'clock in many servers at once, while tables play."""

import asyncio
import time
from pathlib import Path

from benchmarks.load.crowd import report_answers, report_requests
from benchmarks.load.lags import report_lags
from benchmarks.load.traffic import busy_bot, describe, play
from benchmarks.report import figure, heading
from bot.storage import schema
from bot.tables.scheduler import HEARTBEAT
from tests import mornings

TABLES, RATE, SECONDS = 100, 10, 60
LONGEST = 600


async def measure(servers):
    """Play the same traffic twice: with no news, and then from the moment that it is due."""
    channels, path = [], None

    async def add_servers(discord, folder):
        nonlocal path
        path = str(Path(folder, "satti.db"))
        channels.extend(discord.add_guild().add_channel() for _ in range(servers))

    describe(TABLES, RATE, SECONDS)
    async with busy_bot(TABLES, before=add_servers) as (discord, bot, parties):
        heading("With no news")
        await _play(discord, parties)

        wait = HEARTBEAT + 5
        async with schema.opened(path, migrate=False) as database:
            await mornings.seed(database, channels, (nine := time.time() + wait))
        await asyncio.sleep(nine - time.time())
        heading(f"With a morning post due in {servers:,} other servers")
        began = time.monotonic()
        await _play(discord, parties)
        for channel in channels:
            await channel.until(lambda channel=channel: channel.messages, LONGEST)

        paths = {f"/channels/{channel.id}/messages" for channel in channels}
        posts = [request.time for request in discord.requests if request.path in paths]
        figure("posts", len(posts), note=f"in {servers:,} servers")
        figure("until the last", max(posts) - began, "s")
        figure("errors in the bot's log", bot.output.count(" ERROR "), at_most=0)
        report_requests(discord)


async def _play(discord, parties):
    earlier = len(discord.interactions)
    played = await play(parties, RATE, SECONDS)
    report_answers(list(discord.interactions.values())[earlier:], played)
    report_lags(discord, played)
