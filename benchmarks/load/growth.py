"""How memory and start-up grow with the tables, and whether finished matches are let go."""

import asyncio
import time
from tempfile import TemporaryDirectory
from typing import NamedTuple

from benchmarks.load.live_tables import MOST_MOVES_MADE, seed, until_reminded
from benchmarks.load.rig import MB, confirmed_move, peak_rss, settle, unlimited_bot
from benchmarks.report import figure, heading
from benchmarks.seeding import SEATS
from tests.standin import BotProcess, StandIn
from tests.standin.player import By, Party

STEP = 10
AT_ONCE = 4
DOWN_FOR = 600
WATCHED_FOR = 20
GOALS = {10_000: (5, 120)}
"""Seconds and MB."""


class Start(NamedTuple):
    first_answer: float
    clocks_run: float
    memory: int


async def measure(tables):
    heading(f"Start-up and memory with stored tables, up to {MOST_MOVES_MADE} moves into a match")
    for count in tables // STEP, tables, tables * STEP:
        start, (seconds, memory) = await _start(count), GOALS.get(count, (None, None))
        name, note = f"{count:,} tables", f"first answer after {start.first_answer:.1f} s"
        served = f"{name}, until deadlines are served"
        figure(served, start.clocks_run, "s", at_most=seconds, digits=1, note=note)
        figure(f"{name}, peak memory", start.memory / MB, "MB", at_most=memory)

    matches = max(tables // 4, AT_ONCE)
    kept = await _kept_after_finishing(matches) / 1000
    note = f"over {matches} matches, after as many to warm up"
    figure("memory kept for a finished match", kept, "kB", digits=1, note=note)


async def _start(count):
    with TemporaryDirectory() as folder:
        async with StandIn() as discord:
            # Not the last table, as asking about it would load it and start its clock.
            *_, asked, last = await seed(discord, folder, count, down_for=DOWN_FOR)
            began = time.monotonic()
            async with BotProcess(discord, "bot", "run", cwd=folder) as bot:
                await asked.people[0].run("hand", asked.channel).reply()
                first_answer = time.monotonic() - began
                await until_reminded(last)
                clocks_run = time.monotonic() - began
                await asyncio.sleep(WATCHED_FOR)  # while it goes round the tables' messages
                return Start(first_answer, clocks_run, peak_rss(bot))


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
