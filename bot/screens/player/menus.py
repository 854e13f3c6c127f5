"""The More menu of a table."""

from bot.screens import help
from bot.screens.language import _
from bot.screens.records import history
from bot.screens.screen import Button, Menu, Private, Row, Style, Verb, action, rows_of
from bot.screens.table import board, lobby, players, results
from bot.screens.table.wording import wording_of
from bot.screens.text import lines
from bot.tables.roster import Person, Status
from bot.tables.views import TableView


def more(table: TableView, person: Person, *, may_pause: bool) -> Private:
    """Offer everything that has a command, for those who would rather tap."""
    if not table.setup.shared:
        return _more_in_private(table)
    roster = table.roster
    rows: list[Row] = [(*_reading(table), *wording_of(table.setup).controls(table))]
    can_leave = roster.find(person.id, Status.PRESENT, Status.AWAY, Status.WAITING)
    buttons = [Button(_("Leave"), action(Verb.LEAVE, table.id))] if can_leave else []
    if table.deal_number and table.setup.can_stop and (own := roster.find(person.id)):
        buttons.append(board.play_on(table) if own.stopping else board.stop(table))
    in_charge = person.moderator or roster.is_host(person)
    if in_charge:
        if table.clock.is_paused:
            buttons.append(board.resume(table))
        elif may_pause:
            buttons.append(Button(_("Pause"), action(Verb.PAUSE, table.id)))
        buttons.append(_end(table))
    rows += rows_of(*buttons)
    others = players.choices(roster, but=roster.find(person.id))
    if in_charge and others:
        rows.append(Menu(_("Kick a player"), action(Verb.KICK, table.id), others))
    own_host = roster.own_host and roster.own_host.user == person.id
    if (person.moderator or own_host) and not roster.hostless:
        rows += lobby.hand_over(table)
    host = (
        _("Host: {name}").format(name=players.person_name(roster, roster.host))
        if roster.host
        else ""
    )
    hidden = help.cards_hidden() if can_leave else ""
    return Private(lines(f"**{board.title(table)}**", host, hidden), rows=tuple(rows))


def _more_in_private(table: TableView) -> Private:
    text = lines(
        f"**{board.title(table)}**", _("Only you can see this match."), help.cards_hidden()
    )
    looking_back = rows_of(*history.own_record(table), *results.review_of_latest(table))
    leaving = (*wording_of(table.setup).controls(table), _end(table))
    return Private(text, rows=(_reading(table), *looking_back, leaving))


def _reading(table: TableView) -> tuple[Button, ...]:
    return (
        Button(_("Scores"), action(Verb.SCORES, table.id)),
        Button(_("Rules"), action(Verb.RULES, table.id)),
    )


def _end(table: TableView) -> Button:
    return Button(_("End match"), action(Verb.END, table.id), Style.DANGER)
