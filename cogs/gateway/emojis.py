"""Giving Discord the emojis that it lacks, in the background."""

import asyncio
import logging
from functools import partial

import discord

from bot.screens.art.emojis import WRITTEN, draw_emoji
from bot.tables.timers import Timers
from cogs.delivery.transport.emojis import EmojiFormatter
from cogs.delivery.transport.faults import REQUEST_ERRORS

log = logging.getLogger(__name__)

_FIRST_WAIT = 60
_LONGEST_WAIT = 6 * 3600


class EmojiUpload:
    """Uploads the missing emojis. None is used until all are there, so no hand is half text."""

    def __init__(self, client: discord.Client, formatter: EmojiFormatter) -> None:
        self._client = client
        self._formatter = formatter
        self._timers = Timers()

    def start(self) -> None:
        self._timers.run(partial(self._attempt, _FIRST_WAIT))

    async def close(self) -> None:
        await self._timers.close()

    async def _attempt(self, wait: float) -> None:
        try:
            self._formatter.use_emojis(await self._complete_set())
        except REQUEST_ERRORS as error:
            # Even a refusal can pass: another process may have taken the name a moment before.
            if isinstance(error, discord.RateLimited):
                wait = max(wait, error.retry_after)
            cause = getattr(error, "code", None) or getattr(error, "status", type(error).__name__)
            log.warning("Cards are text for now (%s). Trying their emojis in %d s", cause, wait)
            self._timers.set(self, wait, partial(self._attempt, min(2 * wait, _LONGEST_WAIT)))

    async def _complete_set(self) -> dict[str, int]:
        ids = {emoji.name: emoji.id for emoji in await self._client.fetch_application_emojis()}
        missing = [name for name in WRITTEN if name not in ids]
        # One at a time, so that a table's request never waits behind more than one.
        for name in missing:
            image = await asyncio.to_thread(draw_emoji, name)
            ids[name] = (await self._client.create_application_emoji(name=name, image=image)).id
        if missing:
            log.info("Uploaded %d emojis", len(missing))
        return ids
