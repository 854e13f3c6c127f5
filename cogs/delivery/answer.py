"""A private answer, which can be edited for as long as its interaction's token lasts."""

from datetime import timedelta
from typing import Any

import discord

from cogs.delivery.faults import Fault, fault_of

_TOKEN_LIFE = timedelta(minutes=15) - timedelta(seconds=10)


class Answer:
    def __init__(
        self, interaction: discord.Interaction, language: str, followup: int | None = None
    ) -> None:
        """`followup` is the message's id, unless it is the interaction's own response."""
        self.interaction = interaction
        self.language = language
        self._followup = followup
        self._expires = discord.utils.utcnow() + _TOKEN_LIFE

    @property
    def alive(self) -> bool:
        return discord.utils.utcnow() < self._expires

    @property
    def in_dm(self) -> bool:
        return self.interaction.guild_id is None

    async def edit(self, parts: dict[str, Any]) -> bool:
        """False if it has been dismissed, or its token is spent."""
        try:
            if self._followup:
                await self.interaction.followup.edit_message(self._followup, **parts)
            else:
                await self.interaction.edit_original_response(**parts)
        except discord.HTTPException as error:
            if fault_of(error) in (Fault.PASSING, Fault.OUR_BUG):
                raise
            return False
        return True
