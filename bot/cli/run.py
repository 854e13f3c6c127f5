"""Connect to Discord and run the bot."""

import argparse
import asyncio
import logging
import os
import signal
from contextlib import suppress

import discord

from bot.cli.login import require_token, talking_to_discord
from bot.client import SattiBot
from bot.config import Settings, load_settings
from bot.storage import schema

log = logging.getLogger(__name__)

EPHEMERAL_DISK = (
    "THIS HEROKU DYNO'S DISK IS WIPED AT LEAST DAILY, and the SQLite database with it: every "
    "match, rating and house rule will be lost. Add Heroku Postgres, which sets DATABASE_URL."
)
_SPARE_LOGINS = 20


def configure(parser: argparse.ArgumentParser) -> None:
    """Everything comes from the settings."""


def main(args: argparse.Namespace) -> int:
    settings = load_settings()
    require_token(settings)
    logging.basicConfig(
        level=logging.INFO, format="%(asctime)s %(levelname)s %(name)s: %(message)s"
    )
    if on_ephemeral_disk(settings):
        log.warning(EPHEMERAL_DISK)
    asyncio.run(_run(settings))
    return 0


def on_ephemeral_disk(settings: Settings) -> bool:
    return "DYNO" in os.environ and not schema.is_postgres(settings.database)


async def _run(settings: Settings) -> None:
    async with SattiBot(settings) as bot:
        serving = asyncio.create_task(_serve(bot, settings))
        for stop in (signal.SIGTERM, signal.SIGINT):
            # Windows has no such handlers. There, Ctrl-C cancels the task by itself.
            with suppress(NotImplementedError):
                asyncio.get_running_loop().add_signal_handler(stop, serving.cancel)
        with suppress(asyncio.CancelledError):
            await serving
    log.info("Closed")


async def _serve(bot: SattiBot, settings: Settings) -> None:
    # Before logging in, so that a bad database is reported without troubling Discord.
    await (await schema.connect(settings.database)).close()
    with talking_to_discord():
        await bot.login(settings.token)
        await _ration_logins(bot)
        await bot.connect()


async def _ration_logins(bot: discord.AutoShardedClient) -> None:
    """Discord resets the token of a bot that uses up its daily logins, as a crash loop would.

    Once half are gone, the rest are spread over the time until they are renewed.
    """
    recommended, _url, limit = await bot.http.get_bot_gateway()
    if limit["remaining"] < limit["total"] / 2:
        shards = len(bot.shard_ids or range(bot.shard_count or recommended))
        starts_left = (limit["remaining"] - _SPARE_LOGINS) // shards
        wait = limit["reset_after"] / 1000 / max(starts_left, 1)
        log.warning("Only %d logins are left today, so waiting %.0f s", limit["remaining"], wait)
        await asyncio.sleep(wait)
