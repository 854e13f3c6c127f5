"""Serves the page, to this machine alone and under a secret path, and answers each viewer."""

import asyncio
import secrets
import signal
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from copy import copy
from functools import partial
from importlib.resources import files
from pathlib import PurePath
from typing import get_args

from aiohttp import WSMsgType, web
from discord import AppCommandOptionType as Kind
from simcord import BackendError, SetupError
from simcord.backend.models import Channel, Interaction, Message

from bot.cli import Problem
from bot.cli.demo.messages import Renderer, place_name
from bot.cli.demo.shortcut import link_to_a_solo_match
from bot.cli.demo.typed import CommandLine, Mistyped
from bot.cli.demo.world import NAMES, Payload, Person, Simulator, World
from bot.client import SattiBot
from bot.config import Settings
from bot.games.registry import GAMES
from bot.tables.options import Language
from bot.web.files import CONTENT_TYPES

_LOOK_EVERY = 0.025
_PAGE = files("bot.cli.demo") / "page"
_PAGE_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data:"
    ),
    "Referrer-Policy": "no-referrer",
}
_NEVER_CHANGES = {"Cache-Control": "private, max-age=86400, immutable"}
_WORLD = web.AppKey("world", World)


class Viewer:
    """Answers the requests of one open page."""

    def __init__(self, world: World) -> None:
        self._world = world
        self._person = world.people[NAMES[0]]
        self._place = world.places(self._person)[0]
        self._shown: dict[int, Message] = {}
        self._asked: Interaction | None = None

    def view(self) -> Payload:
        """Return what the page should show, without the HTML of messages that it already has."""
        world, person, place = self._world, self._person, self._place
        renderer, messages = Renderer(world, person), world.messages(person, place)
        html = [
            (str(each.id), None if self._shown.get(each.id) == each else renderer.message(each))
            for each in messages
        ]
        self._shown = {message.id: copy(message) for message in messages}
        if messages:
            person.read[place.id] = messages[-1].id
        return {
            "person": person.name,
            "people": NAMES,
            "language": person.language,
            "languages": get_args(Language),
            "place": str(place.id),
            "places": [self._listed(each) for each in world.places(person)],
            "messages": html,
            "answer": self._answer(),
        }

    async def handle(self, request: Payload) -> Payload:
        """Do what the page asks, and return anything that is for this page alone."""
        world, person, place = self._world, self._person, self._place
        match request:
            case {"do": "look", "person": str(name), "place": str(wanted)}:
                self._look(world.people.get(name, person), wanted)
            case {"do": "speak", "language": str(language)}:
                person.language = language
            case {"do": "send", "line": str(line)}:
                try:
                    await self._send(line.strip())
                except (Mistyped, SetupError, BackendError) as error:
                    return {
                        "notice": f"{str(error).rstrip('.')}. Nothing was sent.",
                        "unsent": line,
                    }
            case {"do": "suggest", "line": str(line)}:
                ask = partial(world.autocomplete, person, place)
                return {"line": line, "suggestions": await self._command_line().suggest(line, ask)}
            case {"do": "tap", "message": str(message), "control": str(control)}:
                try:
                    values = request.get("values")
                    self._asked = await world.tap(person, place, int(message), control, values)
                except (SetupError, BackendError):
                    return {"notice": "That message has just changed. Try again."}
            case {"do": "dismiss", "message": str(message)}:
                person.dismissed.add(int(message))
        return {}

    def _look(self, person: Person, wanted: str) -> None:
        places = self._world.places(person)
        self._person, self._shown, self._asked = person, {}, None
        self._place = next((each for each in places if _key(each) == wanted), places[0])

    async def _send(self, line: str) -> None:
        if line.startswith("/"):
            command, options = self._command_line().read(line)
            self._asked = await self._world.run(self._person, self._place, command, options)
        elif line:
            await self._world.say(self._person, self._place, line)

    def _command_line(self) -> CommandLine:
        people = {name: each.actor_in(self._place) for name, each in self._world.people.items()}
        commands = self._world.commands(self._person, self._place)
        roles, channels = self._world.roles, self._world.channels
        return CommandLine(
            commands,
            {Kind.user: people, Kind.role: roles, Kind.channel: channels},
            self._person.language,
        )

    def _listed(self, place: Channel) -> Payload:
        read = self._person.read.get(place.id, 0)
        return {
            "id": str(place.id),
            "key": _key(place),
            "name": place_name(place),
            "kind": "thread" if place.is_thread else "channel" if place.guild_id else "dm",
            "unread": any(each.id > read for each in self._world.messages(self._person, place)),
        }

    def _answer(self) -> Payload | None:
        """Return the newest message that answers their latest tap or command."""
        if not (asked := self._asked) or not asked.responded:
            return None
        return {"to": str(asked.id), "message": str([asked.message_id, *asked.followup_ids][-1])}


def _key(place: Channel) -> str:
    """Name a place for the page. All DMs share a key, so a change of person stays in them."""
    return str(place.id) if place.guild_id else "dm"


@asynccontextmanager
async def serving(world: World, port: int) -> AsyncIterator[str]:
    """Serve the page while the block runs, and yield its address."""
    root = f"/{secrets.token_urlsafe(16)}/"
    app = web.Application()
    app[_WORLD] = world
    app.router.add_get(root + "socket", _socket)
    app.router.add_get(root + f"table/{{game:{'|'.join(GAMES)}}}", _table)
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
        text=text, content_type=CONTENT_TYPES[PurePath(name).suffix], headers=_PAGE_HEADERS
    )


async def _table(request: web.Request) -> web.Response:
    world = request.app[_WORLD]
    link = await link_to_a_solo_match(world, world.people[NAMES[0]], request.match_info["game"])
    raise web.HTTPSeeOther(link)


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
