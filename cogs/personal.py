"""A person's own settings and data: /preferences and /forgetme."""

from contextlib import suppress
from functools import partial
from typing import Any

from discord import app_commands

from bot.screens import settings
from bot.screens.language import N_, speaking
from bot.screens.notices import Notice
from bot.tables import seats
from bot.tables.options import Preferences
from bot.tables.refusals import Denied
from cogs.ask import Ask
from cogs.options import Given, command_with, described


def personal_commands() -> list[app_commands.Command[Any, ..., None]]:
    options = described(Preferences, settings.PREFERENCE_HELP)
    return [
        command_with(
            "preferences", N_("See or change your own settings"), options, _set_preferences
        ),
        command_with(
            "forgetme", N_("Remove everything that is stored about you"), {}, _ask_to_forget
        ),
    ]


async def _set_preferences(ask: Ask, given: Given) -> None:
    ask.profile = await ask.app.people.prefer(ask.person.id, given)
    ask.app.courier.redraw_for(ask.person.id)
    with speaking(ask.language):
        await ask.tell(settings.preferences(ask.profile.preferences))


async def _ask_to_forget(ask: Ask, _given: Given) -> None:
    await ask.tell(settings.confirm_forget())


async def forget(ask: Ask) -> None:
    for table_id in await ask.app.matches.open_for(ask.person.id):
        with suppress(Denied):
            await ask.app.hall.change(table_id, partial(seats.forget, person=ask.person))
    await ask.app.people.forget(ask.person.id)
    await ask.show(Notice.FORGOTTEN.screen)
