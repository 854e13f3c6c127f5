"""A person's tables: the list of them, and asking which one is meant."""

from collections.abc import Sequence

from bot.screens.language import _
from bot.screens.screen import Button, Private, Style, Verb, action, rows_of
from bot.screens.table import board, players
from bot.screens.table.wording import wording_of
from bot.screens.text import dotted, lines, paragraphs, under
from bot.tables.roster import Status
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
