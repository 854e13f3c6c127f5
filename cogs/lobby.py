"""The lobby's controls, the host's Settings, and /satti start."""

from discord.ext import commands

from bot.games.game import Level
from bot.screens.screen import Private, Verb
from bot.screens.settings.table import HOUSE_RULES, read_only, settings
from bot.screens.table import calls
from bot.screens.table.lobby import confirm_start
from bot.tables.clock import TurnTime
from bot.tables.refusals import Denied, Why
from bot.tables.views import TableView, View
from cogs.calls import tell_guest
from cogs.support.dispatch import Agreed, asking
from cogs.support.members import named_in
from cogs.support.panels import change_and_show
from cogs.support.request import Request
from cogs.support.taps import route


async def open_settings(request: Request, table_id: int) -> None:
    try:
        await request.tell(settings(await request.app.lobby.settings(request.actor, table_id)))
    except Denied as refusal:
        if not (refusal.why is Why.HOST_ONLY and request.table):
            raise
        await request.tell(read_only(request.table))


async def _arranged(request: Request, view: View, note: str = "") -> None:
    """Redraw Settings. A lobby posted by an earlier release has these controls itself."""
    await (request.show(settings(view.table, note)) if request.replacing else request.acknowledge())


async def invite(request: Request, table_id: int, user: int) -> None:
    request.require_may_post()
    guest = named_in(request.interaction, user)
    view, first_time = await request.app.lobby.invite(request.actor, table_id, guest)
    told = first_time and await tell_guest(request, view.table, user)
    await _arranged(request, view, calls.invited(guest.person, told=told))


async def uninvite(request: Request, table_id: int, user: int) -> None:
    await _arranged(request, await request.app.lobby.uninvite(request.actor, table_id, user))


async def choose_invited_only(request: Request, table_id: int, only: bool) -> None:
    lobby = request.app.lobby
    await _arranged(request, await lobby.choose_invited_only(request.actor, table_id, only))


async def add_computer(request: Request, table_id: int) -> None:
    await request.app.lobby.add_computer(request.actor, table_id)
    await request.acknowledge()


async def remove_computer(request: Request, table_id: int) -> None:
    await _arranged(request, await request.app.lobby.remove_computer(request.actor, table_id))


async def choose_level(request: Request, table_id: int, level: Level) -> None:
    await _arranged(request, await request.app.lobby.choose_level(request.actor, table_id, level))


async def choose_preset(request: Request, table_id: int, choice: str) -> None:
    preset = None if choice == HOUSE_RULES else choice
    await _arranged(request, await request.app.lobby.choose_preset(request.actor, table_id, preset))


async def choose_clock(request: Request, table_id: int, turn: TurnTime) -> None:
    await _arranged(request, await request.app.lobby.choose_clock(request.actor, table_id, turn))


async def choose_hints(request: Request, table_id: int, on: bool) -> None:
    await _arranged(request, await request.app.lobby.choose_hints(request.actor, table_id, on))


async def choose_rating(request: Request, table_id: int, rated: bool) -> None:
    await _arranged(request, await request.app.lobby.choose_rating(request.actor, table_id, rated))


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
            Verb.SETTINGS: open_settings,
            Verb.INVITE: invite,
            Verb.UNINVITE: uninvite,
            Verb.INVITED_ONLY: choose_invited_only,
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
