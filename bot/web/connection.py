"""One page's WebSocket, and the limits that keep it from costing anyone else."""

import asyncio
import json
import time
from collections.abc import AsyncIterator, Callable
from contextlib import suppress

from aiohttp import WSCloseCode, WSMsgType, web
from pydantic import ValidationError

from bot.screens.game import Json
from bot.tables.refusals import Denied
from bot.web.requests import LONGEST_MESSAGE, REQUEST, Request

MOST_UNREAD = 128 * 1024
"""Bytes that may wait for a reader, beyond what the system holds."""
# A browser lets a page that is out of view ping only once a minute.
_SILENT_AFTER = 90
_CLOSE_WITHIN = 2


class Connection:
    """Carries requests in and messages out. Sending never waits for the reader."""

    def __init__(self, request: web.Request) -> None:
        self._request = request
        self._heard_at = time.monotonic()
        # Compression would cost each socket far more memory than it saves in time.
        self.socket = web.WebSocketResponse(
            timeout=_CLOSE_WITHIN,
            autoping=False,
            compress=False,
            max_msg_size=LONGEST_MESSAGE,
            writer_limit=2 * MOST_UNREAD,
        )

    @property
    def is_silent(self) -> bool:
        """Asked now and then, as a timer for each frame is costly with thousands of pages."""
        return time.monotonic() - self._heard_at > _SILENT_AFTER

    async def open(self) -> None:
        await self.socket.prepare(self._request)
        if transport := self._request.transport:
            transport.set_write_buffer_limits(2 * MOST_UNREAD)

    async def requests(self, admit: Callable[[], None]) -> AsyncIterator[Request]:
        """Yield requests until the page goes, or sends what it may not.

        `admit` is called for every frame, and raises Denied in a flood.
        """
        try:
            async for frame in self.socket:
                self._heard_at = time.monotonic()
                admit()
                if frame.type is WSMsgType.TEXT:
                    yield REQUEST.validate_json(frame.data)
                elif frame.type is WSMsgType.PING and self._has_room():
                    await self.socket.pong(frame.data)
                elif frame.type is not WSMsgType.PONG:
                    break
        except (ValidationError, Denied, ConnectionError):
            pass
        await self.close(WSCloseCode.POLICY_VIOLATION)

    async def send(self, kind: str, message: Json) -> None:
        await self.send_text(as_text({"type": kind} | message))

    async def send_text(self, text: str) -> None:
        if self._has_room():
            with suppress(ConnectionError):
                await self.socket.send_str(text)

    async def close(self, code: int = WSCloseCode.OK) -> None:
        """Close it. Unless it was told that this is for good, the page connects again."""
        with suppress(TimeoutError):
            async with asyncio.timeout(_CLOSE_WITHIN):
                await self.socket.close(code=code, drain=False)
        if (transport := self._request.transport) and transport.get_write_buffer_size():
            transport.abort()

    def _has_room(self) -> bool:
        """Return whether it can take more, and cut off a reader that is too far behind."""
        transport = self._request.transport
        if transport and transport.get_write_buffer_size() > MOST_UNREAD:
            transport.abort()
        return bool(transport and not (transport.is_closing() or self.socket.closed))


def as_text(message: Json) -> str:
    return json.dumps(message, separators=(",", ":"))
