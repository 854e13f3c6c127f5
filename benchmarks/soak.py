"""Kill the real bot at random moments, then spoil its network, and check that nothing is lost.

python -m benchmarks.soak [--kills 200] [--storms 5] [--seed 0] [--database URL]

After each kill and each storm, at every table: each confirmed move is stored, nothing is stored
that nobody played, each deal and match is scored once, the channel and the DMs catch up unasked,
and old buttons work. A solo match has neither channel nor DM, so /solo must carry on with it.
In each tournament, every table is opened once, every result counted once, everyone mentioned once
a round, and the one message is current. Some kills are aimed between one round and the next.
The first failure ends the run, with the end of the bot's log.
"""

import argparse
import asyncio
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path
from random import Random

from bot.events.tournament import Tournament
from bot.tables.table import Table
from tests.process import trials
from tests.process.entrants import Entrants
from tests.process.host import PATIENCE, Host, patient_discord
from tests.process.solo_witness import SoloWitness
from tests.process.witness import Witnesses
from tests.standin import BotProcess

# Each game is played rated, against a computer, solo, and in a tournament.
TABLES = (
    (Witnesses, "satti", {"deals": 2}),
    (Witnesses, "satti", {"deals": 2, "people": 2, "computers": 1}),
    (SoloWitness, "satti", {}),
    (Witnesses, "satamataks", {"target": 100}),
    (Witnesses, "satamataks", {"target": 100, "people": 2, "computers": 1}),
    (SoloWitness, "satamataks", {}),
    (Entrants, "satamataks", {"target": 50, "rounds": 2, "seats": 2, "people": 4}),
    (Entrants, "satti", {"deals": 1, "rounds": 2, "seats": 3}),
)
LONGEST_PLAY = 0.6
LONGEST_RECOVERY = 0.1
LONGEST_TURN_OF_ROUND = 0.25
STORM = 8.0


class Soak:
    def __init__(self, host: Host, bot: BotProcess, rng: Random) -> None:
        self.counts: Counter[str] = Counter()
        self._host = host
        self._bot = bot
        self._rng = rng
        self._parties: list[Witnesses | Entrants] = []

    async def open_tables(self) -> None:
        self._parties = [await self._sit_down(place) for place in range(len(TABLES))]

    async def kill(self, times: int) -> None:
        while self.counts["kills"] < times:
            if self._rng.random() < 0.25:
                await self._kill_between_rounds()
            else:
                seconds = self._rng.uniform(0, LONGEST_PLAY)
                await trials.kill_during_play(self._bot, self._parties, seconds)
            self.counts["kills"] += 1
            if self.counts["kills"] < times and self._rng.random() < 0.15:
                await self._kill_during_recovery()
            await self._replace_finished(await trials.restart_and_check(self._bot, self._parties))
            print(f"\r{self.counts['kills']} kills", end="", file=sys.stderr, flush=True)
        print(file=sys.stderr)

    async def storm(self) -> None:
        discord = self._host.discord
        faults = trials.spoil_the_network(discord.faults, chance=0.01, times=sys.maxsize)
        async with trials.playing(self._parties, within=2):
            for cut in (discord.gateway.reconnect, discord.gateway.drop):
                await asyncio.sleep(STORM / 2)
                cut()
        discord.faults.clear()
        self.counts["network faults"] += sum(fault.hits for fault in faults)
        self.counts["gateway cuts"] += 2
        await discord.until(lambda: discord.gateway.connected, within=60)
        await self._replace_finished([await party.check() for party in self._parties])

    def count_open_tables(self) -> None:
        self.counts["confirmed moves"] += sum(len(party.confirmed) for party in self._parties)

    async def _kill_between_rounds(self) -> None:
        entrants = self._parties[-1]
        entrants.last_card.clear()
        async with trials.playing(self._parties):
            await asyncio.wait_for(entrants.last_card.wait(), PATIENCE)
            await asyncio.sleep(self._rng.uniform(0, LONGEST_TURN_OF_ROUND))
            await self._bot.kill()
        self.counts["kills just after a round's last card"] += 1

    async def _kill_during_recovery(self) -> None:
        self._bot.start()
        await self._bot.ready()
        await asyncio.sleep(self._rng.uniform(0, LONGEST_RECOVERY))
        await self._bot.kill()
        self.counts.update(("kills", "kills while catching up"))

    async def _replace_finished(self, tables: list[Table | Tournament]) -> None:
        for place, table in enumerate(tables):
            if table.ending:
                self.counts[f"{table.setup.game.name} {self._parties[place].plays} finished"] += 1
                self.counts["confirmed moves"] += len(self._parties[place].confirmed)
                self._parties[place] = await self._sit_down(place)

    async def _sit_down(self, place: int) -> Witnesses | Entrants:
        kind, game, options = TABLES[place]
        return await kind.sit_down(self._host, game, **options)


async def run(args: argparse.Namespace, folder: Path) -> Counter[str]:
    # A little latency leaves requests under way for a kill to cut short.
    async with patient_discord(latency=0.005, seed=args.seed) as discord:
        # So many logins in a day would be rationed, as those of a crash loop are.
        discord.gateway.session_start_limit |= {"total": 10**6, "remaining": 10**6}
        host = Host(discord, folder)
        host.database = args.database or host.database
        async with host.satti("run") as bot:
            soak = Soak(host, bot, Random(args.seed))
            try:
                await soak.open_tables()
                await soak.kill(args.kills)
                for _ in range(args.storms):
                    await soak.storm()
                assert " ERROR " not in bot.output, "the bot logged an error"
            except BaseException:
                print(bot.output[-5000:], file=sys.stderr)
                raise
    soak.count_open_tables()
    return soak.counts


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--kills", type=int, default=200)
    parser.add_argument("--storms", type=int, default=5)
    parser.add_argument("--seed", type=int, default=0, help="for the faults; the deals are random")
    parser.add_argument("--database", help="an empty PostgreSQL database, in place of SQLite")
    began = time.monotonic()
    with tempfile.TemporaryDirectory() as folder:
        counts = asyncio.run(run(parser.parse_args(), Path(folder)))
    for name, count in sorted(counts.items()):
        print(f"{count:>7,}  {name}")
    print(f"Nothing was lost, doubled or stuck, in {time.monotonic() - began:.0f} s.")


if __name__ == "__main__":
    main()
