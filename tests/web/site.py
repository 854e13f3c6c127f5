"""The table's own port on loopback, and browsers that visit it as the page does."""

import asyncio
import json
from contextlib import suppress

import aiohttp
from yarl import URL

from bot.web.server import WebTable
from tests.app.room import Channels

# The tasks that last as long as a connection, and where each of them waits for news.
_LASTING = ("RequestHandler.start", "RequestHandler._handle_request", "Visit._follow")
_AT_REST = (
    *("RequestHandler.start", "WebSocketResponse.receive"),
    *("Subscription.__anext__", "Visit._follow_what_comes_next"),
)


def _is_at_rest(task):
    awaited, names = task.get_coro(), []
    while hasattr(awaited, "cr_await"):
        names.append(awaited.__qualname__)
        awaited = awaited.cr_await
    while names and names[-1] in ("Event.wait", "sleep", "WebSocketDataQueue.read"):
        names.pop()
    waiting = task._fut_waiter and not task._fut_waiter.done()
    # Nothing can be seen inside the generator of requests, which only ever waits for its socket.
    reading = names[-1:] == ["Visit.serve"] and type(awaited).__name__ == "async_generator_asend"
    return waiting and (reading or (names and names[-1] in _AT_REST))


async def settle():
    """As Room.settle, but an open socket need only have come to rest."""
    quiet = 0
    while quiet < 3:
        tasks = asyncio.all_tasks() - {asyncio.current_task()}
        lasting = {task for task in tasks if task.get_coro().__qualname__ in _LASTING}
        busy = not all(map(_is_at_rest, lasting))
        if tasks - lasting:
            await asyncio.wait(tasks - lasting)
        else:
            await asyncio.sleep(0.0005 if busy else 0)
        quiet = 0 if busy or tasks - lasting else quiet + 1


class Site:
    """A room's application, served. What the server has yet to do is waited for by `settle`."""

    def __init__(self, room):
        self.room = room
        self.http = aiohttp.ClientSession(cookie_jar=aiohttp.DummyCookieJar())
        self._port = 0

    async def start(self, address=None):
        room = self.room
        self._server = WebTable(room.app, lambda user: Channels(room, user), lambda: room.now)
        await self._server.start("127.0.0.1", self._port, address)
        self._port = self._server._runner.addresses[0][1]
        self.url, self.origin = URL(f"http://127.0.0.1:{self._port}"), room.app.browser.address

    async def stop(self):
        await self._server.close()

    async def restart(self, address=None, **settings):
        await self.stop()
        await self.room.restart(**settings)
        await self.start(address)

    def visits_of(self, actor):
        return self._server._visits.get(actor.id, [])

    async def ask(self, method, path, **options):
        headers = {"Origin": self.origin} | options.pop("headers", {})
        headers = {name: value for name, value in headers.items() if value is not None}
        async with self.http.request(method, self.url / path, headers=headers, **options) as answer:
            answer.body = await answer.read()
        return answer

    async def browser(self, actor, table_id):
        browser = Browser(self)
        assert (await browser.sign_in(await self.room.link(actor, table_id))).status == 204
        return browser

    async def page(self, actor, table_id):
        """Tap Open in browser, and follow the link."""
        return await (await self.browser(actor, table_id)).open(table_id)


class Browser:
    """Keeps a cookie."""

    def __init__(self, site, cookie=None):
        self.site, self.cookie = site, cookie

    async def sign_in(self, secret, **headers):
        headers = {"Cookie": self.cookie} | headers
        answer = await self.site.ask("POST", "session", json={"link": secret}, headers=headers)
        self.cookie = answer.headers.get("Set-Cookie", "").partition(";")[0] or self.cookie
        return answer

    async def sign_out(self, **headers):
        return await self.site.ask("DELETE", "session", headers={"Cookie": self.cookie} | headers)

    async def connect(self, table_id, headers=(), **query):
        headers = {"Origin": self.site.origin, "Cookie": self.cookie} | dict(headers)
        socket = await self.site.http.ws_connect(
            self.site.url / "socket",
            params={"table": table_id} | query,
            headers={name: value for name, value in headers.items() if value is not None},
        )
        return Page(self, socket)

    async def open(self, table_id, **query):
        page = await self.connect(table_id, **query)
        await page.read()
        return page


class Page:
    """One socket, which is read only when the test says so."""

    def __init__(self, browser, socket):
        self.browser, self.socket = browser, socket
        self.frames = []
        """All that has come, but the answers to pings."""
        self.latest = {}
        """By type."""
        self.closed_with = None

    @property
    def scene(self):
        return self.latest["scene"]

    @property
    def you(self):
        return self.scene["you"]

    @property
    def shut(self):
        """Why it was shut out, if it was."""
        return self.socket.closed and self.latest.get("shut", {}).get("text")

    @property
    def moves(self):
        """All that it offers."""
        turn = self.you["turn"] or {"offers": [], "cards": {}}
        by_card = (offer for offers in turn["cards"].values() for offer in offers)
        return [each["move"] for each in (*turn["offers"], *by_card, *turn.get("digs", ()))]

    @property
    def buttons(self):
        return [*self.you["buttons"], *self.you["tools"], *self.you["menu"]]

    def all_of(self, kind):
        return [each for each in map(json.loads, self.frames) if each["type"] == kind]

    async def read(self):
        """Wait for the server to do all that it has been asked, and return what is new, by type."""
        seen = len(self.frames)
        await self.ping()
        if not self.socket.closed:
            await settle()
            await self.ping()
        return self._since(seen)

    def _since(self, seen):
        return {each["type"]: each for each in map(json.loads, self.frames[seen:])}

    async def ping(self, reading=False):
        """Read up to its answer, which comes after all that was sent before."""
        with suppress(ConnectionError):
            await self.socket.send_json({"do": "ping", "reading": reading})
        while not self.socket.closed:
            frame = await self.socket.receive()
            if frame.type is aiohttp.WSMsgType.CLOSE:
                self.closed_with = frame.data
            elif frame.type is aiohttp.WSMsgType.TEXT:
                if (message := frame.json())["type"] == "pong":
                    break
                self.frames.append(frame.data)
                self.latest[message["type"]] = message
            else:
                await self.socket.close()

    async def send(self, do, **request):
        await self.socket.send_json({"do": do} | request)
        return await self.read()

    async def move(self, move, **otherwise):
        asked = {"stamp": self.you["stamp"], "move": move, "at": self.browser.site.room.now}
        return await self.send("move", **asked | otherwise)

    async def tap(self, action):
        return await self.send("tap", action=action)

    async def press(self, label, shown=None):
        """Tap a button that a message offers: by default, the scene."""
        offered = shown["buttons"] if shown else self.buttons
        [action] = [each["action"] for each in offered if each["label"].startswith(label)]
        return await self.tap(action)

    async def stay(self, seconds, reading=True):
        """Let time pass with the page open, and return what is new."""
        seen = len(self.frames)
        for step in [15] * (seconds // 15) + [seconds % 15]:
            await self.ping(reading)
            await self.browser.site.room.wait(step)
        await self.read()
        return self._since(seen)

    async def close(self):
        await self.socket.close()
        await settle()
