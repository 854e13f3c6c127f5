"""/houserules server: the news channel, the time zone and the role to call, typed or tapped."""

import discord
from discord import app_commands
from discord.ext import commands

from bot.app.actor import Actor
from bot.app.wiring import App
from bot.competitions.calendar import zones
from bot.screens.screen import Verb
from bot.screens.settings import server
from bot.tables.refusals import Denied, Why
from cogs.calls import as_shown, redraw_offers_to_call, role_of
from cogs.support.dispatch import Question
from cogs.support.request import Request
from cogs.support.suggestions import suggest
from cogs.support.taps import route


async def change(request: Request, role: int | None, channel: int | None, zone: str | None) -> None:
    app, guild = request.app, request.interaction.guild
    if channel and not (guild and guild.get_channel(channel)):
        raise Denied(Why.CHANNEL_GONE)
    try:
        await app.server_settings.change(request.actor, channel=channel, zone=zone, role=role)
    except zones.WhichZone as which:
        raise Question(server.which_zone(which.zones, app.now(), role, channel)) from None
    await show(request)
    if role:
        await redraw_offers_to_call(request)


async def show(request: Request) -> None:
    settings, actor = request.app.server_settings, request.actor
    calendar = await settings.calendar(actor)
    stoppages = await settings.stoppages(actor, untold=False)
    role = as_shown(request, await role_of(request))
    await request.show(server.sheet(calendar, stoppages, role, request.app.now()))


async def suggest_zones(
    interaction: discord.Interaction, typed: str
) -> list[app_commands.Choice[str]]:
    async def offers(app: App, _actor: Actor) -> dict[str, str]:
        now = app.now()
        return {zone.key: server.zone_now(zone, now) for zone in zones.search(typed, now)}

    return await suggest(interaction, offers)


async def _pick_channel(request: Request, channel: int) -> None:
    await change(request, None, channel, None)


async def _pick_zone(request: Request, role: int, channel: int, zone: str) -> None:
    await change(request, role or None, channel or None, zone)


async def _stop_news(request: Request) -> None:
    await request.app.server_settings.stop_news(request.actor)
    await show(request)


async def _clear_role(request: Request) -> None:
    await request.app.server_settings.clear_role(request.actor)
    await show(request)
    await redraw_offers_to_call(request)


async def setup(bot: commands.Bot) -> None:
    zones.prepare()
    route(
        bot,
        {
            Verb.SERVER: show,
            Verb.NEWS_CHANNEL: _pick_channel,
            Verb.TIME_ZONE: _pick_zone,
            Verb.NO_NEWS: _stop_news,
            Verb.NO_ROLE: _clear_role,
        },
    )
