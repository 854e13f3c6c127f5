"""The demo's simulated server. It reaches into simcord's internals, hence the exact pin."""

import asyncio
import math
import signal
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

import discord
import simcord
from simcord import _settlement
from simcord.preview import _actions
from simcord.preview._server import PreviewServer

from bot.cli import Problem
from bot.client import SattiBot
from bot.config import Settings

_LOOK_EVERY = 0.1


async def simulate(settings: Settings, port: int | None) -> None:
    if task := asyncio.current_task():
        with suppress(NotImplementedError):
            asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, task.cancel)
    _fit_for_play()
    bot = SattiBot(settings)
    try:
        # A tap is held until the bot is idle, and a review can take a few seconds.
        async with simcord.run(bot, shard_count=1, settle_timeout=30) as env:
            try:
                await _host(env, port)
            except asyncio.CancelledError:
                pass
            finally:
                await bot.close()
    except simcord.SetupError as error:
        raise Problem(f"The demo cannot start: {error}") from None


async def _host(env: simcord.Env, port: int | None) -> None:
    env.backend.bot_user.name = "Satti"
    guild = env.create_guild("Game night")
    channel = guild.create_text_channel("card-table")
    manager = guild.create_role("Manager", permissions=discord.Permissions(manage_guild=True))
    guest = guild.add_member(env.create_user("Guest"), roles=[manager])
    friend = guild.add_member(env.create_user("Friend"))
    await env.settle()
    await guest.slash(channel, "satti new", computers=3)

    async with env.preview(channel, viewers=[guest, friend], layout="channel", port=port) as table:
        # The simulator allows one preview at a time unless it is made to forget the first.
        env._preview = None
        async with env.preview(
            guest.user.dm_channel, viewers=[guest.user], layout="channel"
        ) as dms:
            print(f"The table: {table.url}\nYour DMs:  {dms.url}")
            print("Open the table and tap Start. Ctrl-C ends the demo.", flush=True)
            refreshing = asyncio.create_task(_keep_fresh(env, table, dms))
            try:
                await table.wait_closed()
            finally:
                refreshing.cancel()


async def _keep_fresh(env: simcord.Env, *previews: simcord.Preview) -> None:
    """A preview shows what the bot did by itself only when it is refreshed."""
    seen, clock = 0, env.backend.clock
    began = asyncio.get_running_loop().time() - clock.elapsed
    while True:
        await asyncio.sleep(_LOOK_EVERY)
        # Left alone, the simulator's clock moves only when a timer fires.
        env.backend.advance_clock(max(0, asyncio.get_running_loop().time() - began - clock.elapsed))
        requests = len(env.http_requests)
        if requests != seen:
            with suppress(simcord.SetupError, TimeoutError):  # busy with a tap
                for preview in previews:
                    await preview.refresh()
                seen = requests


def _fit_for_play() -> None:
    """The preview is made for inspecting a bot step by step, rather than for playing with one."""
    # It serves simulation.css in place of its own stylesheet, which that imports.
    ours = str(Path(__file__).with_suffix(".css"))
    PreviewServer._STATIC_FILES |= {"/simcord.css": "preview.css", "/preview.css": ours}
    PreviewServer._STATIC_CONTENT_TYPES[ours] = "text/css"
    # Like Discord, it takes a tap on a page that is a moment behind.
    specs = _actions.ACTION_SPECS.items()
    _actions.ACTION_SPECS = {kind: replace(spec, revision_bound=False) for kind, spec in specs}
    # It shows a tap's answer at once, without waiting for the computers' timers to run too.
    _settlement._callback_fire_time = _due_now_or_never  # type: ignore[assignment]


def _due_now_or_never(state: Any, timer: Any) -> float:
    return -math.inf if timer.when is None or timer.when <= state.virtual_time else math.inf
