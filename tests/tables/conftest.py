import pytest

from bot.storage import schema
from tests.storage.club import Club


@pytest.fixture
async def club(tmp_path, unsynced):
    database = await schema.connect(str(tmp_path / "satti.db"))
    yield Club(database)
    await database.close()
