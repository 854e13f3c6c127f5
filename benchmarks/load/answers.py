"""How long one move takes to answer, beside a bot that answers with a constant."""

from collections import defaultdict
from statistics import median

from benchmarks.load.rig import bare_bot, confirmed_move, new_party, settle, unlimited_bot
from benchmarks.report import figure, heading
from tests.standin.player import By

WARM_UP = 10
MOST_TIMES_BARE = {"text": 2.5, "picture": 3}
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
    for name in "tap", "command":
        figure(f"bare bot, {name}", medians[name], "ms", digits=2)
    for name, (_by, preferences, baseline) in KINDS.items():
        goal = MOST_TIMES_BARE["text" if preferences.get("text_only") else "picture"]
        ratio, note = medians[name] / medians[baseline], f"{medians[name]:.2f} ms"
        figure(name, ratio, "x", at_most=goal, digits=1, note=note)


async def _sample(rounds):
    latencies = defaultdict(list)
    async with bare_bot() as (channel, person), unlimited_bot() as (discord, _bot):
        parties = {
            name: await new_party(discord, "satti", 4, preferences, deals=20)
            for name, (_by, preferences, _baseline) in KINDS.items()
        }
        for _ in range(rounds):
            # Both bots get the same rest before each answer, so neither has warmer caches.
            await settle(discord)
            ping = await person.run("ping", channel)
            latencies["command"].append(ping.latency)
            await settle(discord)
            latencies["tap"].append((await person.click(ping.message, "Again")).latency)
            for name, (by, _preferences, _baseline) in KINDS.items():
                latencies[name].append(await _play_card(discord, parties[name], by))
    return latencies


async def _play_card(discord, party, by):
    while True:
        await settle(discord)
        move = await confirmed_move(party, by)
        if move.written != "pass":
            return move.interaction.latency
