"""The tokens of commands that are answered in public, to find such an answer after a crash."""

from collections.abc import Callable
from contextlib import suppress

from bot.storage.database import Database, Statement
from bot.tables.posts import Kind
from bot.tables.store import Unavailable

_TOKEN_LIFE = 15 * 60


class Openings:
    """Stores each such token for as long as it works."""

    def __init__(self, database: Database, now: Callable[[], float]) -> None:
        self._database = database
        self._now = now

    async def note(self, kind: Kind, opened: int, token: str) -> None:
        """Store a token if the database is there, as the answer must not fail for its sake."""
        now = self._now()
        with suppress(Unavailable):
            await self._database.write(
                Statement("DELETE FROM openings WHERE given_at < ?", (now - _TOKEN_LIFE,)),
                Statement(
                    "INSERT INTO openings (kind, id, token, given_at) VALUES (?, ?, ?, ?) "
                    "ON CONFLICT DO NOTHING",
                    (kind, opened, token, now),
                ),
            )

    async def token_of(self, kind: Kind, opened: int) -> str | None:
        sql = "SELECT token FROM openings WHERE kind = ? AND id = ? AND given_at >= ?"
        found = await self._database.fetch(sql, kind, opened, self._now() - _TOKEN_LIFE)
        return str(found[0]["token"]) if found else None
