"""Memory with many open tables, while the bot goes round them all: python -m benchmarks.memory"""

import argparse
import asyncio
from tempfile import TemporaryDirectory

from benchmarks.load.live_tables import seed
from benchmarks.load.rig import MB, peak_rss
from benchmarks.report import figure, heading
from tests.standin import BotProcess, StandIn

A_DAY = 24 * 60 * 60


async def measure(tables, minutes, *, in_use):
    state = "each with a two-minute clock running out" if in_use else "all idle"
    heading(f"{tables:,} open tables, {state}")
    with TemporaryDirectory() as folder:
        async with StandIn() as discord:
            await seed(discord, folder, tables, head_start=0 if in_use else A_DAY)
            async with BotProcess(discord, "bot", "run", cwd=folder) as bot:
                for minute in range(1, minutes + 1):
                    await asyncio.sleep(60)
                    note = f"{len(discord.requests):,} requests so far"
                    figure(f"peak after {minute} min", peak_rss(bot) / MB, "MB", note=note)


def main():
    parser = argparse.ArgumentParser(prog="python -m benchmarks.memory", description=__doc__)
    parser.add_argument("--tables", type=int, default=10_000)
    parser.add_argument("--minutes", type=int, default=24)
    parser.add_argument("--in-use", action="store_true", help="let every table's clock run")
    args = parser.parse_args()
    asyncio.run(measure(args.tables, args.minutes, in_use=args.in_use))


if __name__ == "__main__":
    main()
