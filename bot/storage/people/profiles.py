"""What is kept about a person: their profile, and their latest name in each server."""

import math
from collections.abc import Callable, Iterable, Mapping

from cachetools import LRUCache, TTLCache

from bot.games.options import Value
from bot.storage.database import Database, Reader, Repository, Statement
from bot.storage.people import forgetting
from bot.tables.options import Preferences, Profile
from bot.tables.roster import Person

_CACHED_FOR = 15 * 60
_CACHED_IF_SHARED = 60
"""Another process's change to a profile shows after this many seconds."""
_CACHE_SIZE = 50_000


class People(Repository):
    """Stores profiles, with a cache of those lately read, and forgets people."""

    def __init__(self, database: Database, now: Callable[[], float]) -> None:
        super().__init__(database)
        seconds = _CACHED_IF_SHARED if database.is_shared else _CACHED_FOR
        self._cache = TTLCache[int, Profile](math.inf, seconds, now)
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

    async def forget(self, user: int, now: float) -> bool:
        """Delete what is kept about a person. Returns whether they had begun a daily today."""
        async with self._database.transaction() as transaction:
            played_today = await forgetting.forget(transaction, user, now)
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


def noting_handle(user: int, handle: str) -> Statement:
    sql = """
        INSERT INTO handles (user_id, handle) VALUES (?, ?)
        ON CONFLICT (user_id) DO UPDATE SET handle = excluded.handle
    """
    return Statement(sql, (user, handle))


class Names(Repository):
    """Keeps each player's stored name up to date, with a cache of those that are."""

    def __init__(self, database: Database) -> None:
        super().__init__(database)
        self._current = LRUCache[tuple[int, int], int](_CACHE_SIZE)
        """A hash of what is known to be up to date, so that most requests need no query."""

    async def is_behind(self, guild: int, person: Person) -> bool:
        """Return whether their stored name is stale. It never is if they have not played there."""
        key, latest = (guild, person.id), hash((person.name, person.handle))
        if self._current.get(key) == latest:
            return False
        sql = """
            SELECT 1 FROM players LEFT JOIN handles USING (user_id) CROSS JOIN matches
            WHERE user_id = ? AND id = match_id AND guild_id = ?
                AND (name <> ? OR COALESCE(handle, '') <> ?)
            UNION ALL SELECT 1 FROM daily_players LEFT JOIN handles USING (user_id)
            WHERE user_id = ? AND guild_id = ? AND (name <> ? OR COALESCE(handle, '') <> ?)
            LIMIT 1
        """
        if await self._database.fetch(sql, *(person.id, guild, person.name, person.handle) * 2):
            self._current.pop(key, None)
            return True
        self._current[key] = latest
        return False

    async def bring_up_to_date(self, guild: int, person: Person) -> None:
        """Store their name. An open table must be told through the table service as well."""
        sql = """
            UPDATE players SET name = ?
            WHERE user_id = ?
                AND EXISTS (SELECT 1 FROM matches WHERE id = match_id AND guild_id = ?)
        """
        as_entrant = """
            UPDATE entrants SET name = ?, handle = ?
            WHERE user_id = ?
                AND EXISTS (SELECT 1 FROM tournaments WHERE id = tournament_id AND guild_id = ?)
        """
        on_the_board = "UPDATE daily_players SET name = ? WHERE user_id = ? AND guild_id = ?"
        await self._database.write(
            Statement(on_the_board, (person.name, person.id, guild)),
            Statement(sql, (person.name, person.id, guild)),
            Statement(as_entrant, (person.name, person.handle, person.id, guild)),
            noting_handle(person.id, person.handle),
        )
