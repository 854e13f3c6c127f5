"""Kill the real bot at random moments, then spoil its network, and check that nothing is lost.

python -m benchmarks.soak [--kills 200] [--storms 5] [--seed 0] [--postgres | --database URL]

On SQLite the bot is one process. On PostgreSQL it is two, with a shard each: servers are on both,
DMs arrive on shard 0, and a kill hits either or both while the players of any survivor play on.

After each kill and each storm, at every table: each confirmed move is stored, nothing is stored
that nobody played, each deal and match is scored once, the channel and the DMs catch up unasked,
no hand is shown to anyone else, and old buttons work. A solo match or a daily has neither channel
nor DM, so its command must carry on with it. Everyone's daily has the same cards and replies.
In each tournament, every table is opened once, every result counted once, everyone mentioned once
a round, and the one message is current. Some kills are aimed between one round and the next.
At two tables some play on the page, through either process, and one more person watches there.
Every page catches up unasked, has been sent no hand but its own, and cannot make a move again.
At the end, whatever is still open must play to its finish.

The first failure ends the run, and keeps each log in a file. A kind of table at which no move was
made between the kills fails it too. A run must not cross midnight UTC, when the daily changes.
"""

import argparse
import asyncio
import sys
import tempfile
import time
from collections import Counter, defaultdict
from contextlib import AsyncExitStack, ExitStack, suppress
from pathlib import Path
from random import Random

from bot.competitions.tournaments.tournament import Tournament
from bot.tables.table import Table
from tests.postgres import running_server
from tests.process import trials
from tests.process.daily_witness import DailyWitness
from tests.process.entrants import Entrants
from tests.process.host import Host, patient_discord
from tests.process.page_witness import PageWitnesses
from tests.process.solo_witness import SoloWitness
from tests.process.witness import Witnesses
from tests.standin import BotProcess

# Neighbours begin on different shards, and each table's successor is on the next shard.
TABLES = (
    (Witnesses, "satti", {"deals": 2}),
    (Witnesses, "satti", {"deals": 2, "people": 2, "computers": 1}),
    (Witnesses, "satamataks", {"target": 100, "people": 2, "computers": 1}),
    (Witnesses, "satamataks", {"target": 100}),
    (PageWitnesses, "satti", {"deals": 2, "pages": 2}),
    (PageWitnesses, "satamataks", {"target": 100, "people": 2, "computers": 1}),
    (SoloWitness, "satti", {}),
    (SoloWitness, "satamataks", {}),
    (DailyWitness, "satamataks", {}),
    (DailyWitness, "satti", {}),
    (Entrants, "satamataks", {"target": 50, "rounds": 2, "seats": 2, "people": 4}),
    (Entrants, "satti", {"deals": 1, "rounds": 2, "seats": 3}),
)
LONGEST_PLAY = 2.0
LONGEST_PLAY_ON = 0.3
LONGEST_RECOVERY = 0.1
LONGEST_TURN_OF_ROUND = 0.25
LONGEST_FINISH = 300.0
STORM = 8.0
MOVES, FINISHED, PLAYED_OUT = COLUMNS = ("confirmed moves", "finished", "played out after")


