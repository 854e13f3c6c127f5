"""Asking for a table in a channel that already has one."""

from bot.screens import refusals
from bot.screens.game import screens_of
from bot.screens.language import _
from bot.screens.screen import Button, Private, Style, Verb, action, rows_of
from bot.screens.table import board
from bot.screens.text import channel_link, dotted, lines
from bot.tables.refusals import Denied, Why
from bot.tables.roster import Status
from bot.tables.setup import Setup
from bot.tables.views import TableView


def offer(
    here: TableView,
    user: int,
    obstacle: Denied | None,
    setup: Setup,
    computers: int,
    blocker: Denied | None,
) -> Private:
    """Offer a seat here or a table in a thread. `obstacle` bars the first, `blocker` the second."""
    seated = here.roster.find(user, Status.PRESENT, Status.AWAY, Status.WAITING)
    game, buttons = here.setup.game, []
    state = _("This channel already has a table of {game}.").format(game=_(screens_of(game).title))
    if seated:
        state = refusals.worded(Denied(Why.ALREADY_SEATED), None)
    elif obstacle:
        state = f"{state} {refusals.worded(obstacle, None)}"
    else:
        way_in = _("For a seat at it, tap **Join** or use `/{game} join`.").format(game=game.name)
        state, buttons = f"{state} {way_in}", [board.join(here)]
    if blocker and blocker.why is Why.NO_THREADS_HERE:
        way = _("For a table of your own, use another channel.")
    else:
        way = _("**New table** opens yours in a thread.")
        way = f"{way} {refusals.worded(blocker, None)}" if blocker else way
        buttons.append(Button(_("New table"), _as_asked(setup, computers), Style.PRIMARY))
    return Private(lines(state, way), rows=rows_of(*buttons))


def thread_name(setup: Setup, number: int) -> str:
    return dotted(_(screens_of(setup.game).title), _("Table {number}").format(number=number))


def opened(thread: int) -> Private:
    return Private(_("Your table is open in {channel}.").format(channel=channel_link(thread)))


def _as_asked(setup: Setup, computers: int) -> str:
    terms = int(setup.stakes.practice), int(setup.stakes.friendly), setup.timing.turn
    length = next(iter(setup.asked.items()), ("", ""))
    rated = int(setup.stakes.rated)
    return action(Verb.NEW_TABLE, setup.game.name, computers, *terms, *length, rated)
