"""How long voiding takes, and how long it keeps a move waiting: python -m benchmarks.voiding

The first of a server's rated matches is voided and restored, while a table there makes moves
without a break. With --postgres URL the matches are first copied into that empty database.
"""

import argparse
import asyncio
import time
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory

from benchmarks.report import figure, heading
from benchmarks.standings import BUSIEST_SERVER, seed
from bot.games.registry import GAMES
from bot.storage import schema
from bot.storage.competitions.voiding import Voiding
from bot.storage.records.ladders import LadderKey
from bot.storage.records.voids import Kind, Voidable
from tests.storage.club import Club, one_move

REPEATS = 6


async def moves_until(done, club):
    """The milliseconds that each took to commit."""
    times, table = [], await club.dealt(guild=BUSIEST_SERVER, deals=20)
    while not (done.done() or table.ending):
        start = time.perf_counter()
        table = await club.tables.change(table.id, one_move)
        times.append(1000 * (time.perf_counter() - start))
    return times


async def timed(job):
    start = time.perf_counter()
    await job
    return time.perf_counter() - start


async def measure(database):
    club, voiding = Club(database, Random(0)), Voiding(database)
    usual = await moves_until(asyncio.create_task(asyncio.sleep(0.5)), club)
    seconds, moves = [], []
    for repeat in range(REPEATS):
        ladder, first = LadderKey(BUSIEST_SERVER, "satti"), Voidable(Kind.MATCH, 1)
        job = asyncio.create_task(timed(voiding.set_void(ladder, first, not repeat % 2, 0)))
        moves += await moves_until(job, club)
        seconds.append(await job)
    figure("Voiding, the slowest", max(seconds), "s", at_most=2, digits=2)
    for name, times in ("otherwise", usual), ("meanwhile", moves):
        figure(f"A move {name}, median", median(times), "ms", digits=1)
        figure(f"A move {name}, the slowest", max(times), "ms", digits=1)


async def run(matches, people, postgres):
    heading(f"{matches:,} rated matches at four seats, among {people:,} people")
    with TemporaryDirectory() as folder:
        path = Path(folder, "satti.db")
        await seed(path, matches, 1, people, games=[GAMES["satti"]])
        async with schema.opened(str(path)) as file:
            if not postgres:
                return await measure(file)
            async with schema.opened(postgres) as server:
                await schema.copy(file, server)
                return await measure(server)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--matches", type=int, default=10_000)
    parser.add_argument("--people", type=int, default=5000)
    parser.add_argument("--postgres", metavar="URL")
    args = parser.parse_args()
    asyncio.run(run(args.matches, args.people, args.postgres))


if __name__ == "__main__":
    main()
