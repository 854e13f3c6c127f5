"""What the queries need of a database. Parameters are marked with `?`."""

from collections.abc import Callable, Sequence
from contextlib import AbstractAsyncContextManager
from typing import Any, Protocol

Row = Any
"""Its columns can be unpacked in order or looked up by name."""

PATIENCE = 2.0
"""Seconds to wait for a lock, so that a refusal still comes promptly."""


class BadDatabase(Exception):
    """The database cannot be used as it is. The message says what to do."""


class Reader(Protocol):
    async def fetch(self, sql: str, *parameters: object) -> Sequence[Row]: ...


class Transaction(Reader, Protocol):
    async def execute(self, sql: str, *parameters: object) -> int:
        """Returns the number of rows changed."""

    async def execute_many(self, sql: str, rows: Sequence[Sequence[object]]) -> None: ...

    async def announce(self, table_id: int, guild: int) -> None:
        """Tell other processes, on commit, that a table has changed."""


class Database(Reader, Protocol):
    """Every method raises Conflict for a broken key, and Unavailable for a fault outside us."""

    async def prepare(self) -> None:
        """Make ready for writing, once the schema is known to be one of ours."""

    def transaction(self) -> AbstractAsyncContextManager[Transaction]:
        """Durable once it is left, and rolled back on any exception."""

    def snapshot(self) -> AbstractAsyncContextManager[Reader]:
        """Several reads of one consistent state."""

    def exclusive(self) -> AbstractAsyncContextManager[Transaction]:
        """A transaction for changing the schema, which no other process is in meanwhile."""

    async def table_names(self) -> set[str]: ...

    async def listen(self, changed: Callable[[int, int], None]) -> None:
        """Call `changed` with the id and server of each table that another process announces."""

    async def close(self) -> None: ...
