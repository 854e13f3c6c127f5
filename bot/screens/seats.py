"""Giving up a seat, losing one, and being without one."""

from collections.abc import Callable

from bot.screens import board, ending, farewell, fixtures, players
from bot.screens.confirmation import confirm
from bot.screens.language import N_, _
from bot.screens.screen import Private, Verb, action
from bot.screens.text import lines
from bot.tables.result import Result
from bot.tables.roster import Player, Status
from bot.tables.views import PastPosition, TableView

_WALKED_OUT = N_("You gave up a seat earlier in this match, so you can't win it.")


def confirm_leave(table: TableView, player: Player, if_ended: Result) -> Private:
    """`if_ended` is the result if they were to end the match instead."""
    if table.roster.people == (player,) and not table.roster.waiting:
        winning = any(each.won and each.player.user == player.user for each in if_ended)
        cost = lines(
            _("You are the last person at the table, so leaving closes the match."),
            _("Someone who leaves can't win. To take the win, use **End match** under **More**.")
            if winning and not table.roster.hostless
            else "",
        )
    else:
        hosting = _("Someone else will be host from then on.") if player.host else ""
        cost = lines(_("A computer will play your cards."), hosting, _way_back(table, player))
    sitting_out = _("You also leave the tournament, until you join it again.")
    question = lines(_("**Leave the match?**"), cost, sitting_out if table.setup.fixture else "")
    return confirm(question, _("Leave"), action(Verb.CONFIRM_LEAVE, table.id))


def confirm_kick(table: TableView, player: Player) -> Private:
    question = _(
        "Kick **{name}**? A computer takes their seat, and they can't return to this match."
    )
    confirmed = action(Verb.CONFIRM_KICK, table.id, player.user)
    return confirm(
        question.format(name=players.person_name(table.roster, player)), _("Kick"), confirmed
    )


def seatless(table: TableView, user: int, last_deal: Callable[[], PastPosition]) -> Private:
    """What a panel becomes for someone who has no seat, yet or any longer."""
    roster = table.roster
    if roster.find(user, Status.WAITING):
        if table.ending:
            return Private(_("The match ended before your seat came up."))
        due = _(
            "You take over a seat at the next deal, if there is one. Your hand will appear here."
        )
        left_before = roster.find(user, Status.LEFT)
        return Private(lines(due, _(_WALKED_OUT) if left_before else ""))
    if roster.find(user, Status.KICKED):
        removed = _("You were removed from this table.")
        if fixture := table.setup.fixture:
            way_back = _("**Join** enters you in the tournament's next round, if there is one.")
            join = fixtures.join_button(fixture.tournament)
            return Private(lines(removed, way_back), rows=((join,),))
        return Private(removed)
    left = _("You have left the table.")
    if table.ending and table.deal_number and user in roster.company():
        return farewell.farewell(table, user, last_deal)
    if table.ending and roster.has_played(user):
        return Private(lines(left, ending.verdict(table)))
    if leaver := roster.returning(user):
        return Private(lines(left, _way_back(table, leaver)), rows=((board.join(table),),))
    taken = _("Someone else has taken your seat.") if roster.has_played(user) else ""
    return Private(lines(left, taken))


def _way_back(table: TableView, player: Player) -> str:
    others = [
        each for each in table.roster.sitters if each.status is Status.LEFT and each != player
    ]
    if table.setup.fixture:
        return _("Unless you tap **Join** before this match ends, you are last at your table.")
    if any(each.user == player.user for each in others):
        cost = _(_WALKED_OUT)
    elif not (table.rated and player.from_deal == 1):
        cost = _("Unless you come back, you can't win.")
    elif others:
        cost = _("Unless you come back, you are rated below everyone who stays.")
    else:
        cost = _("Unless you come back, you are rated last.")
    return lines(cost, _("**Join** gives you your seat again, until someone else takes it."))
