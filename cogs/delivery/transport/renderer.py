"""Makes a screen ready to go, with its picture if the bot has time."""

import asyncio
import logging
from functools import partial

from bot.screens.screen import Private
from cogs.delivery.transport.emojis import EmojiFormatter
from cogs.delivery.transport.messages import Message, ScreenT
from cogs.delivery.transport.pressure import Pressure

log = logging.getLogger(__name__)


class MessageRenderer:
    def __init__(self) -> None:
        self.formatter = EmojiFormatter()
        self._pressure = Pressure()

    async def render(
        self, screen: ScreenT, *, embeds: bool = True, pictures: bool = True
    ) -> Message[ScreenT]:
        """A private screen goes without `embeds` only for a reader who wants plain text."""
        dress = partial(self.formatter.dress, emojis=embeds or not isinstance(screen, Private))
        embedded, png = embeds and bool(screen.title), None
        if embedded and pictures and screen.picture and not await self._pressure.is_high():
            try:
                # Most take a millisecond or two, and a thread would cost more than that.
                draw = screen.picture.draw
                png = await asyncio.to_thread(draw) if screen.picture.slow else draw()
            except Exception:
                log.exception("A picture could not be drawn")
        return Message(screen, embedded, png, dress)
