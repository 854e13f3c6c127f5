"""How long a full tournament takes to seat, under Discord's limits."""

import asyncio
import time
from bisect import bisect_left
from tempfile import TemporaryDirectory

from benchmarks.load.rig import newcomers, settle
from benchmarks.report import figure, heading
from bot.competitions.tournaments.tournament import MOST_ENTRANTS
from tests.standin import BotProcess, StandIn

LATENCY = 0.05
MOST_SECONDS = 30
TIMEOUT = 600


async def measure():
    for seats in 4, 2:
        await _measure(seats)


async def _measure(seats):
    heading(f"Seating {MOST_ENTRANTS} people at tables of {seats}, none of whom has had a DM")
    with TemporaryDirectory() as folder:
        async with (
            StandIn(latency=LATENCY) as discord,
            BotProcess(discord, "bot", "run", cwd=folder),
        ):
            channel, people = await newcomers(discord, MOST_ENTRANTS, {})
            await people[0].run("tournament new", channel, seats=seats, clock="10m").reply()
            joins = await asyncio.gather(*(p.run("tournament join", channel) for p in people[1:]))
            await settle(discord, quiet=6)

            began, earlier = time.monotonic(), len(discord.requests)
            await people[0].run("tournament start", channel).reply()
            most = min(len(people), seats * discord.limits.thread_rate[0])
            first = await _when(lambda: len(_mentioned(channel)) >= most) - began
            seated = await _when(lambda: len(_mentioned(channel)) == len(people)) - began
            dealt = await _when(lambda: all(person.dm.messages for person in people)) - began
            await settle(discord, quiet=1)

    counted = [each.time for each in discord.requests[earlier:] if each.counted]
    busiest = max(bisect_left(counted, at + 1) - index for index, at in enumerate(counted))
    slowest = max(join.latency for join in joins)
    figure("slowest answer when all join at once", slowest, "s", at_most=3, digits=1)
    figure("until one window's tables are seated", first, "s", at_most=MOST_SECONDS, digits=1)
    figure("until all are mentioned at their tables", seated, "s", at_most=MOST_SECONDS, digits=1)
    figure("until all have their hands by DM", dealt, "s", digits=1)
    figure("most counted requests in a second", busiest, at_most=50, note=f"of {len(counted)}")
    figure("429s", sum(each.status == 429 for each in discord.requests), at_most=0)
    figure("breaches of Discord's rules", len(discord.breaches), at_most=0)


def _mentioned(channel):
    return {
        user for thread in channel.threads for each in thread.messages for user in each.notified
    }


async def _when(condition):
    async with asyncio.timeout(TIMEOUT):
        while not condition():  # noqa: ASYNC110
            await asyncio.sleep(0.02)
    return time.monotonic()
