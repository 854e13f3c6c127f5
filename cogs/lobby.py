"""The lobby's controls, and /satti start."""

from discord.ext import commands

from bot.games.game import Level
from bot.screens.screen import Private, Verb
from bot.screens.table.lobby import HOUSE_RULES, confirm_start
from bot.tables.clock import TurnTime
from bot.tables.views import TableView
from cogs.support.dispatch import Agreed, asking
from cogs.support.panels import change_and_show
from cogs.support.request import Request
from cogs.support.taps import route


async def add_computer(request: Request, table_id: int) -> None:
    await request.app.lobby.add_computer(request.actor, table_id)
    await request.acknowledge()


async def remove_computer(request: Request, table_id: int) -> None:
    await request.app.lobby.remove_computer(request.actor, table_id)
    await request.acknowledge()


async def choose_level(request: Request, table_id: int, level: Level) -> None:
    await request.app.lobby.choose_level(request.actor, table_id, level)
    await request.acknowledge()


async def choose_preset(request: Request, table_id: int, choice: str) -> None:
    preset = None if choice == HOUSE_RULES else choice
    await request.app.lobby.choose_preset(request.actor, table_id, preset)
    await request.acknowledge()


async def choose_clock(request: Request, table_id: int, turn: TurnTime) -> None:
    await request.app.lobby.choose_clock(request.actor, table_id, turn)
    await request.acknowledge()


async def choose_hints(request: Request, table_id: int, on: bool) -> None:
    await request.app.lobby.choose_hints(request.actor, table_id, on)
    await request.acknowledge()


async def choose_rating(request: Request, table_id: int, rated: bool) -> None:
    await request.app.lobby.choose_rating(request.actor, table_id, rated)
    await request.acknowledge()


async def start(request: Request, table_id: int, agreed: Agreed = None) -> None:
    def question(table: TableView) -> Private:
        if agreed is None:
            request.keep_tapped()
        return confirm_start(table)

    confirm = asking(question, agreed)
    await change_and_show(request, request.app.lobby.start(request.actor, table_id, confirm))


async def setup(bot: commands.Bot) -> None:
    route(
        bot,
        {
            Verb.ADD_COMPUTER: add_computer,
            Verb.REMOVE_COMPUTER: remove_computer,
            Verb.LEVEL: choose_level,
            Verb.CLOCK: choose_clock,
            Verb.FRIENDLY: choose_hints,
            Verb.RATED: choose_rating,
            Verb.PRESET: choose_preset,
            Verb.START: start,
            Verb.CONFIRM_START: start,
        },
    )
