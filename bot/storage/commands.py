"""Release 1.0's note of the slash commands that it last gave Discord."""

from bot.storage.database import Database, Statement


class SyncedCommands:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def forget(self) -> None:
        """Or after a rollback it would trust the note, and leave this release's commands up."""
        await self._database.write(Statement("DELETE FROM synced_commands", ()))
