"""/preferences: a person's own settings."""

from discord.ext import commands

from bot.screens.language import N_, speaking
from bot.screens.preferences import PREFERENCE_HELP, preferences
from bot.tables.options import Preferences
from cogs.support.options import (
    Given,
    command_with,
    described,
)
from cogs.support.preferences import prefer
from cogs.support.request import Request


async def _set(request: Request, given: Given) -> None:
    if given:
        await request.remember_language()
    await prefer(request, given)
    with speaking(request.language):
        await request.tell(preferences(request.profile.preferences))


async def setup(bot: commands.Bot) -> None:
    options = described(Preferences, PREFERENCE_HELP)
    bot.tree.add_command(
        command_with("preferences", N_("See or change your own settings"), options, _set)
    )
