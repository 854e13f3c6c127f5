import pytest

from tests.app.conftest import app, club, room  # noqa: F401
from tests.web.site import Site, settle


@pytest.fixture
async def site(room, monkeypatch):  # noqa: F811
    """The room, served. As time stands still, frames have no limit unless a test sets one."""
    monkeypatch.setattr("bot.web.server.MOST_FRAMES", 0)
    monkeypatch.setattr(room, "settle", settle)
    site = Site(room)
    await site.start()
    yield site
    await site.http.close()
    await site.stop()
