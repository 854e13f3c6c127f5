"""Posting the news in Discord."""

import asyncio
from collections.abc import Hashable

from bot.app.news.runner import Delivery
from bot.competitions.news import NewsPost
from bot.screens import news
from bot.screens.language import speaking
from cogs.delivery.live.services import DeliveryServices
from cogs.delivery.transport.faults import Fault, Undelivered
from cogs.delivery.transport.outbox import Priority

_LONGEST_WAIT = 1
_BY_FAULT = {Fault.NO_ACCESS: Delivery.SHUT_OUT, Fault.CHANNEL_GONE: Delivery.CHANNEL_GONE}


class NewsInDiscord:
    """The application's `NewsPoster`. Its posts wait behind every table's messages."""

    def __init__(self, services: DeliveryServices) -> None:
        self._services = services

    async def wait_for_turn(self) -> None:
        outbox = self._services.outbox
        try:
            await asyncio.wait_for(outbox.wait_for_turn(Priority.NEWS), _LONGEST_WAIT)
        except TimeoutError:
            # On a bot that is always full, DMs that nobody reads would keep it back for ever.
            await outbox.wait_for_turn(Priority.WAITING)

    def last_message(self, channel: int) -> int | None:
        return self._services.channels.last_message(channel)

    async def post(self, post: NewsPost, key: Hashable) -> Delivery:
        with speaking(post.language):
            screens = news.screens(post.about)
        try:
            for part, screen in enumerate(screens):
                message = await self._services.renderer.render(screen)
                ping = screen.call.users if screen.call else ()
                await self._services.channels.send(
                    post.channel, message, key=(key, part), ping=ping
                )
        except Undelivered as error:
            return _BY_FAULT.get(error.fault, Delivery.UNKNOWN)
        return Delivery.SENT
