"""How long a tap in a solo match takes to answer, with three computers' replies in the answer."""

import asyncio
from collections import defaultdict
from statistics import median

from benchmarks.load.rig import (
    FLOOR_BOT,
    baseline,
    confirmed_move,
    newcomers,
    settle,
    unlimited_bot,
)
from benchmarks.report import figure, heading, percentile
from tests.standin.player import By, Party

WARM_UP = 10
COMPUTERS = 3
CROWD, CROWD_TAPS = 12, 6
TIMEOUT = 60
MOST_EXPERT_MS = 400
# The computers' level, and the player's preferences. DMs are on, and must still cost nothing.
KINDS = {
    "steady, with a picture": ("steady", {}),
    "steady, text only": ("steady", {"text_only": True}),
    "expert": ("expert", {}),
}


async def measure(samples):
    heading(
        f"A solo Satti tap against {COMPUTERS} computers, one at a time "
        f"({samples} of each, interleaved)"
    )
    async with unlimited_bot() as (discord, bot):
        await settle(discord, quiet=1)
        at_start = len(discord.requests)
        latencies = await _sample(discord, WARM_UP + samples)
        await settle(discord, quiet=1)
        requests, warnings = (
            discord.requests[at_start:],
            bot.output.count("Steady moved for the expert"),
        )

    times = {name: [1000 * each for each in taken[WARM_UP:]] for name, taken in latencies.items()}
    expert = times.pop("expert")
    for name, taken in times.items():
        figure(f"{name}, median", median(taken), "ms", digits=2)
    note = f"p50 {median(expert):.0f} ms; slowest {max(expert):.0f} ms"
    figure("expert, p95", percentile(expert, 95), "ms", at_most=MOST_EXPERT_MS, note=note)
    figure("times that an expert failed to think", warnings, at_most=0)
    counted = sum(request.counted for request in requests)
    note = f"of {len(requests):,} requests; each new server is welcomed"
    figure("counted requests", counted, at_most=len(KINDS), note=note)
    await _crowd()


async def _crowd():
    heading(f"{CROWD} solo players against {COMPUTERS} experts, who all tap without a pause")
    async with unlimited_bot() as (discord, bot):
        channel, people = await newcomers(discord, CROWD, {})
        played = await asyncio.gather(*(_hurry(channel, person) for person in people))
        fallbacks = bot.output.count("Steady moved for the expert")
    firsts, waits = zip(*(tap for taps in played for tap in taps), strict=True)
    figure("first response, slowest", 1000 * max(firsts), "ms", at_most=3000)
    figure(
        "the replies, median",
        1000 * median(waits),
        "ms",
        note=f"slowest {1000 * max(waits):.0f} ms",
    )
    figure("moves that steady made for the expert", fallbacks, at_most=0)


async def _hurry(channel, person):
    """For each tap, the time to the first response and to the panel with the replies."""
    opening = person.run("solo", channel, game="satti", computers=COMPUTERS, level="expert")
    party, taps = Party(channel, [person]), []
    party.panels[person] = await opening.reply(TIMEOUT)
    while len(taps) < CROWD_TAPS and (move := await party.move(within=TIMEOUT)):
        if not move.confirmed:
            raise RuntimeError(f"the bot did not take a move: {move}")
        taps.append((move.interaction.latency, move.interaction.age))
    return taps


async def _sample(discord, rounds):
    latencies = defaultdict(list)
    players = {name: _taps(discord, *kind) for name, kind in KINDS.items()}
    async with baseline(FLOOR_BOT) as (channel, person):
        ping = await person.run("ping", channel).reply()
        for _ in range(rounds):
            # Both bots get the same rest before each answer, so neither has warmer caches.
            await settle(discord)
            latencies["floor"].append((await person.click(ping, "Again")).latency)
            for name, taps in players.items():
                latencies[name].append(await anext(taps))
    return latencies


async def _taps(discord, level, preferences):
    """The time to answer each tap, through one match after another."""
    channel, (person,) = await newcomers(discord, 1, preferences)
    while True:
        party = await Party.alone(channel, "satti", person, computers=COMPUTERS, level=level)
        while await party.turn():
            await settle(discord)
            yield (await confirmed_move(party, By.PANEL)).interaction.latency
