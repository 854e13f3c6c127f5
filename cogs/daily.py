"""/daily: the same cards for everyone, one attempt a day."""

from functools import partial

from discord import app_commands
from discord.ext import commands

from bot.app.daily import DailyMatch, WhichDay
from bot.games.game import AnyGame
from bot.games.registry import GAMES
from bot.screens.daily import record
from bot.screens.daily.beside import beside
from bot.screens.daily.result import result, to_share
from bot.screens.language import N_
from bot.screens.screen import Verb
from cogs.support.dispatch import with_request
from cogs.support.options import FIRST_GAME, GAME_CHOICES
from cogs.support.panels import show_panel
from cogs.support.request import Request
from cogs.support.sharing import Sharing
from cogs.support.taps import route


async def play_daily(request: Request, game: AnyGame) -> None:
    try:
        await _show(request, await request.app.daily.play(request.actor, game))
    except WhichDay as which:
        await request.show(record.which_day(which.unfinished, request.app.now()))


async def begin(request: Request, game: AnyGame) -> None:
    await _show(request, await request.app.daily.begin(request.actor, game))


async def open_daily(request: Request, table_id: int) -> None:
    await _show(request, await request.app.daily.carry_on(request.actor, table_id))


async def _show(request: Request, match: DailyMatch) -> None:
    view, new, yesterday = match
    if new:
        await request.opened(view.table)
        await show_panel(request, view, record.welcome(yesterday, request.app.now()))
    elif view.table.ending:
        await show_result(request, view.table.id)
    else:
        await show_panel(request, view)


async def show_result(request: Request, table_id: int, page: int = 0) -> None:
    await request.show(result(await request.app.daily.outcome(request.actor, table_id), page))


async def my_dailies(request: Request, page: int = 0) -> None:
    await request.show(record.listing(await request.app.daily.attempts(request.actor), page))


async def replay(
    request: Request, table_id: int, turn: int, side: bool, _control: str, deal: int
) -> None:
    table, ways = await request.app.daily.beside_the_expert(request.actor, table_id, deal)
    await request.show(beside(table, deal, ways, turn, int(side), request.look))


class Daily(commands.Cog):
    """/daily, and sharing its result."""

    def __init__(self) -> None:
        self._sharing = Sharing()

    @app_commands.command(description=N_("Play today's deals, the same for everyone"))
    @app_commands.describe(game=N_("Which game"))
    @app_commands.choices(game=GAME_CHOICES)
    @with_request
    async def daily(self, request: Request, game: str = FIRST_GAME) -> None:
        await play_daily(request, GAMES[game])

    async def share(self, request: Request, table_id: int) -> None:
        outcome = await request.app.daily.to_share(request.actor, table_id)
        await self._sharing.share(request, table_id, partial(to_share, outcome))


async def setup(bot: commands.Bot) -> None:
    cog = Daily()
    await bot.add_cog(cog)
    route(
        bot,
        {
            Verb.DAILY: play_daily,
            Verb.BEGIN_DAILY: begin,
            Verb.OPEN_DAILY: open_daily,
            Verb.DAILY_RESULT: show_result,
            Verb.MY_DAILIES: my_dailies,
            Verb.BESIDE: replay,
            Verb.SHARE_DAILY: cog.share,
        },
    )
