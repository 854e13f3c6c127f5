"""Under pressure, pictures are the first thing to go."""

import asyncio
import time

from bot.screens.screen import Picture, Public
from cogs.delivery.transport.renderer import MessageRenderer

SCREEN = Public("text", "title", picture=Picture("a picture", lambda: b"png"))


async def test_one_hiccup_costs_no_picture_but_a_loop_that_stays_late_does(monkeypatch):
    renderer = MessageRenderer()
    loop, lost = asyncio.get_running_loop(), [0.0]
    began = time.monotonic()
    monkeypatch.setattr(loop, "time", lambda: began + sum(lost))

    async def pictured(late):
        loop.call_soon(lost.append, late)
        return bool((await renderer.render(SCREEN)).png)

    assert await pictured(0.5)
    assert not [await pictured(0.04) for _ in range(15)][-1]
    assert await pictured(0), "it has caught up"
    assert not await pictured(0.04)
    lost.append(6)
    assert await pictured(0.04)
