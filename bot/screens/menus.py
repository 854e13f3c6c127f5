"""Private questions and menus about a table."""

from collections.abc import Sequence

from bot.screens import board, help, players
from bot.screens.confirmation import confirm
from bot.screens.language import _
from bot.screens.screen import Button, Choice, Menu, Private, Row, Style, Verb, action, rows_of
from bot.screens.text import channel_link, dotted, lines, paragraphs
from bot.tables.result import Result
from bot.tables.roster import Person, Status
from bot.tables.views import TableView

_MOST_TABLES = 25


def more(table: TableView, person: Person, *, may_pause: bool) -> Private:
    """Everything that has a command, for those who would rather tap."""
    roster = table.roster
    rows: list[Row] = [
        (
            Button(_("Scores"), action(Verb.SCORES, table.id)),
            Button(_("Rules"), action(Verb.RULES, table.id)),
        )
    ]
    can_leave = roster.find(person.id, Status.PRESENT, Status.AWAY, Status.WAITING)
    buttons = [Button(_("Leave"), action(Verb.LEAVE, table.id))] if can_leave else []
    in_charge = person.moderator or roster.is_host(person)
    if in_charge:
        if table.clock.is_paused:
            buttons.append(board.resume(table))
        elif may_pause:
            buttons.append(Button(_("Pause"), action(Verb.PAUSE, table.id)))
        buttons.append(Button(_("End match"), action(Verb.END, table.id), Style.DANGER))
    rows += rows_of(*buttons)
    others = tuple(
        Choice(players.plain_name(roster, player.seat), str(player.user))
        for player in roster.people
        if player.user != person.id and player.seat is not None
    )
    if in_charge and others:
        rows.append(Menu(_("Kick a player"), action(Verb.KICK, table.id), others))
    host = (
        _("Host: {name}").format(name=players.person_name(roster, roster.host))
        if roster.host
        else ""
    )
    hidden = help.cards_hidden() if can_leave else ""
    return Private(lines(f"**{board.title(table)}**", host, hidden), rows=tuple(rows))


def confirm_end(table: TableView, person: Person, result: Result) -> Private:
    """`result` is what ending it would lead to."""
    own = next((each for each in result if each.player.user == person.id), None)
    if own is None:
        cost = _("Nobody will be rated.") if table.rated and not result else ""
    elif own.won:
        cost = _("Everyone else has walked out, so you will win.")
    elif own.place < len(result):
        cost = _("You will take place {place} of {places}.")
    else:
        cost = _("You will be rated last.") if table.rated else _("You will come last.")
    question = lines(
        _("End the match for everyone? This deal will not be scored."),
        cost.format(place=own and own.place, places=len(result)),
    )
    return confirm(question, _("End match"), action(Verb.CONFIRM_END, table.id))


def which_table(choices: Sequence[tuple[TableView, str]]) -> Private:
    """Each table comes with the action that carries on there."""
    numbered = list(enumerate(choices[:_MOST_TABLES], 1))
    listed = (
        f"`{number}` {dotted(_link(table), board.title(table))}"
        for number, (table, _action) in numbered
    )
    buttons = (
        Button(_("Table {number}").format(number=number), carry_on, Style.PRIMARY)
        for number, (_table, carry_on) in numbered
    )
    return Private(paragraphs(_("Which table?"), lines(*listed)), rows=rows_of(*buttons))


def _link(table: TableView) -> str:
    place = table.setup.place
    return channel_link(place.channel) if place.public else ""
