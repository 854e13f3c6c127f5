"""A player's hand by DM: a new message at each deal, edited as the deal goes on."""

from collections.abc import Hashable
from contextlib import suppress

from bot.screens.language import speaking
from bot.screens.player import panel
from bot.screens.player.panel import Follows, Framing
from bot.screens.screen import Private
from bot.screens.table import reminders
from bot.storage.messages.posts import Post, PostKey
from bot.tables.options import Profile
from bot.tables.views import TableView, Views
from cogs.delivery.live.message import UNKNOWN, Feed
from cogs.delivery.live.panel import OpenPanel
from cogs.delivery.live.posted import Posted
from cogs.delivery.live.screens import Settled, deal_over, mark_of, private_screen
from cogs.delivery.live.services import DeliveryServices
from cogs.delivery.transport.answer import Answer
from cogs.delivery.transport.faults import Fault, Undelivered
from cogs.delivery.transport.messages import Message
from cogs.delivery.transport.outbox import Priority

_OFF = object()
"""The mark of a DM that says that DMs are off."""


class DirectMessage(Posted[Private]):
    def __init__(self, feed: Feed, services: DeliveryServices, opened: OpenPanel) -> None:
        """`opened` is the player's panel, through which they are told if their DMs are closed."""
        super().__init__(feed, services, PostKey("hand", opened.reader))
        self._panel = opened
        self._answer: Answer | None = None
        """From the last tap on this message, which lets it be edited free of the limit."""
        self._declined_in = 0
        """The deal in which the player was found not to want DMs."""
        self._notice = PostKey("closed dms notice", self.reader)
        self._closed = self._notice in feed.stored
        self._queued = False
        """Whether it is waiting for its channel to be opened."""
        self._channel: int | None = None
        self._unreachable = False

    @property
    def notice_channel(self) -> int:
        setup = self.feed.table.setup
        return setup.policy.drawn_in or setup.channel

    def is_still_wanted(self) -> bool:
        table = self.feed.table
        self._queued = self._queued and not table.ending and bool(table.roster.find(self.reader))
        return self._queued

    def is_held(self) -> bool:
        """Waiting for its channel is a hold, so that it outlasts its table's going idle."""
        return self.is_still_wanted() or super().is_held()

    def opened(self, channel: int | None) -> None:
        self._queued, self._channel, self._unreachable = False, channel, channel is None
        self.shown = UNKNOWN
        self.feed.requeue(self)

    async def say_delayed(self) -> None:
        with speaking(self.feed.table.setup.language):
            notice = await self.services.renderer.render(reminders.dms_delayed())
        with suppress(Undelivered):
            await self.services.channels.send(self.notice_channel, notice)

    def answered(self, answer: Answer, mark: Hashable) -> None:
        self._answer, self.shown = answer, mark

    def is_outdealt(self, table: TableView) -> bool:
        """Whether a later deal is in play, which comes in a DM of its own."""
        return table.turn is not None and self.post.deal < table.deal_number

    def reconsider(self) -> None:
        """The player's preferences have changed."""
        self._declined_in, self._queued, self.shown = 0, False, UNKNOWN

    def wanted(self, table: TableView) -> Hashable:
        playing = table.turn is not None and table.roster.find(self.reader)
        unwanted = self._closed or self._declined_in == table.deal_number
        return (
            self.shown
            if unwanted or not (playing or self.post.message)
            else mark_of(table, self.reader, self._follows())
        )

    def priority_for(self, table: TableView) -> Priority:
        if self.shown is UNKNOWN and self.post.deal == table.deal_number and not self.feed.changed:
            return (
                Priority.EARLY_PRECAUTION if table.awaited == self.reader else Priority.PRECAUTION
            )
        if self._panel.is_live and self.reader not in self.feed.views.in_dm:
            return Priority.UNREAD
        if table.awaited == self.reader:
            return Priority.ON_TURN
        return Priority.WAITING if self.post.deal == table.deal_number else Priority.TABLE

    def metered(self) -> bool:
        editing = self.shown != Settled(self.post.deal)
        return not (editing and self._answer and self._answer.alive)

    async def deliver(self, views: Views) -> None:
        table = views.table
        profile = await self.services.people.profile(self.reader)
        if self._unreachable:
            await self._say_closed(table, profile)
            return
        try:
            with speaking(profile.language):
                await (self._show if profile.preferences.dm else self._stop)(views, profile)
        except Undelivered as error:
            if error.fault is Fault.TRANSIENT:
                raise
            if error.fault is Fault.DMS_TOO_FAST:
                self.services.first_dms.stop()
                self._join_the_queue(table)
            else:
                await self._say_closed(table, profile)

    def _join_the_queue(self, table: TableView) -> None:
        self._queued = True
        self.services.first_dms.join(table.setup.server, self)

    def _follows(self) -> Follows:
        """Every move only while that costs none of Discord's limit."""
        return Follows.EVERY_MOVE if self._answer and not self._answer.fading else Follows.MY_TURNS

    async def _stop(self, views: Views, profile: Profile) -> None:
        table = views.table
        if self.post.message and self.shown not in (_OFF, Settled(self.post.deal)):
            await self._edit(await self._render(panel.dms_off(table), profile))
            self.shown = _OFF
        self._declined_in = table.deal_number

    async def _show(self, views: Views, profile: Profile) -> None:
        table = views.table
        playing = table.turn is not None and table.roster.find(self.reader) is not None
        channel = self._channel or self.post.channel or profile.dm_channel
        if channel is None:
            self._join_the_queue(table)
            return
        new_deal = playing and self.post.deal != table.deal_number
        if new_deal and self.post.message and self.shown != Settled(self.post.deal):
            await self._edit(await self._render(deal_over(views.deal_end(self.post.deal)), profile))
            self.shown = Settled(self.post.deal)
            return
        if new_deal:
            self._answer = None
        answer, follows = self._answer, self._follows()
        mark, framing = (
            mark_of(table, self.reader, follows),
            Framing(profile.preferences, True, follows),
        )
        screen = private_screen(self.services.drafts, views.of(self.reader), framing)
        message = await self._render(screen, profile)
        if (new_deal or not await self._edit(message)) and playing:
            self._answer = None
            await self.save(Post(channel, await self.send(channel, message, mark.deal), mark.deal))
        self.shown = mark if self._answer in (None, answer) else UNKNOWN

    async def _render(self, screen: Private, profile: Profile) -> Message[Private]:
        embeds = not profile.preferences.text_only
        return await self.services.renderer.render(screen, embeds=embeds)

    async def _edit(self, message: Message[Private]) -> bool:
        if (answer := self._answer) and answer.alive:
            if await answer.edit(message) is None:
                return True
            self._answer = None
        return await self.edit(message) is None

    async def _say_closed(self, table: TableView, profile: Profile) -> None:
        """Once a match: privately if they have a panel open, and otherwise in the channel."""
        services, answer = self.services, self._panel.answer
        self._closed = True
        await services.posts.save(table.id, self._notice, Post())
        await services.people.note_dm_channel(self.reader, None)
        if table.ending or not (profile.preferences.dm and table.roster.find(self.reader)):
            return
        # The table itself still offers My hand.
        with suppress(Undelivered):
            if answer and answer.alive:
                with speaking(profile.language_in(answer.app_language)):
                    private = await services.renderer.render(Private(reminders.dms_closed()))
                await answer.follow_up(private)
            else:
                with speaking(table.setup.language):
                    public = reminders.dms_closed_publicly(table, self.reader)
                notice = await services.renderer.render(public)
                await services.channels.send(table.setup.channel, notice)
