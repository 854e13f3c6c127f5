"""Giving up a seat or losing one, and what a panel becomes without one or after the match."""

from collections.abc import Callable

from bot.screens.kit.confirmation import confirm_outcome
from bot.screens.language import _, ngettext
from bot.screens.records import history
from bot.screens.screen import Button, Private, Tone, Verb, action, rows_of
from bot.screens.table import board, ending, grades, news, players, results
from bot.screens.table.wording import wording_of
from bot.screens.table.wording.ordinary import WALKED_OUT
from bot.screens.text import dotted, lines, paragraphs, under
from bot.tables.ending import Ending, Grade, SeasonGain
from bot.tables.roster import Player, Status
from bot.tables.views import PastPosition, PlayerView, TableView


def confirm_leave(left: TableView, stopped: TableView, player: Player) -> Private:
    """Ask before someone leaves, given the table as it would be if `left`, or `stopped` instead."""
    wording, user = wording_of(left.setup), player.user or 0
    if left.ending:
        winning = any(each.won and each.player.user == user for each in stopped.result)
        cost = lines(
            _("You are the last person at the table, so leaving closes the match."),
            wording.cost_of_ending(left, user) if left.result else "",
            _("Someone who leaves can't win. To take the win, use **Stop here** under **More**.")
            if winning and left.setup.can_stop
            else "",
        )
    else:
        hosting = _("Someone else will be host from then on.") if player.host else ""
        way_back = wording.cost_of_leaving(stopped, player)
        cost = lines(_("A computer will play your cards."), hosting, way_back)
    question = lines(_("**Leave the match?**"), cost, wording.also_leaving())
    return confirm_outcome(question, _("Leave"), action(Verb.CONFIRM_LEAVE, left.id))


def confirm_kick(table: TableView, player: Player, by: int) -> Private:
    question = _(
        "Kick **{name}**? A computer takes their seat, and they can't return to this match."
    )
    costs_me = table.deal_number and table.rated and player.attending and table.roster.find(by)
    return confirm_outcome(
        lines(
            question.format(name=players.person_name(table.roster, player)),
            wording_of(table.setup).cost_of_a_kick() if table.deal_number else "",
            _("If you then stop the match early, you will be rated last.") if costs_me else "",
        ),
        _("Kick"),
        action(Verb.CONFIRM_KICK, table.id, player.user),
    )


def seatless(table: TableView, user: int, last_deal: Callable[[], PastPosition]) -> Private:
    """Return what a panel becomes for someone who has no seat, yet or any longer."""
    roster, wording = table.roster, wording_of(table.setup)
    if roster.find(user, Status.WAITING):
        if table.ending:
            return Private(_("The match ended before your seat came up."))
        due = _(
            "You take over a seat at the next deal, if there is one. Your hand will appear here."
        )
        left_before = roster.find(user, Status.LEFT)
        return Private(lines(due, _(WALKED_OUT) if left_before else ""))
    if roster.find(user, Status.KICKED):
        way_back, buttons = wording.after_a_kick()
        removed = _("You were removed from this table.")
        own = next((each for each in table.result if each.player.user == user), None)
        outcome = (
            wording.how_it_went(table, own),
            rating_change(table, user),
            _season_gain(table, user),
        )
        return Private(lines(removed, *outcome, way_back), rows=rows_of(*buttons))
    left = _("You have left the table.")
    if table.ending and table.deal_number and user in roster.company():
        return farewell(table, user, last_deal)
    if table.ending and roster.has_played(user):
        return Private(lines(left, ending.verdict(table)))
    if leaver := roster.returning(user):
        way_back = wording.cost_of_leaving(table, leaver)
        return Private(lines(left, way_back), rows=((board.join(table),),))
    taken = _("Someone else has taken your seat.") if roster.has_played(user) else ""
    return Private(lines(left, taken))


def farewell(
    table: TableView,
    user: int | None,
    last_deal: Callable[[], PastPosition],
    seat: PlayerView | None = None,
    *,
    brief: bool = False,
) -> Private:
    """Show a player how a match ended. A `brief` one leaves to a public table what that shows."""
    wording = wording_of(table.setup)
    own = next((each for each in table.result if each.player.user == user), None)
    grade, won = seat.grade if seat else None, bool(own and own.won)
    step_up, stepping_up = wording.next_step(table, own, grade) if own else ("", [])
    personal = lines(what_it_brought(table, user, grade), step_up)
    if brief and table.setup.channel and (place := wording.how_it_went(table, own)):
        text = lines("" if won else ending.verdict(table), place, personal)
    else:
        text = paragraphs(
            last_deal_of(table, last_deal, seat),
            ending.verdict(table),
            ending.score_sheet(table) if table.scores or table.result else "",
            personal,
            wording.afterwards(table),
        )
    return Private(
        title=ending.title(table),
        text=text,
        tone=Tone.YOUR_TURN if won else Tone.QUIET,
        rows=(
            *rows_of(*stepping_up, *grades.practise_button(grade)),
            *rows_of(*wording.what_next(table), *_looking_back(table), width=3),
        ),
    )


def what_it_brought(table: TableView, user: int | None, grade: Grade | None) -> str:
    """Word a player's rating, season, run of wins and accuracy after a match."""
    return lines(
        rating_change(table, user), _season_gain(table, user), _tally(table), grades.accuracy(grade)
    )


def last_deal_of(
    table: TableView, last_deal: Callable[[], PastPosition], seat: PlayerView | None
) -> str:
    """Word the card that won a match, and how the player's last score was made."""
    if table.ending is not Ending.WON:
        return ""
    deal = last_deal()
    return lines(news.last_move(deal, seat), news.yours(deal, seat.seat) if seat else "")


def rating_change(table: TableView, user: int | None) -> str:
    if user is None or user not in table.aftermath.ratings:
        return ""
    before, after = table.aftermath.ratings[user]
    return _("Rating: {rating}").format(rating=f"{before} → **{after}** ({after - before:+})")


def _season_gain(table: TableView, user: int | None) -> str:
    placed = any(each.player.user == user and each.player.from_deal == 1 for each in table.result)
    if not (user and placed and table.rated) or table.aftermath.void:
        return ""
    points, repeats = table.aftermath.season.get(user, SeasonGain())
    gained = ngettext("Season: **+{count}** point", "Season: **+{count}** points", points)
    again = ngettext(
        "You had already beaten {count} rival that day. Each counts once a day.",
        "You had already beaten {count} rivals that day. Each counts once a day.",
        repeats,
    )
    return lines(
        gained.format(count=points) if points else _("Season: no points from this match"),
        under(again.format(count=repeats)) if repeats else "",
    )


def _tally(table: TableView) -> str:
    tally, roster = table.aftermath.tally, table.roster
    if tally.matches < 2:
        return ""
    named = {player.user: players.person_name(roster, player) for player in roster.sitters}
    leaders = sorted(roster.company(), key=lambda user: -tally.wins.get(user, 0))
    wins = dotted(*(f"{named[user]} **{tally.wins.get(user, 0)}**" for user in leaders))
    return _("Wins in {count} matches: {wins}").format(count=tally.matches, wins=wins)


def _looking_back(table: TableView) -> list[Button]:
    sheet = [ending.sheet(table, beneath=True)] if table.scores else []
    # A public table shows the last deal itself.
    latest = [] if table.setup.channel else results.of_latest(table)
    return [*results.review_of_latest(table), *sheet, *latest, *history.own_record(table)]
