"""One message that is kept up to date."""

from abc import ABC, abstractmethod
from collections.abc import Hashable
from enum import IntEnum
from hashlib import blake2s
from typing import TYPE_CHECKING, Any

import discord

from bot.storage.posts import Post, PostKey
from bot.tables.store import Unavailable
from bot.tables.table import Table
from cogs.delivery.faults import Fault, fault_of
from cogs.delivery.messages import for_sending

if TYPE_CHECKING:
    from cogs.delivery.display import Display

UNKNOWN = object()
"""What a surface shows after a restart, or after a request that may or may not have arrived."""


class Urgency(IntEnum):
    """Seconds for which a redraw lets more urgent ones go ahead of it."""

    ON_TURN = 0
    TABLE = 3
    OFF_TURN = 15
    PRECAUTION = 60


class Surface(ABC):
    metered = True
    """Whether its requests count against the bot's limit."""

    def __init__(self, display: "Display") -> None:
        self.display = display
        self.shown: Hashable = UNKNOWN
        self.busy = 0
        """Deliveries and answers under way."""
        self.failures = 0

    @abstractmethod
    def wanted(self, table: Table) -> Hashable:
        """A mark that differs whenever the message should."""

    @abstractmethod
    def haste(self, table: Table) -> Urgency: ...

    @abstractmethod
    async def deliver(self, table: Table) -> None:
        """Take a step towards showing `table`, and set `shown` on getting there."""

    async def save_overdue(self) -> None:  # noqa: B027 (only some surfaces are stored)
        """Store what the database would not take earlier."""

    def urgency(self) -> Urgency | None:
        table = self.display.table
        return None if self.shown == self.wanted(table) else self.haste(table)


class Posted(Surface):
    """A surface that the bot posts itself, and finds again after a restart."""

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

    async def send(self, channel: int, parts: dict[str, Any], occasion: Hashable) -> int:
        """Sending twice for one `occasion`, as after a crash or from two processes, posts once."""
        table = self.display.table
        unique = repr((table.id, channel, self.key, occasion, self.post.message))
        nonce = blake2s(unique.encode(), digest_size=12).hexdigest()
        target = self.display.means.client.get_partial_messageable(channel)
        try:
            sent: discord.Message = await target.send(nonce=nonce, **for_sending(parts))
        except discord.NotFound as error:
            if fault_of(error) is not Fault.MESSAGE_GONE:
                raise
            # The nonce is that of a message that has just been deleted.
            sent = await target.send(**for_sending(_rewound(parts)))
        if _gist(sent.embeds) != _gist(parts["embeds"]):
            # Discord gave back the earlier copy, which may be behind.
            await target.get_partial_message(sent.id).edit(**_rewound(parts))
        return sent.id

    async def edit(self, parts: dict[str, Any]) -> Fault | None:
        """Returns the fault if the message is gone or can no longer be edited."""
        message = self._message()
        if message is None:
            return Fault.MESSAGE_GONE
        try:
            await message.edit(**parts)
        except discord.HTTPException as error:
            if (fault := fault_of(error)) not in (Fault.MESSAGE_GONE, Fault.NOT_EDITABLE):
                raise
            _rewound(parts)
            return fault
        return None

    async def delete(self, post: Post | None = None) -> None:
        if message := self._message(post):
            try:
                await message.delete()
            except discord.HTTPException as error:
                if fault_of(error) is Fault.PASSING:
                    raise

    def _message(self, post: Post | None = None) -> discord.PartialMessage | None:
        post = post or self.post
        if post.channel is None or post.message is None:
            return None
        channel = self.display.means.client.get_partial_messageable(post.channel)
        return channel.get_partial_message(post.message)


def _rewound(parts: dict[str, Any]) -> dict[str, Any]:
    for file in parts["attachments"]:
        file.reset()
    return parts


def _gist(embeds: list[discord.Embed]) -> list[tuple[str | None, list[str]]]:
    return [(embed.title, (embed.description or "").split()) for embed in embeds]
