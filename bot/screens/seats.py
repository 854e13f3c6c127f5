"""Giving up a seat, losing one, and being without one."""

from bot.screens import board, ending, players
from bot.screens.confirmation import confirm
from bot.screens.language import _
from bot.screens.screen import Private, Verb, action
from bot.screens.text import lines
from bot.tables.roster import Player, Status
from bot.tables.views import TableView


def confirm_leave(table: TableView, player: Player) -> Private:
    if table.roster.people == (player,) and not table.roster.waiting:
        cost = _("You are the last person at the table, so leaving closes the match.")
    else:
        cost = lines(_("A computer will play your cards."), _way_back(table, player))
    question = lines(_("**Leave the match?**"), cost)
    return confirm(question, _("Leave"), action(Verb.CONFIRM_LEAVE, table.id))


def confirm_kick(table: TableView, player: Player) -> Private:
    question = _(
        "Kick **{name}**? A computer takes their seat, and they can't return to this match."
    )
    confirmed = action(Verb.CONFIRM_KICK, table.id, player.user)
    return confirm(
        question.format(name=players.person_name(table.roster, player)), _("Kick"), confirmed
    )


def seatless(table: TableView, user: int) -> Private:
    """What a panel becomes for someone who has no seat, yet or any longer."""
    roster = table.roster
    if roster.find(user, Status.WAITING):
        if table.ending:
            return Private(_("The match ended before your seat came up."))
        return Private(
            _("You take over a seat at the next deal, if there is one. Your hand will appear here.")
        )
    if roster.find(user, Status.KICKED):
        return Private(_("You were removed from this table."))
    left = _("You have left the table.")
    if table.ending and roster.has_played(user):
        return Private(lines(left, ending.verdict(table)))
    if leaver := roster.returning(user):
        return Private(lines(left, _way_back(table, leaver)), rows=((board.join(table),),))
    taken = _("Someone else has taken your seat.") if roster.has_played(user) else ""
    return Private(lines(left, taken))


def _way_back(table: TableView, player: Player) -> str:
    if table.rated and player.from_deal == 1:
        cost = _("Unless you come back, you are rated last.")
    else:
        cost = _("Unless you come back, you can't win.")
    return lines(cost, _("**Join** gives you your seat again, until someone else takes it."))
