"""Whether the bot can keep a table in the channel that it is asked from."""

import discord

from bot.screens.language import N_
from bot.tables.refusals import Denied, Why
from cogs.support.request import Request


def require_access(request: Request) -> None:
    """Commands can be answered where the bot may not post, but a table has to post."""
    permissions = request.interaction.app_permissions
    needed = {N_("View Channel"): permissions.view_channel}
    if isinstance(request.interaction.channel, discord.Thread):
        needed[N_("Send Messages in Threads")] = permissions.send_messages_in_threads
    else:
        needed[N_("Send Messages")] = permissions.send_messages
    if missing := [name for name, granted in needed.items() if not granted]:
        raise Denied(Why.CANNOT_POST, permissions=missing)
