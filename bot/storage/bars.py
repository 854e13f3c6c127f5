"""The members whom each server has barred."""

from bot.storage.database import Database, Reader


async def is_barred(reader: Reader, guild: int, user: int) -> bool:
    sql = "SELECT 1 FROM bars WHERE guild_id = ? AND user_id = ?"
    return bool(await reader.fetch(sql, guild, user))


class Bars:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def of(self, guild: int) -> dict[int, float]:
        """When each was barred, by id, the latest first."""
        sql = "SELECT user_id, barred_at FROM bars WHERE guild_id = ? ORDER BY barred_at DESC, 1"
        return dict(map(tuple, await self._database.fetch(sql, guild)))

    async def holds_anywhere(self, user: int) -> bool:
        return bool(await self._database.fetch("SELECT 1 FROM bars WHERE user_id = ?", user))

    async def bar(self, guild: int, user: int, now: float) -> None:
        sql = """
            INSERT INTO bars (guild_id, user_id, barred_at) VALUES (?, ?, ?) ON CONFLICT DO NOTHING
        """
        async with self._database.transaction() as transaction:
            await transaction.execute(sql, guild, user, now)

    async def unbar(self, guild: int, user: int) -> bool:
        """Returns whether they were barred."""
        sql = "DELETE FROM bars WHERE guild_id = ? AND user_id = ?"
        async with self._database.transaction() as transaction:
            return bool(await transaction.execute(sql, guild, user))
