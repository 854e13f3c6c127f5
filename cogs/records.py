"""/scores and /history, and what they lead to: a replay of each deal, and the match's record."""

from discord import app_commands
from discord.ext import commands

from bot.screens.art import chart
from bot.screens.kit.paging import window
from bot.screens.language import ENGLISH, N_, speaking
from bot.screens.records import history
from bot.screens.screen import Verb, action
from bot.screens.table import results
from bot.screens.table.players import plain_name
from bot.screens.tournament import history as of_tournaments
from cogs.support.dispatch import one_table, with_request
from cogs.support.options import servers_only
from cogs.support.request import Request
from cogs.support.taps import route


async def scores(request: Request, table_id: int, beneath: bool = False) -> None:
    app, actor = request.app, request.actor
    table, listed_at = await app.records.score_sheet(actor, table_id)
    request.keep_dm()
    referee = actor.manages(table.setup.server)
    sheet = history.sheet(table, actor.id, app.now(), listed_at, referee=referee)
    await (request.tell if beneath else request.show)(sheet)


async def deal_result(request: Request, table_id: int, deal: int) -> None:
    ended, only = await request.app.records.deal_result(request.actor, table_id, deal)
    await request.tell(results.private_result(ended, only))


async def replay(request: Request, table_id: int, step: int, _control: str, deal: int) -> None:
    position = await request.app.records.replay(request.actor, table_id, deal, step)
    await request.show(history.replay(position, request.look))


async def export(request: Request, table_id: int) -> None:
    with speaking(ENGLISH):
        table, record = await request.app.records.export(request.actor, table_id, plain_name)
    await request.tell(history.download(table, record))


async def recent(request: Request, page: int = 0) -> None:
    matches, tournaments, more = await request.app.records.history(request.actor, window(page))
    if tournaments and not matches:
        await request.show(of_tournaments.recent(page, tournaments, more=more))
    else:
        await request.show(history.recent(page, matches, tournaments, more=more))


async def recent_tournaments(request: Request, page: int = 0) -> None:
    found = await request.app.records.tournaments(request.actor, window(page))
    await request.show(of_tournaments.recent(page, found.tournaments, more=found.more))


class Records(commands.Cog):
    """/scores and /history."""

    @app_commands.command(
        name="scores", description=N_("See this or the latest match, deal by deal")
    )
    @with_request
    async def show_scores(self, request: Request) -> None:
        latest = request.app.find.match(request.actor)
        await scores(request, await one_table(latest, lambda v: action(Verb.SCORES, v.table.id)))

    @app_commands.command(name="history", description=N_("Look back at this server's matches"))
    @servers_only
    @with_request
    async def show_history(self, request: Request) -> None:
        await recent(request)


async def setup(bot: commands.Bot) -> None:
    chart.prepare()
    await bot.add_cog(Records())
    route(
        bot,
        {
            Verb.SCORES: scores,
            Verb.DEAL_RESULT: deal_result,
            Verb.REPLAY: replay,
            Verb.EXPORT: export,
            Verb.HISTORY: recent,
            Verb.TOURNAMENTS: recent_tournaments,
        },
    )
