"""Private questions and menus about a table."""

from bot.screens import board, fixtures, help, history, lobby, players, results, solo
from bot.screens.confirmation import confirm
from bot.screens.daily.words import my_dailies
from bot.screens.language import _
from bot.screens.screen import Button, Menu, Private, Row, Style, Verb, action, rows_of
from bot.screens.text import lines
from bot.tables.result import Result
from bot.tables.roster import Person, Status
from bot.tables.views import TableView


def more(table: TableView, person: Person, *, may_pause: bool) -> Private:
    """Everything that has a command, for those who would rather tap."""
    roster = table.roster
    rows: list[Row] = [
        (
            Button(_("Scores"), action(Verb.SCORES, table.id)),
            Button(_("Rules"), action(Verb.RULES, table.id)),
            *fixtures.controls(table),
        )
    ]
    if not table.setup.place.public:
        return _more_alone(table, rows)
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


def _more_alone(table: TableView, rows: list[Row]) -> Private:
    daily = table.setup.daily
    looking_back = [history.export(table)] if table.scores and not daily else []
    if table.scores and table.setup.game.review:
        looking_back.append(results.review(table, len(table.scores), _("Review")))
    end = Button(_("End match"), action(Verb.END, table.id), Style.DANGER)
    text = lines(
        f"**{board.title(table)}**", _("Only you can see this match."), help.cards_hidden()
    )
    other = my_dailies() if daily else solo.new_match(table)
    return Private(text, rows=(*rows, *rows_of(*looking_back), (other, end)))


def confirm_end(table: TableView, person: Person, result: Result) -> Private:
    """`result` is what ending it would lead to."""
    own = next((each for each in result if each.player.user == person.id), None)
    if table.setup.fixture:
        cost = _("Places will go by the totals so far, and count in the tournament.")
    elif table.setup.daily:
        cost = _("There will be no score for {daily}, and no second attempt.")
    elif own is None:
        cost = _("Nobody will be rated.") if table.rated and not result else ""
    elif own.won:
        cost = _("Everyone else has walked out, so you will win.")
    elif own.place < len(result):
        cost = _("You will take place {place} of {places}.")
    else:
        cost = _("You will be rated last.") if table.rated else _("You will come last.")
    question = lines(
        _("End the match for everyone? This deal will not be scored.")
        if table.setup.place.public
        else _("End this match? You can't carry on with it later."),
        cost.format(place=own and own.place, places=len(result), daily=board.whereabouts(table)),
    )
    return confirm(question, _("End match"), action(Verb.CONFIRM_END, table.id))
