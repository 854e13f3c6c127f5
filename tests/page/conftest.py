import asyncio

import pytest
from playwright.async_api import async_playwright, expect
from yarl import URL

from tests.app.conftest import club, room  # noqa: F401
from tests.browser import chromium
from tests.page.tab import COUNT_NOTES, SMALL, Tab
from tests.process.host import TIMEOUT
from tests.web.site import Site


@pytest.fixture
async def follow():
    """Follows a link in a new browser, by default on a small phone and with no motion."""
    expect.set_options(timeout=TIMEOUT * 1000)
    tabs = []

    async def follow(link, size=SMALL, **options):
        viewport = dict(zip(("width", "height"), size, strict=True))
        page = await browser.new_page(viewport=viewport, **{"reduced_motion": "reduce"} | options)
        await page.add_init_script(COUNT_NOTES)
        tabs.append(tab := Tab(page, str(URL(link).origin())))
        await page.goto(link)
        return tab

    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=chromium())
        yield follow
        await browser.close()
    assert [fault for tab in tabs for fault in tab.faults] == []


@pytest.fixture
async def site(room, monkeypatch):  # noqa: F811
    """The room, served. It is never at rest beside a browser, so tests wait on what they see."""
    monkeypatch.setattr("bot.web.server.MOST_FRAMES", 0)
    monkeypatch.setattr("bot.web.visit._LOOK_EVERY", 0.05)
    monkeypatch.setattr(room, "settle", lambda: asyncio.sleep(0))
    site = Site(room)
    await site.start()
    yield site
    await site.http.close()
    await site.stop()


@pytest.fixture
def sit(room, site, follow):  # noqa: F811
    """Taps Open in browser, and waits for the table."""

    async def sit(actor, table_id, *size, **options):
        tab = await follow((await room.app.browser.link(actor, table_id))[1], *size, **options)
        await expect(tab("#room")).to_be_visible()
        return tab

    return sit
