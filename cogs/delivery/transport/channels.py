"""The messages that the bot posts itself, in channels and DMs."""

from collections.abc import Hashable, Sequence
from hashlib import blake2s
from typing import Any

import discord

from bot.tables.setup import Channel
from cogs import internals
from cogs.delivery.transport.faults import (
    Fault,
    Undelivered,
    fault_of,
    reaching_discord,
    unless_transient,
)
from cogs.delivery.transport.messages import Message


class Channels:
    """Posts, edits and deletes messages with the bot's own token. Each raises Undelivered."""

    def __init__(self, client: discord.Client) -> None:
        self._client = client

    async def send(
        self,
        channel: int,
        message: Message[Any],
        *,
        key: Hashable = None,
        ping: Sequence[int] = (),
        role: int | None = None,
    ) -> int:
        """Post a message and return its id. For a few minutes, one `key` posts only once."""
        target, message = self._client.get_partial_messageable(channel), self._fit(channel, message)
        mentions = discord.AllowedMentions.none()
        mentions.users = [discord.Object(user) for user in ping] or False
        mentions.roles = [discord.Object(role)] if role else False
        nonce = blake2s(repr(key).encode(), digest_size=12).hexdigest() if key else None
        try:
            with reaching_discord():
                sent = await message.send(target.send, nonce=nonce, allowed_mentions=mentions)
        except Undelivered as error:
            if error.fault is not Fault.MESSAGE_GONE or not key:
                raise
            # The nonce is that of a message that has just been deleted.
            return await self.send(channel, message, ping=ping, role=role)
        if not message.is_shown_by(sent):
            # Discord gave back the earlier copy, which is behind.
            with reaching_discord():
                await message.edit(self._find(channel, sent.id).edit)
        return sent.id

    async def edit(self, channel: int, message_id: int, message: Message[Any]) -> Fault | None:
        """Edit a message, or return the fault if only a new one will do."""
        try:
            with reaching_discord():
                await self._fit(channel, message).edit(self._find(channel, message_id).edit)
        except Undelivered as error:
            if error.retry_after:
                # A new message will be there sooner than an edit that must wait this long.
                return Fault.NOT_EDITABLE
            if error.fault not in (Fault.MESSAGE_GONE, Fault.NOT_EDITABLE):
                raise
            return error.fault
        return None

    async def delete(self, channel: int, message_id: int) -> None:
        """Delete a message, unless it is gone already or Discord will not delete it."""
        with reaching_discord():
            try:
                await self._find(channel, message_id).delete()
            except discord.HTTPException as error:
                if fault_of(error) is Fault.TRANSIENT:
                    raise

    async def public_answer(self, token: str) -> int | None:
        """Find the message that answered the interaction with this token, if it is public."""
        with unless_transient(), reaching_discord():
            answer = await internals.first_answer(self._client, token)
            return None if answer.flags.ephemeral else answer.id
        return None

    def looks_open(self, place: Channel) -> bool:
        """Whether the bot can see the channel and edit there, by what the gateway has said."""
        guild = self._client.get_guild(place.server)
        channel = guild and guild.get_channel_or_thread(place.id)
        if isinstance(channel, discord.Thread):
            channel = None if channel.archived or channel.locked else channel.parent
        return bool(guild and channel and channel.permissions_for(guild.me).view_channel)

    def last_message(self, channel: int) -> int | None:
        found = self._client.get_channel(channel)
        return found.last_message_id if isinstance(found, discord.TextChannel) else None

    def has_role(self, server: int, role: int | None) -> bool:
        guild = self._client.get_guild(server)
        return bool(guild and role and guild.get_role(role))

    def is_private_thread(self, channel: int) -> bool:
        found = self._client.get_channel(channel)
        return isinstance(found, discord.Thread) and found.is_private()

    async def open_dm(self, user: int) -> int:
        with reaching_discord():
            return (await self._client.create_dm(discord.Object(user))).id

    def _fit(self, channel_id: int, message: Message[Any]) -> Message[Any]:
        """Leave out the embed or the picture if the gateway has said that it is not allowed."""
        channel = self._client.get_channel(channel_id)
        if isinstance(channel, discord.Thread) and channel.parent:
            may = channel.permissions_for(channel.guild.me)
            sends = may.send_messages_in_threads
        elif isinstance(channel, discord.abc.GuildChannel):
            may = channel.permissions_for(channel.guild.me)
            sends = may.send_messages
        else:
            return message
        if not sends:
            # discord.py then reports both as missing, though an edit may keep them.
            return message
        return message.within(embeds=may.embed_links, files=may.attach_files)

    def _find(self, channel: int, message_id: int) -> discord.PartialMessage:
        return self._client.get_partial_messageable(channel).get_partial_message(message_id)
