import asyncio
import logging
import shutil

import pytest

from bot.storage import schema
from tests.app.room import Clock, Room


@pytest.fixture(scope="session")
def empty_database(tmp_path_factory):
    async def migrate(path):
        await (await schema.connect(str(path))).close()
        return path

    loop = asyncio.new_event_loop()
    yield loop.run_until_complete(migrate(tmp_path_factory.mktemp("empty") / "satti.db"))
    loop.close()


@pytest.fixture
async def room(tmp_path, empty_database, rng, monkeypatch, caplog):
    """Fails the test if the application logged an error that the test did not clear."""
    clock = Clock()
    monkeypatch.setattr("time.monotonic", clock)
    # The wall clock stands still between waits, which is no gap. Days pass in few heartbeats.
    monkeypatch.setattr("bot.tables.gaps.LEAST_GAP", 600)
    monkeypatch.setattr("bot.tables.scheduler.HEARTBEAT", 6 * 3600)
    monkeypatch.setattr("bot.tables.scheduler._LOOKING_AHEAD", 18 * 3600)
    room = Room(shutil.copy(empty_database, tmp_path / "satti.db"), rng, clock)
    await room.open()
    yield room
    await room.close()
    assert not [r.getMessage() for r in caplog.get_records("call") if r.levelno >= logging.ERROR]


@pytest.fixture
def app(room):
    """Until a restart, after which it is `room.app`."""
    return room.app
