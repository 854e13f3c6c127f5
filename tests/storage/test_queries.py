"""A mistake in our SQL is a bug, and never passes for an outage or a rival writer."""

import re
from pathlib import Path

import pytest

import bot.storage
from bot.storage.database import BadQuery, Statement

MISTAKES = [
    ("DELETE FORM shards", ()),
    ("DELETE FROM shard", ()),
    ("UPDATE shards SET dead_at = 0", ()),
    ("DELETE FROM shards WHERE id = ?", ()),
    ("DELETE FROM shards WHERE id = ?", (object(),)),
    ("INSERT INTO shards (id, alive_at) VALUES (1, NULL)", ()),
]


async def test_a_mistaken_read_is_a_bug(database):
    with pytest.raises(BadQuery):
        await database.fetch("SELECT dead_at FROM shards")


async def test_a_mistaken_write_is_a_bug(database):
    for sql, parameters in MISTAKES:
        with pytest.raises(BadQuery):
            await database.write(Statement(sql, parameters))
        with pytest.raises(BadQuery):
            async with database.transaction() as transaction:
                await transaction.execute(sql, *parameters)


def test_every_insert_names_its_columns():
    """Else a migration that adds a column breaks the process that it is replacing."""
    source = "".join(f.read_text("utf-8") for f in Path(bot.storage.__file__).parent.rglob("*.py"))
    after_the_table = re.findall(r"INSERT INTO \S+\s+(.)", source)
    assert set(after_the_table) == {"("}
