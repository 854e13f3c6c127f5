"""/preferences: a person's own settings."""

from discord.ext import commands
from pydantic import ValidationError

from bot.games.options import options_of
from bot.screens.language import N_, speaking
from bot.screens.screen import Verb
from bot.screens.settings.preferences import PREFERENCE_HELP, preferences
from bot.tables.options import Preferences
from bot.tables.refusals import Denied, Why
from cogs.support.options import (
    Given,
    command_with,
    described,
)
from cogs.support.preferences import prefer
from cogs.support.request import Request
from cogs.support.taps import route


async def _set(request: Request, given: Given) -> None:
    if given:
        await request.remember_language()
    await prefer(request, given)
    with speaking(request.language):
        changed = Preferences.model_validate(given)
        await request.show(preferences(request.profile.preferences, changed))


async def _pick(request: Request, picked: str) -> None:
    name, _space, written = picked.partition(" ")
    options = {option.name: option for option in options_of(Preferences)}
    try:
        given = {name: options[name].read(written)}
        Preferences.model_validate(given)
    except (KeyError, ValidationError):
        raise Denied(Why.STALE) from None
    await _set(request, given)


async def setup(bot: commands.Bot) -> None:
    options = described(Preferences, PREFERENCE_HELP)
    bot.tree.add_command(
        command_with("preferences", N_("See or change your own settings"), options, _set)
    )
    route(bot, {Verb.PREFER: _pick})
