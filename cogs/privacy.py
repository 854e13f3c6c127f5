"""/forgetme."""

from contextlib import suppress
from functools import partial

import discord
from discord import app_commands
from discord.ext import commands, tasks

from bot.competitions.tournaments import steps
from bot.screens.language import N_
from bot.screens.screen import Verb
from bot.screens.settings import privacy
from bot.tables import admission, seats
from bot.tables.refusals import Denied
from bot.tables.store import Unavailable
from cogs.support.dispatch import with_request
from cogs.support.request import Request
from cogs.support.services import services_of
from cogs.support.taps import route


async def ask(request: Request, *, again: bool = False) -> None:
    mark = await request.services.people.mark_of_matches(request.person.id)
    await request.show(privacy.confirm_forget(mark, again=again))


async def forget(request: Request, agreed: int = 0) -> None:
    """`agreed` stands for the matches that were asked about. Release 1.0's button has none."""
    services, person, kicked = request.services, request.person, False
    if agreed != await services.people.mark_of_matches(person.id):
        await ask(request, again=True)
        return
    for tournament_id in await services.tournaments.open_for(person.id):
        with suppress(Denied):
            left = await services.club.change(tournament_id, partial(steps.forget, person=person))
            kicked |= admission.kick_code(left.id, person.id) in left.kick_codes
    for table_id in await services.matches.open_for(person.id):
        with suppress(Denied):
            table = await services.tables.change(table_id, partial(seats.forget, person=person))
            kicked |= admission.kick_code(table.id, person.id) in table.kick_codes
    barred = await services.bars.holds_anywhere(person.id)
    played_today = await services.people.forget(person.id, services.dealer.today)
    await services.maintenance.finish_forgetting()
    await request.show(privacy.forgotten(kicked=kicked, barred=barred, played_today=played_today))


class Privacy(commands.Cog):
    def __init__(self, client: discord.Client) -> None:
        self._services = services_of(client)

    async def cog_load(self) -> None:
        self._tidy.start()

    async def cog_unload(self) -> None:
        self._tidy.cancel()

    @tasks.loop(hours=6)
    async def _tidy(self) -> None:
        """Vacate the seats of those erased from a backup, and drop the codes of past dailies."""
        services = self._services
        with suppress(Unavailable):
            for table_id in await services.matches.open_with_the_forgotten():
                with suppress(Denied):
                    await services.tables.change(table_id, seats.without_the_forgotten)
            await services.attempts.drop_marks_before(services.dealer.today)

    @app_commands.command(description=N_("Delete what I have stored about you"))
    @with_request
    async def forgetme(self, request: Request) -> None:
        await ask(request)


async def setup(bot: commands.Bot) -> None:
    await bot.add_cog(Privacy(bot))
    route(bot, {Verb.CONFIRM_FORGET: forget})
