"""/daily: the same cards for everyone, one attempt a day."""

import asyncio
from dataclasses import replace
from functools import partial

from discord import app_commands
from discord.ext import commands

from bot.competitions.daily.deals import DAY, start_of
from bot.games.game import AnyGame
from bot.games.registry import GAMES
from bot.screens.daily import record, start
from bot.screens.daily.beside import Way, beside
from bot.screens.daily.result import result, to_share
from bot.screens.game import Look
from bot.screens.language import N_
from bot.screens.screen import Verb
from bot.storage.messages.posts import Post
from bot.tables.past import past_moves
from bot.tables.refusals import Denied, Why
from bot.tables.table import Table
from bot.tables.views import table_view
from cogs.hand import hand
from cogs.support.attaching import attach
from cogs.support.dailies import outcome_of
from cogs.support.dispatch import with_request
from cogs.support.options import FIRST_GAME, GAME_CHOICES
from cogs.support.panels import show_panel
from cogs.support.request import Request
from cogs.support.sharing import Sharing
from cogs.support.taps import route


async def play_daily(request: Request, game: AnyGame) -> None:
    """Someone who was playing at midnight may mean yesterday's, and is asked."""
    today = request.services.dealer.today
    attempts = await request.services.attempts.of(request.person.id)
    latest = next((each for each in attempts if each.game is game), None)
    if latest and latest.in_play and latest.day == today - DAY:
        await _join_board(request)
        await request.show(start.which_day(latest, request.services.tables.now()))
    else:
        await begin(request, game)


async def begin(request: Request, game: AnyGame) -> None:
    services, user, today = request.services, request.person.id, request.services.dealer.today
    daily = await services.dealer.daily(today, game)
    if table := await services.tables.held_by(user, game, today):
        await _join_board(request)
        await open_daily(request, await attach(request, table))
        return
    if await services.attempts.is_used(user, today, game):
        raise Denied(Why.DAILY_USED, on=start_of(today + DAY))
    table = await request.open(daily.setup, request.person, daily.rivals)
    await services.sync.adopt(table, Post())
    await _join_board(request)
    yesterday = await services.tables.held_by(user, game, today - DAY)
    note = start.welcome(table_view(yesterday) if yesterday else None, services.tables.now())
    await show_panel(request, await attach(request, table), note)


async def open_daily(request: Request, table: Table) -> None:
    await (show_result if table.ending else hand)(request, table)


async def show_result(request: Request, table: Table, page: int = 0) -> None:
    await request.show(result(await outcome_of(request, table), page))


async def my_dailies(request: Request, page: int = 0) -> None:
    await request.show(record.listing(await request.services.attempts.of(request.person.id), page))


async def replay(
    request: Request, table: Table, turn: int, side: bool, _control: str, deal: int
) -> None:
    services, user, day = request.services, request.person.id, table.setup.daily
    if day is None:
        raise Denied(Why.STALE)
    own = table.require_finished(deal)
    table.require_unsealed(services.tables.now())
    expert = (await services.dealer.daily(day, table.setup.game)).expert
    if expert is None:
        raise Denied(Why.NO_PAR_YET)
    mine, experts = [
        Way(
            await asyncio.to_thread(past_moves, replace(table, match=match), user, deal),
            match.scores[deal - 1],
        )
        for match in (own, expert)
    ]
    look = Look.of(request.profile.preferences)
    await request.show(beside(table_view(table), deal, (mine, experts), turn, int(side), look))


async def _join_board(request: Request) -> None:
    if request.guild:
        await request.services.attempts.join_board(request.guild, request.person)


class Daily(commands.Cog):
    def __init__(self) -> None:
        self._sharing = Sharing()

    @app_commands.command(description=N_("Play today's deals, the same for everyone"))
    @app_commands.describe(game=N_("Which game"))
    @app_commands.choices(game=GAME_CHOICES)
    @with_request
    async def daily(self, request: Request, game: str = FIRST_GAME) -> None:
        await play_daily(request, GAMES[game])

    async def share(self, request: Request, table: Table) -> None:
        outcome = await outcome_of(request, table)
        if not outcome.finished:
            raise Denied(Why.STALE)
        await self._sharing.share(request, table.id, partial(to_share, outcome))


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
