"""Ids that are known before their rows are written."""

from bot.storage.database import Database, Statement

_COUNTERS = ("matches", "tournaments")


async def next_id(database: Database, counter: str) -> int:
    sql = """
        INSERT INTO counters (name, value) VALUES (?, 1)
        ON CONFLICT (name) DO UPDATE SET value = counters.value + 1
    """
    async with database.transaction() as transaction:
        await transaction.execute(sql, counter)
        ((value,),) = await transaction.fetch("SELECT value FROM counters WHERE name = ?", counter)
    return int(value)


async def skip_used_ids(database: Database, now: float) -> None:
    """A database that was restored or lost has forgotten ids that old buttons still carry.

    Ids are used more slowly than milliseconds pass, so none of those is as high as the clock.
    """
    sql = """
        INSERT INTO counters (name, value) VALUES (?, ?)
        ON CONFLICT (name) DO UPDATE SET value = excluded.value
        WHERE counters.value < excluded.value
    """
    await database.write(*(Statement(sql, (name, int(now * 1000))) for name in _COUNTERS))
