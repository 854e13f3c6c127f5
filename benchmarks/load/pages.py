"""From a move on the page until every seat's socket has it, beside a bare aiohttp server.

All four seats are on the page, and each socket pings as the page does. The bot goes on redrawing
each match's public table in its channel. The sockets' other ends share a process with the stand-in.
"""

import asyncio
import gc
import math
import resource
import sys
import time
from collections import defaultdict
from contextlib import asynccontextmanager
from itertools import cycle, islice
from pathlib import Path
from statistics import mean, median
from tempfile import TemporaryDirectory

from aiohttp.test_utils import unused_port
from yarl import URL

from benchmarks.load.crowd import report_requests
from benchmarks.load.rig import MB, cpu_seconds, new_party, peak_rss, settle, unlimited_bot
from benchmarks.load.traffic import CATCH_UP, OPENING_AT_ONCE, busy_bot
from benchmarks.report import figure, heading, percentile
from benchmarks.seeding import SEATS
from tests.standin.page import Page
from tests.standin.process import ROOT

WARM_UP = 10
PRESS = 0.05
"""Seconds from a finger's touch, of which the page tells the server, until its move."""
MOST_TIMES_BARE = 2
MOST_MS = 50
MOST_MB = 300
LONG_MATCHES = {"satti": {"deals": 20}, "satamataks": {"target": 1000}}


async def one_move(samples):
    heading(f"Median time until four sockets have a move ({samples} of each, interleaved)")
    times = defaultdict(list)
    async with _bare_server(1) as (_server, [bare]), unlimited_bot(**web()) as (discord, _bot):
        parties = [await new_party(discord, g, SEATS, {}, **o) for g, o in LONG_MATCHES.items()]
        await settle(discord, quiet=1)
        async with _on_pages(parties) as tables:
            for _ in range(WARM_UP + samples):
                for name, pages in ("bare", bare), *zip(LONG_MATCHES, tables, strict=True):
                    # Both servers get the same rest before each move, so neither has warmer caches.
                    await settle(discord)
                    times[name].append(await _timed_move(pages))
    if any(math.inf in each for each in times.values()):
        raise RuntimeError("a move was not made")
    medians = {name: median(each[WARM_UP:]) for name, each in times.items()}
    figure("bare server", floor := medians.pop("bare"), "ms", digits=2)
    for game, took in medians.items():
        figure(game, took / floor, "x", at_most=MOST_TIMES_BARE, digits=1, note=f"{took:.2f} ms")


async def crowd(count, rate, seconds):
    heading(f"{count:,} tables, {count * SEATS:,} sockets, {rate} moves a second for {seconds} s")
    _soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (hard, hard))
    async with _bare_server(count) as (server, tables):
        await _measure("bare server", server, tables, rate, seconds)
    async with busy_bot(count, **web()) as (discord, bot, parties), _on_pages(parties) as tables:
        # Each player's panel and DM is edited once, to say that they are on the page.
        await settle(discord, quiet=2)
        earlier = len(discord.requests)
        await _measure("the bot", bot, tables, rate, seconds, most_ms=MOST_MS, most_mb=MOST_MB)
        redraws = discord.requests[earlier:]
        pictured = f"{100 * mean(bool(each.uploads) for each in redraws):.0f}% with a picture"
        figure("redraws in chat, a second", len(redraws) / seconds, note=pictured)
        breaks = sum(page.connections - 1 for pages in tables for page in pages)
        figure("sockets that had to connect again", breaks, at_most=0)
        figure("errors in the bot's log", bot.output.count(" ERROR "), at_most=0)
        report_requests(discord)


def web():
    return {"SATTI_WEB": f"127.0.0.1:{unused_port()}"}


async def _measure(name, process, tables, rate, seconds, *, most_ms=None, most_mb=None):
    """Each move is due at a fixed time, however the server is coping with those before it."""
    # This process's own collections would otherwise count as the server's delay.
    gc.disable()
    began, worked, moves = time.monotonic(), cpu_seconds(process), []
    for number, pages in enumerate(islice(cycle(tables), rate * seconds)):
        await asyncio.sleep(began + number / rate - time.monotonic())
        if not pages[0].scene["over"]:
            moves.append(asyncio.create_task(_timed_move(pages)))
    times = await asyncio.gather(*moves)
    gc.enable()
    busy = (cpu_seconds(process) - worked) / (time.monotonic() - began)
    figure(f"{name}, p50", percentile(times, 50), "ms", digits=1, note=f"{len(times):,} moves")
    figure("  p99", percentile(times, 99), "ms", at_most=most_ms, digits=1)
    figure("  slowest", max(times), "ms", digits=1)
    figure("  moves not made", times.count(math.inf), at_most=0)
    figure("  peak memory", peak_rss(process) / MB, "MB", at_most=most_mb)
    figure("  share of one core", 100 * busy, "%")


async def _timed_move(pages):
    """Milliseconds until the last socket has it, or infinity if it was not made."""
    mover = next((page for page in pages if page.moves), None)
    if mover is None:
        return math.inf
    await mover.send("here")
    await asyncio.sleep(PRESS)
    began = time.monotonic()
    try:
        if not await mover.move(mover.moves[0], CATCH_UP):
            return math.inf
        version = mover.scene["version"]
        for page in pages:
            await page.until(lambda page=page: page.scene["version"] >= version, CATCH_UP)
    except TimeoutError:
        return math.inf
    return 1000 * (max(page.scene_came_at for page in pages) - began)


@asynccontextmanager
async def _on_pages(parties):
    """Yields each party's pages, which they open from their panels."""
    tables = [[Page(person) for person in party.people] for party in parties]
    panels = {person: panel for party in parties for person, panel in party.panels.items()}
    async with _opened(tables, lambda page: page.open(panels[page.person], CATCH_UP)):
        yield tables


@asynccontextmanager
async def _bare_server(count):
    """Yields its process, and the pages of each of `count` tables."""
    with TemporaryDirectory() as folder:
        command = sys.executable, "-m", "benchmarks.load.bare_table", Path(folder, "bare.db")
        server = await asyncio.create_subprocess_exec(
            *command, cwd=ROOT, stdout=asyncio.subprocess.PIPE
        )
        try:
            address = URL((await server.stdout.readline()).decode().strip())
            tables = [[Page(None) for _ in range(SEATS)] for _ in range(count)]
            for number, pages in enumerate(tables):
                for page in pages:
                    page.link = address / "table" / str(number)
            async with _opened(tables, lambda page: page.connect(CATCH_UP)):
                yield server, tables
        finally:
            server.kill()
            await server.wait()


@asynccontextmanager
async def _opened(tables, open_page):
    pages = [page for table in tables for page in table]
    waiting = iter(pages)

    async def open_some():
        for page in waiting:
            await open_page(page)

    try:
        await asyncio.gather(*(open_some() for _ in range(OPENING_AT_ONCE)))
        yield
    finally:
        await asyncio.gather(*(page.close() for page in pages))
