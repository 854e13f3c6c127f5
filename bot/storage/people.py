"""What is kept about a person, and forgetting it."""

from typing import NamedTuple

from bot.storage.database import Database
from bot.tables.options import Preferences


class Profile(NamedTuple):
    preferences: Preferences = Preferences()
    app_language: str = "en"
    """Of their Discord app, when it was last seen."""

    @property
    def language(self) -> str:
        chosen = self.preferences.language
        return self.app_language if chosen == "auto" else chosen


class People:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def profile(self, user: int) -> Profile:
        sql = "SELECT preferences, app_language FROM people WHERE user_id = ?"
        for preferences, app_language in await self._database.fetch(sql, user):
            return Profile(Preferences.model_validate_json(preferences), app_language)
        return Profile()

    async def preferences(self, user: int) -> Preferences:
        return (await self.profile(user)).preferences

    async def save(self, user: int, profile: Profile) -> None:
        async with self._database.transaction() as transaction:
            await transaction.execute(
                """
                INSERT INTO people VALUES (?, ?, ?) ON CONFLICT (user_id) DO UPDATE SET
                    preferences = excluded.preferences, app_language = excluded.app_language
                """,
                *(user, profile.preferences.model_dump_json(), profile.app_language),
            )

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
