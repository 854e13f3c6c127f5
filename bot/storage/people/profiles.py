"""What is kept about a person, and forgetting it."""

import math
from collections.abc import Callable, Iterable, Mapping
from datetime import date

from cachetools import TTLCache

from bot.games.options import Value
from bot.storage.database import Database, Reader, Repository
from bot.storage.people import forgetting
from bot.tables.options import Preferences, Profile

# A profile is wanted several times in a turn. Another process's change shows after this long.
_CACHE_TTL = 60


class People(Repository):
    """Stores profiles, with a cache of those lately read, and forgets people."""

    def __init__(self, database: Database, now: Callable[[], float]) -> None:
        super().__init__(database)
        self._cache = TTLCache[int, Profile](math.inf, _CACHE_TTL, now)
        self._writes = 0

    async def profile(self, user: int) -> Profile:
        if profile := self._cache.get(user):
            return profile
        writes = self._writes
        profile = await _read(self._database, user)
        if writes == self._writes:
            self._cache[user] = profile
        return profile

    async def preferences(self, user: int) -> Preferences:
        return (await self.profile(user)).preferences

    async def prefer(self, user: int, changes: Mapping[str, Value]) -> Profile:
        # Someone who only looks at their preferences leaves no row behind.
        if changes:
            async with self._database.transaction() as transaction:
                sql = "SELECT preferences FROM people WHERE user_id = ?"
                stored = next((row[0] for row in await transaction.fetch(sql, user)), "{}")
                await transaction.execute(
                    """
                    INSERT INTO people (user_id, preferences, app_language) VALUES (?, ?, 'en')
                    ON CONFLICT (user_id) DO UPDATE SET preferences = excluded.preferences
                    """,
                    *(user, Preferences.model_validate(changes).laid_over(stored)),
                )
        self._invalidate(user)
        return await self.profile(user)

    async def note_app_language(self, user: int, language: str) -> None:
        sql = """
            INSERT INTO people (user_id, preferences, app_language) VALUES (?, '{}', ?)
            ON CONFLICT (user_id) DO UPDATE SET app_language = excluded.app_language
        """
        await self._write(sql, user, language)
        self._invalidate(user)

    async def note_dm_channel(self, user: int, channel: int | None) -> None:
        # Nothing is written for someone who was forgotten while their DM was on its way.
        sql = """
            INSERT INTO people (user_id, preferences, app_language, dm_channel)
            SELECT user_id, '{}', 'en', CAST(? AS BIGINT) FROM players WHERE user_id = ? LIMIT 1
            ON CONFLICT (user_id) DO UPDATE SET dm_channel = excluded.dm_channel
        """
        await self._write(sql, channel, user)
        self._invalidate(user)

    async def wanting_pings(self, users: Iterable[int]) -> list[int]:
        return [user for user in users if (await self.preferences(user)).pings]

    async def mark_of_matches(self, user: int) -> int:
        """Return a number that changes whenever they come to another table or tournament."""
        sql = """
            SELECT (SELECT COALESCE(SUM(DISTINCT match_id), 0) FROM players WHERE user_id = ?)
                + (SELECT COALESCE(SUM(tournament_id), 0) FROM entrants WHERE user_id = ?)
        """
        return await self._number(sql, user, user)

    async def forget(self, user: int, today: date) -> bool:
        """Delete what is kept about a person. Returns whether they had begun a daily `today`."""
        async with self._database.transaction() as transaction:
            played_today = await forgetting.forget(transaction, user, today)
        self._invalidate(user)
        return played_today

    def _invalidate(self, user: int) -> None:
        self._writes += 1
        self._cache.pop(user, None)


async def _read(reader: Reader, user: int) -> Profile:
    sql = "SELECT preferences, app_language, dm_channel FROM people WHERE user_id = ?"
    for preferences, app_language, dm_channel in await reader.fetch(sql, user):
        return Profile(Preferences.model_validate_json(preferences), app_language, dm_channel)
    return Profile()
