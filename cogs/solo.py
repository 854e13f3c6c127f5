"""/solo: a private match against computers, from anywhere."""

from contextlib import suppress
from dataclasses import replace
from functools import partial

from discord import app_commands
from discord.ext import commands

from bot.games.game import AnyGame, Level
from bot.games.registry import GAMES
from bot.screens.game import screens_of
from bot.screens.language import N_
from bot.screens.player import solo
from bot.screens.screen import Verb
from bot.screens.text import lines
from bot.storage.messages.posts import Post
from bot.tables import play
from bot.tables.refusals import Denied, Why
from bot.tables.table import Table
from bot.tables.views import table_view
from cogs.hand import hand
from cogs.support.attaching import attach
from cogs.support.dispatch import with_request
from cogs.support.options import FIRST_GAME, GAME_CHOICES
from cogs.support.panels import show_panel
from cogs.support.request import Request
from cogs.support.setups import setup_here
from cogs.support.taps import route

_MOST_COMPUTERS = max(game.seats[-1] for game in GAMES.values()) - 1


async def play_solo(
    request: Request,
    game: AnyGame = GAMES[FIRST_GAME],
    computers: int | None = None,
    level: Level | None = None,
) -> None:
    """Carry on with an unfinished match, unless something else is asked for."""
    rivals = range(game.seats[0] - 1, game.seats[-1])
    if computers and computers not in rivals:
        raise Denied(Why.NOT_ITS_RIVALS, game=game, span=rivals)
    unfinished = await request.services.tables.held_by(request.person.id, game)
    wanted = computers or max(screens_of(game).first_rivals, rivals[0]), level or Level.STEADY
    if unfinished is None:
        await _deal(request, game, *wanted)
    elif computers in (None, len(unfinished.roster.computers)) and level in (
        None,
        unfinished.setup.level,
    ):
        await hand(request, await attach(request, unfinished))
    else:
        await request.tell(solo.which_match(table_view(unfinished), *wanted))


async def new_match(request: Request, after: Table, computers: int, level: Level) -> None:
    if after.ending:
        await play_solo(request, after.setup.game, computers, level)
    else:
        await request.show(solo.which_match(table_view(after), computers, level))


async def give_up(request: Request, unfinished: Table, computers: int, level: Level) -> None:
    # It may be over already, as after a second tap.
    with suppress(Denied):
        await request.services.tables.change(unfinished.id, partial(play.end, by=request.person))
    await _deal(request, unfinished.setup.game, computers, level)


async def _deal(request: Request, game: AnyGame, computers: int, level: Level) -> None:
    services, user = request.services, request.person.id
    setup = replace((await setup_here(request, game, {})).for_one(), level=level)
    table = await request.open(setup, request.person, computers)
    await services.sync.adopt(table, Post())
    others = (other for other in GAMES.values() if other is not game)
    waiting = [
        solo.also_waiting(each) for each in others if await services.tables.held_by(user, each)
    ]
    await show_panel(request, await attach(request, table), lines(*waiting))


class Solo(commands.Cog):
    @app_commands.command(
        name="solo", description=N_("Play computers privately, or carry on where you left off")
    )
    @app_commands.describe(
        game=N_("Which game"),
        computers=N_("How many computers to play against"),
        level=N_("How well they play"),
    )
    @app_commands.choices(
        game=GAME_CHOICES,
        level=[app_commands.Choice(name=each.value, value=each.value) for each in Level],
    )
    @with_request
    async def start(
        self,
        request: Request,
        game: str = FIRST_GAME,
        computers: app_commands.Range[int, 1, _MOST_COMPUTERS] | None = None,
        level: str | None = None,
    ) -> None:
        await play_solo(request, GAMES[game], computers, Level(level) if level else None)


async def setup(bot: commands.Bot) -> None:
    await bot.add_cog(Solo())
    route(bot, {Verb.SOLO: play_solo, Verb.NEW_MATCH: new_match, Verb.GIVE_UP: give_up})
