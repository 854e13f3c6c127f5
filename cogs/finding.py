"""Which table a command or tap is about."""

from collections.abc import Callable

from bot.screens import menus
from bot.tables.refusals import Denied, Why
from bot.tables.table import Table
from bot.tables.views import table_view
from cogs.ask import Ask
from cogs.handling import Question
from cogs.services import Services


async def table_here(ask: Ask, *, for_move: bool = False) -> Table:
    """This channel's open table, or its latest.

    A move is checked against the database as it is committed, so it need not be checked here.
    """
    known = ask.app.hall.open_in(ask.channel) if for_move else None
    return await _about(ask, known or await ask.app.hall.at(ask.channel))


async def match_here(ask: Ask) -> Table:
    """This channel's current or latest match, passing over lobbies."""
    table_id = await ask.app.matches.latest_dealt_in(ask.channel)
    return await table_here(ask) if table_id is None else await table_tapped(ask, table_id)


async def table_tapped(ask: Ask, table_id: int, *, for_move: bool = False) -> Table:
    known = ask.app.hall.known(table_id) if for_move else None
    table = known or await ask.app.hall.get(table_id)
    # Ids start again in a new database, so an old button could name a stranger's table.
    in_roster = any(player.user == ask.person.id for player in table.roster.players)
    if table.setup.place.guild != ask.guild and not (in_roster and not ask.guild):
        raise Denied(Why.NO_TABLE)
    return await _about(ask, table)


async def my_table(
    ask: Ask, carry_on: Callable[[Table], str], suits: Callable[[Table], bool] | None = None
) -> Table:
    """In a server, the table here. In a DM, the one that the person must mean.

    If that is not clear they are asked, with a button for each table to `carry_on` there.
    """
    if ask.guild:
        return await table_here(ask)
    tables = await my_tables(ask.app, ask.person.id)
    tables = list(filter(suits, tables)) or tables[:1]
    tables = [table for table in tables if table.awaited == ask.person.id] or tables
    if len(tables) > 1:
        raise Question(
            menus.which_table([(table_view(table), carry_on(table)) for table in tables])
        )
    return await _about(ask, tables[0])


async def my_match(ask: Ask, carry_on: Callable[[Table], str]) -> Table:
    return await match_here(ask) if ask.guild else await my_table(ask, carry_on)


async def my_tables(app: Services, user: int) -> list[Table]:
    """The open tables at which a person has a seat. Raises Denied if there is none."""
    tables, otherwise = [], Denied(Why.NO_SEAT_ANYWHERE)
    for table_id in await app.matches.open_for(user):
        try:
            tables.append(await app.hall.get(table_id))
        except Denied as refusal:
            otherwise = refusal
    if seated := [table for table in tables if table.roster.find(user)]:
        return seated
    raise otherwise


async def _about(ask: Ask, table: Table) -> Table:
    ask.game = table.setup.game
    await ask.app.courier.load(table.id)
    display = ask.app.courier.display(table.id)
    if display and ask.channel == table.setup.place.channel:
        await display.board.note_permissions(ask.interaction.app_permissions)
    return table
