"""How memory and start-up grow with the tables, and whether finished matches are let go."""

import asyncio
import time
from tempfile import TemporaryDirectory
from typing import NamedTuple

from benchmarks.load.live_tables import MOST_MOVES_MADE, seed, until_clocks_run, until_loaded
from benchmarks.load.rig import MB, confirmed_move, peak_rss, settle, unlimited_bot
from benchmarks.report import figure, heading
from benchmarks.seeding import SEATS
from tests.standin import BotProcess, StandIn
from tests.standin.player import By, Party

STEP = 10
AT_ONCE = 4


class Start(NamedTuple):
    first_answer: float
    clocks_run: float
    loaded: float
    memory: int


async def measure(tables):
    heading(f"Start-up and memory with stored tables, up to {MOST_MOVES_MADE} moves into a match")
    smaller = None
    for count in tables // STEP, tables, tables * STEP:
        start = await _start(count)
        note = f"first answer after {start.first_answer:.1f} s"
        figure(f"{count:,} tables, until clocks run", start.clocks_run, "s", digits=1, note=note)
        figure(f"{count:,} tables, until all are loaded", start.loaded, "s", digits=1)
        figure(f"{count:,} tables, peak memory", start.memory / MB, "MB")
        if smaller:
            figure(
                "  growth in start-up", start.loaded / smaller.loaded, "x", at_most=STEP, digits=1
            )
            figure("  growth in memory", start.memory / smaller.memory, "x", at_most=STEP, digits=1)
            per_table = (start.memory - smaller.memory) / (count - count // STEP) / 1000
        smaller = start
    figure("memory for a live table", per_table, "kB", digits=1)

    matches = max(tables // 4, AT_ONCE)
    kept = await _kept_after_finishing(matches) / 1000
    note = f"over {matches} matches, after as many to warm up"
    figure("memory kept for a finished match", kept, "kB", digits=1, note=note)


async def _start(count):
    with TemporaryDirectory() as folder:
        async with StandIn() as discord:
            # Not the last table, as asking about it would load it and start its clock.
            *_, asked, _last = parties = await seed(discord, folder, count)
            began = time.monotonic()
            async with BotProcess(discord, "bot", "run", cwd=folder) as bot:
                await asked.people[0].run("hand", asked.channel).reply()
                first_answer = time.monotonic() - began
                await until_clocks_run(parties)
                clocks_run = time.monotonic() - began
                await until_loaded(bot)
                return Start(first_answer, clocks_run, time.monotonic() - began, peak_rss(bot))


async def _kept_after_finishing(matches):
    """Python seldom hands memory back, so the sign of letting go is that it stops growing."""
    async with unlimited_bot() as (discord, bot):
        guild, sizes = discord.add_guild(), []
        places = [
            (guild.add_channel(), [guild.add_person(f"Player {seat}") for seat in range(SEATS)])
            for _ in range(AT_ONCE)
        ]
        for _ in "warm-up", "measured":
            for _ in range(matches // AT_ONCE):
                await asyncio.gather(*(_short_match(*place) for place in places))
            await settle(discord)
            sizes.append(bot.rss())
        return (sizes[1] - sizes[0]) / matches


async def _short_match(channel, people):
    party = await Party.open(channel, "satti", people)
    await confirmed_move(party, By.PANEL)
    await party.end("satti")
