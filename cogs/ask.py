"""One command or tap: who is asking, and the ways to answer them in time."""

import asyncio
import logging
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

import discord

from bot.games.game import AnyGame
from bot.screens.language import language_for
from bot.screens.screen import Private, Public
from bot.storage.people import Profile
from bot.tables.hall import Step, Watcher
from bot.tables.roster import Person
from bot.tables.table import Table
from cogs.delivery.answer import Answer
from cogs.delivery.faults import REQUEST_ERRORS, Fault, fault_of
from cogs.delivery.messages import Message
from cogs.services import services_of

log = logging.getLogger(__name__)

# Discord allows 3 s for the first response, and that includes both journeys.
_DEFER_AFTER = 1.5
_NO_PICTURE_AFTER = 0.75
# How long the redraws that follow a change will wait for its answer to go first.
_HEAD_START = 0.1


class Ask:
    def __init__(self, interaction: discord.Interaction) -> None:
        self.interaction = interaction
        self.app = services_of(interaction.client)
        self.tapped = interaction.message
        user = interaction.user
        self.person = Person(user.id, user.display_name, interaction.permissions.manage_messages)
        self.app_language = language_for(interaction.locale.value)
        self.profile = Profile()
        self.game: AnyGame | None = None
        """The game that this is about, once its table is known."""
        self._loop = asyncio.get_running_loop()
        self._arrived = self._loop.time()
        self._deadline = self._loop.call_later(_DEFER_AFTER, self._defer)
        self._deferral: asyncio.Task[None] | None = None
        self._holds = ExitStack()

    @property
    def guild(self) -> int:
        """0 in a DM."""
        return self.interaction.guild_id or 0

    @property
    def channel(self) -> int:
        return self.interaction.channel_id or 0

    @property
    def language(self) -> str:
        return self.profile.language_in(self.app_language)

    async def change(self, table: Table, step: Step, meanwhile: Watcher | None = None) -> Table:
        if display := self.app.courier.display(table.id):
            self._holds.enter_context(display.held())
            self._holds.callback(self._loop.call_later(_HEAD_START, self._holds.close).cancel)
        return await self.app.hall.change(table.id, step, self.interaction.id, meanwhile)

    async def tell(self, screen: Private | Message[Private]) -> Answer | None:
        """Answer with a new private message. None if Discord did not take it."""
        interaction, message = self.interaction, await self.compose(screen)
        with self._minding_discord():
            if not await self._responded():
                await message.send(interaction.response.send_message, ephemeral=True)
            elif self.tapped:
                sent = await message.send(interaction.followup.send, ephemeral=True, wait=True)
                return Answer(interaction, self.language, sent.id if sent else None)
            else:
                await message.edit(interaction.edit_original_response)
            return Answer(interaction, self.language)
        return None

    async def show(self, screen: Private | Message[Private]) -> Answer | None:
        """Answer in place of the tapped message if that is private, and else with a new one."""
        if not self.tapped or (self.guild and not self.tapped.flags.ephemeral):
            return await self.tell(screen)
        interaction, message = self.interaction, await self.compose(screen)
        with self._minding_discord():
            if await self._responded():
                await message.edit(interaction.edit_original_response)
            else:
                await message.edit(interaction.response.edit_message)
            return Answer(interaction, self.language)
        return None

    async def announce(self, screen: Public, *, embeds: bool, otherwise: Private) -> int | None:
        """Answer in public and return the message's id. Too late for that, say `otherwise`."""
        message = await self.app.composer.compose(screen, embeds=embeds)
        with self._minding_discord():
            if not await self._responded():
                return (await message.send(self.interaction.response.send_message)).message_id
            await self.tell(otherwise)
        return None

    async def nod(self) -> None:
        """Take a tap without a word, when the table itself will show what it did."""
        if not await self._responded():
            await self._acknowledge()

    def close(self) -> None:
        self._deadline.cancel()
        self._holds.close()

    async def compose(self, screen: Private | Message[Private]) -> Message[Private]:
        if isinstance(screen, Message):
            return screen
        in_time = (
            self._deferral is not None or self._loop.time() - self._arrived < _NO_PICTURE_AFTER
        )
        pictures = in_time and not self.profile.preferences.text_only
        return await self.app.composer.compose(screen, pictures=pictures)

    async def _responded(self) -> bool:
        self._deadline.cancel()
        if self._deferral:
            await self._deferral
        return self.interaction.response.is_done()

    def _defer(self) -> None:
        self._deferral = asyncio.create_task(self._acknowledge())

    async def _acknowledge(self) -> None:
        # Always private: a public deferral would make whatever follows it public.
        with self._minding_discord():
            await self.interaction.response.defer(ephemeral=True)

    @contextmanager
    def _minding_discord(self) -> Iterator[None]:
        """An answer that is lost undoes nothing. The table catches up without it."""
        try:
            yield
        except REQUEST_ERRORS as error:
            if fault_of(error) is Fault.OUR_BUG:
                raise
            # Only the code: a network error's text can hold the interaction's token.
            cause = getattr(error, "code", None) or type(error).__name__
            log.warning("server=%d: an answer was not delivered (%s)", self.guild, cause)
