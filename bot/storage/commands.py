"""Which slash commands Discord was last given."""

from bot.storage.database import Database


class SyncedCommands:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def are(self, application: int, digest: str) -> bool:
        sql = "SELECT 1 FROM synced_commands WHERE application_id = ? AND digest = ?"
        return bool(await self._database.fetch(sql, application, digest))

    async def note(self, application: int, digest: str) -> None:
        async with self._database.transaction() as transaction:
            await transaction.execute(
                """
                INSERT INTO synced_commands (application_id, digest) VALUES (?, ?)
                ON CONFLICT (application_id) DO UPDATE SET digest = excluded.digest
                """,
                *(application, digest),
            )
