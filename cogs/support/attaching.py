"""Attaching a request to the table that it is about."""

from contextlib import suppress
from dataclasses import replace
from functools import partial

from bot.tables import seats
from bot.tables.store import Unavailable
from bot.tables.table import Table
from cogs.support.request import Request
from cogs.support.tournaments import moderates


async def attach(request: Request, table: Table) -> Table:
    """Settle the person's powers there, and note where they play from and what the bot may do."""
    request.table = table
    request.moderates_only_if_in(table.setup.place.channel)
    request.person = replace(request.person, moderator=await moderates(request, table))
    moved = request.in_dm != (request.person.id in table.in_dm)
    if moved and table.setup.place.public and not table.ending:
        # It only decides where a reminder goes, so the request can do without it.
        with suppress(Unavailable):
            if request.in_dm and request.profile.dm_channel != request.channel:
                await request.services.people.note_dm_channel(request.person.id, request.channel)
            step = partial(seats.plays_from, user=request.person.id, dm=request.in_dm)
            table = await request.services.tables.change(table.id, step)
    sync, permissions = request.services.sync, request.interaction.app_permissions
    await sync.find_messages(table.id)
    if request.channel == table.setup.place.channel:
        await sync.note_permissions(
            table.id, embeds=permissions.embed_links, files=permissions.attach_files
        )
    return table
