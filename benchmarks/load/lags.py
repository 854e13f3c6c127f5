"""How long after a move each message shows it.

That is taken to be the message's first redraw to set out after the tap did.
"""

import math
from collections import defaultdict
from statistics import mean

from benchmarks.load.traffic import LATENCY
from benchmarks.report import figure, percentile


def report_lags(discord, played, *, table=None, panels=None):
    """`table` and `panels` are goals for p95."""
    redraws = _redraws(discord)

    def showing(where, move):
        return next((each for each in redraws[where] if each.time > move.sent), None)

    def lag(where, move):
        redraw = showing(where, move)
        return redraw.time + LATENCY - move.sent if redraw else math.inf

    passed = [move for move in played if move.next_dm or move.panel_lag == math.inf]
    _report("the next player's panel", [move.panel_lag for move in passed])
    _report("the public table", [lag(move.channel, move) for move in played], table)
    shown = [redraw for move in played if (redraw := showing(move.channel, move))]
    figure("  those with a picture", 100 * mean(bool(each.uploads) for each in shown), "%")
    figure("  those through a token", 100 * mean(not each.counted for each in shown), "%")
    waits = [lag(person, move) for move in played for person in move.others]
    _report("every other player's panel", waits, panels)
    _report("the next player's DM", [lag(move.next_dm, move) for move in passed if move.next_dm])


def _redraws(discord):
    """The requests that wrote to each channel, and those that edited each person's panel."""
    found = defaultdict(list)
    for request in discord.requests:
        if request.status != 200:
            continue
        match request.path.split("/")[1:]:
            case ["channels", channel, *_]:
                found[discord.channels[int(channel)]].append(request)
            case ["webhooks", _, token, "messages", message]:
                asked = discord.interactions[token]
                public = message == "@original" and not asked.message.owner
                found[asked.channel if public else asked.person].append(request)
    return found


def _report(name, waits, goal=None):
    note = f"p50 {percentile(waits, 50):.2f} s; {waits.count(math.inf)} still behind at the end"
    figure(f"lag of {name}, p95", percentile(waits, 95), "s", at_most=goal, digits=2, note=note)
