"""A live message that the bot posts itself, and finds again after a restart."""

from collections.abc import Hashable, Sequence
from typing import Generic

from bot.storage.messages.posts import Post, PostKey
from bot.tables.store import Unavailable
from bot.tables.views import Views
from cogs.delivery.live.message import Feed, LiveMessage
from cogs.delivery.live.services import DeliveryServices
from cogs.delivery.transport.faults import Fault
from cogs.delivery.transport.messages import Message, ScreenT
from cogs.delivery.transport.outbox import Priority


class Posted(LiveMessage, Generic[ScreenT]):
    """Takes only Public screens, or only Private ones."""

    def __init__(self, feed: Feed, services: DeliveryServices, key: PostKey) -> None:
        super().__init__(feed, services, key.user)
        self.key = key
        self.post = feed.stored.get(key, Post())
        self._unsaved = False

    def priority(self) -> Priority | None:
        return Priority.ON_TURN if self._unsaved else super().priority()

    async def catch_up(self, views: Views) -> None:
        await super().catch_up(views)
        if self._unsaved:
            await self.save(self.post)

    async def save(self, post: Post) -> None:
        # Memory first: if saving fails, the message must still not be posted twice.
        self.post, self._unsaved = post, False
        try:
            await self.services.posts.save(self.feed.table.id, self.key, post)
        except Unavailable:
            self._unsaved = True
            raise

    async def send(
        self,
        channel: int,
        message: Message[ScreenT],
        key: Hashable,
        ping: Sequence[int] = (),
    ) -> int:
        """It is posted once for each `key`, however often it is sent."""
        unique = self.feed.table.id, channel, self.key, key, self.post.message
        return await self.services.channels.send(channel, message, key=unique, ping=ping)

    async def edit(self, message: Message[ScreenT]) -> Fault | None:
        """Returns the fault if the message is gone or can no longer be edited."""
        if self.post.channel is None or self.post.message is None:
            return Fault.MESSAGE_GONE
        return await self.services.channels.edit(self.post.channel, self.post.message, message)

    async def delete(self, post: Post) -> None:
        if post.channel and post.message:
            await self.services.channels.delete(post.channel, post.message)
