"""How fast the records are with 100,000 stored matches: python -m benchmarks.standings

Each figure is the storage calls behind one command, on SQLite, in the busiest server. Only the
latest matches are stored with all their moves, as /history reads no others on its first page.
"""

import argparse
import asyncio
import time
from functools import partial
from itertools import accumulate
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory

from benchmarks.report import figure, heading
from benchmarks.seeding import SEATS, bulk_writer, milestones, played_match, store
from bot.competitions.calendar.moments import MONTH, month_at
from bot.competitions.calendar.zones import UTC
from bot.competitions.standings import ranked
from bot.games.registry import GAMES
from bot.screens.kit.paging import PAGE
from bot.storage import schema
from bot.storage.records.ladders import LadderKey
from bot.storage.records.seasons import Seasons
from bot.storage.records.standings import Standings
from bot.storage.sight import Sight
from bot.storage.tables.matches import Matches
from bot.tables.ending import Ending

HOUR, DAY = 3600, 24 * 3600
HISTORY = 365 * DAY
WITH_ALL_MOVES = 500
REPEATS = 5
INSTANT_MS = 100
BUSIEST_SERVER = 1
# The number of servers, and of people in each.
SPREADS = {"many": (1000, 40), "one": (1, 5000)}


def long_tail(count):
    """Cumulative weights by which the first of `count` is picked twice as often as the second."""
    return list(accumulate(1 / rank for rank in range(1, count + 1)))


def user_id(server, rank):
    return server * 1_000_000 + rank


async def seed(path, count, servers, people, games):
    rng, now = Random(7), time.time()
    played = [[*played_match(game, rng)] for game in games for _ in range(5)]
    server_weights, people_weights = long_tail(servers), long_tail(people)
    async with bulk_writer(path) as writer:
        matches = Matches(writer)
        for age in reversed(range(count)):
            (server,) = rng.choices(range(1, servers + 1), cum_weights=server_weights)
            ranks = set()
            while len(ranks) < SEATS:
                ranks.update(rng.choices(range(people), cum_weights=people_weights))
            users = [user_id(server, rank) for rank in ranks]
            whole = rng.choice(played)
            since, states = (
                (None, milestones(whole)) if age < WITH_ALL_MOVES else (whole[-2], whole[-1:])
            )
            ended = now - HISTORY * age / count
            await store(
                matches, server, server, users, states, ended, ending=Ending.WON, since=since
            )


async def listed(matches, page):
    sight = Sight(BUSIEST_SERVER, 1, frozenset(await matches.past_channels(BUSIEST_SERVER)))
    return await matches.history(sight, PAGE + 1, page * PAGE)


async def history(matches):
    await matches.load_many(list(await listed(matches, 0))[:PAGE])


async def board(query, *since):
    """Every page costs the same, as the whole board is ranked."""
    ranked(await query(BUSIEST_SERVER, "satti", *since))


async def season(seasons, standings, key, month):
    ranked(await standings.with_names(key.guild, await seasons.points(key, month)))


def commands(database):
    standings, matches, now = Standings(database), Matches(database), time.time()
    by_rating = partial(board, standings.by_rating)
    by_wins = partial(board, standings.by_wins)
    seasons, key = Seasons(database), LadderKey(BUSIEST_SERVER, "satti")
    this_month = month_at(now, UTC)
    keenest = user_id(BUSIEST_SERVER, 0)
    return {
        "/stats, the keenest player": partial(standings.stats, BUSIEST_SERVER, keenest),
        "/leaderboard by rating": by_rating,
        "/leaderboard tonight": partial(by_wins, now - 12 * HOUR),
        "/leaderboard at a month's end": partial(by_wins, now - 31 * DAY),
        "a season's board": partial(season, seasons, standings, key, this_month - MONTH),
        "every past season, for titles": partial(seasons.before, key, this_month),
        "/history": partial(history, matches),
        "/history, finding page 100": partial(listed, matches, 99),
    }


async def milliseconds(call):
    start = time.perf_counter()
    await call()
    return 1000 * (time.perf_counter() - start)


async def measure(count, servers, people):
    heading(f"{count:,} matches in a year; servers: {servers:,}, of {people:,} people (medians)")
    with TemporaryDirectory() as folder:
        path = Path(folder, "satti.db")
        await seed(path, count, servers, people, GAMES.values())
        database = await schema.connect(str(path))
        try:
            for name, call in commands(database).items():
                times = [await milliseconds(call) for _ in range(REPEATS)]
                note = f"first {times[0]:.1f}"
                figure(name, median(times), "ms", at_most=INSTANT_MS, digits=1, note=note)
        finally:
            await database.close()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--matches", type=int, default=100_000)
    parser.add_argument("--servers", choices=SPREADS, help="run only one of the two spreads")
    args = parser.parse_args()
    for name in [args.servers] if args.servers else SPREADS:
        asyncio.run(measure(args.matches, *SPREADS[name]))


if __name__ == "__main__":
    main()
