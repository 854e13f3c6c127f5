"""More moves than Discord's limit, or the processor, can show everywhere."""

import math
from bisect import bisect

from benchmarks.load.lags import report_lags
from benchmarks.load.rig import MB, peak_rss
from benchmarks.load.traffic import busy_bot, describe, play
from benchmarks.report import figure, percentile
from tests.standin.interactions import DEFER
from tests.standin.player import By


async def typing(seconds):
    describe(400, 40, seconds, "typed")
    await _measure(400, 40, seconds, By.TYPING, most_lag=2)


async def tapping(tables, rate, seconds, *, from_table):
    describe(tables, rate, seconds)
    print("  Panels were opened by", "My hand, on the table" if from_table else "/hand")
    await _measure(tables, rate, seconds, By.PANEL, most_lag=15, from_table=from_table)


async def _measure(tables, rate, seconds, by, *, most_lag, from_table=False):
    async with busy_bot(tables, from_table=from_table) as (discord, bot, parties):
        earlier = len(discord.interactions)
        played = await play(parties, rate, seconds, by)

        figure("moves not made or not confirmed", rate * seconds - len(played), at_most=0)
        report_answers(list(discord.interactions.values())[earlier:], played)
        figure("peak memory", peak_rss(bot) / MB, "MB", at_most=200)
        figure("errors in the bot's log", bot.output.count(" ERROR "), at_most=0)
        figure("warnings from the bot's cogs", bot.output.count(" WARNING cogs."))
        report_requests(discord)
        report_lags(discord, played, table=most_lag)


def report_answers(taps, played):
    times = [1000 * (tap.latency or math.inf) for tap in taps]
    figure("answer, p50", percentile(times, 50), "ms", note=f"{len(taps):,} answers")
    figure("answer, p99", percentile(times, 99), "ms", at_most=150)
    figure("answer, slowest", max(times), "ms")
    figure("answers that missed 3 s", times.count(math.inf), at_most=0)
    figure("answers that were deferred", sum(tap.response_type == DEFER for tap in taps))
    pictured = sum(move.pictured for move in played)
    figure("moves answered with a picture", 100 * pictured / max(len(played), 1), "%")


def report_requests(discord):
    times = [request.time for request in discord.requests if request.counted]
    busiest = max(bisect(times, start + 1) - index for index, start in enumerate(times))
    figure("most counted requests in one second", busiest, at_most=50, note="start-up included")
    figure("429s", sum(request.status == 429 for request in discord.requests), at_most=0)
    reasons = "; ".join(sorted({breach.why for breach in discord.breaches})[:3])
    figure("breaches of Discord's rules", len(discord.breaches), at_most=0, note=reasons)
