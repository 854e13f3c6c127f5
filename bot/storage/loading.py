"""Reading tables, and setting aside one that cannot be played so that the others can."""

import logging
from collections import defaultdict
from collections.abc import Sequence

from bot.games.record import BadRecord
from bot.storage import rows
from bot.storage.database import Database, Row
from bot.storage.setups import UnknownRules
from bot.tables.refusals import Why
from bot.tables.store import Damaged
from bot.tables.table import Ending, Table

log = logging.getLogger(__name__)

_PLAYERS = """
    players LEFT JOIN leavings USING (match_id, number) LEFT JOIN places USING (match_id, number)
    LEFT JOIN handles USING (user_id)
"""
_PARTS = {
    _PLAYERS: "number",
    "deals": "deal",
    "moves": "deal, number",
    "scores": "deal, seat",
    "made_for": "deal, number",
    "tallies": "user_id",
}


async def load_tables(database: Database, table_ids: Sequence[int]) -> dict[int, Table | Why]:
    """For each of them that exists, the table or the reason that it cannot be played."""
    among = f"IN ({', '.join('?' * len(table_ids))})"
    found: Sequence[Row] = ()
    try:
        async with database.snapshot() as snapshot:
            found = await snapshot.fetch(f"SELECT * FROM matches WHERE id {among}", *table_ids)
            parts = []
            for part, order in _PARTS.items():
                sql = f"SELECT * FROM {part} WHERE match_id {among} ORDER BY match_id, {order}"
                parts.append(_by_match(await snapshot.fetch(sql, *table_ids)))
    except Damaged as error:
        if len(table_ids) > 1:
            # The database does not say whose rows it could not read.
            alone = [await load_tables(database, [table_id]) for table_id in table_ids]
            return {table_id: each[table_id] for each in alone for table_id in each}
        if not found:
            raise
        return {row["id"]: await _park(database, row, error) for row in found}
    return {row["id"]: await _table(database, row, parts) for row in found}


async def _table(database: Database, row: Row, parts: list[dict[int, list[Row]]]) -> Table | Why:
    if row["ending"] == Ending.PARKED:
        return Why.PARKED
    try:
        return rows.table_from(row, *(part[row["id"]] for part in parts))
    except UnknownRules:
        return await _shelve(database, row)
    except Exception as error:
        # Whatever the damage, it must not keep the other tables from loading.
        return await _park(database, row, error)


async def _shelve(database: Database, row: Row) -> Why:
    """Leave the match as it is, and note that its time is not being kept."""
    if row["ending"]:
        return Why.NO_TABLE
    async with database.transaction() as transaction:
        sql = "INSERT INTO shelved (match_id) VALUES (?) ON CONFLICT DO NOTHING"
        if await transaction.execute(sql, row["id"]):
            log.warning(
                "server=%d table=%d waits for a release that knows its rules",
                *(row["guild_id"], row["id"]),
            )
    return Why.SHELVED


async def _park(database: Database, row: Row, error: Exception) -> Why:
    """Free the channel, and keep every row for whoever looks into it."""
    if row["ending"] == Ending.PARKED:
        return Why.PARKED
    # The error's own text is left out, as it can name cards in a hand.
    where = f"deal={error.deal} move={error.move}" if isinstance(error, BadRecord) else "its rows"
    log.error(
        "server=%d table=%d is parked: %s at %s",
        *(row["guild_id"], row["id"], type(error).__name__, where),
    )
    async with database.transaction() as transaction:
        sql = "UPDATE matches SET ending = ?, version = version + 1 WHERE id = ? AND ending IS NULL"
        await transaction.execute(sql, Ending.PARKED.value, row["id"])
    return Why.PARKED


def _by_match(found: Sequence[Row]) -> dict[int, list[Row]]:
    grouped = defaultdict(list)
    for row in found:
        grouped[row["match_id"]].append(row)
    return grouped
