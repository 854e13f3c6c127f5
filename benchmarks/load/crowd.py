"""Many tables at once, on a slow line, with Discord's limits enforced.

Everyone has DMs on and a panel open in the channel, and taps the panel.
"""

import asyncio
import gc
import math
import time
from bisect import bisect
from collections import defaultdict
from itertools import cycle, islice
from tempfile import TemporaryDirectory
from typing import NamedTuple

from benchmarks.load.live_tables import seed, until_loaded
from benchmarks.load.rig import MB, peak_rss
from benchmarks.report import figure, heading, percentile
from tests.standin import BotProcess, StandIn
from tests.standin.channels import Channel
from tests.standin.interactions import DEFER

LATENCY = 0.05
OPENING_AT_ONCE = 16
CATCH_UP = 20
"""Seconds after the last move for which redraws are still waited for."""


class Played(NamedTuple):
    sent: float
    pictured: bool
    channel: Channel
    next_dm: Channel | None  # of the player whom the turn passed to, if it passed
    panel_lag: float


async def measure(tables, rate, seconds):
    heading(
        f"{tables:,} tables of four, {rate} moves a second for {seconds} s, "
        f"{1000 * LATENCY:.0f} ms on every request"
    )
    with TemporaryDirectory() as folder:
        async with StandIn(latency=LATENCY) as discord:
            *parties, _overdue = await seed(discord, folder, tables + 1)
            async with BotProcess(discord, "bot", "run", cwd=folder) as bot:
                await until_loaded(bot)
                await _open_panels(parties)
                # The stand-in's own collections would otherwise count as the bot's delay.
                gc.freeze()
                earlier = len(discord.interactions)
                played = await _play(parties, rate, seconds)
                await asyncio.sleep(min(CATCH_UP, seconds))

                figure("moves not made or not confirmed", rate * seconds - len(played), at_most=0)
                _report_answers(list(discord.interactions.values())[earlier:], played)
                figure("peak memory", peak_rss(bot) / MB, "MB", at_most=200)
                figure("errors in the bot's log", bot.output.count(" ERROR "), at_most=0)
                figure("warnings from the bot's cogs", bot.output.count(" WARNING cogs."))
                _report_requests(discord)
                _report_lags(discord, played)


async def _open_panels(parties):
    waiting = iter(parties)

    async def open_some():
        for party in waiting:
            await party.open_panels()

    await asyncio.gather(*(open_some() for _ in range(OPENING_AT_ONCE)))


async def _play(parties, rate, seconds):
    """Each move is due at a fixed time, however the bot is coping with those before it."""
    began, moves, latest = time.monotonic(), [], {}
    for number, party in enumerate(islice(cycle(parties), rate * seconds)):
        await asyncio.sleep(began + number / rate - time.monotonic())
        if party not in latest or latest[party].done():
            latest[party] = asyncio.create_task(_move(party))
            moves.append(latest[party])
    return list(filter(None, await asyncio.gather(*moves)))


async def _move(party):
    try:
        move = await party.move()
    except TimeoutError:
        return None
    if not (move and move.confirmed):
        return None
    sent, pictured = time.monotonic() - move.interaction.age, bool(move.turn.screen.attachments)
    try:
        turn = await party.turn(within=CATCH_UP)
    except TimeoutError:
        return Played(sent, pictured, party.channel, None, math.inf)
    passed = turn and turn.person is not move.turn.person
    next_dm = turn.person.dm if passed else None
    return Played(sent, pictured, party.channel, next_dm, time.monotonic() - sent)


def _report_answers(taps, played):
    """Taps outnumber moves, as a discard is picked first and then confirmed."""
    times = [1000 * (tap.latency or math.inf) for tap in taps]
    figure("answer, p50", percentile(times, 50), "ms", note=f"{len(taps):,} taps")
    figure("answer, p99", percentile(times, 99), "ms", at_most=300)
    figure("answer, slowest", max(times), "ms")
    figure("answers that missed 3 s", times.count(math.inf), at_most=0)
    figure("answers that were deferred", sum(tap.response_type == DEFER for tap in taps))
    pictured = sum(move.pictured for move in played)
    figure("moves answered with a picture", 100 * pictured / max(len(played), 1), "%")


def _report_requests(discord):
    times = [request.time for request in discord.requests if request.counted]
    busiest = max(bisect(times, start + 1) - index for index, start in enumerate(times))
    figure("most counted requests in one second", busiest, at_most=50, note="start-up included")
    figure("429s", sum(request.status == 429 for request in discord.requests), at_most=0)
    reasons = "; ".join(sorted({breach.why for breach in discord.breaches})[:3])
    figure("breaches of Discord's rules", len(discord.breaches), at_most=0, note=reasons)


def _report_lags(discord, played):
    redraws = defaultdict(list)
    for request in discord.requests:
        if request.route.startswith("/channels/") and request.status == 200:
            redraws[int(request.path.split("/")[2])].append(request.time + LATENCY)

    def lag(channel, sent):
        later = (drawn for drawn in redraws[channel.id] if drawn > sent + LATENCY)
        return next(later, math.inf) - sent

    passed = [move for move in played if move.next_dm or move.panel_lag == math.inf]
    lags = {
        "the next player's panel": [move.panel_lag for move in passed],
        "the next player's DM": [lag(move.next_dm, move.sent) for move in passed if move.next_dm],
        "the public table": [lag(move.channel, move.sent) for move in played],
    }
    for name, waits in lags.items():
        note = f"p99 {percentile(waits, 99):.2f} s; {waits.count(math.inf)} still behind at the end"
        figure(f"lag of {name}, p50", percentile(waits, 50), "s", digits=2, note=note)
