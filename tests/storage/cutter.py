"""A TCP proxy in front of PostgreSQL that loses the connection at a COMMIT."""

import asyncio
from contextlib import asynccontextmanager, suppress
from urllib.parse import urlsplit


class Cutter:
    def __init__(self, port):
        self._port = port
        self._plan = None
        self._writers = []
        self.refusing = False
        """While it is set, new connections are closed at once."""

    def cut_next_commit(self, *, delivered, tell_client=True, tell_server=True, then=None):
        """`then` is awaited once the COMMIT is lost or answered, before either side is told."""
        self._plan = delivered, tell_client, tell_server, then

    async def serve(self, client, to_client):
        self._writers.append(to_client)
        try:
            if self.refusing:
                raise ConnectionRefusedError
            server, to_server = await asyncio.open_connection("127.0.0.1", self._port)
        except OSError:
            to_client.close()
            return
        self._writers.append(to_server)
        answers = asyncio.create_task(_relay(server, to_client))
        tell_client = tell_server = True
        with suppress(OSError):
            while data := await client.read(65536):
                if self._plan and b"COMMIT" in data:
                    (delivered, tell_client, tell_server, then), self._plan = self._plan, None
                    answers.cancel()
                    await asyncio.wait([answers])
                    if delivered:
                        to_server.write(data)
                        await server.readuntil(b"COMMIT")
                    if then:
                        await then()
                    break
                to_server.write(data)
        if tell_client:
            to_client.close()
        if tell_server:
            to_server.close()

    def close(self):
        for writer in self._writers:
            writer.close()


async def _relay(reader, writer):
    with suppress(OSError):
        while data := await reader.read(65536):
            writer.write(data)
    writer.close()


@asynccontextmanager
async def cutter_before(url):
    """Yields the proxy, and the URL of the same database through it."""
    port = urlsplit(url).port
    cutter = Cutter(port)
    async with await asyncio.start_server(cutter.serve, "127.0.0.1", 0) as listener:
        ours = listener.sockets[0].getsockname()[1]
        try:
            yield cutter, url.replace(f":{port}/", f":{ours}/") + "?sslmode=disable"
        finally:
            cutter.close()
