"""What the tables ask of storage."""

import logging
from collections.abc import Sequence
from datetime import date
from typing import NamedTuple, Protocol

from bot.tables.refusals import Denied, Why
from bot.tables.table import Table


class Shard(NamedTuple):
    """One of the parts into which Discord divides a bot's servers."""

    id: int
    of: int

    def holds(self, guild: int) -> bool:
        return (guild >> 22) % self.of == self.id


class Conflict(Exception):
    """Another writer got there first. Nothing was written."""


class Unavailable(Exception):
    """The database is locked, full or out of reach. Nothing was half written."""

    log_level = logging.WARNING
    why = Why.STORAGE
    """What to tell the person whose request it failed."""


class Unconfirmed(Unavailable):
    """The database was lost during a commit. All of it was written or none, and nobody can tell."""

    why = Why.UNCONFIRMED


class Damaged(Unavailable):
    """A part of the database cannot be read. This will not pass, but the rest may be sound."""

    log_level = logging.ERROR


class UnreadableTable(Denied):
    """A table's rows are damaged, and it is yet to be parked."""

    def __init__(self, server: int, cause: str) -> None:
        super().__init__(Why.PARKED)
        self.server = server
        self.cause = cause


class TableStore(Protocol):
    """Where tables are kept."""

    async def new_id(self) -> int: ...

    async def save(self, before: Table | None, after: Table, now: float) -> Table:
        """Write the difference, the deadlines and any results in one durable transaction.

        Returns `after`, with its aftermath if it has just ended.
        """

    async def load(self, table_id: int, known: Table | None) -> Table:
        """Read a table, or return `known` if that is still current. Raises Denied."""

    async def park(self, table_id: int) -> None:
        """Close a table that cannot be read, and keep its rows for whoever looks into it."""

    async def latest_in(self, channel: int) -> int | None: ...

    async def held_by(self, user: int, game: str, daily: date | None) -> int | None: ...

    async def is_barred(self, guild: int, user: int) -> bool: ...

    async def count_open(self, guild: int) -> int: ...

    async def count_seats(self, guild: int, user: int) -> int:
        """Count the server's open tables at which a person has a seat, a tournament's apart."""

    async def versions(self, table_ids: Sequence[int]) -> dict[int, int]: ...

    async def next_deadlines(self, shard: Shard, now: float, within: float) -> dict[int, float]:
        """Return when each of the shard's tables is next due, by id, if `within` seconds."""

    async def mark_alive(self, shard: Shard, now: float) -> None: ...

    async def give_back_downtime(self, shard: Shard, now: float) -> None:
        """Move its tables' and tournaments' clocks on by the time since it was marked alive."""
