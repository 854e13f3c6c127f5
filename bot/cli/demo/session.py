"""The demo: the real bot on a simulated Discord, and a page that shows it as Discord would."""

import asyncio
import signal
from contextlib import AsyncExitStack, suppress

from bot.cli.demo.server import serving
from bot.cli.demo.simulator import Simulator
from bot.cli.demo.world import World
from bot.client import SattiBot
from bot.config import Settings


async def simulate(settings: Settings, port: int, language: str) -> None:
    """Runs until Ctrl-C or SIGTERM, each of which cancels it."""
    if task := asyncio.current_task():
        with suppress(NotImplementedError):
            asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, task.cancel)
    bot = SattiBot(settings)
    simulator = Simulator(bot)
    with suppress(asyncio.CancelledError):
        async with AsyncExitStack() as stack:
            stack.push_async_callback(simulator.shutdown)
            stack.push_async_callback(bot.close)
            await simulator.start()
            await bot.wait_until_ready()
            address = await stack.enter_async_context(serving(World(simulator, language), port))
            print(f"Open {address}\nCtrl-C ends the demo.", flush=True)
            await asyncio.Event().wait()
