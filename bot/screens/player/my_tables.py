"""Choosing where to play: a person's tables, a second one in a channel, and another solo."""

from collections.abc import Sequence

from bot.games.game import AnyGame, Level
from bot.screens import refusals
from bot.screens.game import screens_of
from bot.screens.language import _, ngettext
from bot.screens.screen import Button, Private, Style, Verb, action, rows_of
from bot.screens.table import board, players
from bot.screens.table.lobby import LEVEL_NAMES
from bot.screens.table.wording import wording_of
from bot.screens.text import aside, channel_link, dotted, lines, paragraphs, under
from bot.tables.refusals import Denied, Why
from bot.tables.roster import Status
from bot.tables.setup import Setup
from bot.tables.views import TableView

_MOST_TABLES = 25


def games(user: int, found: Sequence[tuple[TableView, bool]]) -> Private:
    """List a person's tables. Each comes with whether its hand can be shown where the list is."""
    if not found:
        text = _("You aren't playing anywhere. `/solo` deals you a match of your own.")
        return Private(text, rows=((Button(_("Play solo"), action(Verb.SOLO), Style.SUCCESS),),))
    numbered = list(enumerate(found[:_MOST_TABLES], 1))
    listed = (
        lines(_line(number, table), under(_state(table, user)))
        for number, (table, _reach) in numbered
    )
    buttons = (
        _button(number, action(Verb.HAND, table.id))
        for number, (table, within_reach) in numbered
        if within_reach and table.roster.find(user)
    )
    return Private(lines(*listed), title=_("Your tables"), rows=rows_of(*buttons))


def which_table(choices: Sequence[tuple[TableView, str]]) -> Private:
    """Ask which table is meant. Each comes with the action that carries on there."""
    numbered = list(enumerate(choices[:_MOST_TABLES], 1))
    listed = (_line(number, table) for number, (table, _action) in numbered)
    buttons = (_button(number, carry_on) for number, (_table, carry_on) in numbered)
    return Private(paragraphs(_("Which table?"), lines(*listed)), rows=rows_of(*buttons))


def _line(number: int, table: TableView) -> str:
    wording = wording_of(table.setup)
    what = board.title(table) if table.deal_number else wording.name()
    return f"`{number}` {dotted(wording.where(), what)}"


def _button(number: int, carry_on: str) -> Button:
    return Button(_("Table {number}").format(number=number), carry_on, Style.PRIMARY)


def _state(table: TableView, user: int) -> str:
    roster = table.roster
    if roster.find(user, Status.INVITED):
        return _("A rematch is waiting for you to join")
    if roster.find(user, Status.WAITING):
        return _("You have a seat from the next deal")
    if table.turn is None:
        return _("In the lobby")
    if roster.find(user, Status.AWAY):
        return _("💤 A computer is holding your seat")
    if table.clock.is_paused:
        return _("⏸️ Paused")
    if table.awaited == user:
        return dotted(_("👉 **Your turn**"), board.time_left(table))
    return _("Waiting for {name}").format(name=players.name(roster, table.turn))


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


def which_match(unfinished: TableView, computers: int, level: Level) -> Private:
    had = len(unfinished.roster.computers)
    question = lines(
        _("You have an unfinished match against {rivals}: **{title}**.").format(
            rivals=_rivals(had, unfinished.setup.level), title=board.title(unfinished)
        ),
        _("Carry on with it, or give it up for a new one against {rivals}?").format(
            rivals=_rivals(computers, level)
        ),
    )
    replacing = action(Verb.GIVE_UP, unfinished.id, computers, level)
    buttons = (
        Button(_("Carry on"), action(Verb.HAND, unfinished.id), Style.PRIMARY),
        Button(_("New match"), replacing, Style.DANGER),
    )
    return Private(question, rows=(buttons,))


def also_waiting(game: AnyGame) -> str:
    line = _("Your match of {title} is waiting too: `/solo game:{game}`.")
    return aside(line.format(title=_(screens_of(game).title), game=game.name))


def _rivals(computers: int, level: Level) -> str:
    rivals = ngettext("{count} computer ({level})", "{count} computers ({level})", computers)
    return rivals.format(count=computers, level=_(LEVEL_NAMES[level]))
