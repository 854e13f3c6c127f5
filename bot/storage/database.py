"""What the queries need of a database. Parameters are marked with `?`."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import AbstractAsyncContextManager
from typing import Any, NamedTuple, Protocol, TypeVar

from bot.tables.store import Conflict

T = TypeVar("T")
Row = Any
"""Its columns can be unpacked in order or looked up by name."""

TIMEOUT = 2.0
"""Seconds to wait for a lock, so that a refusal still comes promptly."""
BROWSERS = 0
"""Announced in place of a table's id, when sessions or who is on the page have changed."""
IN_SHARD = "(guild_id >> 22) % ? = ?"
"""A condition on a row's server, given the number of shards and the shard's id."""
_ROWS_AT_ONCE = 1000


class BadDatabase(Exception):
    """The database cannot be used as it is. The message says what to do."""

    def __init__(self, cause: str, way_out: str = "") -> None:
        super().__init__(f"{cause} {way_out}".rstrip())
        self.cause = cause


class BadQuery(Exception):
    """The database is in order, and our SQL is not. This is a bug."""


class Statement(NamedTuple):
    """SQL with its parameters."""

    sql: str
    parameters: Sequence[object]
    guard: bool = False
    """If it changes no row, another writer got there first."""

    def check(self, changed: int) -> None:
        if self.guard and not changed:
            raise Conflict("the row has changed since it was read")


class Reader(Protocol):
    """Anything that can run a query."""

    async def fetch(self, sql: str, *parameters: object) -> Sequence[Row]: ...


class Transaction(Reader, Protocol):
    """Reads and writes that stand or fall together."""

    async def execute(self, sql: str, *parameters: object) -> int:
        """Run a statement, and return the number of rows changed."""

    async def execute_many(self, sql: str, rows: Sequence[Sequence[object]]) -> None: ...


class Database(Reader, Protocol):
    """An engine. It raises Conflict for a broken key, Unavailable for an outage, or BadQuery."""

    is_shared: bool
    """Whether other processes may be writing to it."""

    async def prepare(self) -> None:
        """Make ready for writing, once the schema is known to be one of ours."""

    async def scrub(self, *, quickly: bool) -> bool:
        """Clear deleted rows out of its files. Returns False if some of that must wait.

        `quickly` leaves out whatever would hold up moves for long.
        """

    async def write(self, *statements: Statement) -> None:
        """Commit statements that need to read nothing, and so can be sent in one go."""

    def announcement(self, table_id: int, guild: int) -> list[Statement]:
        """Return what a transaction must include to tell other processes of a change."""

    def transaction(self) -> AbstractAsyncContextManager[Transaction]:
        """Begin a transaction, durable once it is left and rolled back on any exception."""

    def snapshot(self) -> AbstractAsyncContextManager[Reader]:
        """Begin several reads of one consistent state."""

    def exclusive(self) -> AbstractAsyncContextManager[Transaction]:
        """Begin a transaction for changing the schema, which no other process is in meanwhile."""

    async def table_names(self) -> set[str]: ...

    async def listen(self, changed: Callable[[int, int], None], missed: Callable[[], None]) -> None:
        """Call `changed` with the id and server of each table that another process announces.

        Call `missed` on listening again after a break, in which announcements were lost.
        """

    async def close(self) -> None: ...


class Repository:
    """The queries about one subject. This base runs each usual shape of a single statement."""

    def __init__(self, database: Database) -> None:
        self._database = database

    async def _column(self, sql: str, *parameters: object) -> list[int]:
        return [row[0] for row in await self._database.fetch(sql, *parameters)]

    async def _first(self, sql: str, *parameters: object) -> int | None:
        return next(iter(await self._column(sql, *parameters)), None)

    async def _number(self, sql: str, *parameters: object) -> int:
        return int(await self._first(sql, *parameters) or 0)

    async def _write(self, sql: str, *parameters: object) -> None:
        await self._database.write(Statement(sql, parameters))

    async def _changes_a_row(self, sql: str, *parameters: object) -> bool:
        async with self._database.transaction() as transaction:
            return bool(await transaction.execute(sql, *parameters))


def marks(values: Collection[object]) -> str:
    """Return a parameter for each value, in brackets: (?, ?, ?)."""
    return f"({', '.join('?' * len(values))})"


def updating(table: str, columns: Mapping[str, object], row_id: int, version: int) -> Statement:
    """Update a row under an optimistic lock: it raises Conflict unless `version` is current."""
    sql = f"UPDATE {table} SET {' = ?, '.join(columns)} = ? WHERE id = ? AND version = ?"
    return Statement(sql, (*columns.values(), row_id, version), guard=True)


def insert(table: str, columns: Collection[str], rows: int = 1) -> str:
    values = ", ".join([marks(columns)] * rows)
    return f"INSERT INTO {table} ({', '.join(columns)}) VALUES {values}"


def in_batches(rows: Sequence[T]) -> Iterator[Sequence[T]]:
    return (rows[start : start + _ROWS_AT_ONCE] for start in range(0, len(rows), _ROWS_AT_ONCE))


def inserting(table: str, rows: Sequence[Mapping[str, object]]) -> list[Statement]:
    """Insert rows with the same columns, in as few statements as the parameter limit allows."""
    return [
        Statement(insert(table, rows[0], len(batch)), [row[c] for row in batch for c in rows[0]])
        for batch in in_batches(rows)
    ]


async def execute_all(transaction: Transaction, statements: Sequence[Statement]) -> None:
    for statement in statements:
        statement.check(await transaction.execute(statement.sql, *statement.parameters))
