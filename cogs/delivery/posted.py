"""A surface that the bot posts itself, and finds again after a restart."""

from collections.abc import Hashable
from hashlib import blake2s
from typing import TYPE_CHECKING, Any, Generic

import discord

from bot.storage.posts import Post, PostKey
from bot.tables.store import Unavailable
from cogs.delivery.faults import Fault, fault_of
from cogs.delivery.messages import Message, ScreenT
from cogs.delivery.surface import Surface

if TYPE_CHECKING:
    from cogs.delivery.display import Display


class Posted(Surface, Generic[ScreenT]):
    """Takes only Public screens, or only Private ones."""

    def __init__(self, display: "Display", key: PostKey) -> None:
        super().__init__(display)
        self.key = key
        self.post = display.stored.get(key, Post())
        self._unsaved = False

    async def save(self, post: Post) -> None:
        # Memory first: if saving fails, the message must still not be posted twice.
        self.post = post
        try:
            await self.display.means.posts.save(self.display.table.id, self.key, post)
        except Unavailable:
            self._unsaved = True
            raise
        self._unsaved = False

    async def save_overdue(self) -> None:
        if self._unsaved:
            await self.save(self.post)

    async def send(
        self, channel: int, message: Message[ScreenT], occasion: Hashable, **options: Any
    ) -> int:
        """Sending twice for one `occasion`, as after a crash or from two processes, posts once."""
        unique = repr((self.display.table.id, channel, self.key, occasion, self.post.message))
        nonce = blake2s(unique.encode(), digest_size=12).hexdigest()
        target = self.display.means.client.get_partial_messageable(channel)
        try:
            sent = await message.send(target.send, nonce=nonce, **options)
        except discord.NotFound as error:
            if fault_of(error) is not Fault.MESSAGE_GONE:
                raise
            # The nonce is that of a message that has just been deleted.
            sent = await message.send(target.send, **options)
        if any(
            (embed.description or "").split() != message.screen.text.split()
            for embed in sent.embeds
        ):
            # Discord gave back the earlier copy, which is behind.
            await message.edit(target.get_partial_message(sent.id).edit)
        return sent.id

    async def edit(self, message: Message[ScreenT]) -> Fault | None:
        """Returns the fault if the message is gone or can no longer be edited."""
        target = self._find(self.post)
        if target is None:
            return Fault.MESSAGE_GONE
        try:
            await message.edit(target.edit)
        except discord.RateLimited:
            # A wait this long is the cap on editing old messages, which a new one is free of.
            return Fault.NOT_EDITABLE
        except discord.HTTPException as error:
            if (fault := fault_of(error)) not in (Fault.MESSAGE_GONE, Fault.NOT_EDITABLE):
                raise
            return fault
        return None

    async def delete(self, post: Post) -> None:
        if target := self._find(post):
            try:
                await target.delete()
            except discord.HTTPException as error:
                if fault_of(error) is Fault.PASSING:
                    raise

    def _find(self, post: Post) -> discord.PartialMessage | None:
        if post.channel is None or post.message is None:
            return None
        channel = self.display.means.client.get_partial_messageable(post.channel)
        return channel.get_partial_message(post.message)
