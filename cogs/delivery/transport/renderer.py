"""Making a screen ready to send, with its picture if the bot has time."""

import asyncio
import logging
from functools import partial

from bot.screens.screen import Private
from cogs.delivery.transport.emojis import EmojiFormatter
from cogs.delivery.transport.messages import Message, ScreenT
from cogs.delivery.transport.pressure import Pressure

log = logging.getLogger(__name__)


class MessageRenderer:
    """Makes screens ready to send, without their pictures while the event loop runs late."""

    def __init__(self) -> None:
        self.formatter = EmojiFormatter()
        self._pressure = Pressure()

    async def render(
        self, screen: ScreenT, *, embeds: bool = True, pictures: bool = True
    ) -> Message[ScreenT]:
        """Render a screen. A private one without `embeds` is plain text, so it has no emojis."""
        emojis = embeds or not isinstance(screen, Private)
        format_text, png = partial(self.formatter.format_text, emojis=emojis), None
        if embeds and pictures and screen.picture and not await self._pressure.is_high():
            try:
                # Most take under a millisecond, and a thread would cost as much.
                draw = screen.picture.draw
                png = await asyncio.to_thread(draw) if screen.picture.slow else draw()
            except Exception:
                log.exception("A picture could not be drawn")
        icons = self.formatter.icons if emojis else {}
        return Message(screen, embeds and bool(screen.title), png, format_text, icons)
