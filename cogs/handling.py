"""What happens around every command and tap, and the one place where failures become messages."""

import functools
import logging
from collections.abc import Awaitable, Callable, Coroutine
from dataclasses import dataclass
from typing import Any, Concatenate, ParamSpec, TypeVar

import discord

from bot.games.game import Refusal
from bot.screens import refusals
from bot.screens.language import speaking
from bot.screens.screen import Private
from bot.tables.refusals import Denied, Why
from bot.tables.store import Unavailable
from cogs.ask import Ask

log = logging.getLogger(__name__)

P = ParamSpec("P")
CogT = TypeVar("CogT")


@dataclass
class Question(Exception):
    """The person has to say which table, or which move, they mean."""

    screen: Private


async def handle(
    interaction: discord.Interaction, handler: Callable[[Ask], Awaitable[object]]
) -> None:
    ask = Ask(interaction)
    try:
        ask.app.rate_limit.admit(ask.person.id, ask.app.hall.now())
        ask.profile = await ask.app.people.profile(ask.person.id)
        with speaking(ask.language):
            await handler(ask)
    except Exception as error:
        with speaking(ask.language):
            await ask.tell(_message_for(error, ask))
    finally:
        ask.close()


def handled(
    method: Callable[Concatenate[CogT, Ask, P], Awaitable[object]],
) -> Callable[Concatenate[CogT, discord.Interaction, P], Coroutine[Any, Any, None]]:
    """Let a cog's slash command take an Ask in place of the interaction."""

    @functools.wraps(method)
    async def command(
        cog: CogT, interaction: discord.Interaction, /, *args: P.args, **kwargs: P.kwargs
    ) -> None:
        await handle(interaction, lambda ask: method(cog, ask, *args, **kwargs))

    return command


def _message_for(error: Exception, ask: Ask) -> Private:
    match error:
        case Question():
            return error.screen
        case Refusal():
            return Private(refusals.worded(error, ask.game))
        case Unavailable():
            log.log(error.log_level, "server=%d: the database failed: %s", ask.guild, error)
            return Private(refusals.worded(Denied(Why.STORAGE), None))
    log.error("server=%d channel=%d: a request failed", ask.guild, ask.channel, exc_info=error)
    return Private(refusals.apology())
