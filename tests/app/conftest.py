import logging
import shutil

import pytest

from tests.app.club import Club
from tests.app.reader import Reader
from tests.app.room import Clock, Room


@pytest.fixture
async def room(tmp_path, empty_database, unsynced, rng, monkeypatch, caplog):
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
    """The application that is running, even after a restart."""

    class Running:
        def __getattr__(self, name):
            return getattr(room.app, name)

    return Running()


@pytest.fixture
def read(room):
    return Reader(room)


@pytest.fixture
def club(room):
    return Club(room)
