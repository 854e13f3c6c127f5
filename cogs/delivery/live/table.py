"""All of one table's live messages."""

from collections.abc import Hashable, Iterator
from contextlib import suppress
from dataclasses import replace

from bot.tables.posts import Shown
from bot.tables.store import Unavailable
from bot.tables.views import TableView, Views
from cogs.delivery.live.board import Board, Reminder
from cogs.delivery.live.direct_message import DirectMessage
from cogs.delivery.live.message import UNKNOWN, LiveMessage, Subject
from cogs.delivery.live.open_panel import OpenPanel
from cogs.delivery.live.services import DeliveryServices
from cogs.delivery.transport.answer import Answer


class TableSubject(Subject[Views, TableView]):
    """A table, with its public message, its reminder, and each player's panel and DM."""

    kind = "table"
    main: Board

    def __init__(self, views: Views, services: DeliveryServices) -> None:
        super().__init__(views.table.id, views.table.setup, services.table_posts, services)
        self.state, self.view = views, views.table
        self._first = views.table
        """The state that it was loaded in, which is the one that its posts may be known to show."""
        self._shown: Shown | None = None
        """What the store says that its posts show."""
        self._panels: dict[int, OpenPanel] = {}
        self._dms: dict[int, DirectMessage] = {}

    @property
    def is_over(self) -> bool:
        return bool(self.view.ending)

    @property
    def is_idle(self) -> bool:
        # Every answer's token has died by the time that the table service lets a table go.
        return not self.services.app.feed.is_in_use(self.id)

    async def find(self) -> None:
        shown = await self.services.table_posts.shown(self.id) if self.channel else None
        if not self.is_found:
            self._shown = shown
            await super().find()

    def create_messages(self) -> None:
        self.main, self._reminder = Board(self, self._bring_panels_down), Reminder(self)
        for key in self.stored:
            if key.user:
                self._dm(key.user)
        if self._shown and self._shown.version == self._first.version:
            drawn = _at_other_times(self._first) if self._shown.clock_moved else self._first
            for message in self.messages():
                message.shown = message.wanted(drawn)
        self._add_dms()
        if self.view is not self._first:
            self.main.note_change()

    def messages(self) -> Iterator[LiveMessage[Views, TableView]]:
        yield from (self.main, self._reminder, *self._panels.values(), *self._dms.values())

    def update(self, state: Views) -> None:
        if state.table.version > self.view.version:
            self.state, self.view = state, state.table
            if self.is_live:
                self.main.note_change()
                self._add_dms()
                self.requeue()

    def note_shown(self) -> None:
        """Tell the store which version its posts show, if a restart would leave them all right."""
        posts: list[LiveMessage[Views, TableView]] = [
            self.main,
            self._reminder,
            *self._dms.values(),
        ]
        settled = all(map(self.services.outbox.is_done_with, posts))
        lasting = all(dm.outlasts_a_restart for dm in self._dms.values())
        failed = any(post.failed for post in posts)
        self._note(self.view.version if settled and lasting else None, until_restart=failed)

    async def before_repost(self) -> None:
        """Store that its posts are not up to date, or a crash now would leave it without one."""
        if self._shown == Shown(self.view.version):
            self._note(None)
            with suppress(Unavailable):
                await self.services.table_posts.save_shown()

    def release(self) -> None:
        self.note_shown()
        self._panels, self._dms = {}, {}
        del self._reminder
        super().release()

    def tapped_dm(self, user: int, tapped: int | None) -> DirectMessage | None:
        dm = self._dms.get(user)
        return dm if dm and tapped and tapped == dm.post.message else None

    def answered(self, user: int, answer: Answer, mark: Hashable) -> None:
        """Take an answer with a person's hand as their DM if they tapped that, or their panel."""
        self._hand(user, is_dm=answer.is_dm).answered(answer, mark)

    def note_lost_answer(self, user: int, *, is_dm: bool) -> None:
        """Redraw a person's DM or panel, as an answer that failed may have changed it."""
        self._hand(user, is_dm=is_dm).note_answer(UNKNOWN)

    def is_past_dm(self, user: int, message: int) -> bool:
        return user in self._dms and self._dms[user].has_moved_on_from(message)

    def restyle(self, user: int) -> None:
        """Redraw a person's messages, as their preferences have changed."""
        if dm := self._dms.get(user):
            dm.reconsider()
        self._panel(user).shown = UNKNOWN
        self.requeue()

    def _note(self, version: int | None, *, until_restart: bool = False) -> None:
        shown = None if version is None else Shown(version)
        if shown != self._shown and self.channel and not self.is_over:
            self._shown = shown
            self.services.table_posts.note_shown(self.id, version, until_restart=until_restart)

    def _add_dms(self) -> None:
        if self.view.deal_number and self.channel:
            for player in self.view.roster.people:
                if player.user:
                    self._dm(player.user)

    def _bring_panels_down(self) -> None:
        for panel in self._panels.values():
            panel.bring_down()
            panel.requeue()

    def _hand(self, user: int, *, is_dm: bool) -> DirectMessage | OpenPanel:
        return self._dms[user] if is_dm and user in self._dms else self._panel(user)

    def _dm(self, user: int) -> DirectMessage:
        if user not in self._dms:
            self._dms[user] = DirectMessage(self, self._panel(user))
        return self._dms[user]

    def _panel(self, user: int) -> OpenPanel:
        if user not in self._panels:
            self._panels[user] = OpenPanel(self, user)
        return self._panels[user]


def _at_other_times(table: TableView) -> TableView:
    """Return the table with wrong times, so that only a message that shows none keeps its mark."""
    clock = replace(table.clock, paused_at=table.clock.paused_at and -1)
    return replace(table, clock=clock, turn_ends_at=table.turn_ends_at and -1)
