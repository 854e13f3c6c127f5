"""The More menu of a table, and what its End match and Stop here would lead to."""

from bot.screens import help
from bot.screens.kit.confirmation import confirm_outcome
from bot.screens.language import _
from bot.screens.records import history
from bot.screens.screen import Button, Menu, Private, Row, Style, Verb, action, rows_of
from bot.screens.table import board, ending, lobby, players, results
from bot.screens.table.wording import wording_of
from bot.screens.text import lines, paragraphs
from bot.tables.ending import Ending
from bot.tables.roster import JOINED, Person
from bot.tables.views import TableView


def more(table: TableView, person: Person, *, may_pause: bool) -> Private:
    """Offer everything that has a command, for those who would rather tap."""
    if not table.setup.shared:
        return _more_in_private(table)
    roster = table.roster
    rows: list[Row] = [(*_reading(table), *wording_of(table.setup).controls(table))]
    can_leave = roster.find(person.id, *JOINED)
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
    if roster.is_host(person) and (guests := players.guests(roster)):
        rows.append(Menu(_("Take back an invitation"), action(Verb.UNINVITE, table.id), guests))
    host = (
        _("Host: {name}").format(name=players.person_name(roster, roster.host))
        if roster.host
        else ""
    )
    hidden = help.cards_hidden() if can_leave else ""
    title = board.title(table) if table.deal_number else wording_of(table.setup).name()
    return Private(lines(f"**{title}**", host, hidden), rows=tuple(rows))


def _more_in_private(table: TableView) -> Private:
    text = lines(
        f"**{board.title(table)}**", _("Only you can see this match."), help.cards_hidden()
    )
    looking_back = rows_of(
        *results.of_latest(table), *results.review_of_latest(table), *history.own_record(table)
    )
    leaving = (*wording_of(table.setup).controls(table), _end(table))
    return Private(text, rows=(_reading(table), *looking_back, leaving))


def _reading(table: TableView) -> tuple[Button, ...]:
    return (
        *([Button(_("Scores"), action(Verb.SCORES, table.id))] if table.deal_number else []),
        Button(_("Rules"), action(Verb.RULES, table.id)),
        Button(_("Preferences"), action(Verb.PREFERENCES)),
    )


def _end(table: TableView) -> Button:
    label = _("End match") if table.deal_number else _("Close the lobby")
    return Button(label, action(Verb.END, table.id), Style.DANGER)


def confirm_stop(stopped: TableView, user: int) -> Private:
    """Ask before agreeing to stop. `stopped` is the table once everyone has agreed."""
    question = _("**Stop here?** The match ends once everyone present agrees.")
    return confirm_outcome(
        paragraphs(question, _by_its_totals(stopped, user)),
        _("Stop here"),
        action(Verb.STOP, stopped.id),
    )


def confirm_end(ended: TableView, user: int) -> Private:
    """Ask before ending a match. `ended` is the table once that person has ended it."""
    cost, fairer = wording_of(ended.setup).cost_of_ending(ended, user), []
    question = _("End the match for everyone? This deal will not be scored.")
    if ended.ending is Ending.STOPPED:
        question = paragraphs(question, _by_its_totals(ended, user))
    elif not ended.setup.shared:
        question = lines(_("End this match? You can't carry on with it later."), cost)
    elif ended.setup.can_stop and (own := ended.roster.find(user)) and not own.kicked_someone:
        way = _("**Stop here** ends it by its totals instead, if the others agree.")
        question, fairer = lines(question, cost, way), [board.stop(ended)]
    else:
        question = lines(question, cost)
    return confirm_outcome(question, _("End match"), action(Verb.CONFIRM_END, ended.id), *fairer)


def instead_of_ending(table: TableView, refusal: str) -> Private:
    """Offer Stop here to a player who may not end the match alone."""
    way = _("**Stop here** ends it if everyone agrees.")
    return Private(f"{refusal} {way}", rows=((board.stop(table),),))


def _by_its_totals(stopped: TableView, user: int) -> str:
    outcome = wording_of(stopped.setup).cost_of_ending(stopped, user)
    return paragraphs(outcome, ending.standing(stopped) if stopped.scores else "")
