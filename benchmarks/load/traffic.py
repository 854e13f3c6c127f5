"""Steady play at many tables, on a slow line, with Discord's limits enforced.

Everyone has DMs on and a panel open in the channel, and taps the panel or types.
"""

import asyncio
import gc
import math
import time
from contextlib import asynccontextmanager
from itertools import cycle, islice
from tempfile import TemporaryDirectory
from typing import NamedTuple

from benchmarks.load.live_tables import seed, until_reminded
from benchmarks.report import heading
from tests.standin import BotProcess, StandIn
from tests.standin.channels import Channel
from tests.standin.people import Person
from tests.standin.player import By

LATENCY = 0.05
OPENING_AT_ONCE = 16
REST = 6
"""Seconds before the first move. Opening every panel is a rush, which the bot remembers for 5."""
CATCH_UP = 30
"""Seconds after the last move for which redraws are still waited for."""


class Played(NamedTuple):
    sent: float
    pictured: bool
    channel: Channel
    next_dm: Channel | None  # of the player whom the turn passed to, if it passed
    panel_lag: float
    others: list[Person]  # everyone at the table but the mover


def describe(tables, rate, seconds, how="tapped"):
    heading(
        f"{tables:,} tables of four, {rate} {how} moves a second for {seconds} s, "
        f"{1000 * LATENCY:.0f} ms on every request"
    )


@asynccontextmanager
async def busy_bot(tables, *, from_table=False, before=None, **settings):
    """Yields Discord, the bot, and a party for each table, with their panels open.

    They open them by /hand, which leaves the bot no token for the table, or else `from_table`.
    `before` is given Discord and the bot's folder, before the bot starts.
    """
    with TemporaryDirectory() as folder:
        async with StandIn(latency=LATENCY) as discord:
            if before:
                await before(discord, folder)
            *parties, overdue = await seed(discord, folder, tables + 1)
            async with BotProcess(discord, "bot", "run", cwd=folder, env=settings) as bot:
                await until_reminded(overdue)
                await _open_panels(parties, from_table)
                # The stand-in's own collections would otherwise count as the bot's delay.
                gc.disable()
                try:
                    await asyncio.sleep(REST)
                    yield discord, bot, parties
                finally:
                    gc.enable()


async def _open_panels(parties, from_table):
    waiting = iter(parties)

    async def open_some():
        for party in waiting:
            if from_table:
                for person in party.people:
                    tap = person.click(party.channel.messages[0], "My hand")
                    party.panels[person] = await tap.private_reply(CATCH_UP)
            else:
                await party.open_panels()

    await asyncio.gather(*(open_some() for _ in range(OPENING_AT_ONCE)))


async def play(parties, rate, seconds, by=By.PANEL):
    """Each move is due at a fixed time, however the bot is coping with those before it."""
    began, moves, latest = time.monotonic(), [], {}
    for number, party in enumerate(islice(cycle(parties), rate * seconds)):
        await asyncio.sleep(began + number / rate - time.monotonic())
        if party not in latest or latest[party].done():
            latest[party] = asyncio.create_task(_move(party, by))
            moves.append(latest[party])
    played = list(filter(None, await asyncio.gather(*moves)))
    await asyncio.sleep(min(CATCH_UP, seconds))
    return played


async def _move(party, by):
    try:
        move = await party.move(by)
    except TimeoutError:
        return None
    if not (move and move.confirmed):
        return None
    sent = time.monotonic() - move.interaction.age
    pictured = bool(move.interaction.message.attachments)
    others = [person for person in party.people if person is not move.turn.person]
    try:
        turn = await party.turn(within=CATCH_UP)
    except TimeoutError:
        return Played(sent, pictured, party.channel, None, math.inf, others)
    passed = turn and turn.person is not move.turn.person
    next_dm = turn.person.dm if passed else None
    return Played(sent, pictured, party.channel, next_dm, time.monotonic() - sent, others)
