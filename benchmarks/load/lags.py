"""How long after a move each message shows it.

That is taken to be the message's first redraw to set out after the tap did.
"""

import math
from collections import defaultdict

from benchmarks.load.traffic import LATENCY
from benchmarks.report import figure, percentile

MOST_PANEL_LAG = 1


def report_lags(discord, played):
    redraws = _redraws(discord)

    def lag(where, move):
        later = (began for began in redraws[where] if began > move.sent)
        return next(later, math.inf) + LATENCY - move.sent

    passed = [move for move in played if move.next_dm or move.panel_lag == math.inf]
    lags = {
        "the next player's panel": [move.panel_lag for move in passed],
        "the next player's DM": [lag(move.next_dm, move) for move in passed if move.next_dm],
        "the public table": [lag(move.channel, move) for move in played],
    }
    for name, waits in lags.items():
        figure(f"lag of {name}, p50", percentile(waits, 50), "s", digits=2, note=_note(waits, 99))

    waits = [lag(person, move) for move in played for person in move.others]
    name, p95 = "lag of every other player's panel, p95", percentile(waits, 95)
    figure(name, p95, "s", at_most=MOST_PANEL_LAG, digits=2, note=_note(waits, 50))
    prompt = sum(wait <= MOST_PANEL_LAG for wait in waits)
    figure(f"  those within {MOST_PANEL_LAG} s", 100 * prompt / len(waits), "%")


def _redraws(discord):
    """When each channel was written to, and when each person's panel was edited."""
    times = defaultdict(list)
    for request in discord.requests:
        if request.status != 200:
            continue
        match request.path.split("/")[1:]:
            case ["channels", channel, *_]:
                times[discord.channels[int(channel)]].append(request.time)
            case ["webhooks", _, token, "messages", "@original"]:
                times[discord.interactions[token].person].append(request.time)
    return times


def _note(waits, percent):
    behind = waits.count(math.inf)
    return f"p{percent} {percentile(waits, percent):.2f} s; {behind} still behind at the end"
