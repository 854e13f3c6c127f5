"""How long one move takes to answer, beside two bots that answer with a constant."""

from collections import defaultdict
from statistics import median

from benchmarks.load.rig import (
    BARE_BOT,
    FLOOR_BOT,
    baseline,
    confirmed_move,
    new_party,
    settle,
    unlimited_bot,
)
from benchmarks.report import figure, heading
from tests.standin.player import By

WARM_UP = 10
MOST_TIMES_FLOOR = 1.5
# How each kind of move is made, its players' preferences, and what it is held against.
KINDS = {
    "tap, answered with a picture": (By.PANEL, {}, "tap"),
    "tap, text only": (By.PANEL, {"text_only": True}, "tap"),
    "typed /play, answered with a picture": (By.TYPING, {}, "command"),
    "typed /play, text only": (By.TYPING, {"text_only": True}, "command"),
}


async def measure(samples):
    heading(f"Median answer to a Satti move, one at a time ({samples} of each, interleaved)")
    latencies = await _sample(WARM_UP + samples)
    medians = {name: 1000 * median(times[WARM_UP:]) for name, times in latencies.items()}
    for bot in "bare", "floor":
        for how in "tap", "command":
            figure(f"{bot} bot, {how}", medians[bot, how], "ms", digits=2)
    for name, (_by, preferences, how) in KINDS.items():
        took = medians[name]
        figure(name, took, "ms", digits=2, note=f"{took / medians['bare', how]:.1f} x the bare bot")
        if not preferences:
            ratio = took / medians["floor", how]
            figure("  beside the floor", ratio, "x", at_most=MOST_TIMES_FLOOR, digits=2)


async def _sample(rounds):
    latencies = defaultdict(list)
    async with (
        baseline(BARE_BOT) as bare,
        baseline(FLOOR_BOT) as floor,
        unlimited_bot() as (discord, _bot),
    ):
        parties = {
            name: await new_party(discord, "satti", 4, preferences, deals=20)
            for name, (_by, preferences, _how) in KINDS.items()
        }
        for _ in range(rounds):
            # Every bot gets the same rest before each answer, so none has warmer caches.
            for bot, (channel, person) in ("bare", bare), ("floor", floor):
                await settle(discord)
                ping = await person.run("ping", channel)
                latencies[bot, "command"].append(ping.latency)
                await settle(discord)
                latencies[bot, "tap"].append((await person.click(ping.message, "Again")).latency)
            for name, (by, _preferences, _how) in KINDS.items():
                latencies[name].append(await _play_card(discord, parties[name], by))
    return latencies


async def _play_card(discord, party, by):
    while True:
        await settle(discord)
        move = await confirmed_move(party, by)
        if move.written != "pass":
            return move.interaction.latency
