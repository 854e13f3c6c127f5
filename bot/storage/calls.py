"""The role that Call players mentions in a server, and how lately it has."""

from bot.storage.database import Database, Statement
from bot.tables.refusals import Denied, Why

CALL_EVERY = 30 * 60


class Calls:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def role(self, guild: int) -> int | None:
        found = await self._database.fetch("SELECT role_id FROM calls WHERE guild_id = ?", guild)
        return next((role for (role,) in found), None)

    async def set_role(self, guild: int, role: int | None) -> None:
        sql = """
            INSERT INTO calls (guild_id, role_id, called_at) VALUES (?, ?, 0)
            ON CONFLICT (guild_id) DO UPDATE SET role_id = excluded.role_id
        """
        await self._database.write(Statement(sql, (guild, role)))

    async def claim(self, guild: int, now: float) -> None:
        """The right to call, which only one of those who ask together is given."""
        async with self._database.transaction() as transaction:
            # A call in the future was made before the clock was put back.
            sql = "UPDATE calls SET called_at = ? WHERE guild_id = ? AND ABS(called_at - ?) >= ?"
            if await transaction.execute(sql, now, guild, now, CALL_EVERY):
                return
            sql = "SELECT called_at FROM calls WHERE guild_id = ?"
            ((called_at,),) = await transaction.fetch(sql, guild)
        raise Denied(Why.CALLED_LATELY, at=called_at + CALL_EVERY)

    async def give_back(self, guild: int) -> None:
        """After a call that certainly did not go out."""
        sql = "UPDATE calls SET called_at = 0 WHERE guild_id = ?"
        await self._database.write(Statement(sql, (guild,)))
