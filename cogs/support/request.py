"""One command or tap: who is asking, and the ways to answer them in time."""

import asyncio
import logging
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import replace

import discord

from bot.app.actor import Actor, Observer
from bot.screens.game import Look
from bot.screens.language import language_for
from bot.screens.player import panel
from bot.screens.screen import Private, Public
from bot.tables.options import Profile
from bot.tables.posts import EVERYONE, Post
from bot.tables.refusals import Denied, Why
from bot.tables.roster import Person, RequestKey
from bot.tables.setup import Channel
from bot.tables.views import TableView, View
from cogs.delivery.transport.answer import Answer, Token
from cogs.delivery.transport.faults import Fault, Undelivered, fault_of, reaching_discord
from cogs.delivery.transport.messages import Message
from cogs.support.channels import PERMISSIONS, InteractionChannels
from cogs.support.services import services_of

log = logging.getLogger(__name__)

# Discord allows 3 s for the first response, and that includes both journeys.
_DEFER_AFTER = 1.5
_NO_PICTURE_AFTER = 0.75


def actor_of(interaction: discord.Interaction, channels: InteractionChannels) -> Actor:
    """Read who is asking, from where, and with what powers."""
    user, may = interaction.user, interaction.permissions
    channel: object = interaction.channel
    here = Channel(interaction.guild_id or 0, interaction.channel_id or 0)
    if isinstance(channel, discord.Thread):
        here = here._replace(parent=channel.parent_id, private=channel.is_private())
    return Actor(
        Person(user.id, user.display_name, may.manage_messages, user.name),
        here,
        channels,
        manages_server=may.manage_guild,
        in_dm=isinstance(channel, discord.DMChannel) and not interaction.context.private_channel,
        language=language_for(interaction.locale.value),
        request=RequestKey(str(interaction.id), interaction.created_at.timestamp()),
    )


