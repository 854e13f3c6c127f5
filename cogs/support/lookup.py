"""Which table a command or tap is about."""

from collections.abc import Callable
from contextlib import suppress

from bot.games.game import AnyGame
from bot.screens.player.my_tables import which_table
from bot.tables.refusals import Denied, Why
from bot.tables.roster import EXPECTED, Moment, Status
from bot.tables.table import Table
from bot.tables.views import table_view
from cogs.support.access import require_sight
from cogs.support.attaching import attach
from cogs.support.dispatch import Question
from cogs.support.request import Request
from cogs.support.services import Services


async def table_here(request: Request) -> Table:
    """This channel's open table, or its latest."""
    return await attach(request, await request.services.tables.at(request.channel))


async def match_here(request: Request, game: AnyGame | None = None, *, mine: bool = False) -> Table:
    """This channel's current or latest match, passing over lobbies, or the person's own.

    Their own private match, of that `game` if one is named, is meant if it has been played since
    the one here ended, or if only theirs will do (`mine`) and they had no part in the one here.
    """
    tables, matches, user = request.services.tables, request.services.matches, request.person.id
    here = await matches.latest_dealt_in(request.channel)
    own = await matches.latest_played_by(user, private=True, game=game.name if game else None)
    if here and own:
        shared, private = await tables.get(here), await tables.get(own)
        stale = shared.ending and private.clock.active_at > shared.clock.active_at
        here = None if stale or (mine and not shared.roster.has_played(user)) else here
    table_id = here or own
    return await table_by_id(request, table_id) if table_id else await table_here(request)


async def table_by_id(request: Request, table_id: int, *, cached: bool = False) -> Table:
    """A `cached` one will do for a move, which is checked as it is committed."""
    known = request.services.tables.known(table_id) if cached else None
    table = known or await request.services.tables.get(table_id)
    # Ids start again in a new database, so an old button could name a stranger's table.
    if not table.is_visible(request.person.id, request.guild):
        raise Denied(Why.NO_TABLE)
    if not table.is_one_of(request.person.id):
        await require_sight(request, table.setup.place)
    return await attach(request, table)


async def my_table(
    request: Request, carry_on: Callable[[Table], str], moving_in: AnyGame | None = None
) -> Table:
    """The one that the person must mean or, failing that, the table here.

    If that is not clear they are asked, with a button for each table to `carry_on` there.
    """
    channel = request.channel if request.guild else None
    tables = await meant_by(request.services, request.person.id, channel, moving_in)
    return await _one_of(request, tables, carry_on) if tables else await table_here(request)


async def meant_by(
    services: Services, user: int, channel: int | None, moving_in: AnyGame | None
) -> list[Table]:
    """The tables that a command could be for, from a server's channel or else from a DM."""

    def suits(table: Table) -> bool:
        return moving_in is None or (table.setup.game is moving_in and table.match is not None)

    if channel is None:
        tables = await my_tables(services, user)
        return _likeliest(list(filter(suits, tables)) or tables[:1], user)
    here = services.tables.known_in(channel)
    if not (here and moving_in and here.roster.find(user)):
        here = None
        with suppress(Denied):
            here = await services.tables.at(channel)
    if here and not here.ending and here.roster.find(user, *EXPECTED):
        return [here]
    private = await services.tables.private_of(user, moving_in)
    return [private] if private else []


async def my_match(
    request: Request, carry_on: Callable[[Table], str], *, mine: bool = False
) -> Table:
    """Like `my_table`, but it passes over lobbies, and goes back to a match that is over."""
    if request.guild:
        return await match_here(request, mine=mine)
    user, shared = request.person.id, []
    with suppress(Denied):
        tables = await my_tables(request.services, user)
        shared = [table for table in tables if table.match and table.setup.place.public]
    latest = await request.services.matches.latest_played_by(user)
    if latest is None:
        raise Denied(Why.NO_MATCH_ANYWHERE)
    if shared and (await request.services.tables.get(latest)).setup.place.public:
        return await _one_of(request, _likeliest(shared, user), carry_on)
    return await table_by_id(request, latest)


async def match_to_review(request: Request, carry_on: Callable[[Table], str]) -> Table:
    """The latest in which the person has finished a deal, unless they are at such a table here."""
    user = request.person.id
    latest = await request.services.matches.latest_scored_by(user, request.guild)
    try:
        table = await my_match(request, carry_on, mine=True)
    except Denied:
        if latest is None:
            raise
    else:
        dealt_in = table.roster.as_of(Moment(table.deals_finished, 0)).has_played(user)
        if latest is None or (dealt_in and table.setup.place.public and not table.ending):
            return table
    return await table_by_id(request, latest)


async def my_tables(services: Services, user: int) -> list[Table]:
    """The open tables at which a person has a seat. Raises Denied if there is none."""
    tables, otherwise = [], Denied(Why.NO_SEAT_ANYWHERE)
    for table_id in await services.matches.open_for(user):
        try:
            tables.append(await services.tables.get(table_id))
        except Denied as refusal:
            otherwise = refusal
    if seated := [table for table in tables if table.roster.find(user)]:
        return seated
    if any(table.roster.find(user, Status.WAITING) for table in tables):
        raise Denied(Why.SEATED_NEXT_DEAL)
    raise otherwise


def _likeliest(tables: list[Table], user: int) -> list[Table]:
    """Shared tables that are waiting for the person, or else the private one touched last."""
    waiting = [table for table in tables if table.setup.place.public and table.awaited == user]
    private = [table for table in tables if not table.setup.place.public]
    return waiting or sorted(private, key=lambda table: table.clock.active_at)[-1:] or tables


async def _one_of(request: Request, tables: list[Table], carry_on: Callable[[Table], str]) -> Table:
    if len(tables) > 1:
        raise Question(which_table([(table_view(table), carry_on(table)) for table in tables]))
    return await attach(request, tables[0])
