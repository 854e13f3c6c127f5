"""A person's browser, which speaks to the table as the page does and draws nothing.

    async with Page(asha) as page:
        await page.open(party.panels[asha])  # taps Open in browser, and follows the link
        while await page.turn():
            assert await page.move(page.moves[0])

It connects again whenever its socket closes, unless it has been shut out.
"""

import asyncio
import json
import random
import time
from contextlib import suppress
from itertools import count

import aiohttp
from yarl import URL

from tests.standin.watched import Watched

PING_EVERY = 5
RETRY_AFTER = 0.05


class Page(Watched):
    """`until` wakes on each message, and when the socket closes.

    It sends its requests `through` another address than its link's, as a load balancer would.
    `tls` is an SSLContext, for a certificate that this machine does not trust.
    """

    def __init__(self, person, *, through=None, tls=True):
        super().__init__()
        self.person = person
        self.through = through
        self.link = None
        self.cookie = None  # as a Morsel, with its attributes
        self.latest = {}  # the last message of each type
        self.scene_came_at = None  # by time.monotonic()
        self.connections = 0
        self.is_current = False  # whether the socket is open, and has sent a scene
        self.watchers = []  # each is called with every message
        self._tls = tls
        self._socket = self._following = None
        self._server_ahead = 0.0

    async def __aenter__(self):
        return self

    async def __aexit__(self, *exception):
        await self.close()

    @property
    def scene(self):
        return self.latest.get("scene")

    @property
    def stamp(self):
        return self.scene["you"]["stamp"]

    @property
    def hand(self):
        hand = self.scene["you"]["hand"]
        return hand["cards"] if hand else []

    @property
    def moves(self):
        """Those that it is offered, as a record writes them. Discards come last."""
        turn = self.scene["you"]["turn"] or {"offers": [], "cards": {}}
        by_card = (offer for offers in turn["cards"].values() for offer in offers)
        return [offer["move"] for offer in (*turn["offers"], *by_card)]

    async def open(self, screen, within=5.0):
        """Go from a message that has Open in browser to the table."""
        await self.sign_in(await ask_for_link(self.person, screen, within))
        await self.connect(within)

    async def sign_in(self, link):
        """Raises ClientResponseError if the link is refused."""
        self.link = URL(link)
        cookies = await self._request("POST", json={"link": self.link.fragment})
        [self.cookie] = cookies.values()

    async def sign_out(self):
        await self._request("DELETE")

    async def connect(self, within=5.0):
        """Follow the link's table, and return once a scene has come or it has been shut out."""
        await self.close()
        self.latest.pop("shut", None)
        self._following = asyncio.create_task(self._follow())
        await self.until(lambda: self.is_current or "shut" in self.latest, within)

    async def close(self):
        """Close the tab, and keep the cookie. Raises whatever a watcher has raised."""
        following, self._following = self._following, None
        if following:
            following.cancel()
            await asyncio.wait([following])
            if not following.cancelled():
                following.result()

    async def turn(self, within=5.0):
        """Wait until it is offered a move. False once the match is over."""
        await self.until(lambda: self.is_current and (self.moves or self.scene["over"]), within)
        return not self.scene["over"]

    async def move(self, written, within=5.0, *, stamp=None):
        """Return whether a scene confirmed it, before any refusal or break in the connection.

        An earlier `stamp` sends the move as a page that is out of date would.
        """
        before, socket = (self.stamp, self.scene["over"]), self._socket
        self.latest.pop("refused", None)

        def is_made():
            return (self.stamp, self.scene["over"]) != before

        def has_failed():
            return "refused" in self.latest or socket is not self._socket

        now = time.monotonic() + self._server_ahead
        if not await self.send("move", stamp=stamp or self.stamp, move=written, at=now):
            return False
        await self.send("ping", reading=True)
        await self.until(lambda: is_made() or has_failed(), within)
        return is_made() and not has_failed()

    async def send(self, do, **fields):
        """Return whether there was a socket to send it on."""
        if self._socket is not None:
            with suppress(ConnectionError):
                await self._socket.send_json({"do": do, **fields})
                return True
        return False

    def _address(self, path):
        return URL(self.through or self.link.origin()) / path

    def _client(self):
        # The cookie is kept by hand, as a jar would not send it `through` another address.
        cookie = {"Cookie": f"{self.cookie.key}={self.cookie.value}"} if self.cookie else {}
        return aiohttp.ClientSession(
            connector=aiohttp.TCPConnector(ssl=self._tls),
            headers={"Origin": str(self.link.origin()), **cookie},
            raise_for_status=True,
        )

    async def _request(self, method, **body):
        async with self._client() as client:
            return (await client.request(method, self._address("session"), **body)).cookies

    async def _follow(self):
        while "shut" not in self.latest:
            query = {"table": self.link.name}
            if self.scene and self.scene["table"]["id"] == self.link.name:
                query |= {name: self.scene[name] for name in ("version", "results")}
            with suppress(aiohttp.ClientError, ConnectionError):
                address = self._address("socket") % query
                async with self._client() as client, client.ws_connect(address) as socket:
                    await self._listen(socket)
            await asyncio.sleep(RETRY_AFTER)

    async def _listen(self, socket):
        self._socket = socket
        self.connections += 1
        pinging = asyncio.create_task(self._ping())
        try:
            async for frame in socket:
                if frame.type is aiohttp.WSMsgType.TEXT:
                    await self._hear(json.loads(frame.data))
        finally:
            pinging.cancel()
            self._socket, self.is_current = None, False
            self.notify()

    async def _hear(self, message):
        self.latest[message["type"]] = message
        if "now" in message:
            self._server_ahead = message["now"] - time.monotonic()
        if message["type"] == "scene":
            self.scene_came_at = time.monotonic()
            if not self.is_current:
                await self.send("here")
                self.is_current = True
        for watcher in self.watchers:
            watcher(message)
        self.notify()

    async def _ping(self):
        # Each keeps its own beat. Otherwise the pages of one script would come to ping together.
        first = time.monotonic() + random.uniform(0, PING_EVERY)
        for due in count(first, PING_EVERY):
            await asyncio.sleep(due - time.monotonic())
            await self.send("ping", reading=True)


async def ask_for_link(person, screen, within=5.0):
    """Tap Open in browser on a panel, a DM or the table, and return the address that it gives."""
    answer = await person.click(screen, "Open in browser").private_reply(within)
    [link] = answer.links.values()
    return link
