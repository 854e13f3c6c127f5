"""What happens around every command and tap, and the one place where failures become messages."""

import functools
import logging
from collections.abc import Awaitable, Callable, Coroutine
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, Concatenate, ParamSpec, TypeVar

import discord

from bot.app.finding import WhichTable
from bot.games.game import Refusal
from bot.screens import refusals
from bot.screens.kit.confirmation import asked_again, checksum
from bot.screens.language import speaking
from bot.screens.player.my_tables import pointing_to, which_table
from bot.screens.screen import Private
from bot.screens.settings import server
from bot.screens.tournament import answers
from bot.tables.refusals import Denied, Why
from bot.tables.store import Unavailable
from bot.tables.views import View
from cogs.support.request import Request

log = logging.getLogger(__name__)

P = ParamSpec("P")
CogT = TypeVar("CogT")
Agreed = int | None
"""The checksum of the question that a person has answered, or None if they are yet to be asked."""

_NO_TABLE = Why.NO_TABLE, Why.OVER, Why.NO_SEAT_ANYWHERE
_NOT_THEIRS = (
    *(Why.NOT_SEATED, Why.NOTHING_TO_LEAVE, Why.NOT_STARTED, Why.WRONG_GAME, Why.NO_HINTS),
    *(Why.HOST_ONLY, Why.HOST_OR_MODERATOR, Why.MODERATORS_ONLY),
)


@dataclass
class Question(Exception):
    """The person has to say which table or move they mean, or to confirm."""

    screen: Private
    in_place: bool = False
    """Whether it replaces the tapped message, if that is private."""


def asking(question: Callable[..., Private], agreed: Agreed) -> Callable[..., None]:
    """Make a use case's `confirm`, which raises Question unless they agreed to these very words."""

    def confirm(*about: object) -> None:
        screen = question(*about)
        if agreed != checksum(screen.text):
            raise Question(screen if agreed is None else asked_again(screen), in_place=True)

    return confirm


async def one_table(finding: Awaitable[int], carry_on: Callable[[View], str]) -> int:
    """Return the table that is found, or ask which, with a button for each to `carry_on` there."""
    try:
        return await finding
    except WhichTable as which:
        raise Question(which_table([(v.table, carry_on(v)) for v in which.views])) from None


async def dispatch(
    interaction: discord.Interaction, handler: Callable[[Request], Awaitable[object]]
) -> None:
    """Run a handler, and answer for it if it is refused or fails."""
    request = Request(interaction)
    app, actor = request.app, request.actor
    try:
        app.rate_limit.admit(actor.id)
        request.profile = await app.people.profile(actor.id)
        await app.people.note_name(actor.server, actor.person)
        if actor.server and not request.has_the_bot:
            await app.servers.used_without_the_bot(actor.server)
        with speaking(request.language):
            await _handle(request, handler)
            await _tell_of_stoppages(request)
    except Exception as error:
        if isinstance(error, Unavailable):
            app.shards.suspect_outage()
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
        directions = await _directions(request, refusal) if request.interaction.command else None
        if directions is None:
            raise
        await request.tell(directions)


async def _tell_of_stoppages(request: Request) -> None:
    """Tell a manager, beneath the answer to a command, of any posts that have stopped."""
    if request.interaction.command:
        with suppress(Unavailable):
            if stopped := await request.app.server_settings.stoppages(request.actor, untold=True):
                await request.tell(server.stopped(stopped))


async def _directions(request: Request, refusal: Denied) -> Private | None:
    """Tell someone whose command was typed in the wrong place where they play."""
    app, actor, table = request.app, request.actor, request.table
    lost = refusal.why in _NO_TABLE
    if lost and (found := await app.tournaments.directions(actor, table.setup if table else None)):
        return answers.whereabouts(found.tournament, actor.id, kicked=found.kicked)
    not_theirs = refusal.why in _NOT_THEIRS and not (table and table.roster.find(actor.id))
    if (lost or not_theirs) and (own := await app.find.elsewhere(actor)):
        return pointing_to(own, refusals.worded(refusal, None) if not_theirs else "")
    return None


def _message_for(error: Exception, request: Request) -> Private:
    here = request.actor.here
    match error:
        case Refusal():
            game = request.table.setup.game if request.table else None
            return Private(refusals.worded(error, game))
        case Unavailable():
            log.log(error.log_level, "server=%d: the database failed: %s", here.server, error)
            why = Why.SAVED_BUT_NOT_SHOWN if request.saved else error.why
            return Private(refusals.worded(Denied(why), None))
    log.error("server=%d channel=%d: a request failed", here.server, here.id, exc_info=error)
    return Private(refusals.apology())
