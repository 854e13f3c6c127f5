"""Runs the bot on a simulated Discord, and serves its page to this machine under a secret path."""

import asyncio
import secrets
import signal
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from importlib.resources import files
from pathlib import PurePath

from aiohttp import WSMsgType, web

from bot.cli import Problem
from bot.cli.demo.viewer import Viewer
from bot.cli.demo.world import Simulator, World
from bot.client import SattiBot
from bot.config import Settings

_LOOK_EVERY = 0.025
_PAGE = files("bot.cli.demo") / "page"
# Not left to mimetypes: on Windows it can call a script plain text, which browsers refuse.
_TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript"}
_PAGE_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data:"
    ),
    "Referrer-Policy": "no-referrer",
}
_NEVER_CHANGES = {"Cache-Control": "private, max-age=86400, immutable"}
_WORLD = web.AppKey("world", World)


@asynccontextmanager
async def serving(world: World, port: int) -> AsyncIterator[str]:
    """Serve the page while the block runs, and yield its address."""
    root = f"/{secrets.token_urlsafe(16)}/"
    app = web.Application()
    app[_WORLD] = world
    app.router.add_get(root + "socket", _socket)
    app.router.add_get(root + "files/{digest}", _file)
    app.router.add_get(root + r"emojis/{id:\d{1,20}}", _emoji)
    app.router.add_get(root + r"{name:(\w+\.(css|js))?}", _page)
    runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.1)
    await runner.setup()
    try:
        try:
            await web.TCPSite(runner, "127.0.0.1", port).start()
        except (OSError, OverflowError) as error:
            raise Problem(f"The demo cannot use port {port}: {error}") from None
        yield f"http://127.0.0.1:{runner.addresses[0][1]}{root}"
    finally:
        await runner.cleanup()


async def _page(request: web.Request) -> web.Response:
    name = request.match_info["name"] or "index.html"
    if not (_PAGE / name).is_file():
        raise web.HTTPNotFound
    text = (_PAGE / name).read_text(encoding="utf-8")
    return web.Response(
        text=text, content_type=_TYPES[PurePath(name).suffix], headers=_PAGE_HEADERS
    )


async def _file(request: web.Request) -> web.Response:
    return _bytes(request.app[_WORLD].files.get(request.match_info["digest"]))


async def _emoji(request: web.Request) -> web.Response:
    return _bytes(request.app[_WORLD].simulator.emoji_picture(int(request.match_info["id"])))


def _bytes(data: bytes | None) -> web.Response:
    if data is None:
        raise web.HTTPNotFound
    return web.Response(body=data, headers=_NEVER_CHANGES)


async def _socket(request: web.Request) -> web.WebSocketResponse:
    """Carry the page's requests in order, and a new view after each of them or the bot's."""
    world, socket = request.app[_WORLD], web.WebSocketResponse(compress=False)
    viewer, shown = Viewer(world), None
    await socket.prepare(request)
    with suppress(ConnectionError):
        while True:
            try:
                # Nothing is shown until the page's first request says who is looking.
                received = await socket.receive(None if shown is None else _LOOK_EVERY)
            except TimeoutError:
                if shown == world.simulator.revision:
                    continue
                reply = {}
            else:
                if received.type is not WSMsgType.TEXT:
                    break
                reply = await viewer.handle(received.json())
            shown = world.simulator.revision
            await socket.send_json(reply | {"view": viewer.view()})
    return socket


async def simulate(settings: Settings, port: int, language: str) -> None:
    """Run the demo until Ctrl-C or SIGTERM."""
    if task := asyncio.current_task():
        with suppress(NotImplementedError):
            asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, task.cancel)
    bot = SattiBot(settings)
    simulator = Simulator(bot)
    with suppress(asyncio.CancelledError):
        async with AsyncExitStack() as stack:
            stack.push_async_callback(simulator.shutdown)
            stack.push_async_callback(bot.close)
            await simulator.start()
            await bot.wait_until_ready()
            address = await stack.enter_async_context(serving(World(simulator, language), port))
            print(f"Open {address}\nCtrl-C ends the demo.", flush=True)
            await asyncio.Event().wait()
