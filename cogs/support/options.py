"""Slash options that follow from a declaration, so that nothing is listed twice."""

import inspect
from collections.abc import Awaitable, Callable, Mapping
from typing import Any, Literal, TypeVar

import discord
from discord import app_commands

from bot.games.options import Option, Options, Value, options_of
from bot.games.registry import GAMES
from cogs.support.dispatch import dispatch
from cogs.support.request import Request

T = TypeVar("T")

GAME_CHOICES = [app_commands.Choice(name=name, value=name) for name in GAMES]
FIRST_GAME = next(iter(GAMES))

Given = Mapping[str, Value]
"""The options that were filled in."""


def servers_only(command: T) -> T:
    """Keep a command out of DMs. guild_only() would be merged with the default contexts."""
    return app_commands.allowed_contexts(guilds=True, dms=False, private_channels=False)(command)


def command_with(
    name: str,
    description: str,
    options: Mapping[Option, str],
    handler: Callable[[Request, Given], Awaitable[None]],
) -> app_commands.Command[Any, ..., None]:
    """Make a command with one typed, optional slash option for each of `options`, so described."""

    async def callback(interaction: discord.Interaction, **values: Value | None) -> None:
        given = {name: value for name, value in values.items() if value is not None}
        await dispatch(interaction, lambda request: handler(request, given))

    # discord.py reads a command's options from its callback's signature.
    kind = inspect.Parameter.POSITIONAL_OR_KEYWORD
    parameters = [
        inspect.Parameter(each.name, kind, default=None, annotation=_type(each)) for each in options
    ]
    signature = inspect.Signature([inspect.Parameter("interaction", kind), *parameters])
    callback.__signature__ = signature  # type: ignore[attr-defined]
    app_commands.describe(**{option.name: text for option, text in options.items()})(callback)
    return app_commands.Command(name=name, description=description, callback=callback)


def described(model: type[Options], help: Mapping[str, str]) -> dict[Option, str]:
    return {option: help[option.name] for option in options_of(model)}


def _type(option: Option) -> object:
    if option.choices:
        return Literal[option.choices]
    if option.span:
        return app_commands.Range[int, min(int(option.default), option.span[0]), option.span[-1]]
    return bool
