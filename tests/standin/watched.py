"""Waiting for something to change, without polling."""

import asyncio


class Watched:
    def __init__(self):
        self._changed = asyncio.Event()

    def notify(self):
        self._changed.set()
        self._changed.clear()

    async def until(self, condition, within=5.0):
        """Return `condition()` once it is true, asking again each time this object changes."""
        async with asyncio.timeout(within):
            while not (result := condition()):
                await self._changed.wait()
        return result
