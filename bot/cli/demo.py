"""Play in the browser, on a simulated Discord. Needs no token."""

import argparse
import asyncio
import signal
import tempfile
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

import discord

from bot.cli import Problem
from bot.client import SattiBot
from bot.config import Settings

if TYPE_CHECKING:
    import simcord

_LOOK_EVERY = 0.1
# The simulator holds a click until timers due within this time have run. The pace is longer,
# so that a click is answered at once and the computers' moves follow one by one.
_SETTLE = 1.0
_PACE = 1.1


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--port", type=int, help="on 127.0.0.1; by default any that is free")
    parser.add_argument("--pace", type=float, default=_PACE, help="seconds that a computer waits")


def main(args: argparse.Namespace) -> int:
    try:
        import simcord
    except ModuleNotFoundError:
        raise Problem('The demo needs an extra: pip install ".[demo]"') from None
    with tempfile.TemporaryDirectory() as folder:
        # Constructed without reading the environment, so a real token or database is never used.
        settings = Settings.model_construct(
            satti_database=str(Path(folder) / "demo.db"), satti_pace=args.pace, satti_request_rate=0
        )
        try:
            asyncio.run(_run(SattiBot(settings), args.port))
        except (simcord.SetupError, OSError) as error:
            raise Problem(f"The demo cannot start: {error}") from None
    return 0


async def _run(bot: SattiBot, port: int | None) -> None:
    import simcord

    if task := asyncio.current_task():
        with suppress(NotImplementedError):
            asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, task.cancel)
    with suppress(asyncio.CancelledError):
        async with simcord.run(bot, shard_count=1) as env:
            try:
                await _host(env, port)
            finally:
                await bot.close()


async def _host(env: "simcord.Env", port: int | None) -> None:
    guild = env.create_guild("Game night")
    channel = guild.create_text_channel("card-table")
    manager = guild.create_role("Manager", permissions=discord.Permissions(manage_guild=True))
    you = guild.add_member(env.create_user("Guest"), roles=[manager])
    friend = guild.add_member(env.create_user("Friend"))
    await env.settle()
    await you.slash(channel, "satti new", computers=3)
    env.settle_timeout = _SETTLE

    async with env.preview(channel, viewers=[you, friend], layout="channel", port=port) as table:
        # The simulator allows one preview at a time unless it is made to forget the first.
        env._preview = None
        async with env.preview(you.user.dm_channel, viewers=[you.user], layout="channel") as dms:
            print(f"The table: {table.url}\nYour DMs:  {dms.url}")
            print("Open the table and tap Start. Ctrl-C ends the demo.", flush=True)
            closed = asyncio.create_task(table.wait_closed())
            await _keep_fresh(env, [table, dms], until=closed)


async def _keep_fresh(
    env: "simcord.Env", previews: list["simcord.Preview"], until: asyncio.Task[None]
) -> None:
    """A preview must be refreshed to show what timers did, but a refresh can lose a click."""
    import simcord

    seen = 0
    while not until.done():
        await asyncio.sleep(_LOOK_EVERY)
        requests = len(env.http_requests)
        if requests != seen:
            with suppress(simcord.SetupError, TimeoutError):  # busy with a click
                for preview in previews:
                    await preview.refresh()
                seen = requests
