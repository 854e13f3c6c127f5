"""The demo's simulated server. It reaches into simcord's internals, hence the exact pin."""

import asyncio
import signal
from contextlib import suppress
from pathlib import Path

import discord
import simcord
from simcord.preview._server import PreviewServer

from bot.cli import Problem
from bot.client import SattiBot
from bot.config import Settings

_LOOK_EVERY = 0.1


async def simulate(settings: Settings, port: int | None) -> None:
    if task := asyncio.current_task():
        with suppress(NotImplementedError):
            asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, task.cancel)
    _restyle()
    bot = SattiBot(settings)
    try:
        # A click is held until the bot is idle, which can take a round of nine experts.
        async with simcord.run(bot, shard_count=1, settle_timeout=12) as env:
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
    """A preview must be refreshed to show what timers did, but a refresh can lose a click."""
    seen = 0
    while True:
        await asyncio.sleep(_LOOK_EVERY)
        requests = len(env.http_requests)
        if requests != seen:
            with suppress(simcord.SetupError, TimeoutError):  # busy with a click
                for preview in previews:
                    await preview.refresh()
                seen = requests


def _restyle() -> None:
    """Serve simulation.css in place of the preview's stylesheet, which it imports."""
    ours = str(Path(__file__).with_suffix(".css"))
    PreviewServer._STATIC_FILES |= {"/simcord.css": "preview.css", "/preview.css": ours}
    PreviewServer._STATIC_CONTENT_TYPES[ours] = "text/css"
