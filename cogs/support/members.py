"""Reading the member whom a command or a menu names."""

from typing import Any

import discord

from bot.app.actor import Guest
from bot.tables.refusals import Denied, Why
from bot.tables.roster import Person
from cogs.delivery.transport.faults import Undelivered, reaching_discord


def named_in(interaction: discord.Interaction, user_id: int) -> Guest:
    """Return someone whom this interaction names, as Discord describes them in it."""
    data: dict[str, Any] = dict(interaction.data or {})
    resolved, key = data.get("resolved", {}), str(user_id)
    user, member = resolved.get("users", {}).get(key), resolved.get("members", {}).get(key)
    if user is None:
        raise Denied(Why.STALE)
    name = (member or {}).get("nick") or user.get("global_name") or user["username"]
    may = (member or {}).get("permissions")
    return Guest(
        Person(user_id, name, handle=user["username"]),
        is_member=member is not None and not user.get("bot"),
        sees_channel=may is None or discord.Permissions(int(may)).view_channel,
    )


async def fetched(interaction: discord.Interaction, user_id: int) -> Guest:
    """Ask Discord about someone of whom a button has kept only the id."""
    try:
        with reaching_discord():
            member = await interaction.guild.fetch_member(user_id) if interaction.guild else None
    except Undelivered:
        member = None
    if member is None:
        raise Denied(Why.NOT_INVITABLE)
    return Guest(Person(user_id, member.display_name, handle=member.name), not member.bot)
