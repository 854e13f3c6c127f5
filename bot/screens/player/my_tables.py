"""Choosing where to play: a person's tables, a second one in a channel, and another solo."""

from collections.abc import Sequence

from bot.competitions.tournaments.tournament import Tournament
from bot.games.game import AnyGame, Level
from bot.screens import refusals
from bot.screens.game import title_of
from bot.screens.kit.buttons import play_solo, play_with_friends
from bot.screens.kit.paging import MARKS
from bot.screens.language import _, ngettext
from bot.screens.player import open_seats
from bot.screens.screen import MOST_ROWS, Button, Private, Style, Verb, action, rows_of
from bot.screens.table import board, players
from bot.screens.table.terms import LEVEL_NAMES
from bot.screens.table.wording import wording_of
from bot.screens.text import aside, channel_link, dotted, lines, paragraphs, under
from bot.tables.refusals import Denied, Why
from bot.tables.roster import JOINED, SEATED, Status
from bot.tables.setup import Setup
from bot.tables.views import TableView


def games(
    user: int,
    found: Sequence[tuple[TableView, bool]],
    tables: Sequence[TableView] = (),
    tournaments: Sequence[Tournament] = (),
) -> Private:
    """List a person's tables, and then the `tables` and `tournaments` that they could join.

    Each of their own comes with whether it can be reached from where the list is.
    """
    own = list(zip(MARKS, found, strict=False))
    listed = (
        lines(_line(mark, table), under(_state(table, user))) for mark, (table, _reach) in own
    )
    buttons = [
        open_seats.join(mark, action(Verb.JOIN, table.id))
        if table.roster.find(user, Status.INVITED)
        else _button(mark, table, action(Verb.HAND, table.id))
        for mark, (table, within_reach) in own
        if within_reach and table.roster.find(user, *SEATED, Status.INVITED)
    ]
    not_kept = [table for table in tables if not table.roster.find(user, Status.INVITED)]
    seats, ways_in = open_seats.listed(MARKS[len(own) :], not_kept, tournaments)
    others = (
        play_with_friends(),
        play_solo(),
    )
    rows = (*rows_of(*buttons, *ways_in), others)[:MOST_ROWS]
    text = paragraphs(lines(*listed) or _("You aren't playing anywhere."), seats)
    return Private(text, title=_("Your tables"), rows=rows)


def which_table(choices: Sequence[tuple[TableView, str]]) -> Private:
    """Ask which table is meant. Each comes with the action that carries on there."""
    marked = list(zip(MARKS, choices, strict=False))
    listed = (_line(mark, table) for mark, (table, _action) in marked)
    buttons = (_button(mark, table, carry_on) for mark, (table, carry_on) in marked)
    return Private(paragraphs(_("Which table?"), lines(*listed)), rows=rows_of(*buttons))


def pointing_to(table: TableView, refusal: str) -> Private:
    """Add to a refusal that its reader's own table is in another channel."""
    where = _("Your table is in {channel}.").format(channel=channel_link(table.setup.channel))
    return Private(lines(refusal, where), rows=((board.my_hand(table),),))


def _line(mark: str, table: TableView) -> str:
    return f"`{mark}` {open_seats.where(table)}"


def _button(mark: str, table: TableView, carry_on: str) -> Button:
    return Button(dotted(mark, wording_of(table.setup).name()), carry_on, Style.PRIMARY)


def _state(table: TableView, user: int) -> str:
    roster = table.roster
    if roster.find(user, Status.INVITED):
        return _("A seat is kept for you")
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
    guest: int,
    blocker: Denied | None,
) -> Private:
    """Offer a seat here or a table in a thread. `obstacle` bars the first, `blocker` the second."""
    seated = here.roster.find(user, *JOINED)
    game, buttons = here.setup.game, []
    state = _("This channel already has a table of {game}.").format(game=title_of(game))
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
        buttons.append(Button(_("New table"), _as_asked(setup, computers, guest), Style.PRIMARY))
    return Private(lines(state, way), rows=rows_of(*buttons))


def thread_name(setup: Setup, number: int) -> str:
    return dotted(title_of(setup.game), _("Table {number}").format(number=number))


def opened(thread: int) -> Private:
    return Private(_("Your table is open in {channel}.").format(channel=channel_link(thread)))


def _as_asked(setup: Setup, computers: int, guest: int) -> str:
    terms = int(setup.stakes.practice), int(setup.stakes.friendly), setup.timing.turn
    length = next(iter(setup.asked.items()), ("", ""))
    rest = int(setup.stakes.rated), int(setup.invited_only), guest
    return action(Verb.NEW_TABLE, setup.game.name, computers, *terms, *length, *rest)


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
    return aside(line.format(title=title_of(game), game=game.name))


def _rivals(computers: int, level: Level) -> str:
    rivals = ngettext("{count} computer ({level})", "{count} computers ({level})", computers)
    return rivals.format(count=computers, level=_(LEVEL_NAMES[level]))
