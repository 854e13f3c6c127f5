"""What a player's panel becomes when the match is over: how it went for them, and what next."""

from collections.abc import Callable

from bot.screens.language import _
from bot.screens.records import history
from bot.screens.screen import Button, Private, Tone, rows_of
from bot.screens.table import ending, news, players, results
from bot.screens.table.wording import wording_of
from bot.screens.text import dotted, lines, paragraphs
from bot.tables.ending import Ending
from bot.tables.views import PastPosition, TableView


def farewell(table: TableView, user: int | None, last_deal: Callable[[], PastPosition]) -> Private:
    wording = wording_of(table.setup)
    own = next((each for each in table.result if each.player.user == user), None)
    last_card = news.last_move(last_deal(), user) if table.ending is Ending.WON else ""
    return Private(
        title=ending.title(table),
        text=paragraphs(
            lines(last_card, ending.verdict(table)),
            lines(wording.how_it_went(table, own), rating_change(table, user), _tally(table)),
            ending.score_sheet(table) if table.scores or table.result else "",
            wording.afterwards(table),
        ),
        tone=Tone.YOUR_TURN if own and own.won else Tone.QUIET,
        rows=rows_of(*wording.what_next(table), *_looking_back(table), width=3),
    )


def rating_change(table: TableView, user: int | None) -> str:
    if user is None or user not in table.aftermath.ratings:
        return ""
    before, after = table.aftermath.ratings[user]
    return _("Rating: {rating}").format(rating=f"{before} → **{after}** ({after - before:+})")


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
    return [*results.review_of_latest(table), *sheet, *history.own_record(table)]
