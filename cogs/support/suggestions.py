"""Answering autocomplete."""

from collections.abc import Awaitable, Callable, Mapping
from contextlib import suppress
from itertools import islice

import discord
from discord import app_commands

from bot.app.actor import Actor
from bot.app.wiring import App
from bot.screens.language import speaking
from bot.screens.screen import MENU_LENGTH
from bot.tables.refusals import Denied
from bot.tables.store import Unavailable
from cogs.support.channels import InteractionChannels
from cogs.support.request import actor_of
from cogs.support.services import services_of


async def suggest(
    interaction: discord.Interaction, offers: Callable[[App, Actor], Awaitable[Mapping[str, str]]]
) -> list[app_commands.Choice[str]]:
    """List what is on offer, given as each value's name. If it is refused, nothing is."""
    app = services_of(interaction.client).app
    actor = actor_of(interaction, InteractionChannels(interaction))
    with suppress(Denied, Unavailable), speaking(actor.language):
        app.rate_limit.admit(actor.id, keystroke=True)
        offered = islice((await offers(app, actor)).items(), MENU_LENGTH)
        return [app_commands.Choice(name=name, value=value) for value, name in offered]
    return []