class Request(Observer):
    """One command or tap, and the ways to answer it. It defers by itself if time runs short."""

    def __init__(self, interaction: discord.Interaction) -> None:
        self.interaction = interaction
        self.services = services_of(interaction.client)
        self.app = self.services.app
        self._channels = InteractionChannels(interaction)
        self.actor = replace(actor_of(interaction, self._channels), observer=self)
        self.tapped = interaction.message
        self.profile = Profile()
        self.table: TableView | None = None
        """The one that this is about, once that is known."""
        self.saved = False
        """Whether what was asked for is in the database."""
        self.on_committing: Callable[[View], None] | None = None
        self._loop = asyncio.get_running_loop()
        self._arrived = self._loop.time()
        self._deadline = self._loop.call_later(_DEFER_AFTER, self._defer)
        self._deferral: asyncio.Task[None] | None = None
        self._answered = False
        self._timed = False
        self._holds = ExitStack()
        self._held: set[int] = set()
        self._keeping_tapped = False
        self._thinking = False
        """Whether the deferral posted "thinking…", for the answer to replace."""

    @property
    def language(self) -> str:
        return self.profile.language_in(self.actor.language)

    @property
    def look(self) -> Look:
        return Look.of(self.profile.preferences)

    @property
    def has_the_bot(self) -> bool:
        """Whether it comes from a server that the bot is in, and not only through an install."""
        return self.interaction.client.get_guild(self.actor.server) is not None

    @property
    def may_post(self) -> bool:
        """Whether the person may post here. An answer is posted whatever their permissions are."""
        channel, may = self.interaction.channel, self.interaction.permissions
        if isinstance(channel, discord.Thread):
            return may.send_messages_in_threads and (may.manage_threads or not channel.locked)
        return may.send_messages or not self.actor.server

    @property
    def may_command(self) -> bool:
        """Whether they could post here by a command, and so may by a button."""
        may_use = self.interaction.permissions.use_application_commands
        return not self.actor.server or (self.may_post and may_use)

    def require_may_post(self) -> None:
        if not self.may_command:
            raise Denied(Why.MAY_NOT_POST)

    async def found(self, table: TableView) -> None:
        self.table = table
        sync, may = self.services.sync, self.interaction.app_permissions
        await sync.find_messages("table", table.id)
        if self.actor.here.id == table.setup.channel and (subject := sync.table(table.id)):
            await subject.main.note_permissions(embeds=may.embed_links, files=may.attach_files)

    def committing(self, view: View) -> None:
        opening = view.table.version == 0 and view.table.setup.channel
        self.hold_redraws(view.table.id, EVERYONE if opening else self.actor.id)
        if self.on_committing:
            self.on_committing(view)

    def committed(self) -> None:
        self.saved = True

    async def opened(self, table: TableView, message: int | None = None) -> None:
        """Begin to keep up a new table's messages. `message` is the answer, if that shows it."""
        may = self.bot_may if table.setup.channel else PERMISSIONS
        self.table = table
        post = Post(table.setup.channel, message, 0, may.embed_links, may.attach_files)
        await self.services.sync.adopt("table", table.id, table, post)

    @property
    def bot_may(self) -> discord.Permissions:
        return self._channels.bot_may

    def hold_redraws(self, table_id: int, reader: int) -> None:
        """Hold back `reader`'s messages until this is over, as its answer may become one."""
        if table_id not in self._held:
            self._held.add(table_id)
            self._holds.enter_context(self.services.sync.hold("table", table_id, reader))

    async def tell(self, screen: Private | Message[Private]) -> Answer | None:
        """Answer with a new private message. None if Discord did not take it."""
        interaction, message = self.interaction, await self.render(screen)
        with self._minding_discord():
            if not await self._responded():
                response = await message.send(interaction.response.send_message, ephemeral=True)
                return self._answer(response.message_id)
            if self._answered or (self.tapped and not self._thinking):
                sent = await message.send(interaction.followup.send, ephemeral=True, wait=True)
                return self._answer(sent.id if sent else None, followup=True)
            # All that there is to replace is our own private "thinking…".
            return self._answer((await message.edit(interaction.edit_original_response)).id)
        return None

    async def show(self, screen: Private | Message[Private]) -> Answer | None:
        """Answer in place of the tapped message if that is private, and else with a new one."""
        if not self.replacing:
            return await self.tell(screen)
        self.services.last_panels.drop(self.replacing)
        interaction, message = self.interaction, await self.render(screen)
        with self._minding_discord():
            try:
                if await self._responded():
                    await message.edit(interaction.edit_original_response)
                else:
                    await message.edit(interaction.response.edit_message)
            except discord.HTTPException as error:
                if fault_of(error) not in (Fault.NOT_EDITABLE, Fault.MESSAGE_GONE):
                    raise
                return await self.tell(message)
            return self._answer(self.replacing)
        return None

    @property
    def replacing(self) -> int | None:
        """The tapped message, if an answer may replace it, as nobody else can read it."""
        # With DMs off, nothing would keep a hand up to date that was put into one.
        own_dm = self.actor.in_dm and self.profile.preferences.dm
        if self.tapped is None or self._keeping_tapped:
            return None
        return self.tapped.id if self.tapped.flags.ephemeral or own_dm else None

    @property
    def replacing_dm(self) -> int | None:
        """The same, if it is a DM from the bot and not an earlier answer."""
        return self.replacing if self.tapped and not self.tapped.flags.ephemeral else None

    def keep_tapped(self) -> None:
        """Answer beneath the tapped message, and leave it as it is."""
        self._keeping_tapped = True

    def keep_dm(self) -> None:
        """If a DM was tapped, answer beneath it and leave it as it is."""
        if self.tapped and not self.tapped.flags.ephemeral:
            self.keep_tapped()

    async def announce(self, screen: Public, *, embeds: bool, otherwise: Private) -> int | None:
        """Answer in public and return the message's id. Too late for that, say `otherwise`."""
        message = await self.services.renderer.render(screen, embeds=embeds)
        with self._minding_discord():
            if not await self._responded():
                self._answered = True
                return (await message.send(self.interaction.response.send_message)).message_id
            await self.tell(otherwise)
        return None

    async def acknowledge(self) -> None:
        """Take a tap without a word, when the table itself will show what it did."""
        if not await self._responded():
            await self._send_deferral()

    def close(self) -> None:
        self._deadline.cancel()
        self._holds.close()
        # It points back here, and the cycle would keep each request until a full collection.
        del self.actor

    async def render(self, screen: Private | Message[Private]) -> Message[Private]:
        if isinstance(screen, Message):
            return screen
        if self.actor.in_dm and self.table and not screen.about:
            screen = panel.named(screen, self.table)
        in_time = (
            self._deferral is not None or self._loop.time() - self._arrived < _NO_PICTURE_AFTER
        )
        embeds = not self.profile.preferences.text_only
        return await self.services.renderer.render(screen, embeds=embeds, pictures=in_time)

    def _answer(self, message: int | None, *, followup: bool = False) -> Answer:
        self._answered = True
        return Answer(
            self.interaction,
            message,
            followup,
            app_language=self.actor.language,
            in_dm=self.actor.in_dm,
            is_dm=message is not None and message == self.replacing_dm,
        )

    async def _responded(self) -> bool:
        self._deadline.cancel()
        if self._deferral:
            await self._deferral
        return self.interaction.response.is_done()

    def _defer(self) -> None:
        # A tap that may yet be answered in place must keep its token for that.
        self._thinking = self._keeping_tapped or not self.tapped
        self._deferral = asyncio.create_task(self._send_deferral())

    async def _send_deferral(self) -> None:
        # Always private: a public deferral would make whatever follows it public.
        with self._minding_discord():
            await self.interaction.response.defer(ephemeral=True, thinking=self._thinking)
            if self.tapped and self.table and not self._thinking:
                self.services.sync.lend(self.table.id, Token(self.interaction, self.tapped.id))

    @contextmanager
    def _minding_discord(self) -> Iterator[None]:
        """Time an answer, or log its loss. That undoes nothing, and the table catches up."""
        try:
            with reaching_discord():
                yield
        except Undelivered as error:
            server = self.interaction.guild_id or 0
            log.warning("server=%d: an answer was not delivered (%s)", server, error)
        else:
            if not self._timed:
                self._timed = True
                self.services.metrics.answer.observe(self._loop.time() - self._arrived)
