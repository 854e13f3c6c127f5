"""Gathering what is told of a daily that is over."""

from bot.screens.daily.result import Outcome
from bot.tables.refusals import Denied, Why
from bot.tables.table import Table
from bot.tables.views import table_view
from cogs.support.request import Request


async def outcome_of(request: Request, table: Table) -> Outcome:
    services, user, game, day = (
        request.services,
        request.person.id,
        table.setup.game,
        table.setup.daily,
    )
    if day is None or not table.ending:
        raise Denied(Why.STALE)
    expert = (await services.dealer.daily(day, game)).expert
    return Outcome(
        table=table_view(table),
        user=user,
        day=day,
        today=services.dealer.today,
        expert=expert.scores if expert else (),
        attempts=await services.attempts.of(user),
        board=await services.attempts.board(request.guild, day, game) if request.guild else None,
    )
