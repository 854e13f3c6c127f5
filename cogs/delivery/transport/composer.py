"""Makes a screen ready to go. Its picture is drawn off the event loop, if the bot has time."""

import asyncio
import logging
from concurrent.futures import ThreadPoolExecutor
from functools import partial

from bot.screens.screen import Private
from cogs.delivery.transport.dresser import Dresser
from cogs.delivery.transport.messages import Message, ScreenT
from cogs.delivery.transport.pressure import Pressure

log = logging.getLogger(__name__)

_MOST_BACKLOG = 8


class Composer:
    def __init__(self, pressure: Pressure) -> None:
        self.dresser = Dresser()
        self._painter = ThreadPoolExecutor(1, thread_name_prefix="painter")
        self._backlog = 0
        self._pressure = pressure

    async def compose(
        self, screen: ScreenT, *, embeds: bool = True, pictures: bool = True
    ) -> Message[ScreenT]:
        """A private screen goes without `embeds` only for a reader who wants plain text."""
        dress = partial(self.dresser.dress, emojis=embeds or not isinstance(screen, Private))
        embedded = embeds and bool(screen.title)
        if not (embedded and pictures and screen.picture) or await self._under_pressure():
            return Message(screen, embedded, dress=dress)
        self._backlog += 1
        try:
            png = await asyncio.get_running_loop().run_in_executor(
                self._painter, screen.picture.draw
            )
        except Exception:
            log.exception("A picture could not be drawn")
            png = None
        finally:
            self._backlog -= 1
        return Message(screen, embedded, png, dress)

    def close(self) -> None:
        self._painter.shutdown(wait=False)

    async def _under_pressure(self) -> bool:
        await self._pressure.measure()
        return self._pressure.high or self._backlog >= _MOST_BACKLOG
