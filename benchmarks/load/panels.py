"""How closely panels follow the play, at a load that leaves the bot time to spare.

The stand-in sets no limit on edits through one interaction's token.
"""

from benchmarks.load.lags import report_lags
from benchmarks.load.rig import settle
from benchmarks.load.traffic import busy_bot, describe, play
from benchmarks.report import figure

TABLES = 100
RATE = 10
SECONDS = 40
MOST_LAG = 1


async def measure():
    describe(TABLES, RATE, SECONDS)
    async with busy_bot(TABLES) as (discord, _bot, parties):
        await settle(discord, quiet=1)  # the seeded messages are all behind, and are redrawn
        played = await play(parties, RATE, SECONDS)

        figure("moves not made or not confirmed", RATE * SECONDS - len(played), at_most=0)
        figure("breaches of Discord's rules", len(discord.breaches), at_most=0)
        report_lags(discord, played, panels=MOST_LAG)
