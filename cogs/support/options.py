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
    """Keep a command to servers that have the bot. guild_only() would merge with the defaults."""
    command = app_commands.allowed_installs(guilds=True, users=False)(command)
    return app_commands.allowed_contexts(guilds=True, dms=False, private_channels=False)(command)


def command_with(
    name: str,
    description: str,
    options: Mapping[Option, str],
    handler: Callable[[Request, Given], Awaitable[None]],
    members: Mapping[str, str] = {},
) -> app_commands.Command[Any, ..., None]:
    """Make a command with one typed, optional slash option for each of `options`, so described.

    `members` describes those that take a member, who is given by id.
    """

    async def callback(interaction: discord.Interaction, **values: Any) -> None:
        given = {n: v.id if n in members else v for n, v in values.items() if v is not None}
        await dispatch(interaction, lambda request: handler(request, given))

    # discord.py reads a command's options from its callback's signature.
    kind = inspect.Parameter.POSITIONAL_OR_KEYWORD
    types = {each.name: _type(each) for each in options} | dict.fromkeys(members, discord.User)
    parameters = [
        inspect.Parameter(name, kind, default=None, annotation=annotation)
        for name, annotation in types.items()
    ]
    signature = inspect.Signature([inspect.Parameter("interaction", kind), *parameters])
    callback.__signature__ = signature  # type: ignore[attr-defined]
    app_commands.describe(**{each.name: text for each, text in options.items()}, **members)(
        callback
    )
    return app_commands.Command(name=name, description=description, callback=callback)


def described(model: type[Options], help: Mapping[str, str]) -> dict[Option, str]:
    return {option: help[option.name] for option in options_of(model)}


def _type(option: Option) -> object:
    if option.choices:
        return Literal[option.choices]
    if option.span:
        return app_commands.Range[int, min(int(option.default), option.span[0]), option.span[-1]]
    return type(option.default)
