"""/stats: a person's record, and sharing it."""

from collections.abc import Callable
from functools import partial

import discord
from discord import app_commands
from discord.ext import commands

from bot.screens.language import N_
from bot.screens.screen import Private, Verb
from bot.screens.standings import sharing
from bot.screens.standings.record import stats
from bot.tables.roster import Person
from cogs.support.dispatch import with_request
from cogs.support.members import named_in
from cogs.support.request import Request
from cogs.support.sharing import Sharing
from cogs.support.taps import route


async def show_stats(request: Request, user: int | None = None) -> None:
    whose = request.actor.person
    if user and user != whose.id:
        whose, is_member, _sees = named_in(request.interaction, user)
        if is_member:
            await request.app.people.note_name(request.actor.server, whose)
    await request.show((await _stats(request, whose))())


async def _stats(request: Request, whose: Person) -> Callable[[], Private]:
    record = await request.app.records.record_of(request.actor, whose)
    return partial(stats, record, request.actor.person)


class Stats(commands.Cog):
    """/stats."""

    def __init__(self) -> None:
        self._sharing = Sharing()

    @app_commands.command(description=N_("See your record and progress, or another player's"))
    @app_commands.describe(player=N_("Who"))
    @with_request
    async def stats(self, request: Request, player: discord.User | None = None) -> None:
        await show_stats(request, player.id if player else None)

    async def share_stats(self, request: Request, user: int, handle: str, *name: str) -> None:
        """Share a person's record. A name with colons in it arrives in pieces."""
        record = await _stats(request, Person(user, ":".join(name), handle=handle))
        await self._sharing.share(request, user, lambda: sharing.public(record()))


async def setup(bot: commands.Bot) -> None:
    cog = Stats()
    await bot.add_cog(cog)
    route(
        bot,
        {
            Verb.STATS: show_stats,
            Verb.SHARE_STATS: cog.share_stats,
        },
    )
