"""Writes that arrive together stand or fall alone."""

import asyncio
from types import NoneType

import pytest

from bot.storage import schema
from bot.storage.database import BadQuery, Statement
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


async def test_so_is_a_write_with_a_mistake_in_it(database):
    mistake = Statement("DELETE FROM shard", ())
    outcomes = await asyncio.gather(
        database.write(shard(1), mistake), database.write(shard(2)), return_exceptions=True
    )
    assert [type(outcome) for outcome in outcomes] == [BadQuery, NoneType]
    assert [row[0] for row in await database.fetch("SELECT id FROM shards")] == [2]


@pytest.mark.parametrize("location", ["sqlite"], indirect=True)
async def test_nothing_is_kept_from_after_a_fault_that_ends_the_transaction(club, database):
    """SQLite rolls back by itself on some faults, such as a full disk."""
    await club.execute(
        "CREATE TRIGGER fault BEFORE INSERT ON shards WHEN new.id = 2 "
        "BEGIN SELECT RAISE(ROLLBACK, 'fault'); END"
    )
    with pytest.raises(Conflict):
        await database.write(shard(1), shard(2), shard(3))
    assert await club.rows("shards") == set()


async def until_under_way(database):
    await asyncio.sleep(0)
    while database._gathering:  # noqa: ASYNC110
        await asyncio.sleep(0)


@pytest.mark.parametrize("location", ["sqlite"], indirect=True)
async def test_a_write_that_is_tried_again_alone_is_not_overtaken(club, database):
    def count(value):
        return database.write(Statement("UPDATE counters SET value = ?", (value,)))

    earlier = asyncio.gather(database.write(shard(1), shard(1)), count(1), return_exceptions=True)
    await until_under_way(database)
    await asyncio.gather(earlier, count(2))
    assert await club.rows("counters") == {("matches", 2)}


async def test_closing_finishes_a_write_that_is_under_way(tmp_path):
    database = await schema.connect(str(tmp_path / "satti.db"))
    writing = asyncio.gather(
        database.write(shard(1), shard(1)), database.write(shard(2)), return_exceptions=True
    )
    await until_under_way(database)
    await database.close()
    assert [type(outcome) for outcome in await writing] == [Conflict, NoneType]


async def test_a_transaction_that_is_cancelled_twice_takes_no_later_write_with_it(database):
    began = asyncio.Event()

    async def abandon():
        async with database.transaction() as transaction:
            await transaction.execute(shard(1).sql, 1)
            began.set()
            await asyncio.Event().wait()

    abandoned = asyncio.create_task(abandon())
    await began.wait()
    for _ in range(2):
        abandoned.cancel()
        await asyncio.sleep(0)
    await database.write(shard(2))
    assert [row[0] for row in await database.fetch("SELECT id FROM shards")] == [2]
