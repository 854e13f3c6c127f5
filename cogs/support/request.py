"""One command or tap: who is asking, and the ways to answer them in time."""

import asyncio
import logging
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import replace

import discord

from bot.screens.language import language_for
from bot.screens.player import panel
from bot.screens.screen import Private, Public
from bot.storage.people.profiles import Profile
from bot.tables.roster import Person
from bot.tables.service import Step, Watcher
from bot.tables.setup import Place, Setup
from bot.tables.table import Table
from bot.tables.views import table_view
from cogs.delivery.transport.answer import Answer, Token
from cogs.delivery.transport.faults import Fault, Undelivered, fault_of, reaching_discord
from cogs.delivery.transport.messages import Message
from cogs.support.services import services_of

log = logging.getLogger(__name__)

# Discord allows 3 s for the first response, and that includes both journeys.
_DEFER_AFTER = 1.5
_NO_PICTURE_AFTER = 0.75


class Request:
    def __init__(self, interaction: discord.Interaction) -> None:
        self.interaction = interaction
        self.services = services_of(interaction.client)
        self.tapped = interaction.message
        user = interaction.user
        self.person = Person(
            user.id, user.display_name, interaction.permissions.manage_messages, user.name
        )
        self.app_language = language_for(interaction.locale.value)
        self.profile = Profile()
        self.table: Table | None = None
        """The one that this is about, once that is known."""
        self.saved = False
        """Whether what was asked for is in the database."""
        self._loop = asyncio.get_running_loop()
        self._arrived = self._loop.time()
        self._deadline = self._loop.call_later(_DEFER_AFTER, self._defer)
        self._deferral: asyncio.Task[None] | None = None
        self._answered = False
        self._timed = False
        self._holds = ExitStack()
        self._holding = False
        self._keeping_tapped = False

    @property
    def guild(self) -> int:
        """0 outside a server."""
        return self.interaction.guild_id or 0

    @property
    def channel(self) -> int:
        return self.interaction.channel_id or 0

    @property
    def in_dm(self) -> bool:
        """In the bot's own DM. Other chats outside a server have other readers."""
        one_to_one = isinstance(self.interaction.channel, discord.DMChannel)
        return one_to_one and not self.interaction.context.private_channel

    @property
    def language(self) -> str:
        return self.profile.language_in(self.app_language)

    @property
    def place(self) -> Place:
        here: object = self.interaction.channel
        public_thread = isinstance(here, discord.Thread) and not here.is_private()
        return Place(self.guild, self.channel, self._parent if public_thread else None)

    @property
    def _parent(self) -> int | None:
        here: object = self.interaction.channel
        return here.parent_id if isinstance(here, discord.Thread) else None

    def referees_in(self, guild: int) -> bool:
        return guild == self.guild != 0 and self.interaction.permissions.manage_guild

    def moderates_only_if_in(self, channel: int) -> None:
        """Discord gives a person's permissions only where they ask. A thread has its channel's."""
        if channel not in (self.channel, self._parent):
            self.person = replace(self.person, moderator=False)

    async def remember_language(self) -> None:
        """A DM answers no interaction, so the language of the person's app has to be kept."""
        if self.app_language != self.profile.app_language:
            await self.services.people.note_app_language(self.person.id, self.app_language)

    async def change(self, table: Table, step: Step, meanwhile: Watcher | None = None) -> Table:
        self.hold_redraws(table, self.person.id)
        table = await self.services.tables.change(table.id, step, self.interaction.id, meanwhile)
        self.saved = True
        return table

    async def open(
        self,
        setup: Setup,
        host: Person,
        computers: int,
        invited: Sequence[Person] | None = None,
        rematch_of: int | None = None,
    ) -> Table:
        tables, request = self.services.tables, self.interaction.id
        table = await tables.open(setup, [host], computers, request, invited, rematch_of)
        self.saved = True
        return table

    def hold_redraws(self, table: Table, reader: int) -> None:
        """Until this is over, as its answer may become one of `reader`'s live messages."""
        if not self._holding:
            self._holding = True
            self._holds.enter_context(self.services.sync.hold(table.id, reader))

    async def tell(self, screen: Private | Message[Private]) -> Answer | None:
        """Answer with a new private message. None if Discord did not take it."""
        interaction, message = self.interaction, await self.render(screen)
        with self._minding_discord():
            if not await self._responded():
                response = await message.send(interaction.response.send_message, ephemeral=True)
                return self._answer(response.message_id)
            if self.tapped or self._answered:
                sent = await message.send(interaction.followup.send, ephemeral=True, wait=True)
                return self._answer(sent.id if sent else None, followup=True)
            # All that there is to replace is our own private "thinking…".
            return self._answer((await message.edit(interaction.edit_original_response)).id)
        return None

    async def show(self, screen: Private | Message[Private]) -> Answer | None:
        """Answer in place of the tapped message if that is private, and else with a new one."""
        if not self.replacing:
            return await self.tell(screen)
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
        """The tapped message, if nobody else can read it."""
        # With DMs off, nothing would keep a hand up to date that was put into one.
        own_dm = self.in_dm and self.profile.preferences.dm
        if self.tapped is None or self._keeping_tapped:
            return None
        return self.tapped.id if self.tapped.flags.ephemeral or own_dm else None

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
            await self._say_thinking()

    def close(self) -> None:
        self._deadline.cancel()
        self._holds.close()

    async def render(self, screen: Private | Message[Private]) -> Message[Private]:
        if isinstance(screen, Message):
            return screen
        if self.in_dm and self.table and not screen.about:
            screen = panel.named(screen, table_view(self.table))
        in_time = (
            self._deferral is not None or self._loop.time() - self._arrived < _NO_PICTURE_AFTER
        )
        embeds = not self.profile.preferences.text_only
        return await self.services.renderer.render(screen, embeds=embeds, pictures=in_time)

    def _answer(self, message: int | None, *, followup: bool = False) -> Answer:
        self._answered = True
        return Answer(
            self.interaction, message, followup, app_language=self.app_language, in_dm=self.in_dm
        )

    async def _responded(self) -> bool:
        self._deadline.cancel()
        if self._deferral:
            await self._deferral
        return self.interaction.response.is_done()

    def _defer(self) -> None:
        self._deferral = asyncio.create_task(self._say_thinking())

    async def _say_thinking(self) -> None:
        # Always private: a public deferral would make whatever follows it public.
        with self._minding_discord():
            await self.interaction.response.defer(ephemeral=True)
            if self.tapped and self.table:
                self.services.sync.lend(self.table.id, Token(self.interaction, self.tapped.id))

    @contextmanager
    def _minding_discord(self) -> Iterator[None]:
        """An answer that is lost undoes nothing. The table catches up without it."""
        try:
            with reaching_discord():
                yield
        except Undelivered as error:
            log.warning("server=%d: an answer was not delivered (%s)", self.guild, error)
        else:
            if not self._timed:
                self._timed = True
                self.services.metrics.answer.observe(self._loop.time() - self._arrived)
