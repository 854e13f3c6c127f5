"""All that the bot uses of discord.py's private or undocumented parts.

`check` runs at each start, so that a release of discord.py which moves one stops the bot.
"""

import asyncio
import logging
import time
from collections.abc import Callable, Iterator
from functools import cache
from types import CodeType
from typing import TYPE_CHECKING, Any

import discord
from discord import app_commands
from discord.gateway import DiscordWebSocket, KeepAliveHandler
from discord.http import HTTPClient, Route

if TYPE_CHECKING:
    from discord.types.gateway import SessionStartLimit

_EVENT_TASK = "discord.py: "
_COMMAND_TASK = "CommandTree-invoker"
_TREE_LOGGER = "discord.app_commands.tree"
_AUTOCOMPLETE_FAILED = "Ignoring exception in autocomplete for %r (Guild: %s, User: %s)"

# Each method that is relied on, and the attributes or strings that its code must mention.
_RELIED_ON: list[tuple[type, str, set[str]]] = [
    (discord.AutoShardedClient, "_get_websocket", set()),
    (DiscordWebSocket, "__init__", {"_keep_alive"}),
    (DiscordWebSocket, "send_heartbeat", set()),
    (DiscordWebSocket, "close", set()),
    (KeepAliveHandler, "tick", {"_last_recv"}),
    (KeepAliveHandler, "beat", {"_last_send"}),
    (discord.Client, "_schedule_event", {_EVENT_TASK}),
    (app_commands.CommandTree, "_from_interaction", {_COMMAND_TASK}),
    (app_commands.CommandTree, "_call", {_AUTOCOMPLETE_FAILED}),
    (HTTPClient, "request", set()),
    (HTTPClient, "get_bot_gateway", {"session_start_limit"}),
    (HTTPClient, "get_thread_member", set()),
]


class InternalsMoved(Exception):
    """This release of discord.py lacks a private part that the bot uses."""


def check() -> None:
    """Raise InternalsMoved unless every part that this module uses is where it was."""
    moved = []
    for owner, name, needed in _RELIED_ON:
        code = getattr(getattr(owner, name, None), "__code__", None)
        if code is None or not needed <= set(_mentioned(code)):
            moved.append(" ".join([f"{owner.__name__}.{name}", *map(repr, needed)]))
    if _TREE_LOGGER not in logging.root.manager.loggerDict:
        moved.append(f"the logger {_TREE_LOGGER}")
    if moved:
        raise InternalsMoved(
            f"discord.py {discord.__version__} has changed {', '.join(moved)}. "
            "Install the release that requirements.txt names."
        )


def _mentioned(code: CodeType) -> Iterator[object]:
    yield from code.co_names
    for constant in code.co_consts:
        yield from _mentioned(constant) if isinstance(constant, CodeType) else [constant]


class Connection:
    """One shard's websocket, and the times of its heartbeat."""

    def __init__(self, socket: DiscordWebSocket, pulse: KeepAliveHandler) -> None:
        self._socket = socket
        self._pulse = pulse

    @property
    def last_heard(self) -> float:
        return self._pulse._last_recv

    @property
    def quiet_for(self) -> float:
        return time.perf_counter() - self.last_heard

    @property
    def awaits_reply(self) -> bool:
        return self._pulse._last_send > self.last_heard

    async def send_heartbeat(self) -> None:
        await self._socket.send_heartbeat(self._pulse.beat())

    async def close(self) -> None:
        # Any code but 1000 and 1001 leaves the session open to be resumed.
        await self._socket.close(4000)


def connection_of(client: discord.AutoShardedClient, shard: int) -> Connection | None:
    """Return a shard's connection, or None if it has closed already or is simulated."""
    socket = client._get_websocket(shard_id=shard)
    pulse = socket._keep_alive if isinstance(socket, DiscordWebSocket) else None
    return Connection(socket, pulse) if pulse else None


def handlers_under_way() -> list[asyncio.Task[Any]]:
    """List the other tasks that handle a command or an event, which only their names tell."""
    others = asyncio.all_tasks() - {asyncio.current_task()}
    return [t for t in others if t.get_name().startswith((f"{_EVENT_TASK}on_", _COMMAND_TASK))]


@cache
def filter_autocomplete_log(is_worth_logging: Callable[[BaseException | None], bool]) -> None:
    """Filter the errors of autocompletes, which have no hook, and take the person's id out."""

    def keep(record: logging.LogRecord) -> bool:
        if record.msg != _AUTOCOMPLETE_FAILED or not isinstance(record.args, tuple):
            return True
        record.msg, record.args = "Autocomplete failed for %r", record.args[:1]
        return is_worth_logging(record.exc_info[1] if record.exc_info else None)

    logging.getLogger(_TREE_LOGGER).addFilter(keep)


async def request_commands(client: discord.Client, method: str, **options: Any) -> Any:
    """Get or put the global commands as JSON, all of which CommandTree cannot read or send."""
    path = "/applications/{application_id}/commands"
    route = Route(method, path, application_id=client.application_id)
    return await client.http.request(route, **options)


async def login_limits(client: discord.Client) -> "tuple[int, SessionStartLimit]":
    """Return the number of shards that Discord recommends, and its limit on logins."""
    shards, _url, limit = await client.http.get_bot_gateway()
    return shards, limit


async def thread_member(client: discord.Client, thread: int, user: int) -> object:
    """Fetch a member of a thread that need not be cached. Raises NotFound if they are none."""
    return await client.http.get_thread_member(thread, user)


async def first_answer(client: discord.Client, token: str) -> discord.WebhookMessage:
    """Fetch the message that answered an interaction, given only its token."""
    hook = discord.Webhook.partial(client.application_id or 0, token, client=client)
    return await hook.fetch_message("@original")  # type: ignore[arg-type]
