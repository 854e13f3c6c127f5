"""What happens in a game's channel: chat, removals, and the channel's closing or deletion."""

from collections.abc import Container
from contextlib import suppress

import discord
from discord.ext import commands

from bot.competitions.tournaments import steps
from bot.tables import play
from bot.tables.refusals import Denied
from bot.tables.store import Unavailable
from bot.tables.table import Table
from cogs.support.services import services_of


class Channels(commands.Cog):
    def __init__(self, client: discord.Client) -> None:
        self._client = client
        self._services = services_of(client)

    @commands.Cog.listener()
    async def on_message(self, message: discord.Message) -> None:
        if message.author == self._client.user and not message.is_system():
            return
        self._services.herald.note_chat(message.channel.id)
        self._services.sync.note_chat(message.channel.id)

    @commands.Cog.listener()
    async def on_raw_message_edit(self, event: discord.RawMessageUpdateEvent) -> None:
        """A removed embed stays hidden through every edit, and each of ours is reported here."""
        if not event.message.flags.suppress_embeds:
            return
        self._services.herald.note_blanked(event.channel_id, event.message_id)
        if table := await self._table_in(event.channel_id):
            self._services.sync.note_blanked(table.id, event.message_id)

    @commands.Cog.listener()
    async def on_raw_message_delete(self, event: discord.RawMessageDeleteEvent) -> None:
        await self._note_deleted(event.channel_id, {event.message_id})

    @commands.Cog.listener()
    async def on_raw_bulk_message_delete(self, event: discord.RawBulkMessageDeleteEvent) -> None:
        await self._note_deleted(event.channel_id, event.message_ids)

    @commands.Cog.listener()
    async def on_raw_thread_update(self, event: discord.RawThreadUpdateEvent) -> None:
        """Nobody can play in a closed thread. Posting reopens it, or shows that it is locked."""
        state = event.data["thread_metadata"]
        closed = state["archived"] or state.get("locked")
        if closed and (table := await self._table_in(event.thread_id)) and table.running:
            self._services.sync.look_again(table.id)

    @commands.Cog.listener()
    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        await self._close_table_in(channel.id)
        if tournament_id := await self._services.tournaments.latest_in(channel.id):
            with suppress(Denied):
                await self._services.club.change(tournament_id, steps.lose_channel)

    @commands.Cog.listener()
    async def on_raw_thread_delete(self, event: discord.RawThreadDeleteEvent) -> None:
        await self._close_table_in(event.thread_id)

    async def _note_deleted(self, channel: int, messages: Container[int]) -> None:
        self._services.herald.note_deleted(channel, messages)
        if table := await self._table_in(channel):
            self._services.sync.note_deleted(table.id, messages)

    async def _close_table_in(self, channel: int) -> None:
        if table := await self._table_in(channel):
            await self._services.tables.change(table.id, play.lose_channel)

    async def _table_in(self, channel: int) -> Table | None:
        """With its messages. Most channels have none, and cost no query."""
        tables, sync = self._services.tables, self._services.sync
        table = tables.known_in(channel)
        if table is None and sync.has_table_in(channel):
            try:
                table = await tables.open_in(channel)
            except Unavailable:
                sync.look_later(channel)
        if table:
            await sync.find_messages(table.id)
        return table


async def setup(bot: commands.Bot) -> None:
    await bot.add_cog(Channels(bot))
