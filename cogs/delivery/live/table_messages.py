"""All of one table's live messages."""

from collections.abc import Callable, Hashable, Iterator, Mapping

from bot.storage.messages.posts import Post, PostKey
from bot.tables.views import TableView, Views
from cogs.delivery.live.board import Board
from cogs.delivery.live.dm import DirectMessage
from cogs.delivery.live.holds import Holds
from cogs.delivery.live.message import UNKNOWN, Feed, LiveMessage, Seen
from cogs.delivery.live.panel import OpenPanel
from cogs.delivery.live.reminder import Reminder
from cogs.delivery.live.services import DeliveryServices
from cogs.delivery.transport.answer import Answer


class TableMessages:
    def __init__(
        self,
        views: Views,
        stored: Mapping[PostKey, Post],
        seen: Seen,
        services: DeliveryServices,
        holds: Holds,
        settled: Callable[["TableMessages"], None],
    ) -> None:
        """`settled` is called once they are up to date, if the table is over or stands idle."""
        self._feed = Feed(views, stored, seen, holds, self.requeue)
        self._services = services
        self._settled = settled
        self.seen = seen
        self.board = Board(self._feed, services, self._bring_panels_down)
        self._reminder = Reminder(self._feed, services)
        self._panels: dict[int, OpenPanel] = {}
        self._dms: dict[int, DirectMessage] = {}
        for key in stored:
            if key.user:
                self._dm(key.user)
        if seen.at_rest == views.table.version:
            for message in self._all():
                message.shown = message.wanted(views.table)

    @property
    def table(self) -> TableView:
        return self._feed.table

    def tapped_dm(self, user: int, tapped: int | None) -> DirectMessage | None:
        dm = self._dms.get(user)
        return dm if dm and tapped and tapped == dm.post.message else None

    def answered(self, user: int, answer: Answer, mark: Hashable) -> None:
        """An answer with a person's hand becomes their DM if they tapped it, else their panel."""
        if dm := self.tapped_dm(user, answer.message):
            dm.answered(answer, mark)
        else:
            self._panel(user).answered(answer, mark)

    def update(self, views: Views) -> None:
        if views.table.version > self.table.version:
            self._feed.views, self._feed.changed = views, True
            self.board.note_change()
            self.requeue()

    def restyle(self, user: int) -> None:
        if dm := self._dms.get(user):
            dm.reconsider()
        self._panel(user).shown = UNKNOWN
        self.requeue()

    def requeue(self, only: LiveMessage | None = None) -> None:
        """Queue each message that is out of date, or look at just the one."""
        table, outbox = self.table, self._services.outbox
        if table.deal_number and table.setup.channel:
            for player in table.roster.people:
                if player.user:
                    self._dm(player.user)
        for message in [only] if only else self._all():
            outbox.consider(message)
        if (table.ending or self._is_idle()) and all(map(outbox.is_done_with, self._all())):
            self._settled(self)
            # With nothing pointing back here, the table is freed without a full collection.
            self._feed.requeue, self.board.posted = lambda _message: None, lambda: None

    def _is_idle(self) -> bool:
        """Every answer's token has died by the time that the table service lets a table go."""
        return not self._services.app.feed.is_in_use(self.table.id)

    def _bring_panels_down(self) -> None:
        for panel in self._panels.values():
            panel.bring_down()
            self.requeue(panel)

    def _dm(self, user: int) -> DirectMessage:
        if user not in self._dms:
            self._dms[user] = DirectMessage(self._feed, self._services, self._panel(user))
        return self._dms[user]

    def _panel(self, user: int) -> OpenPanel:
        if user not in self._panels:
            self._panels[user] = OpenPanel(self._feed, self._services, user)
        return self._panels[user]

    def _all(self) -> Iterator[LiveMessage]:
        yield from (self.board, self._reminder, *self._panels.values(), *self._dms.values())
