"""Changing a person's preferences, which their tables then follow."""

from collections.abc import Mapping
from contextlib import suppress

from bot.games.options import Value
from bot.tables.refusals import Denied
from cogs.support.request import Request


async def prefer(request: Request, chosen: Mapping[str, Value]) -> None:
    services, user = request.services, request.person.id
    request.profile = await services.people.prefer(user, chosen)
    request.saved = bool(chosen)
    for table_id in await services.matches.open_for(user) if chosen else ():
        with suppress(Denied):
            table = await services.tables.get(table_id)
            await services.sync.redraw_for(table_id, user)
            if table.awaited == user:
                services.scheduler.reconsider(table)
