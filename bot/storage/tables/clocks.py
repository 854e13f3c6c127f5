"""Keeping a shard's time: its heartbeat, its tables' deadlines, and giving back its downtime."""

from collections.abc import Sequence
from contextlib import suppress

from bot.storage.database import IN_SHARD, Repository, Transaction, in_batches, marks
from bot.storage.tables import loading
from bot.storage.tables.setups import setup_from
from bot.tables.clock import Clock, Deadline, Timing, moved_on
from bot.tables.gaps import LEAST_GAP
from bot.tables.store import Shard

OPEN_IN_SHARD = f"ending IS NULL AND {IN_SHARD}"
"""A condition on matches or tournaments, given the number of shards and the shard's id."""


# Most automatic moves are never asked for, and loading a table to find that out is slow. This rules
# out those overdue since before the parameter, and those where nobody chose auto_pass or auto_play.
_WANTED = f"""(name <> '{Deadline.AUTOMATIC}' OR due_at > ? AND (
    table_rules LIKE '%auto_p%' OR EXISTS (
        SELECT 1 FROM players JOIN people USING (user_id)
        WHERE players.match_id = id AND preferences LIKE '%auto_p%'
    )
))"""
_DUE = f"""
    FROM deadlines CROSS JOIN matches
    WHERE due_at < ? AND {_WANTED} AND id = match_id AND {OPEN_IN_SHARD}
"""
_MARK_ALIVE = """
    INSERT INTO shards (id, alive_at) VALUES (?, ?)
    ON CONFLICT (id) DO UPDATE SET alive_at = excluded.alive_at
"""
# After a longer stop the database may be a restored copy, of which the messages are ahead.
_SHORT_STOP = 10 * 60
# Posts that showed the version before downtime was given back show this one, but for its times.
_STILL_SHOWN = """
    UPDATE shown SET version = version + 1, clock_moved = clock_moved | ?
    WHERE match_id = ? AND version + 1 = (SELECT version FROM matches WHERE id = match_id)
"""


class Clocks(Repository):
    """The part of the `TableStore` that keeps a shard's time, without reading any match's log."""

    async def next_deadlines(self, shard: Shard, now: float, within: float) -> dict[int, float]:
        sql = f"SELECT id, MIN(due_at) {_DUE} GROUP BY id"
        found = await self._database.fetch(sql, now + within, now - within, shard.of, shard.id)
        return dict(map(tuple, found))

    async def census(self, shard: Shard, due_by: float) -> tuple[int, int]:
        """Count the open tables, and those of them that have a deadline from before `due_by`."""
        here = shard.of, shard.id
        open_now = await self._number(f"SELECT COUNT(*) FROM matches WHERE {OPEN_IN_SHARD}", *here)
        overdue = await self._number(f"SELECT COUNT(DISTINCT id) {_DUE}", due_by, due_by, *here)
        return open_now, overdue

    async def mark_alive(self, shard: Shard, now: float) -> None:
        await self._write(_MARK_ALIVE, shard.id, now)

    async def give_back_downtime(self, shard: Shard, now: float) -> None:
        """Move every open table's and tournament's clock on by the time since the heartbeat."""
        async with self._database.transaction() as transaction:
            found = await transaction.fetch("SELECT alive_at FROM shards WHERE id = ?", shard.id)
            alive_at = found[0]["alive_at"] if found else 0.0
            if abs(now - alive_at) >= LEAST_GAP:
                await _move_tournaments_on(transaction, shard, alive_at, now)
                # Locks the rows, so that no other process moves between the read and the write.
                sql = f"UPDATE matches SET version = version WHERE {OPEN_IN_SHARD}"
                await transaction.execute(sql, shard.of, shard.id)
                sql = f"SELECT id FROM matches WHERE {OPEN_IN_SHARD}"
                found = await transaction.fetch(sql, shard.of, shard.id)
                for batch in in_batches([table_id for (table_id,) in found]):
                    await _move_clocks_on(transaction, batch, alive_at, now)
            await transaction.execute(_MARK_ALIVE, shard.id, now)


async def _move_tournaments_on(
    transaction: Transaction, shard: Shard, alive_at: float, now: float
) -> None:
    sql = f"UPDATE tournaments SET version = version + 1 WHERE {OPEN_IN_SHARD}"
    await transaction.execute(sql, shard.of, shard.id)
    sql = f"SELECT id, active_at FROM tournaments WHERE {OPEN_IN_SHARD}"
    found = await transaction.fetch(sql, shard.of, shard.id)
    await transaction.execute_many(
        "UPDATE tournaments SET active_at = ? WHERE id = ?",
        [(moved_on(active_at, alive_at, now), tournament) for tournament, active_at in found],
    )


async def _move_clocks_on(
    transaction: Transaction, table_ids: Sequence[int], alive_at: float, now: float
) -> None:
    sql = f"""
        SELECT *, (SELECT COUNT(DISTINCT seat) FROM players WHERE match_id = id) AS seats
        FROM matches WHERE id IN {marks(table_ids)}
    """
    moved: dict[int, tuple[Clock, Timing]] = {}
    for row in await transaction.fetch(sql, *table_ids):
        # A row that cannot be read is left as it is, to be parked when it is loaded.
        with suppress(Exception):
            clock = loading.clock_from(row).given_back(alive_at, now)
            moved[row["id"]] = clock, setup_from(row).timing.for_seats(row["seats"])
    await transaction.execute_many(
        """
        UPDATE matches SET
            turn_began = ?, active_at = ?, paused_at = ?, first_paused_at = ?, version = version + 1
        WHERE id = ?
        """,
        [
            (clock.turn_began, clock.active_at, clock.paused_at, clock.first_paused_at, table)
            for table, (clock, _timing) in moved.items()
        ],
    )
    if 0 < now - alive_at < _SHORT_STOP:
        timed = {
            t for t, (clock, timing) in moved.items() if timing.turn_seconds or clock.is_paused
        }
        await transaction.execute_many(_STILL_SHOWN, [(int(t in timed), t) for t in moved])
    sql = f"SELECT match_id, name FROM deadlines WHERE match_id IN {marks(table_ids)}"
    await transaction.execute_many(
        "UPDATE deadlines SET due_at = ? WHERE match_id = ? AND name = ?",
        [
            (moved[table][0].due(Deadline(name), moved[table][1]), table, name)
            for table, name in await transaction.fetch(sql, *table_ids)
            if table in moved
        ],
    )
