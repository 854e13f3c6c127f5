"""What a player's panel becomes when the match is over: how it went for them, and what next."""

from collections.abc import Callable

from bot.events.daily.deals import SEAT
from bot.screens import ending, fixtures, history, news, players, results, solo
from bot.screens.daily.words import lead_and_par, my_result
from bot.screens.language import _
from bot.screens.screen import Button, Private, Tone, rows_of
from bot.screens.text import dotted, lines, paragraphs
from bot.tables.result import Finisher
from bot.tables.table import Ending
from bot.tables.views import PastPosition, TableView


def farewell(table: TableView, user: int | None, last_deal: Callable[[], PastPosition]) -> Private:
    own = next((each for each in table.result if each.player.user == user), None)
    last_card = news.last_move(last_deal(), user) if table.ending is Ending.WON else ""
    return Private(
        title=ending.title(table),
        text=paragraphs(
            lines(last_card, ending.verdict(table)),
            lines(
                _lead(table) if table.setup.daily else _place(table, own),
                _rating(table, user),
                _tally(table),
            ),
            ending.score_sheet(table) if table.scores or table.result else "",
            fixtures.afterwards(table),
        ),
        tone=Tone.YOUR_TURN if own and own.won else Tone.QUIET,
        rows=rows_of(*_buttons(table), width=3),
    )


def _lead(table: TableView) -> str:
    if table.ending is not Ending.WON:
        return ""
    return lead_and_par(table.setup.game.lead(table.totals, SEAT), None)


def _place(table: TableView, own: Finisher | None) -> str:
    if own is None:
        return ""
    shared = sum(each.place == own.place for each in table.result) > 1
    line = (
        _("You share place **{place}** of {places}.")
        if shared
        else _("You took place **{place}** of {places}.")
    )
    return line.format(place=own.place, places=len(table.result))


def _rating(table: TableView, user: int | None) -> str:
    if user is None or user not in table.ratings:
        return ""
    before, after = table.ratings[user]
    return _("Rating: {rating}").format(rating=f"{before} → **{after}** ({after - before:+})")


def _tally(table: TableView) -> str:
    tally, roster = table.tally, table.roster
    if tally.matches < 2:
        return ""
    named = {player.user: players.person_name(roster, player) for player in roster.sitters}
    leaders = sorted(roster.company(), key=lambda user: -tally.wins.get(user, 0))
    wins = dotted(*(f"{named[user]} **{tally.wins.get(user, 0)}**" for user in leaders))
    return _("Wins in {count} matches: {wins}").format(count=tally.matches, wins=wins)


def _buttons(table: TableView) -> list[Button]:
    if table.setup.daily:
        return [my_result(table.id)]
    public = table.setup.place.public
    buttons = ending.what_next(table) if public else [solo.new_match(table)]
    if table.scores and table.setup.game.review:
        buttons.append(results.review(table, len(table.scores), _("Review")))
    if table.scores:
        buttons += [ending.sheet(table, beneath=True), *([] if public else [history.export(table)])]
    return buttons
