"""One message that is kept up to date."""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Iterator
from contextlib import contextmanager
from enum import IntEnum
from typing import TYPE_CHECKING

from bot.tables.table import Table

if TYPE_CHECKING:
    from cogs.delivery.display import Display

UNKNOWN = object()
"""What a surface shows after a restart, or after a request that may or may not have arrived."""


class Urgency(IntEnum):
    """Seconds for which a redraw lets more urgent ones go ahead of it."""

    ON_TURN = 0
    TABLE = 3
    OFF_TURN = 15
    # After a restart every message is redrawn in case it is behind, with whatever time is spare.
    EARLY_PRECAUTION = 3600
    PRECAUTION = 7200


class Surface(ABC):
    def __init__(self, display: "Display") -> None:
        self.display = display
        self.shown: Hashable = UNKNOWN
        self.busy = 0
        """Deliveries and answers under way."""
        self.failures = 0

    @abstractmethod
    def wanted(self, table: Table) -> Hashable:
        """A mark that differs whenever the message should."""

    @abstractmethod
    def haste(self, table: Table) -> Urgency: ...

    @abstractmethod
    async def deliver(self, table: Table) -> None:
        """Take a step towards showing `table`, and set `shown` on getting there."""

    def metered(self) -> bool:
        """Whether its next request counts against the bot's limit."""
        return True

    async def save_overdue(self) -> None:  # noqa: B027 (only some surfaces are stored)
        """Store what the database would not take earlier."""

    def give_up(self, table: Table) -> None:
        """After a bug, so that it is not tried again until something changes."""
        self.shown = self.wanted(table)

    def urgency(self) -> Urgency | None:
        table = self.display.table
        return None if self.shown == self.wanted(table) else self.haste(table)

    @contextmanager
    def held(self) -> Iterator[None]:
        """Hold back redraws of a message that an answer is about to redraw anyway."""
        self.busy += 1
        try:
            yield
        finally:
            self.busy -= 1
            self.display.reconcile(self)
