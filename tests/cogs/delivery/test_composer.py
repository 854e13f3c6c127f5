"""Under pressure, pictures are the first thing to go."""

import asyncio
import time

import pytest

from bot.screens.screen import Picture, Public
from cogs.delivery.transport.composer import Composer
from cogs.delivery.transport.pressure import Pressure

SCREEN = Public("text", "title", picture=Picture("a picture", lambda: b"png"))


@pytest.fixture
def composer():
    composer = Composer(Pressure())
    yield composer
    composer.close()


async def test_pictures_beyond_a_backlog_are_left_out(composer):
    messages = await asyncio.gather(*(composer.compose(SCREEN) for _ in range(11)))
    assert [bool(message.png) for message in messages] == [True] * 8 + [False] * 3


async def test_one_hiccup_costs_no_picture_but_a_loop_that_stays_late_does(composer, monkeypatch):
    loop, lost = asyncio.get_running_loop(), [0.0]
    began = time.monotonic()
    monkeypatch.setattr(loop, "time", lambda: began + sum(lost))

    async def pictured(late):
        loop.call_soon(lost.append, late)
        return bool((await composer.compose(SCREEN)).png)

    assert await pictured(0.5)
    assert not [await pictured(0.02) for _ in range(15)][-1]
    lost.append(6)
    assert await pictured(0)