class Soak:
    def __init__(self, host: Host, bots: list[BotProcess], rng: Random) -> None:
        self.ordeals: Counter[str] = Counter()
        self.played: defaultdict[str, Counter[str]] = defaultdict(Counter)
        """For each kind of table, by game and again by shard."""
        self._host = host
        self._bots = bots
        self._rng = rng
        self._parties: list[Witnesses | Entrants] = []
        self._last_card = asyncio.Event()
        self._shards = [place % len(bots) for place in range(len(TABLES))]

    async def open_tables(self) -> None:
        self._parties = [await self._sit_down(place) for place in range(len(TABLES))]

    async def kill(self, times: int) -> None:
        while self.ordeals["kills"] < times:
            victims = self._rng.sample(self._bots, self._rng.choice((1, 1, len(self._bots))))
            async with trials.playing(self._parties):
                await self._wait_for_the_moment()
                await self._kill(victims)
                if len(victims) < len(self._bots):
                    await asyncio.sleep(self._rng.uniform(0, LONGEST_PLAY_ON))
            await _start(victims)
            if self.ordeals["kills"] < times and self._rng.random() < 0.15:
                await asyncio.sleep(self._rng.uniform(0, LONGEST_RECOVERY))
                await self._kill(victims)
                self.ordeals["kills while catching up"] += 1
                await _start(victims)
            async with self._host.one_look():
                await self._replace_finished(await trials.check(self._parties))
            print(f"\r{self.ordeals['kills']} kills", end="", file=sys.stderr, flush=True)
        print(file=sys.stderr)

    async def storm(self) -> None:
        discord = self._host.discord
        faults = trials.spoil_the_network(discord.faults, chance=0.01, times=sys.maxsize)
        async with trials.playing(self._parties, within=2):
            for cut in (discord.gateway.reconnect, discord.gateway.drop):
                await asyncio.sleep(STORM / 2)
                cut()
        discord.faults.clear()
        self.ordeals["network faults"] += sum(fault.hits for fault in faults)
        self.ordeals["gateway cuts"] += 2
        await discord.until(lambda: len(discord.gateway.connected) == len(self._bots), within=60)
        async with self._host.one_look():
            await self._replace_finished([await party.check() for party in self._parties])

    async def play_out(self) -> None:
        """These moves are not counted, as no kill could have lost them."""
        for place in range(len(self._parties)):
            self._count_moves(place)
        async with asyncio.timeout(LONGEST_FINISH):
            await asyncio.gather(*(party.keep_trying() for party in self._parties))
        for place, party in enumerate(self._parties):
            assert (await party.check()).ending, f"a {party.plays} table is stuck"
            self._count(place, PLAYED_OUT)

    async def close(self) -> None:
        for party in self._parties:
            await _close_pages(party)

    async def _wait_for_the_moment(self) -> None:
        """A random one, unless a round of a tournament ends first."""
        self._last_card.clear()
        with suppress(TimeoutError):
            await asyncio.wait_for(self._last_card.wait(), self._rng.uniform(0, LONGEST_PLAY))
            await asyncio.sleep(self._rng.uniform(0, LONGEST_TURN_OF_ROUND))
            self.ordeals["kills just after a round's last card"] += 1

    async def _kill(self, victims: list[BotProcess]) -> None:
        await asyncio.gather(*(bot.kill() for bot in victims))
        self.ordeals["kills"] += 1
        if len(self._bots) > 1:
            whom = "both" if victims[1:] else f"shard {self._bots.index(victims[0])} alone"
            self.ordeals[f"kills of {whom}"] += 1

    async def _replace_finished(self, tables: list[Table | Tournament]) -> None:
        for place, table in enumerate(tables):
            if table.ending:
                self._count(place, FINISHED)
                self._count_moves(place)
                await _close_pages(self._parties[place])
                self._shards[place] = (self._shards[place] + 1) % len(self._bots)
                self._parties[place] = await self._sit_down(place)

    async def _sit_down(self, place: int) -> Witnesses | Entrants:
        kind, game, options = TABLES[place]
        guild = self._host.discord.add_guild(shard=self._shards[place])
        party = await kind.sit_down(self._host, game, guild=guild, **options)
        if isinstance(party, Entrants):
            party.last_card = self._last_card
        return party

    def _count_moves(self, place: int) -> None:
        party = self._parties[place]
        self._count(place, MOVES, len(party.confirmed))
        if isinstance(party, PageWitnesses):
            on_pages = sum(person in party.pages for person, _stamp in party.confirmed)
            self.ordeals["moves confirmed on a page"] += on_pages

    def _count(self, place: int, column: str, count: int = 1) -> None:
        kind, game, _options = TABLES[place]
        self.played[f"{kind.plays}, {game}"][column] += count
        if len(self._bots) > 1:
            self.played[f"{kind.plays}, shard {self._shards[place]}"][column] += count


async def _close_pages(party: Witnesses | Entrants) -> None:
    if isinstance(party, PageWitnesses):
        await party.aclose()


async def _start(bots: list[BotProcess]) -> None:
    for bot in bots:
        bot.start()
    await asyncio.gather(*(bot.ready() for bot in bots))


async def run(args: argparse.Namespace, folder: Path) -> Soak:
    # A little latency leaves requests under way for a kill to cut short.
    async with patient_discord(latency=0.005, seed=args.seed) as discord, AsyncExitStack() as stack:
        # So many logins in a day would be rationed, as those of a crash loop are.
        discord.gateway.session_start_limit |= {"total": 10**6, "remaining": 10**6}
        host = Host(discord, folder, forked=True)
        if args.database:
            bots = host.two_processes(args.database, web=True)
        else:
            bots = [host.satti("run", **host.web_settings())]
        for bot in bots:
            await stack.enter_async_context(bot)
        soak = Soak(host, bots, Random(args.seed))
        stack.push_async_callback(soak.close)
        try:
            await soak.open_tables()
            began = time.monotonic()
            await soak.kill(args.kills)
            print(f"{(time.monotonic() - began) / max(args.kills, 1):.1f} s for each kill")
            for _ in range(args.storms):
                await soak.storm()
            await soak.play_out()
            for bot in bots:
                _before, error, after = bot.output.partition(" ERROR ")
                assert not error, f"the bot logged an error: {after[:3000]}"
        except BaseException:
            for shard, bot in enumerate(bots):
                with tempfile.NamedTemporaryFile("w", suffix=".log", delete=False) as log:
                    log.write(bot.output)
                print(f"The log of shard {shard} is in {log.name}", file=sys.stderr)
            raise
    return soak


def report(soak: Soak) -> None:
    for name, count in sorted(soak.ordeals.items()):
        print(f"{count:>7,}  {name}")
    print(f"\n{'':24}", *COLUMNS, sep="  ")
    for name, counts in sorted(soak.played.items()):
        print(f"{name:24}", *(f"{counts[each]:>{len(each)},}" for each in COLUMNS), sep="  ")
    if idle := [name for name, counts in soak.played.items() if not counts[MOVES]]:
        sys.exit(f"Nothing was tested, as no move was made, in: {'; '.join(idle)}.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--kills", type=int, default=200)
    parser.add_argument("--storms", type=int, default=5)
    parser.add_argument("--seed", type=int, default=0, help="for the faults; the deals are random")
    where = parser.add_mutually_exclusive_group()
    where.add_argument("--postgres", action="store_true", help="start a private PostgreSQL")
    where.add_argument("--database", help="an empty PostgreSQL database of your own")
    args, began = parser.parse_args(), time.monotonic()
    with tempfile.TemporaryDirectory() as folder, ExitStack() as stack:
        if args.postgres:
            args.database = stack.enter_context(running_server()).new_database()
        report(asyncio.run(run(args, Path(folder))))
    print(f"Nothing was lost, doubled or stuck, in {time.monotonic() - began:.0f} s.")


if __name__ == "__main__":
    main()
