"""Connect to Discord and run the bot."""

import argparse
import asyncio
import gc
import logging
import re
import signal
import sys
import time
from contextlib import suppress
from typing import TYPE_CHECKING

from bot import __version__
from bot.cli import settings_with_warnings
from bot.cli.disks import require_lasting_disk
from bot.cli.garbage import collecting_steadily
from bot.cli.login import do_without_voice, require_token, talking_to_discord
from bot.cli.setup import is_interactive, set_up
from bot.client import SattiBot
from bot.config import Settings, load_settings
from bot.storage import schema
from bot.storage.counters import skip_used_ids
from bot.storage.maintenance import checkup
from bot.tables.store import Unavailable
from cogs.internals import login_limits

if TYPE_CHECKING:
    from discord.types.gateway import SessionStartLimit

log = logging.getLogger(__name__)

_SPARE_LOGINS = 20
_OPEN_FILES = 65_536
_SWITCH_INTERVAL = 0.0005
"""Seconds that a commit's thread waits for a busy event loop, after each of its statements."""
_PRIVATE_IN_URL = re.compile(r"(/(?:(?:interactions|webhooks)/\d+|(?:thread-)?members)/)[\w.-]+")


class RedactingFormatter(logging.Formatter):
    """Blots out tokens and people's ids, as libraries' errors can quote a request."""

    def __init__(self, token: str) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s: %(message)s")
        self._token = token

    def format(self, record: logging.LogRecord) -> str:
        return _PRIVATE_IN_URL.sub(r"\1***", super().format(record)).replace(self._token, "***")


def configure(parser: argparse.ArgumentParser) -> None:
    """Add no arguments, as everything comes from the settings."""


def main(args: argparse.Namespace) -> int:
    settings = settings_with_warnings()
    require_lasting_disk(settings.database)
    if not settings.token and is_interactive():
        set_up()
        settings = load_settings()
    require_token(settings)
    do_without_voice()
    handler = logging.StreamHandler()
    handler.setFormatter(RedactingFormatter(settings.token))
    logging.basicConfig(level=logging.INFO, handlers=[handler])
    if settings.web_address:
        _allow_many_sockets()
    sys.setswitchinterval(_SWITCH_INTERVAL)
    try:
        asyncio.run(_run(settings))
    except Unavailable as error:
        raise schema.unusable(settings.database, error) from None
    return 0


def _allow_many_sockets() -> None:
    """Raise the limit on open files, as each page takes one and systemd allows 1,024 unasked."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = _OPEN_FILES if hard == resource.RLIM_INFINITY else min(hard, _OPEN_FILES)
        if soft != resource.RLIM_INFINITY and soft < wanted:
            # macOS can refuse a number that is within the hard limit.
            with suppress(ValueError, OSError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))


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
    await checkup.require_writable(settings.database)
    await skip_used_ids((await bot.open_database()).database, time.time())
    log.info("Starting satti %s", __version__)
    with talking_to_discord():
        await bot.login(settings.token)
        # What has been loaded lasts as long as the process, so no collection need look at it.
        gc.freeze()
        await _throttle_logins(bot)
        with collecting_steadily():
            await bot.connect()


async def _throttle_logins(bot: SattiBot) -> None:
    recommended, limit = await login_limits(bot)
    bot.max_concurrency = limit["max_concurrency"]
    if wait := wait_for_login(limit, shards=bot.shard_count or recommended):
        log.warning("Only %d logins are left today, so waiting %.0f s", limit["remaining"], wait)
        await asyncio.sleep(wait)


def wait_for_login(limit: "SessionStartLimit", shards: int) -> float:
    """Return the seconds to wait, as Discord resets the token of a bot that uses up its logins.

    Once half are gone, the rest are spread over the time until they are renewed. `shards` counts
    those of every process, since they all draw on the same logins.
    """
    if limit["remaining"] >= limit["total"] / 2:
        return 0
    starts_left = (limit["remaining"] - _SPARE_LOGINS) // shards
    return limit["reset_after"] / 1000 / max(starts_left, 1)
