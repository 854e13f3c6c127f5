"""Ids that are known before their rows are written."""

from bot.storage.database import Database


async def next_id(database: Database, counter: str) -> int:
    sql = """
        INSERT INTO counters (name, value) VALUES (?, 1)
        ON CONFLICT (name) DO UPDATE SET value = counters.value + 1
    """
    async with database.transaction() as transaction:
        await transaction.execute(sql, counter)
        ((value,),) = await transaction.fetch("SELECT value FROM counters WHERE name = ?", counter)
    return int(value)
