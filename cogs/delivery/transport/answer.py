"""Messages that an interaction's token can edit while it lasts, free of the bot's limit."""

from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta
from functools import partial
from typing import Generic, Self

import discord

from bot.screens.screen import Private
from cogs.delivery.transport.faults import Fault, Undelivered, reaching_discord
from cogs.delivery.transport.messages import Message, ScreenT

# Fifteen minutes, less the time that the answer took.
_TOKEN_LIFE = timedelta(minutes=14, seconds=50)
FADES_AFTER = timedelta(minutes=14)


@dataclass(frozen=True, eq=False)
class Token(Generic[ScreenT]):
    """An interaction's token, which can edit one message. Its type says who may see that."""

    interaction: discord.Interaction
    message: int | None
    """Its id, if that is known."""
    followup: bool = False
    """False for the interaction's own response, or the message whose tap it deferred."""
    given_at: datetime = field(default_factory=lambda: discord.utils.utcnow())

    def __post_init__(self) -> None:
        # Thousands of these are kept at once, and the tapped message is most of their weight.
        self.interaction.message = None

    @property
    def age(self) -> timedelta:
        return discord.utils.utcnow() - self.given_at

    @property
    def alive(self) -> bool:
        return self.age < _TOKEN_LIFE

    async def edit(self, message: Message[ScreenT]) -> Fault | None:
        """Edit the message, or return the fault if that can no longer be done."""
        interaction = self.interaction
        try:
            with reaching_discord():
                if self.followup and self.message:
                    await message.edit(partial(interaction.followup.edit_message, self.message))
                else:
                    await message.edit(interaction.edit_original_response)
        except Undelivered as error:
            if error.is_transient:
                raise
            return error.fault
        return None


@dataclass(frozen=True, eq=False, kw_only=True)
class Answer(Token[Private]):
    """A private answer, which its token can edit or follow up."""

    app_language: str
    in_dm: bool
    is_dm: bool
    """Whether it took the place of a DM from the bot. Any other answer is ephemeral."""

    @property
    def channel(self) -> int | None:
        return self.interaction.channel_id

    @property
    def fading(self) -> bool:
        """Whether there is time for only a last edit."""
        return self.age >= FADES_AFTER

    async def follow_up(self, message: Message[Private]) -> Self:
        with reaching_discord():
            sent = await message.send(self.interaction.followup.send, ephemeral=True, wait=True)
        return replace(self, message=sent.id if sent else None, followup=True, is_dm=False)
