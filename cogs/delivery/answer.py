"""A private answer, which can be edited for as long as its interaction's token lasts."""

from datetime import timedelta
from functools import partial

import discord

from bot.screens.screen import Private
from cogs.delivery.faults import Fault, fault_of
from cogs.delivery.messages import Message

# Fifteen minutes, less the time that the answer took.
_TOKEN_LIFE = timedelta(minutes=14, seconds=50)


class Answer:
    def __init__(
        self, interaction: discord.Interaction, language: str, followup: int | None = None
    ) -> None:
        """`followup` is the message's id, unless it is the interaction's own response."""
        self.language = language
        self._interaction = interaction
        # Thousands of these are kept at once, and the tapped message is most of their weight.
        interaction.message = None
        self._followup = followup
        self._expires = discord.utils.utcnow() + _TOKEN_LIFE

    @property
    def alive(self) -> bool:
        return discord.utils.utcnow() < self._expires

    @property
    def in_dm(self) -> bool:
        return self._interaction.guild_id is None

    async def edit(self, message: Message[Private]) -> bool:
        """False if it is gone, or its token is spent."""
        try:
            if self._followup:
                await message.edit(partial(self._interaction.followup.edit_message, self._followup))
            else:
                await message.edit(self._interaction.edit_original_response)
        except discord.HTTPException as error:
            if fault_of(error) in (Fault.PASSING, Fault.OUR_BUG):
                raise
            return False
        return True

    async def follow_up(self, message: Message[Private]) -> None:
        await message.send(self._interaction.followup.send, ephemeral=True)
