"""A private answer, which can be edited for as long as its interaction's token lasts."""

from datetime import timedelta
from functools import partial

import discord

from bot.screens.screen import Private
from cogs.delivery.transport.faults import Fault, Undelivered, reaching_discord
from cogs.delivery.transport.messages import Message

# Fifteen minutes, less the time that the answer took.
_TOKEN_LIFE = timedelta(minutes=14, seconds=50)


class Answer:
    def __init__(
        self,
        interaction: discord.Interaction,
        app_language: str,
        *,
        in_dm: bool,
        followup: int | None = None,
    ) -> None:
        """`followup` is the message's id, unless it is the interaction's own response."""
        self.app_language = app_language
        self.in_dm = in_dm
        self._interaction = interaction
        # Thousands of these are kept at once, and the tapped message is most of their weight.
        interaction.message = None
        self._followup = followup
        self._expires = discord.utils.utcnow() + _TOKEN_LIFE

    @property
    def alive(self) -> bool:
        return discord.utils.utcnow() < self._expires

    async def edit(self, message: Message[Private]) -> bool:
        """False if it is gone, or its token is spent."""
        interaction, followup = self._interaction, self._followup
        try:
            with reaching_discord():
                if followup:
                    await message.edit(partial(interaction.followup.edit_message, followup))
                else:
                    await message.edit(interaction.edit_original_response)
        except Undelivered as error:
            if error.fault is Fault.PASSING:
                raise
            return False
        return True

    async def follow_up(self, message: Message[Private]) -> None:
        with reaching_discord():
            await message.send(self._interaction.followup.send, ephemeral=True)
