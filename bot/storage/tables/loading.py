"""Reading a table from its rows."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial

from bot.games.game import Refusal
from bot.games.record import BadRecord
from bot.storage.database import Database, Row
from bot.storage.records import results
from bot.storage.tables import rows
from bot.tables.ending import Aftermath, Ending
from bot.tables.refusals import Denied, Why
from bot.tables.store import Damaged, Unreadable
from bot.tables.table import Table

_MOST_MOVES_ON_THE_LOOP = 250
"""These take up to 10 ms to play again. A longer match is left to a thread."""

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
}


async def load_table(database: Database, table_id: int) -> Table:
    """Read a table. Raises Denied if it is missing or parked, and Unreadable if it is damaged."""
    found: Sequence[Row] = ()
    try:
        async with database.snapshot() as snapshot:
            found = await snapshot.fetch("SELECT * FROM matches WHERE id = ?", table_id)
            players, deals, moves, scores, made_for = [
                await snapshot.fetch(
                    f"SELECT * FROM {part} WHERE match_id = ? ORDER BY {order}", table_id
                )
                for part, order in _PARTS.items()
            ]
            aftermath = Aftermath()
            if found and found[0]["ending"]:
                aftermath = await results.aftermath(snapshot, table_id, found[0]["rematch_of"])
    except Damaged as error:
        if not found:
            raise
        raise _unreadable(found[0], error) from None
    if not found:
        raise Denied(Why.NO_TABLE)
    if found[0]["ending"] == Ending.PARKED:
        raise Denied(Why.PARKED)
    build = partial(rows.table_from, found[0], players, deals, moves, scores, made_for, aftermath)
    try:
        if len(moves) <= _MOST_MOVES_ON_THE_LOOP:
            return build()
        return await asyncio.to_thread(lambda: _with_last_finished(build()))
    except Exception as error:
        # Whatever the damage, it must not hold the channel.
        raise _unreadable(found[0], error) from None


def _with_last_finished(table: Table) -> Table:
    """Play the last finished deal again now, if it is too long for a panel to do that later."""
    match, index = table.match, table.deals_finished - 1
    if match and match.scores and len(match.log[index].moves) > _MOST_MOVES_ON_THE_LOOP:
        # Its scores are stored, so the match can go on even if its moves are damaged.
        with suppress(Refusal, ValueError):
            end = match.position(index, len(match.log[index].moves))
            return replace(table, match=replace(match, last_finished=end))
    return table


def _unreadable(row: Row, error: Exception) -> Denied:
    if row["ending"] == Ending.PARKED:
        return Denied(Why.PARKED)
    # The error's own text is left out, as it can name cards in a hand.
    where = f"deal={error.deal} move={error.move}" if isinstance(error, BadRecord) else "its rows"
    return Unreadable(row["guild_id"], f"{type(error).__name__} at {where}")
