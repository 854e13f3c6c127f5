"""The messages that the bot posts itself, in channels and DMs. Each raises Undelivered."""

from collections.abc import Hashable
from hashlib import blake2s
from typing import Any

import discord

from cogs.delivery.transport.faults import Fault, Undelivered, fault_of, reaching_discord
from cogs.delivery.transport.messages import Message


class Channels:
    def __init__(self, client: discord.Client) -> None:
        self._client = client

    async def send(
        self,
        channel: int,
        message: Message[Any],
        *,
        occasion: Hashable = None,
        ping: int | None = None,
    ) -> int:
        """Sending twice for one `occasion`, as after a crash or from two processes, posts once."""
        target = self._client.get_partial_messageable(channel)
        mentions = discord.AllowedMentions.none()
        mentions.users = [discord.Object(ping)] if ping else False
        nonce = blake2s(repr(occasion).encode(), digest_size=12).hexdigest() if occasion else None
        try:
            with reaching_discord():
                sent = await message.send(target.send, nonce=nonce, allowed_mentions=mentions)
        except Undelivered as error:
            if error.fault is not Fault.MESSAGE_GONE or not occasion:
                raise
            # The nonce is that of a message that has just been deleted.
            return await self.send(channel, message, ping=ping)
        words = message.screen.text.split()
        if any((embed.description or "").split() != words for embed in sent.embeds):
            # Discord gave back the earlier copy, which is behind.
            with reaching_discord():
                await message.edit(self._find(channel, sent.id).edit)
        return sent.id

    async def edit(self, channel: int, message_id: int, message: Message[Any]) -> None:
        with reaching_discord():
            try:
                await message.edit(self._find(channel, message_id).edit)
            except discord.RateLimited as error:
                # A wait this long is the cap on editing old messages, which a new one is free of.
                raise Undelivered(Fault.NOT_EDITABLE, error) from error

    async def delete(self, channel: int, message_id: int) -> None:
        """One that is gone already, or that Discord will not delete, is let be."""
        with reaching_discord():
            try:
                await self._find(channel, message_id).delete()
            except discord.HTTPException as error:
                if fault_of(error) is Fault.PASSING:
                    raise

    async def open_dm(self, user: int) -> int:
        with reaching_discord():
            return (await self._client.create_dm(discord.Object(user))).id

    def _find(self, channel: int, message_id: int) -> discord.PartialMessage:
        return self._client.get_partial_messageable(channel).get_partial_message(message_id)
