"""What is kept about a person, and forgetting it."""

from collections import OrderedDict
from collections.abc import Callable, Mapping
from typing import NamedTuple

from bot.games.options import Value
from bot.storage.database import Database, Reader
from bot.tables.options import Preferences

# A profile is wanted several times in a turn. Another process's change shows after this long.
_REMEMBER_FOR = 60


class Profile(NamedTuple):
    preferences: Preferences = Preferences()
    app_language: str = "en"
    """Of their Discord app, when they last took a seat."""
    dm_channel: int | None = None

    @property
    def language(self) -> str:
        return self.language_in(self.app_language)

    def language_in(self, app_language: str) -> str:
        chosen = self.preferences.language
        return app_language if chosen == "auto" else chosen


class People:
    def __init__(self, database: Database, now: Callable[[], float]) -> None:
        self._database = database
        self._now = now
        self._recent: OrderedDict[int, tuple[float, Profile]] = OrderedDict()
        self._writes = 0

    async def profile(self, user: int) -> Profile:
        now = self._now()
        while self._recent and next(iter(self._recent.values()))[0] < now - _REMEMBER_FOR:
            self._recent.popitem(last=False)
        if user in self._recent:
            return self._recent[user][1]
        writes = self._writes
        profile = await _read(self._database, user)
        if writes == self._writes:
            self._recent[user] = now, profile
        return profile

    async def preferences(self, user: int) -> Preferences:
        return (await self.profile(user)).preferences

    async def prefer(self, user: int, changes: Mapping[str, Value | None]) -> Profile:
        return await self._change(
            user, lambda old: old._replace(preferences=old.preferences.but(changes))
        )

    async def note_app_language(self, user: int, language: str) -> None:
        await self._change(user, lambda old: old._replace(app_language=language))

    async def note_dm_channel(self, user: int, channel: int | None) -> None:
        async with self._database.transaction() as transaction:
            # Nothing is written for someone who was forgotten while their DM was on its way.
            await transaction.execute(
                """
                INSERT INTO people (user_id, preferences, app_language, dm_channel)
                SELECT user_id, '{}', 'en', CAST(? AS BIGINT) FROM players WHERE user_id = ? LIMIT 1
                ON CONFLICT (user_id) DO UPDATE SET dm_channel = excluded.dm_channel
                """,
                *(channel, user),
            )
        self._written(user)

    async def forget(self, user: int) -> None:
        """Their seat in each match stays, nameless, so that the others' results are whole."""
        async with self._database.transaction() as transaction:
            for sql in (
                "UPDATE players SET user_id = NULL, name = '' WHERE user_id = ?",
                "DELETE FROM results WHERE user_id = ?",
                "DELETE FROM ratings WHERE user_id = ?",
                "DELETE FROM posts WHERE user_id = ?",
                "DELETE FROM people WHERE user_id = ?",
            ):
                await transaction.execute(sql, user)
        self._written(user)

    async def _change(self, user: int, change: Callable[[Profile], Profile]) -> Profile:
        async with self._database.transaction() as transaction:
            old = await _read(transaction, user)
            if (new := change(old)) != old:
                await transaction.execute(
                    """
                    INSERT INTO people (user_id, preferences, app_language) VALUES (?, ?, ?)
                    ON CONFLICT (user_id) DO UPDATE SET
                        preferences = excluded.preferences, app_language = excluded.app_language
                    """,
                    *(user, new.preferences.model_dump_json(), new.app_language),
                )
        self._written(user)
        return new

    def _written(self, user: int) -> None:
        self._writes += 1
        self._recent.pop(user, None)


async def _read(reader: Reader, user: int) -> Profile:
    sql = "SELECT preferences, app_language, dm_channel FROM people WHERE user_id = ?"
    for preferences, *rest in await reader.fetch(sql, user):
        return Profile(Preferences.model_validate_json(preferences), *rest)
    return Profile()
