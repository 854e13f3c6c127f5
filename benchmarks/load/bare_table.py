"""The least that a table in a browser can do: commit a row, and tell the table's sockets.

python -m benchmarks.load.bare_table FILE    # prints its address
"""

import asyncio
import json
import sys
import time
from collections import Counter, defaultdict

from aiohttp import web

from benchmarks.load.bare_log import BareLog


class BareTable:
    def __init__(self, path):
        self._log = BareLog(path)
        self._sockets = defaultdict(list)
        self._versions = Counter()

    async def serve(self, request):
        table, socket = request.query["table"], web.WebSocketResponse(compress=False)
        await socket.prepare(request)
        self._sockets[table].append(socket)
        await socket.send_str(self._scene(table))
        async for frame in socket:
            asked = json.loads(frame.data)
            if asked["do"] == "move":
                await self._move(table, asked["move"])
            elif asked["do"] == "ping":
                await socket.send_json({"type": "pong", "now": time.time()})
        self._sockets[table].remove(socket)
        return socket

    async def _move(self, table, move):
        await self._log.commit(table, move)
        self._versions[table] += 1
        scene = self._scene(table)
        for socket in self._sockets[table]:
            await socket.send_str(scene)

    def _scene(self, table):
        """No more of one than a Page needs to make another move."""
        version = self._versions[table]
        you = {"stamp": str(version), "turn": {"offers": [{"move": "pass"}], "cards": {}}}
        scene = {"version": version, "results": 0, "over": False, "table": {"id": table}}
        return json.dumps({"type": "scene", "you": you} | scene)


async def main(path):
    site = web.Application()
    site.router.add_get("/socket", BareTable(path).serve)
    runner = web.AppRunner(site, access_log=None)
    await runner.setup()
    await web.TCPSite(runner, "127.0.0.1", 0, backlog=1024).start()
    print(f"http://127.0.0.1:{runner.addresses[0][1]}", flush=True)
    await asyncio.Event().wait()


if __name__ == "__main__":
    asyncio.run(main(sys.argv[1]))
