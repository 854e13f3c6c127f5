"""Keeping a shard's time: its heartbeat, its tables' deadlines, and giving back its downtime."""

from contextlib import suppress

from bot.storage import rows
from bot.storage.database import Reader, Transaction
from bot.storage.setups import setup_from
from bot.tables.clock import Deadline
from bot.tables.store import Shard

OPEN_IN_SHARD = "ending IS NULL AND (guild_id >> 22) % ? = ?"
"""A condition on matches. Its parameters are the number of shards, and the shard's id."""

# A routine reconnection is not worth redrawing every table for.
_LEAST_DOWNTIME = 5
_SHELVED = "id IN (SELECT match_id FROM shelved)"


async def next_deadlines(reader: Reader, shard: Shard) -> dict[int, float]:
    sql = f"""
        SELECT id, MIN(due_at) FROM matches JOIN deadlines ON match_id = id
        WHERE {OPEN_IN_SHARD} AND NOT {_SHELVED} GROUP BY id
    """
    return dict(map(tuple, await reader.fetch(sql, shard.of, shard.id)))


async def mark_alive(transaction: Transaction, shard: Shard, now: float) -> None:
    sql = """
        INSERT INTO shards (id, alive_at) VALUES (?, ?)
        ON CONFLICT (id) DO UPDATE SET alive_at = excluded.alive_at
    """
    await transaction.execute(sql, shard.id, now)


async def give_back_downtime(transaction: Transaction, shard: Shard, now: float) -> None:
    """Reads no match's log, as a shard may have thousands. A shelved match starts afresh."""
    found = await transaction.fetch("SELECT alive_at FROM shards WHERE id = ?", shard.id)
    alive_at = found[0]["alive_at"] if found else 0.0
    owed = OPEN_IN_SHARD if now - alive_at >= _LEAST_DOWNTIME else f"{OPEN_IN_SHARD} AND {_SHELVED}"
    # Locks the rows, so that no other process's move falls between reading and writing them.
    await transaction.execute(
        f"UPDATE matches SET version = version WHERE {owed}", shard.of, shard.id
    )
    sql = f"SELECT *, {_SHELVED} AS is_shelved FROM matches WHERE {owed}"
    clocks, deadlines, unshelved = [], [], []
    for row in await transaction.fetch(sql, shard.of, shard.id):
        # A row that cannot be read is left as it is, to be shelved or parked when it is loaded.
        with suppress(Exception):
            timing = setup_from(row).timing
            clock = rows.clock_from(row).given_back(0 if row["is_shelved"] else alive_at, now)
            clocks.append((clock.turn_began, clock.active_at, clock.paused_at, row["id"]))
            deadlines += [(clock.due(name, timing), row["id"], name.value) for name in Deadline]
            unshelved += [(row["id"],)] if row["is_shelved"] else []
    await transaction.execute_many(
        """
        UPDATE matches SET turn_began = ?, active_at = ?, paused_at = ?, version = version + 1
        WHERE id = ?
        """,
        clocks,
    )
    await transaction.execute_many(
        "UPDATE deadlines SET due_at = ? WHERE match_id = ? AND name = ?", deadlines
    )
    await transaction.execute_many("DELETE FROM shelved WHERE match_id = ?", unshelved)
    await mark_alive(transaction, shard, now)
