"""Gathering what is told of a daily that is over."""

from bot.screens.daily.result import Outcome, result
from bot.screens.screen import Private
from bot.screens.table import news
from bot.tables.refusals import Denied, Why
from bot.tables.table import Ending, Table
from bot.tables.views import past_position, table_view
from cogs.support.request import Request


async def final_screen(request: Request, table: Table) -> Private | None:
    """What takes the place of a daily's panel as it ends. A panel knows no par or board."""
    if not (table.setup.daily and table.ending):
        return None
    last = ""
    if table.ending is Ending.WON:
        last = news.last_move(past_position(table, table.deals_finished), request.person.id)
    return result(await outcome_of(request, table), news=last)


async def outcome_of(request: Request, table: Table) -> Outcome:
    services, user = request.services, request.person.id
    game, day = table.setup.game, table.setup.daily
    if day is None or not table.ending:
        raise Denied(Why.STALE)
    expert = (await services.dealer.daily(day, game)).expert
    return Outcome(
        table=table_view(table),
        user=user,
        day=day,
        now=services.tables.now(),
        expert=expert.scores if expert else (),
        attempts=await services.attempts.of(user),
        board=await services.attempts.board(request.guild, day, game) if request.guild else None,
        barred=await services.matches.is_barred(request.guild, user),
    )
