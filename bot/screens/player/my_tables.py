"""Choosing where to play: a person's tables, open seats, a second table, and another solo."""

from collections.abc import Sequence
from string import ascii_uppercase

from bot.competitions.tournaments.tournament import Tournament
from bot.games.game import AnyGame, Level
from bot.screens import refusals, welcome
from bot.screens.game import screens_of
from bot.screens.language import _, all_of, ngettext
from bot.screens.screen import MOST_ROWS, ROW_WIDTH, Button, Private, Style, Verb, action, rows_of
from bot.screens.table import board, players
from bot.screens.table.terms import LEVEL_NAMES
from bot.screens.table.wording import wording_of
from bot.screens.table.wording.fixtures import tournament_name
from bot.screens.text import aside, channel_link, dotted, lines, paragraphs, under
from bot.screens.tournament.history import size
from bot.tables.refusals import Denied, Why
from bot.tables.roster import Status
from bot.tables.setup import Setup
from bot.tables.views import TableView

_MOST_NAMED = 3
# A number could be taken for that in a thread's name.
_MARKS = ascii_uppercase[: MOST_ROWS * ROW_WIDTH]


def games(
    user: int,
    found: Sequence[tuple[TableView, bool]],
    tables: Sequence[TableView] = (),
    tournaments: Sequence[Tournament] = (),
) -> Private:
    """List a person's tables, and then the `tables` and `tournaments` that they could join.

    Each of their own comes with whether it can be reached from where the list is.
    """
    own = list(zip(_MARKS, found, strict=False))
    listed = (
        lines(_line(mark, table), under(_state(table, user))) for mark, (table, _reach) in own
    )
    buttons = [
        _join(mark, action(Verb.JOIN, table.id))
        if table.roster.find(user, Status.INVITED)
        else _button(mark, table, action(Verb.HAND, table.id))
        for mark, (table, within_reach) in own
        if within_reach and table.roster.find(user, Status.PRESENT, Status.AWAY, Status.INVITED)
    ]
    seats, ways_in = _open_seats(_MARKS[len(own) :], tables, tournaments)
    others = (
        Button(_("Play with friends"), action(Verb.FRIENDS)),
        Button(_("Play solo"), action(Verb.WHICH_GAME, "solo")),
    )
    rows = (*rows_of(*buttons, *ways_in), others)[:MOST_ROWS]
    text = paragraphs(lines(*listed) or _("You aren't playing anywhere."), seats)
    return Private(text, title=_("Your tables"), rows=rows)


def with_friends(
    all_games: Sequence[AnyGame], tables: Sequence[TableView], tournaments: Sequence[Tournament]
) -> Private:
    """Offer a server's open seats, and a new table of each game."""
    seats, ways_in = _open_seats(_MARKS[: 3 * ROW_WIDTH], tables, tournaments)
    new = _("New {game} table")
    opening = (
        Button(
            new.format(game=_(screens_of(game).title)),
            action(Verb.OPEN_TABLE, game.name),
            Style.SUCCESS,
        )
        for game in all_games
    )
    own = (
        _("Or open a table in this channel, for friends to join.")
        if seats
        else _("No table has an open seat just now. Open one in this channel, for friends to join.")
    )
    return Private(
        paragraphs(seats, own, *([] if seats else map(welcome.in_a_line, all_games))),
        rows=(*rows_of(*ways_in), *rows_of(*opening)),
    )


def needs_a_server(link: str) -> Private:
    """Explain why there can be no shared table where the bot is not."""
    text = _(
        "A shared table needs a server that has me in it, where I can keep the table up to date "
        "for everyone. Use `/help` in one, or add me to yours: <{link}>"
    )
    here = _("Here you can play solo, or the daily and compare results.")
    buttons = (
        Button(_("Play solo"), action(Verb.WHICH_GAME, "solo"), Style.SUCCESS),
        Button(_("Daily"), action(Verb.WHICH_GAME, "daily")),
    )
    return Private(paragraphs(text.format(link=link), here), rows=(buttons,))


def which_table(choices: Sequence[tuple[TableView, str]]) -> Private:
    """Ask which table is meant. Each comes with the action that carries on there."""
    marked = list(zip(_MARKS, choices, strict=False))
    listed = (_line(mark, table) for mark, (table, _action) in marked)
    buttons = (_button(mark, table, carry_on) for mark, (table, carry_on) in marked)
    return Private(paragraphs(_("Which table?"), lines(*listed)), rows=rows_of(*buttons))


def pointing_to(table: TableView, refusal: str) -> Private:
    """Add to a refusal that its reader's own table is in another channel."""
    where = _("Your table is in {channel}.").format(channel=channel_link(table.setup.channel))
    return Private(lines(refusal, where), rows=((board.my_hand(table),),))


def _open_seats(
    marks: str, tables: Sequence[TableView], tournaments: Sequence[Tournament]
) -> tuple[str, list[Button]]:
    offers = [
        *((_where(t), _company(t), action(Verb.JOIN, t.id)) for t in tables),
        *((_of_tournament(t), size(t), action(Verb.ENTER, t.id)) for t in tournaments),
    ]
    marked = list(zip(marks, offers, strict=False))
    listed = [lines(f"`{mark}` {where}", under(who)) for mark, (where, who, _joining) in marked]
    buttons = [_join(mark, joining) for mark, (_where, _who, joining) in marked]
    return lines(_("**Open seats**"), *listed) if listed else "", buttons


def _company(table: TableView) -> str:
    roster = table.roster
    names = all_of(players.person_name(roster, each) for each in roster.people[:_MOST_NAMED])
    more = len(roster.people[_MOST_NAMED:])
    return dotted(
        f"{names} +{more}" if more else names,
        _("a seat is free") if table.deal_number else _("waiting to start"),
    )


def _of_tournament(tournament: Tournament) -> str:
    return dotted(channel_link(tournament.setup.channel), tournament_name(tournament.setup.game))


def _where(table: TableView) -> str:
    wording = wording_of(table.setup)
    return dotted(wording.where(), board.title(table) if table.deal_number else wording.name())


def _line(mark: str, table: TableView) -> str:
    return f"`{mark}` {_where(table)}"


def _button(mark: str, table: TableView, carry_on: str) -> Button:
    return Button(dotted(mark, wording_of(table.setup).name()), carry_on, Style.PRIMARY)


def _join(mark: str, joining: str) -> Button:
    return Button(_("Join {mark}").format(mark=mark), joining, Style.PRIMARY)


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
        buttons.append(Button(_("New table"), _as_asked(setup, computers, guest), Style.PRIMARY))
    return Private(lines(state, way), rows=rows_of(*buttons))


def thread_name(setup: Setup, number: int) -> str:
    return dotted(_(screens_of(setup.game).title), _("Table {number}").format(number=number))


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
    return aside(line.format(title=_(screens_of(game).title), game=game.name))


def _rivals(computers: int, level: Level) -> str:
    rivals = ngettext("{count} computer ({level})", "{count} computers ({level})", computers)
    return rivals.format(count=computers, level=_(LEVEL_NAMES[level]))
