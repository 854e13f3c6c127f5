"""Writes that arrive together stand or fall alone."""

import asyncio

from bot.storage.database import Statement
from bot.tables.store import Conflict


def shard(number):
    return Statement("INSERT INTO shards VALUES (?, 0)", (number,))


async def test_a_write_that_conflicts_is_undone_whole_and_takes_no_other_with_it(database):
    await database.write(shard(0))
    stale = Statement("DELETE FROM shards WHERE id = 99", (), guard=True)

    outcomes = await asyncio.gather(
        database.write(shard(1)),
        database.write(shard(2), shard(0)),
        database.write(shard(3), stale),
        database.write(shard(4)),
        return_exceptions=True,
    )

    assert [isinstance(outcome, Conflict) for outcome in outcomes] == [False, True, True, False]
    assert [row[0] for row in await database.fetch("SELECT id FROM shards ORDER BY id")] == [
        0,
        1,
        4,
    ]
