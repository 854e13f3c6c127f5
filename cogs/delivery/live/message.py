"""One message that is kept up to date."""

import logging
from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass

from bot.storage.messages.posts import Post, PostKey
from bot.tables.store import Unavailable
from bot.tables.views import TableView, Views
from cogs.delivery.live.holds import Holds
from cogs.delivery.live.services import DeliveryServices
from cogs.delivery.transport.faults import Fault, Undelivered
from cogs.delivery.transport.outbox import Priority

log = logging.getLogger(__name__)

UNKNOWN = object()
"""What a message shows after a restart, or after a request that may or may not have arrived."""


@dataclass(slots=True)
class Seen:
    """The little that is remembered of a channel's table, even while that is out of memory."""

    table: int
    chat: int = 0
    """Messages that people have sent beneath it."""
    at_rest: int | None = None
    """The version that all of its messages showed when it was let go."""


@dataclass
class Feed:
    """The newest state of a table, which all of its messages follow."""

    views: Views
    stored: Mapping[PostKey, Post]
    """Where its messages were, when it was found in the database."""
    seen: Seen
    holds: Holds
    requeue: Callable[["LiveMessage"], None]
    """Queue one of its messages, if that is out of date."""
    changed: bool = False
    """Whether the table has changed since it was found."""

    @property
    def table(self) -> TableView:
        return self.views.table


class LiveMessage(ABC):
    def __init__(self, feed: Feed, services: DeliveryServices, reader: int) -> None:
        self.feed = feed
        self.services = services
        self.reader = reader
        """The person it is for, or EVERYONE."""
        self.shown: Hashable = UNKNOWN

    def __str__(self) -> str:
        table = self.feed.table
        return f"server={table.setup.server} table={table.id} {type(self).__name__}"

    @abstractmethod
    def wanted(self, table: TableView) -> Hashable:
        """A mark that differs whenever the message should."""

    @abstractmethod
    def priority_for(self, table: TableView) -> Priority: ...

    @abstractmethod
    async def deliver(self, views: Views) -> None:
        """Take a step towards showing `table`, and set `shown` on getting there."""

    def give_up(self, table: TableView) -> None:
        """After a bug, so that it is not tried again until something changes."""
        self.shown = self.wanted(table)

    def is_held(self) -> bool:
        return self.feed.holds.cover(self.feed.table.id, self.reader)

    def metered(self) -> bool:
        return True

    def priority(self) -> Priority | None:
        table = self.feed.table
        return None if self.shown == self.wanted(table) else self.priority_for(table)

    async def catch_up(self, views: Views) -> None:
        table = views.table
        if self.shown != self.wanted(table):
            await self.deliver(views)

    async def redraw(self) -> None:
        views = self.feed.views
        try:
            await self.catch_up(views)
        except Exception as error:
            if isinstance(error, Unavailable) or (
                isinstance(error, Undelivered) and error.fault is Fault.TRANSIENT
            ):
                raise
            log.exception("%s: not delivered", self)
            self.give_up(views.table)

    def redrawn(self) -> None:
        self.feed.requeue(self)
