"""Tables and their logs."""

import logging
from collections import defaultdict
from collections.abc import Sequence

from bot.games.record import BadRecord
from bot.storage import changes, rows
from bot.storage.database import Database, Row, Transaction, execute_all
from bot.storage.standings import record_results
from bot.tables.refusals import Denied, Why
from bot.tables.store import Shard
from bot.tables.table import Ending, Table

log = logging.getLogger(__name__)

# A routine reconnection is not worth redrawing every table for.
_LEAST_DOWNTIME = 5
_IN_SHARD = "(guild_id >> 22) % ? = ?"


class Matches:
    """The TableStore that the hall and the timekeeper ask for, and the look-ups of commands."""

    def __init__(self, database: Database) -> None:
        self._database = database

    async def new_id(self) -> int:
        async with self._database.transaction() as transaction:
            await transaction.execute(
                "UPDATE counters SET value = value + 1 WHERE name = 'matches'"
            )
            ((value,),) = await transaction.fetch(
                "SELECT value FROM counters WHERE name = 'matches'"
            )
        return int(value)

    async def save(self, before: Table | None, after: Table, now: float) -> None:
        statements = [
            *changes.between(before, after, now),
            *self._database.announcement(after.id, after.setup.guild),
        ]
        if before and after.ending and not before.ending:
            async with self._database.transaction() as transaction:
                await execute_all(transaction, statements)
                await record_results(transaction, after, now)
        else:
            await self._database.write(*statements)

    async def load(self, table_id: int, known: Table | None = None) -> Table:
        if known:
            sql = "SELECT 1 FROM matches WHERE id = ? AND version = ?"
            if await self._database.fetch(sql, table_id, known.version):
                return known
        if table := (await self.load_many([table_id])).get(table_id):
            return table
        exists = await self._database.fetch("SELECT 1 FROM matches WHERE id = ?", table_id)
        raise Denied(Why.PARKED if exists else Why.NO_TABLE)

    async def load_many(self, table_ids: Sequence[int]) -> dict[int, Table]:
        among = f"IN ({', '.join('?' * len(table_ids))})"
        async with self._database.snapshot() as snapshot:
            found = await snapshot.fetch(f"SELECT * FROM matches WHERE id {among}", *table_ids)
            parts = [
                _by_match(await snapshot.fetch(sql, *table_ids))
                for sql in (
                    f"SELECT * FROM players WHERE match_id {among} ORDER BY match_id, number",
                    f"SELECT * FROM deals WHERE match_id {among} ORDER BY match_id, deal",
                    f"SELECT * FROM moves WHERE match_id {among} ORDER BY match_id, deal, number",
                    f"SELECT * FROM scores WHERE match_id {among}",
                )
            ]
        tables = {}
        for row in found:
            if row["ending"] != Ending.PARKED:
                try:
                    tables[row["id"]] = rows.table_from(row, *(part[row["id"]] for part in parts))
                except Exception as error:
                    # Whatever the damage, it must not keep the other tables from loading.
                    await self._park(row["id"], row["guild_id"], error)
        return tables

    async def latest_in(self, channel: int) -> int | None:
        sql = "SELECT id FROM matches WHERE channel_id = ? ORDER BY id DESC LIMIT 1"
        return next(iter(await self._ids(sql, channel)), None)

    async def latest_dealt_in(self, channel: int) -> int | None:
        sql = """
            SELECT id FROM matches
            WHERE channel_id = ? AND EXISTS (SELECT 1 FROM deals WHERE match_id = id)
            ORDER BY id DESC LIMIT 1
        """
        return next(iter(await self._ids(sql, channel)), None)

    async def open_for(self, user: int) -> list[int]:
        """The open tables that have this person in their roster."""
        sql = """
            SELECT id FROM matches
            WHERE ending IS NULL AND id IN (SELECT match_id FROM players WHERE user_id = ?)
            ORDER BY id
        """
        return await self._ids(sql, user)

    async def history(self, guild: int, limit: int, offset: int) -> list[int]:
        """Matches that are over and have a finished deal, the latest first."""
        sql = """
            SELECT id FROM matches
            WHERE guild_id = ? AND ending <> 'parked' AND practice = 0
                AND EXISTS (SELECT 1 FROM scores WHERE match_id = id)
            ORDER BY id DESC LIMIT ? OFFSET ?
        """
        return await self._ids(sql, guild, limit, offset)

    async def count_open(self, guild: int) -> int:
        sql = "SELECT COUNT(*) FROM matches WHERE guild_id = ? AND ending IS NULL"
        ((count,),) = await self._database.fetch(sql, guild)
        return int(count)

    async def open_versions(self, shard: Shard) -> dict[int, int]:
        sql = f"SELECT id, version FROM matches WHERE ending IS NULL AND {_IN_SHARD}"
        return dict(map(tuple, await self._database.fetch(sql, shard.of, shard.id)))

    async def mark_alive(self, shard: Shard, now: float) -> None:
        async with self._database.transaction() as transaction:
            await _mark_alive(transaction, shard, now)

    async def give_back_downtime(self, shard: Shard, now: float) -> None:
        async with self._database.transaction() as transaction:
            found = await transaction.fetch("SELECT alive_at FROM shards WHERE id = ?", shard.id)
            alive_at = found[0]["alive_at"] if found else 0.0
            if (downtime := now - alive_at) >= _LEAST_DOWNTIME:
                # What happened after the last heartbeat starts afresh. For a new shard, all does.
                await transaction.execute(
                    f"""
                    UPDATE matches SET version = version + 1,
                        turn_began = CASE WHEN turn_began < ? THEN turn_began + ? ELSE ? END,
                        active_at = CASE WHEN active_at < ? THEN active_at + ? ELSE ? END
                    WHERE ending IS NULL AND {_IN_SHARD}
                    """,
                    *(alive_at, downtime, now) * 2,
                    shard.of,
                    shard.id,
                )
            await _mark_alive(transaction, shard, now)

    async def _ids(self, sql: str, *parameters: object) -> list[int]:
        return [table_id for (table_id,) in await self._database.fetch(sql, *parameters)]

    async def _park(self, table_id: int, guild: int, error: Exception) -> None:
        """Free the channel, and keep every row for whoever looks into it."""
        # The error's own text is left out, as it can name cards in a hand.
        where = (
            f"deal={error.deal} move={error.move}" if isinstance(error, BadRecord) else "its rows"
        )
        log.error(
            "server=%d table=%d is parked: %s at %s", guild, table_id, type(error).__name__, where
        )
        async with self._database.transaction() as transaction:
            await transaction.execute(
                """
                UPDATE matches SET ending = 'parked', version = version + 1
                WHERE id = ? AND ending IS NULL
                """,
                table_id,
            )


def _by_match(found: Sequence[Row]) -> dict[int, list[Row]]:
    grouped = defaultdict(list)
    for row in found:
        grouped[row["match_id"]].append(row)
    return grouped


async def _mark_alive(transaction: Transaction, shard: Shard, now: float) -> None:
    sql = """
        INSERT INTO shards (id, alive_at) VALUES (?, ?)
        ON CONFLICT (id) DO UPDATE SET alive_at = excluded.alive_at
    """
    await transaction.execute(sql, shard.id, now)
