"""Links to the table in the browser, and the sessions that they are traded for."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from bot.storage.database import (
    BROWSERS,
    Database,
    Repository,
    Row,
    Statement,
    in_batches,
    insert,
    marks,
)
from bot.tables.roster import Person

_COLUMNS = ("digest", "user_id", "name", "handle", "language", "guild_id", "expires_at")
_BOTH = ("links", "sessions")


class Credential(NamedTuple):
    """A link or a session: whose it is, and until when."""

    digest: str
    """Of its secret, which is never stored."""
    person: Person
    language: str
    """Of their Discord app."""
    server: int
    """Where they asked for the link, or 0."""
    expires_at: float


class Sessions(Repository):
    """Stores links and sessions, and tells its watchers whenever a session may have ended."""

    def __init__(self, database: Database) -> None:
        super().__init__(database)
        self._watchers: list[Callable[[], None]] = []

    def watch(self, watcher: Callable[[], None]) -> None:
        self._watchers.append(watcher)

    def tell_watchers(self) -> None:
        for watcher in self._watchers:
            watcher()

    async def add_link(self, link: Credential, watches: int | None) -> None:
        await self._write(insert("links", (*_COLUMNS, "watches")), *_values(link), watches)

    async def link(self, digest: str, now: float) -> Credential | None:
        return await self._find("links", digest, now)

    async def session(self, digest: str, now: float) -> Credential | None:
        return await self._find("sessions", digest, now)

    async def trade(self, link: str, session: Credential) -> None:
        """Spend a link on a new session, or on renewing one. Raises Conflict if it is spent."""
        renewing = ", ".join(f"{column} = excluded.{column}" for column in _COLUMNS[1:])
        watching = """
            INSERT INTO watched (session, match_id)
            SELECT CAST(? AS TEXT), watches FROM links WHERE digest = ? AND watches IS NOT NULL
            ON CONFLICT DO NOTHING
        """
        await self._database.write(
            Statement(
                f"{insert('sessions', _COLUMNS)} ON CONFLICT (digest) DO UPDATE SET {renewing}",
                _values(session),
            ),
            Statement(watching, (session.digest, link)),
            Statement("DELETE FROM links WHERE digest = ?", (link,), guard=True),
        )

    async def may_watch(self, session: str, table_id: int) -> bool:
        sql = "SELECT 1 FROM watched WHERE session = ? AND match_id = ?"
        return bool(await self._first(sql, session, table_id))

    async def lasting(self, digests: Sequence[str], now: float) -> set[str]:
        """Return those of these sessions that have not ended."""
        found: set[str] = set()
        for batch in in_batches(digests):
            sql = f"SELECT digest FROM sessions WHERE expires_at > ? AND digest IN {marks(batch)}"
            found.update(row[0] for row in await self._database.fetch(sql, now, *batch))
        return found

    async def end(self, session: str) -> None:
        await self._end(Statement("DELETE FROM sessions WHERE digest = ?", (session,)))

    async def end_all(self, user: int) -> None:
        """End each of a person's sessions, and spend their links."""
        await self._end(*(Statement(f"DELETE FROM {t} WHERE user_id = ?", (user,)) for t in _BOTH))

    async def drop_expired(self, now: float) -> None:
        expired = (Statement(f"DELETE FROM {t} WHERE expires_at <= ?", (now,)) for t in _BOTH)
        await self._database.write(*expired)

    async def _end(self, *deletions: Statement) -> None:
        await self._database.write(*deletions, *self._database.announcement(BROWSERS, 0))
        self.tell_watchers()

    async def _find(self, table: str, digest: str, now: float) -> Credential | None:
        sql = f"SELECT {', '.join(_COLUMNS)} FROM {table} WHERE digest = ? AND expires_at > ?"
        return next(map(_credential, await self._database.fetch(sql, digest, now)), None)


async def end_every_session(database: Database) -> None:
    """Sign everyone out of a restored copy, which cannot know who has signed out since."""
    if "sessions" in await database.table_names():
        await database.write(*(Statement(f"DELETE FROM {table}", ()) for table in _BOTH))


def _values(credential: Credential) -> tuple[object, ...]:
    digest, person, *rest = credential
    return digest, person.id, person.name, person.handle, *rest


def _credential(row: Row) -> Credential:
    digest, user, name, handle, language, server, expires_at = row
    return Credential(digest, Person(user, name, handle=handle), language, server, expires_at)
