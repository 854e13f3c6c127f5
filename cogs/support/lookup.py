"""Which table a command or tap is about."""

from collections.abc import Callable
from contextlib import suppress

from bot.screens import menus
from bot.tables.refusals import Denied, Why
from bot.tables.roster import Status
from bot.tables.table import Table
from bot.tables.views import table_view
from cogs.support.dispatch import Question
from cogs.support.request import Request
from cogs.support.services import Services


async def table_here(request: Request, *, cached: bool = False) -> Table:
    """This channel's open table, or its latest.

    A `cached` one will do for a move, which is checked against the database as it is committed.
    """
    known = request.services.hall.open_in(request.channel) if cached else None
    return await _about(request, known or await request.services.hall.at(request.channel))


async def match_here(request: Request) -> Table:
    """This channel's current or latest match, passing over lobbies."""
    table_id = await request.services.matches.latest_dealt_in(request.channel)
    return await table_here(request) if table_id is None else await table_by_id(request, table_id)


async def table_by_id(request: Request, table_id: int, *, cached: bool = False) -> Table:
    known = request.services.hall.known(table_id) if cached else None
    table = known or await request.services.hall.get(table_id)
    # Ids start again in a new database, so an old button could name a stranger's table.
    if not table.is_visible(request.person.id, request.guild):
        raise Denied(Why.NO_TABLE)
    return await _about(request, table)


async def my_table(
    request: Request, carry_on: Callable[[Table], str], suits: Callable[[Table], bool] | None = None
) -> Table:
    """In a server, the table here. Elsewhere, the one that the person must mean.

    If that is not clear they are asked, with a button for each table to `carry_on` there.
    """
    if request.guild:
        return await table_here(request)
    tables = await my_tables(request.services, request.person.id)
    tables = list(filter(suits, tables)) or tables[:1]
    return await _one_of(request, tables, carry_on)


async def my_match(request: Request, carry_on: Callable[[Table], str]) -> Table:
    """Like `my_table`, but it passes over lobbies, and goes back to a match that is over."""
    if request.guild:
        return await match_here(request)
    tables = []
    with suppress(Denied):
        tables = [
            each for each in await my_tables(request.services, request.person.id) if each.match
        ]
    if tables:
        return await _one_of(request, tables, carry_on)
    latest = await request.services.matches.latest_played_by(request.person.id)
    if latest is None:
        raise Denied(Why.NO_MATCH_ANYWHERE)
    return await table_by_id(request, latest)


async def my_tables(services: Services, user: int) -> list[Table]:
    """The open tables at which a person has a seat. Raises Denied if there is none."""
    tables, otherwise = [], Denied(Why.NO_SEAT_ANYWHERE)
    for table_id in await services.matches.open_for(user):
        try:
            tables.append(await services.hall.get(table_id))
        except Denied as refusal:
            otherwise = refusal
    if seated := [table for table in tables if table.roster.find(user)]:
        return seated
    if any(table.roster.find(user, Status.WAITING) for table in tables):
        raise Denied(Why.SEATED_NEXT_DEAL)
    raise otherwise


async def _one_of(request: Request, tables: list[Table], carry_on: Callable[[Table], str]) -> Table:
    tables = [table for table in tables if table.awaited == request.person.id] or tables
    if len(tables) > 1:
        raise Question(
            menus.which_table([(table_view(table), carry_on(table)) for table in tables])
        )
    return await _about(request, tables[0])


async def _about(request: Request, table: Table) -> Table:
    request.game = table.setup.game
    courier, permissions = request.services.courier, request.interaction.app_permissions
    await courier.find_messages(table.id)
    if request.channel == table.setup.place.channel:
        await courier.note_permissions(
            table.id, embeds=permissions.embed_links, files=permissions.attach_files
        )
    return table
