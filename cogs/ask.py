"""One command or tap: who is asking, and the ways to answer them in time."""

import asyncio
import logging
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import discord

from bot.games.game import AnyGame
from bot.screens.language import language_for
from bot.screens.screen import Private, Public
from bot.storage.people import Profile
from bot.tables.hall import Step
from bot.tables.roster import Person
from bot.tables.table import Table
from cogs.delivery.answer import Answer
from cogs.delivery.faults import REQUEST_ERRORS, Fault, fault_of
from cogs.delivery.messages import for_sending
from cogs.services import services_of

log = logging.getLogger(__name__)

# Discord allows 3 s for the first response, and that includes both journeys.
_DEFER_AFTER = 1.5
_NO_PICTURE_AFTER = 0.5


class Ask:
    def __init__(self, interaction: discord.Interaction) -> None:
        self.interaction = interaction
        self.app = services_of(interaction.client)
        user = interaction.user
        self.person = Person(user.id, user.display_name, interaction.permissions.manage_messages)
        self.profile = Profile()
        self.game: AnyGame | None = None
        """The game that this is about, once its table is known."""
        loop = asyncio.get_running_loop()
        self._late_at = loop.time() + _NO_PICTURE_AFTER
        self._deadline = loop.call_later(_DEFER_AFTER, self._defer)
        self._deferral: asyncio.Task[None] | None = None

    @property
    def guild(self) -> int:
        """0 in a DM."""
        return self.interaction.guild_id or 0

    @property
    def channel(self) -> int:
        return self.interaction.channel_id or 0

    @property
    def tapped(self) -> discord.Message | None:
        return self.interaction.message

    @property
    def language(self) -> str:
        return self.current_profile.language

    @property
    def current_profile(self) -> Profile:
        return self.profile._replace(app_language=language_for(self.interaction.locale.value))

    async def change(self, table: Table, step: Step) -> Table:
        return await self.app.hall.change(table.id, step, request=self.interaction.id)

    async def tell(self, screen: Private | str) -> Answer | None:
        """Answer with a new private message. None if Discord did not take it."""
        with self._minding_discord():
            parts = for_sending(await self._compose(screen))
            if not await self._responded():
                await self.interaction.response.send_message(ephemeral=True, **parts)
                return Answer(self.interaction, self.language)
            sent = await self.interaction.followup.send(ephemeral=True, wait=True, **parts)
            return Answer(self.interaction, self.language, sent.id)
        return None

    async def show(self, screen: Private | str) -> Answer | None:
        """Answer in place of the tapped message if that is private, and else with a new one."""
        if not self.tapped or (self.guild and not self.tapped.flags.ephemeral):
            return await self.tell(screen)
        with self._minding_discord():
            parts = await self._compose(screen)
            if await self._responded():
                await self.interaction.edit_original_response(**parts)
            else:
                await self.interaction.response.edit_message(**parts)
            return Answer(self.interaction, self.language)
        return None

    async def announce(self, screen: Public, *, embeds: bool, otherwise: str) -> int | None:
        """Answer in public and return the message's id. Too late for that, say `otherwise`."""
        with self._minding_discord():
            parts = await self.app.courier.means.composer.compose(screen, embeds=embeds)
            if not await self._responded():
                return (
                    await self.interaction.response.send_message(**for_sending(parts))
                ).message_id
            await self.tell(otherwise)
        return None

    async def nod(self) -> None:
        """Take a tap without a word, when the table itself will show what it did."""
        if not await self._responded():
            await self._acknowledge()

    def close(self) -> None:
        self._deadline.cancel()

    async def _compose(self, screen: Private | str) -> dict[str, Any]:
        in_time = asyncio.get_running_loop().time() < self._late_at or self._deferral is not None
        return await self.app.courier.means.composer.compose(
            Private(screen) if isinstance(screen, str) else screen,
            pictures=in_time and not self.profile.preferences.text_only,
        )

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
