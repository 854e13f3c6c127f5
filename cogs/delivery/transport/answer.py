"""A private answer, which can be edited for as long as its interaction's token lasts."""

from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta
from functools import partial
from typing import Self

import discord

from bot.screens.screen import Private
from cogs.delivery.transport.faults import Fault, Undelivered, reaching_discord
from cogs.delivery.transport.messages import Message

# Fifteen minutes, less the time that the answer took.
_TOKEN_LIFE = timedelta(minutes=14, seconds=50)
FADES_AFTER = timedelta(minutes=14)


@dataclass(frozen=True, eq=False, slots=True)
class Answer:
    interaction: discord.Interaction
    app_language: str
    in_dm: bool
    message: int | None
    """Its id, if that is known."""
    followup: bool = False
    """False for the interaction's own response."""
    given_at: datetime = field(default_factory=lambda: discord.utils.utcnow())

    def __post_init__(self) -> None:
        # Thousands of these are kept at once, and the tapped message is most of their weight.
        self.interaction.message = None

    @property
    def channel(self) -> int | None:
        return self.interaction.channel_id

    @property
    def alive(self) -> bool:
        return discord.utils.utcnow() < self.given_at + _TOKEN_LIFE

    @property
    def fading(self) -> bool:
        """Whether there is time for only a last edit."""
        return discord.utils.utcnow() >= self.given_at + FADES_AFTER

    async def edit(self, message: Message[Private]) -> bool:
        """False if it is gone, or its token is spent."""
        interaction = self.interaction
        try:
            with reaching_discord():
                if self.followup and self.message:
                    await message.edit(partial(interaction.followup.edit_message, self.message))
                else:
                    await message.edit(interaction.edit_original_response)
        except Undelivered as error:
            if error.fault is Fault.PASSING:
                raise
            return False
        return True

    async def follow_up(self, message: Message[Private]) -> Self:
        with reaching_discord():
            sent = await message.send(self.interaction.followup.send, ephemeral=True, wait=True)
        return replace(self, message=sent.id if sent else None, followup=True)
