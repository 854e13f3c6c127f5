"""Routes each tap by its custom id alone, so every control survives a restart."""

import inspect
from collections.abc import Awaitable, Callable, Mapping, Sequence
from functools import cache, partial
from typing import Any, Concatenate, cast

import discord
from discord.ext import commands
from pydantic import TypeAdapter

from bot.games.game import AnyGame
from bot.games.registry import GAMES
from bot.screens.screen import Verb
from bot.tables.refusals import Denied, Why
from cogs.support.dispatch import dispatch
from cogs.support.request import Request

Handler = Callable[Concatenate[Request, ...], Awaitable[None]]


def route(bot: commands.Bot, handlers: Mapping[Verb, Handler]) -> None:
    """Send each verb's taps to its handler, with the words after the verb and the values picked.

    Each is read as its parameter's type, as discord.py does for a command.
    """
    router = cast(TapRouter, bot.get_cog(TapRouter.__name__))
    router.routes |= {verb: _Route(handler) for verb, handler in handlers.items()}


class _Route:
    def __init__(self, handler: Handler) -> None:
        self._handler = handler
        self._signature = inspect.signature(handler)
        self._types = [each.annotation for each in self._signature.parameters.values()][1:]

    async def follow(self, request: Request, words: Sequence[str]) -> None:
        # The last type also serves for any further words, which only *parameters can take.
        types = [*self._types, *self._types[-1:] * len(words)]
        try:
            self._signature.bind(request, *words)
            values = [_reader(kind)(word) for kind, word in zip(types, words, strict=False)]
        except (TypeError, KeyError, ValueError):
            raise Denied(Why.STALE) from None
        await self._handler(request, *values)


@cache
def _reader(kind: Any) -> Callable[[str], Any]:
    if kind == AnyGame:
        return GAMES.__getitem__
    return TypeAdapter(kind).validate_python


class TapRouter(commands.Cog):
    """Hears every tap, and hands it to the handler of its verb."""

    def __init__(self) -> None:
        self.routes: dict[str, _Route] = {}

    @commands.Cog.listener()
    async def on_interaction(self, interaction: discord.Interaction) -> None:
        if interaction.type is discord.InteractionType.component:
            data: dict[str, Any] = dict(interaction.data or {})
            verb, *words = data["custom_id"].split(":")
            words += data.get("values", ())
            await dispatch(interaction, partial(self._follow, verb, words))

    async def _follow(self, verb: str, words: Sequence[str], request: Request) -> None:
        if verb == Verb.BENEATH and words:
            request.keep_tapped()
            verb, *words = words
        if verb not in self.routes:
            raise Denied(Why.STALE)
        await self.routes[verb].follow(request, words)
