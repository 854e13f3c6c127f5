"""Ids that are known before their rows are written, and the count of matches deleted."""

from bot.storage.database import Database, Statement, Transaction

DELETED_MATCHES = "deleted matches"
_COUNTERS = ("matches", "tournaments")
_ADD = """
    INSERT INTO counters (name, value) VALUES (?, ?)
    ON CONFLICT (name) DO UPDATE SET value = counters.value + excluded.value
"""


async def next_id(database: Database, counter: str) -> int:
    async with database.transaction() as transaction:
        await transaction.execute(_ADD, counter, 1)
        ((value,),) = await transaction.fetch("SELECT value FROM counters WHERE name = ?", counter)
    return int(value)


async def skip_used_ids(database: Database, now: float) -> None:
    """Skip the ids that old buttons may carry, which a restored or lost database has forgotten.

    Ids are used more slowly than milliseconds pass, so none of those is as high as the clock.
    """
    sql = """
        INSERT INTO counters (name, value) VALUES (?, ?)
        ON CONFLICT (name) DO UPDATE SET value = excluded.value
        WHERE counters.value < excluded.value
    """
    await database.write(*(Statement(sql, (name, int(now * 1000))) for name in _COUNTERS))


async def delete_matches(transaction: Transaction, where: str, *parameters: object) -> None:
    """Delete and count them, so that pruning backups does not take this for an accident."""
    if deleted := await transaction.execute(f"DELETE FROM matches WHERE {where}", *parameters):
        await transaction.execute(_ADD, DELETED_MATCHES, deleted)
