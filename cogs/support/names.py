"""Noticing a new name, which Discord tells the bot only in passing."""

from contextlib import suppress
from functools import partial

from bot.tables import seats
from bot.tables.refusals import Denied
from bot.tables.roster import Person
from bot.tables.store import Unavailable
from cogs.support.services import Services


async def note_name(services: Services, guild: int, person: Person) -> None:
    """`person` bears their name in that server. If this fails, their next request tries again."""
    with suppress(Unavailable):
        if not await services.names.is_behind(guild, person):
            return
        for table_id in await services.matches.open_for(person.id):
            with suppress(Denied):
                if (await services.tables.get(table_id)).setup.place.guild == guild:
                    await services.tables.change(table_id, partial(seats.rename, person=person))
        await services.names.bring_up_to_date(guild, person)
