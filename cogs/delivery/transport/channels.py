"""The messages that the bot posts itself, in channels and DMs. Each raises Undelivered."""

from collections.abc import Hashable, Iterator, Sequence
from contextlib import contextmanager
from hashlib import blake2s
from typing import Any

import discord
from cachetools import LRUCache

from bot.tables.setup import Place
from cogs.delivery.transport.faults import Fault, Undelivered, fault_of, reaching_discord
from cogs.delivery.transport.messages import Message

# The outbox waits 1, 2 and 4 s between them.
_DM_TRIES = 4


class Channels:
    def __init__(self, client: discord.Client) -> None:
        self._client = client
        self._too_fast: LRUCache[int, int] = LRUCache(10_000)

    async def send(
        self,
        channel: int,
        message: Message[Any],
        *,
        occasion: Hashable = None,
        ping: Sequence[int] = (),
        role: int | None = None,
    ) -> int:
        """Sending twice for one `occasion`, as after a crash or from two processes, posts once."""
        target = self._client.get_partial_messageable(channel)
        mentions = discord.AllowedMentions.none()
        mentions.users = [discord.Object(user) for user in ping] or False
        mentions.roles = [discord.Object(role)] if role else False
        nonce = blake2s(repr(occasion).encode(), digest_size=12).hexdigest() if occasion else None
        try:
            with self._few_tries(channel), reaching_discord():
                sent = await message.send(target.send, nonce=nonce, allowed_mentions=mentions)
        except Undelivered as error:
            if error.fault is not Fault.MESSAGE_GONE or not occasion:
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
            await self._edit(channel, message_id, message)
        except Undelivered as error:
            if error.fault not in (Fault.MESSAGE_GONE, Fault.NOT_EDITABLE):
                raise
            return error.fault
        return None

    async def _edit(self, channel: int, message_id: int, message: Message[Any]) -> None:
        with reaching_discord():
            try:
                await message.edit(self._find(channel, message_id).edit)
            except discord.RateLimited as error:
                # A new message will be there sooner than an edit that must wait this long.
                raise Undelivered(Fault.NOT_EDITABLE, error) from error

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

    def looks_open(self, place: Place) -> bool:
        """Whether the bot can see the channel and edit there, by what the gateway has said."""
        guild = self._client.get_guild(place.guild)
        channel = guild and guild.get_channel_or_thread(place.channel)
        if isinstance(channel, discord.Thread):
            channel = None if channel.archived or channel.locked else channel.parent
        return bool(guild and channel and channel.permissions_for(guild.me).view_channel)

    async def open_dm(self, user: int) -> int:
        with self._few_tries(user), reaching_discord():
            return (await self._client.create_dm(discord.Object(user))).id

    @contextmanager
    def _few_tries(self, recipient: int) -> Iterator[None]:
        """A burst of DMs may pass, but Discord can block a bot that keeps on at them."""
        tries = self._too_fast.pop(recipient, 0) + 1
        try:
            yield
        except Undelivered as error:
            if error.fault is Fault.DMS_TOO_FAST and tries < _DM_TRIES:
                self._too_fast[recipient] = tries
                error.fault = Fault.TRANSIENT
            raise

    def _find(self, channel: int, message_id: int) -> discord.PartialMessage:
        return self._client.get_partial_messageable(channel).get_partial_message(message_id)
