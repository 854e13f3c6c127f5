"""Each test that asks for a location, a database or a club runs on SQLite and on PostgreSQL."""

from contextlib import AsyncExitStack

import pytest

from bot.storage import schema
from tests.storage.club import Club


@pytest.fixture(params=["sqlite", "postgres"])
def location(request, tmp_path):
    if request.param == "sqlite":
        return str(tmp_path / "satti.db")
    return request.getfixturevalue("postgres").new_database()


@pytest.fixture
async def connect():
    """Each call stands for another process. What it opens is closed after the test."""
    async with AsyncExitStack() as stack:

        async def connect(location):
            database = await schema.connect(str(location))
            stack.push_async_callback(database.close)
            return database

        yield connect


@pytest.fixture
async def database(connect, location):
    return await connect(location)


@pytest.fixture
def club(database):
    return Club(database)
