"""The DM with a player's hand."""

from collections.abc import Hashable
from contextlib import suppress

from bot.screens.language import speaking
from bot.screens.player import panel
from bot.screens.player.panel import Follows, Framing
from bot.screens.screen import Private
from bot.screens.table import reminders
from bot.tables.options import Profile
from bot.tables.posts import Post, PostKey
from bot.tables.views import TableView, View, Views
from cogs.delivery.live.message import UNKNOWN, Posted, Subject
from cogs.delivery.live.open_panel import OpenPanel
from cogs.delivery.live.screens import Settled, deal_over, mark_of, private_screen
from cogs.delivery.transport.answer import Answer
from cogs.delivery.transport.faults import Fault, Undelivered
from cogs.delivery.transport.messages import Message
from cogs.delivery.transport.outbox import Priority

_OFF = object()
"""The mark of a DM that says that DMs are off."""


class DirectMessage(Posted[Views, TableView, Private]):
    """A player's hand by DM: a new message at each deal, edited as the deal goes on."""

    def __init__(self, subject: Subject[Views, TableView], opened: OpenPanel) -> None:
        """`opened` is the player's panel, through which they are told if their DMs are closed."""
        super().__init__(subject, PostKey("hand", opened.reader))
        self._panel = opened
        self._answer: Answer | None = None
        """The answer to the last tap on it, or on the next deal's while that is being sent."""
        self._declined_in = 0
        """The deal in which the player was found not to want DMs."""
        self._notice = PostKey("closed dms notice", self.reader)
        self._closed = self._notice in subject.stored
        self._queued = False
        """Whether it is waiting for its channel to be opened."""
        self._channel: int | None = None
        self._unreachable = False

    @property
    def notice_channel(self) -> int:
        setup = self.subject.view.setup
        return setup.policy.drawn_in or setup.channel

    @property
    def outlasts_a_restart(self) -> bool:
        """Whether it would still be true, as it relies on neither a token nor an open page."""
        return self._follows() is Follows.MY_TURNS

    def is_still_wanted(self) -> bool:
        table = self.subject.view
        self._queued = self._queued and not table.ending and bool(table.roster.find(self.reader))
        return self._queued

    def is_held(self) -> bool:
        """Count the wait for its channel as a hold, which keeps an idle table in memory."""
        return self.is_still_wanted() or super().is_held()

    def opened(self, channel: int | None) -> None:
        self._queued, self._channel, self._unreachable = False, channel, channel is None
        self.shown = UNKNOWN
        self.requeue()

    async def say_delayed(self) -> None:
        with speaking(self.subject.view.setup.language):
            notice = await self.services.renderer.render(reminders.dms_delayed())
        with suppress(Undelivered):
            await self.services.channels.send(self.notice_channel, notice)

    def answered(self, answer: Answer, mark: Hashable) -> None:
        """Take the answer to a tap on this deal's DM or, before Discord confirms it, the next."""
        if not self.has_moved_on_from(answer.message):
            self._answer = answer
            self.note_answer(mark if answer.message == self.post.message else self.shown)

    def note_failure(self) -> None:
        """Keep a result as shown, or redrawing it would start the next DM's back-off afresh."""
        if not isinstance(self.shown, Settled):
            super().note_failure()

    def has_moved_on_from(self, message: int | None) -> bool:
        """Whether that message is older than this deal's DM."""
        return bool(message and self.post.message and message < self.post.message)

    def is_outdealt(self, table: TableView) -> bool:
        """Whether a later deal is in play, which comes in a DM of its own."""
        return table.turn is not None and self.post.deal < table.deal_number

    def reconsider(self) -> None:
        """Look again at whether the player wants it, as their preferences have changed."""
        self._declined_in, self._queued, self.shown = 0, False, UNKNOWN

    def wanted(self, table: TableView) -> object:
        playing = table.turn is not None and table.roster.find(self.reader)
        unwanted = self._closed or self._declined_in == table.deal_number
        follows = self._follows()
        reading = playing and follows is not Follows.THE_END
        if unwanted or not (reading or self.post.message):
            return self.shown
        return mark_of(table, self.reader, follows)

    def priority_for(self, table: TableView) -> Priority:
        if self._panel.is_live and self.reader not in self.subject.state.in_dm:
            return Priority.UNREAD
        if table.awaited == self.reader:
            return Priority.ON_TURN
        return Priority.WAITING if self.post.deal == table.deal_number else Priority.TABLE

    def metered(self) -> bool:
        editing = self.shown != Settled(self.post.deal)
        return not (editing and self._token())

    async def deliver(self, views: Views) -> None:
        if self._unreachable:
            await self._say_closed(views.table)
            return
        profile = await self.services.app.people.profile(self.reader)
        with speaking(profile.language):
            await (self._show if profile.preferences.dm else self._stop)(views, profile)

    async def refused(self, error: Undelivered, table: TableView) -> None:
        if error.fault is Fault.DMS_TOO_FAST:
            self.services.first_dms.stop()
            self._join_the_queue(table)
        else:
            await self._say_closed(table)

    def _join_the_queue(self, table: TableView) -> None:
        self._queued = True
        self.services.first_dms.join(table.setup.server, self)

    def _token(self) -> Answer | None:
        """Return the answer that can edit it free of the limit, if there is one."""
        answer = self._answer
        return answer if answer and answer.alive and answer.message == self.post.message else None

    def _follows(self) -> Follows:
        """Follow every move only while that costs none of Discord's limit."""
        if self.services.is_on_the_page(self.subject.view, self.reader):
            return Follows.THE_END
        token = self._token()
        return Follows.EVERY_MOVE if token and not token.fading else Follows.MY_TURNS

    async def _stop(self, views: Views, profile: Profile) -> None:
        table = views.table
        if self.post.message and self.shown not in (_OFF, Settled(self.post.deal)):
            await self._edit(await self._render(panel.dms_off(table), profile))
            self.shown = _OFF
        self._declined_in = table.deal_number

    async def _show(self, views: Views, profile: Profile) -> None:
        table = views.table
        # Nothing new is sent to someone on the page: the DM that they have is edited once.
        seated = table.turn is not None and table.roster.find(self.reader) is not None
        playing = seated and self._follows() is not Follows.THE_END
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
        follows = self._follows()
        mark = mark_of(table, self.reader, follows)
        view = views.of(self.reader)
        framing = Framing(profile.preferences, True, follows, browser=self.services.serves_browsers)
        screen = private_screen(self.services.drafts, view, framing)
        message = await self._render(screen, profile)
        if (new_deal or not await self._edit(message)) and playing:
            await self.save(Post(channel, await self.send(channel, message, mark.deal), mark.deal))
        self.shown = mark
        self.services.last_panels.follow(view, self.post.message, self._add_grade)

    async def _add_grade(self, graded: View) -> None:
        await self.services.outbox.wait_for_turn(Priority.UNREAD)
        profile = await self.services.app.people.profile(self.reader)
        with speaking(profile.language):
            screen = private_screen(
                self.services.drafts, graded, Framing(profile.preferences, True)
            )
        await self._edit(await self._render(screen, profile))

    async def _render(self, screen: Private, profile: Profile) -> Message[Private]:
        embeds = not profile.preferences.text_only
        return await self.services.renderer.render(screen, embeds=embeds)

    async def _edit(self, message: Message[Private]) -> bool:
        if token := self._token():
            if await token.edit(message) is None:
                return True
            self._answer = None
        return await self.edit(message) is None

    async def _say_closed(self, table: TableView) -> None:
        """Say once a match that their DMs are closed: in their panel, or else in the channel."""
        services, answer = self.services, self._panel.answer
        self._closed = True
        await self.subject.store.save(table.id, self._notice, Post())
        await services.recipients.note_dm_channel(self.reader, None)
        profile = await services.app.people.profile(self.reader)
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
