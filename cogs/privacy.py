"""/forgetme."""

from contextlib import suppress
from functools import partial

from discord import app_commands
from discord.ext import commands

from bot.screens import settings
from bot.screens.language import N_
from bot.screens.notices import Notice
from bot.screens.screen import Verb
from bot.tables import seats
from bot.tables.refusals import Denied
from cogs.support.dispatch import with_request
from cogs.support.request import Request
from cogs.support.taps import route


async def forget(request: Request) -> None:
    services, person = request.services, request.person
    for table_id in await services.matches.open_for(person.id):
        with suppress(Denied):
            await services.hall.change(table_id, partial(seats.forget, person=person))
    await services.people.forget(person.id)
    await request.show(Notice.FORGOTTEN.screen)


class Privacy(commands.Cog):
    @app_commands.command(description=N_("Remove everything that is stored about you"))
    @with_request
    async def forgetme(self, request: Request) -> None:
        await request.tell(settings.confirm_forget())


async def setup(bot: commands.Bot) -> None:
    await bot.add_cog(Privacy())
    route(bot, {Verb.CONFIRM_FORGET: forget})
