"""/solo: a private match against computers, from anywhere."""

from collections.abc import Awaitable

from discord import app_commands
from discord.ext import commands

from bot.app.solo import SoloMatch, Unfinished
from bot.games.game import AnyGame, Level
from bot.games.registry import GAMES
from bot.screens import welcome
from bot.screens.game import screens_of
from bot.screens.language import N_
from bot.screens.player import my_tables
from bot.screens.screen import Verb
from bot.screens.text import lines
from bot.tables.refusals import Denied, Why
from cogs.support.dispatch import Question, with_request
from cogs.support.options import FIRST_GAME, GAME_CHOICES
from cogs.support.panels import show_panel
from cogs.support.request import Request
from cogs.support.taps import route

_MOST_COMPUTERS = max(game.seats[-1] for game in GAMES.values()) - 1


async def play_solo(
    request: Request,
    game: AnyGame = GAMES[FIRST_GAME],
    computers: int | None = None,
    level: Level | None = None,
) -> None:
    usual = screens_of(game).first_rivals
    await _play(
        request, request.app.solo.play(request.actor, game, computers, level, usual_computers=usual)
    )


async def choose_rivals(request: Request, _control: str = "", picked: str = "") -> None:
    game = GAMES[FIRST_GAME]
    chosen = game, screens_of(game).first_rivals, Level.STEADY
    if picked:
        try:
            name, computers, level = picked.split()
            chosen = GAMES[name], int(computers), Level(level)
        except (KeyError, ValueError):
            raise Denied(Why.STALE) from None
    await request.show(welcome.rivals([*GAMES.values()], *chosen))


async def new_match(request: Request, table_id: int, computers: int, level: Level) -> None:
    await _play(request, request.app.solo.play_next(request.actor, table_id, computers, level))


async def give_up(request: Request, table_id: int, computers: int, level: Level) -> None:
    await _play(request, request.app.solo.give_up(request.actor, table_id, computers, level))


async def _play(request: Request, asked: Awaitable[SoloMatch]) -> None:
    try:
        view, also_waiting = await asked
    except Unfinished as unfinished:
        question = my_tables.which_match(unfinished.table, unfinished.computers, unfinished.level)
        raise Question(question, in_place=unfinished.named) from None
    await request.opened(view.table)
    await show_panel(request, view, lines(*map(my_tables.also_waiting, also_waiting)))


class Solo(commands.Cog):
    """/solo."""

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
    route(
        bot,
        {
            Verb.SOLO: play_solo,
            Verb.RIVALS: choose_rivals,
            Verb.NEW_MATCH: new_match,
            Verb.GIVE_UP: give_up,
        },
    )
