"""A player's hand by DM: a new message at each deal, edited as the deal goes on."""

from collections.abc import Hashable
from typing import TYPE_CHECKING

import discord

from bot.screens import board
from bot.screens.language import speaking
from bot.screens.screen import Private
from bot.storage.people import Profile
from bot.storage.posts import Post, PostKey
from bot.tables.table import Table
from bot.tables.views import table_view
from cogs.delivery.answer import Answer
from cogs.delivery.faults import Fault, fault_of
from cogs.delivery.messages import Message
from cogs.delivery.posted import Posted
from cogs.delivery.private import Mark, deal_over, mark_of, private_screen
from cogs.delivery.surface import UNKNOWN, Urgency

if TYPE_CHECKING:
    from cogs.delivery.display import Display


class DirectMessage(Posted[Private]):
    def __init__(self, display: "Display", user: int) -> None:
        super().__init__(display, PostKey("hand", user))
        self.user = user
        self._answer: Answer | None = None
        """From the last tap on this message, which lets it be edited free of the limit."""
        self._declined_in = 0
        """The deal in which the player was found not to want DMs."""
        self._notice = PostKey("closed dms notice", user)
        self._closed = self._notice in display.stored

    def answered(self, answer: Answer, mark: Hashable) -> None:
        self._answer, self.shown = answer, mark

    def reconsider(self) -> None:
        """The player's preferences have changed."""
        self._declined_in, self.shown = 0, UNKNOWN

    def wanted(self, table: Table) -> Hashable:
        playing = table.turn is not None and table.roster.find(self.user)
        unwanted = self._closed or self._declined_in == table.deal_number
        return (
            self.shown
            if unwanted or not (playing or self.post.message)
            else mark_of(table, self.user)
        )

    def haste(self, table: Table) -> Urgency:
        if (
            self.shown is UNKNOWN
            and self.post.deal == table.deal_number
            and not self.display.changed
        ):
            return Urgency.EARLY_PRECAUTION if table.awaited == self.user else Urgency.PRECAUTION
        if table.awaited == self.user:
            return Urgency.ON_TURN
        return Urgency.OFF_TURN if self.post.deal == table.deal_number else Urgency.TABLE

    def metered(self) -> bool:
        same_deal = self.post.deal == self.display.table.deal_number
        return not (same_deal and self._answer and self._answer.alive)

    async def deliver(self, table: Table) -> None:
        profile = await self.display.means.people.profile(self.user)
        if not profile.preferences.dm:
            self._declined_in = table.deal_number
            return
        try:
            with speaking(profile.language):
                await self._show(table, profile)
        except discord.HTTPException as error:
            if fault_of(error) in (Fault.PASSING, Fault.OUR_BUG):
                raise
            await self._say_closed(table)

    async def _show(self, table: Table, profile: Profile) -> None:
        means, mark, answer = self.display.means, mark_of(table, self.user), self._answer
        playing = table.turn is not None and mark.deal > 0
        new_deal = playing and self.post.deal != mark.deal
        if new_deal and isinstance(self.shown, Mark) and self.shown.on_turn and self.post.message:
            await self._edit(await means.composer.compose(deal_over(table, self.post.deal)))
            self.shown = UNKNOWN
            return
        screen = private_screen(means.drafts, table, self.user, profile.preferences, in_dm=True)
        message = await means.composer.compose(screen, pictures=not profile.preferences.text_only)
        if (new_deal or not await self._edit(message)) and playing:
            channel = self.post.channel or profile.dm_channel or await self._open_channel()
            self._answer = None
            await self.save(Post(channel, await self.send(channel, message, mark.deal), mark.deal))
        self.shown = mark if self._answer in (None, answer) else UNKNOWN

    async def _open_channel(self) -> int:
        """Once for each person, as Discord blocks a bot that opens DMs too fast."""
        means = self.display.means
        channel = await means.client.create_dm(discord.Object(self.user))
        await means.people.note_dm_channel(self.user, channel.id)
        return channel.id

    async def _edit(self, message: Message[Private]) -> bool:
        if (answer := self._answer) and answer.alive:
            if await answer.edit(message):
                return True
            self._answer = None
        return await self.edit(message) is None

    async def _say_closed(self, table: Table) -> None:
        """Once a match: privately if they have a panel open, and otherwise in the channel."""
        means, answer = self.display.means, self.display.panel(self.user).answer
        self._closed = True
        await means.posts.save(table.id, self._notice, Post())
        await means.people.note_dm_channel(self.user, None)
        if not table.roster.find(self.user) or table.ending:
            return
        try:
            if answer and answer.alive:
                with speaking(answer.language):
                    await answer.follow_up(
                        await means.composer.compose(Private(board.dms_closed()))
                    )
                return
            with speaking(table.setup.language):
                notice = await means.composer.compose(
                    board.dms_closed_publicly(table_view(table), self.user)
                )
            await notice.send(means.client.get_partial_messageable(table.setup.place.channel).send)
        except discord.HTTPException as error:
            # The table itself still offers My hand.
            if fault_of(error) is Fault.OUR_BUG:
                raise
