"""The messages that the bot posts itself, in channels and DMs. Each raises Undelivered."""

from collections.abc import Hashable, Sequence
from hashlib import blake2s
from typing import Any

import discord

from bot.tables.setup import Channel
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
        key: Hashable = None,
        ping: Sequence[int] = (),
        role: int | None = None,
    ) -> int:
        """Sending twice for one `key`, as after a crash or from two processes, posts once."""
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
        """Returns the fault if only a new message will do."""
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
        """One that is gone already, or that Discord will not delete, is let be."""
        with reaching_discord():
            try:
                await self._find(channel, message_id).delete()
            except discord.HTTPException as error:
                if fault_of(error) is Fault.TRANSIENT:
                    raise

    async def public_answer(self, token: str) -> int | None:
        """The message that answered the interaction with this token, if everyone can see it."""
        client = self._client
        hook = discord.Webhook.partial(client.application_id or 0, token, client=client)
        try:
            with reaching_discord():
                answer = await hook.fetch_message("@original")  # type: ignore[arg-type]
        except Undelivered as error:
            if error.fault is Fault.TRANSIENT:
                raise
            return None
        return None if answer.flags.ephemeral else answer.id

    def looks_open(self, place: Channel) -> bool:
        """Whether the bot can see the channel and edit there, by what the gateway has said."""
        guild = self._client.get_guild(place.server)
        channel = guild and guild.get_channel_or_thread(place.id)
        if isinstance(channel, discord.Thread):
            channel = None if channel.archived or channel.locked else channel.parent
        return bool(guild and channel and channel.permissions_for(guild.me).view_channel)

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
