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
from bot.tables.store import Unavailable, Unconfirmed
from cogs.support.names import note_name
from cogs.support.request import Request
from cogs.support.tournaments import lead_to_tournament

log = logging.getLogger(__name__)

P = ParamSpec("P")
CogT = TypeVar("CogT")


@dataclass
class Question(Exception):
    """The person has to say which table or move they mean, or to confirm."""

    screen: Private
    in_place: bool = False
    """Whether it replaces the tapped message, if that is private."""


async def dispatch(
    interaction: discord.Interaction, handler: Callable[[Request], Awaitable[object]]
) -> None:
    request = Request(interaction)
    try:
        request.services.rate_limit.admit(request.person.id)
        request.profile = await request.services.people.profile(request.person.id)
        if request.guild:
            await note_name(request.services, request.guild, request.person)
            if interaction.client.get_guild(request.guild) is None:
                await request.services.servers.note_use(
                    request.guild, request.services.tables.now()
                )
        with speaking(request.language):
            await _handle(request, handler)
    except Exception as error:
        if isinstance(error, Unavailable):
            # If it is an outage, the heartbeat finds that out and holds the clocks.
            request.services.scheduler.beat_now()
        with speaking(request.language):
            await request.tell(_message_for(error, request))
    finally:
        request.close()


def with_request(
    method: Callable[Concatenate[CogT, Request, P], Awaitable[object]],
) -> Callable[Concatenate[CogT, discord.Interaction, P], Coroutine[Any, Any, None]]:
    """Let a cog's slash command take a Request in place of the interaction."""

    @functools.wraps(method)
    async def command(
        cog: CogT, interaction: discord.Interaction, /, *args: P.args, **kwargs: P.kwargs
    ) -> None:
        await dispatch(interaction, lambda request: method(cog, request, *args, **kwargs))

    return command


async def _handle(request: Request, handler: Callable[[Request], Awaitable[object]]) -> None:
    try:
        await handler(request)
    except Question as question:
        await (request.show if question.in_place else request.tell)(question.screen)
    except Denied as refusal:
        directions = await lead_to_tournament(request, refusal)
        if directions is None:
            raise
        await request.tell(directions)


def _message_for(error: Exception, request: Request) -> Private:
    match error:
        case Refusal():
            game = request.table.setup.game if request.table else None
            return Private(refusals.worded(error, game))
        case Unavailable():
            log.log(error.log_level, "server=%d: the database failed: %s", request.guild, error)
            unsaved = Why.UNCONFIRMED if isinstance(error, Unconfirmed) else Why.STORAGE
            why = Why.SAVED_BUT_NOT_SHOWN if request.saved else unsaved
            return Private(refusals.worded(Denied(why), None))
    log.error(
        "server=%d channel=%d: a request failed", request.guild, request.channel, exc_info=error
    )
    return Private(refusals.apology())
