"""How a deal and a match came out, and the score sheet."""

from bot.competitions.daily.attempts import Outcome
from bot.games.cards import codes
from bot.screens.daily.result import result as daily_result
from bot.screens.game import Json, screens_of
from bot.screens.language import _
from bot.screens.page.buttons import buttons, buttons_of
from bot.screens.page.scene import felt_of, seats_at
from bot.screens.player.seats import what_it_brought
from bot.screens.table import board, ending, news, players, results
from bot.screens.table.wording import wording_of
from bot.screens.text import dotted, lines, without_cards
from bot.tables.result import Finisher
from bot.tables.views import PastPosition, TableView, View


def deal_result(deal: PastPosition, only: int | None) -> Json:
    """Describe a finished deal, with every hand or, while its cards are sealed, `only` one."""
    table, game = deal.table, deal.table.setup.game
    screens, best = screens_of(game), (min if game.lowest_wins else max)(deal.scores)
    rows = [
        {
            "hand": codes(screens.in_order(deal.public, hand)) if only in (None, seat) else None,
            # The cards themselves are shown beside it.
            "outcome": without_cards(outcome) if only in (None, seat) else "",
            "score": deal.scores[seat],
            "total": deal.totals[seat],
            "best": deal.scores[seat] == best,
        }
        for seat, (hand, outcome) in enumerate(
            zip(deal.hands, screens.outcome(deal.public, deal.hands), strict=True)
        )
    ]
    return {
        "deal": deal.number,
        "title": dotted(_("Result"), board.progress(table)),
        "text": _how_it_ended(deal, only),
        "points": _("Penalty") if game.lowest_wins else _("Points"),
        "rows": rows,
        "seats": seats_at(table, deal.public),
        "felt": felt_of(table).table(deal.public),
    }


def standings(
    view: View,
    daily: Outcome | None,
    news_since: str,
    next_table: int | None,
    rematch: TableView | None,
) -> Json:
    """Describe the end of a match. `news_since` is what has followed it in its tournament."""
    table, wording = view.table, wording_of(view.table.setup)
    own = next((each for each in table.result if each.player.user == view.user), None)
    if daily:
        screen = daily_result(daily)
        text, offered = screen.text, buttons_of(screen)
    else:
        brought = what_it_brought(table, view.user, view.grade) if own else ""
        text = lines(brought, wording.afterwards(table), news_since)
        offered = wording.what_next(table) if view.user in table.roster.company() else []
        offered += wording.next_step(table, own, view.grade)[1] if own else []
    looking_back = [ending.sheet(table), *results.of_latest(table)] if table.scores else []
    found = [each for each in offered if each not in looking_back]
    return {
        "verdict": ending.verdict(table),
        "won": bool(own and own.won),
        "rows": [_place(table, finisher, view.user) for finisher in table.result],
        "text": text,
        "invitation": _invitation(rematch) if rematch else "",
        "buttons": buttons([*found, *looking_back]),
        "next": next_table and str(next_table),
    }


def _invitation(rematch: TableView) -> str:
    host = rematch.roster.host
    line = _("**{name}** would like a rematch.")
    return line.format(name=players.person_name(rematch.roster, host)) if host else ""


def score_sheet(table: TableView) -> Json:
    """Describe the score sheet, as a grid with a row for each seat."""
    deals = range(1, len(table.scores) + 1)
    grid = [
        [players.name(table.roster, seat), *(str(deal[seat]) for deal in table.scores), str(total)]
        for seat, total in enumerate(table.totals)
    ]
    better = _("The lowest total wins.") if table.setup.game.lowest_wins else ""
    return {
        "title": _("Score sheet"),
        "text": lines(_("Each column is a deal."), better)
        if table.scores
        else ending.score_sheet(table),
        "grid": [[_("Player"), *map(str, deals), _("Total")], *grid] if table.scores else None,
        "footer": "",
        "buttons": [],
    }


def _how_it_ended(deal: PastPosition, only: int | None) -> str:
    if only is None:
        return news.last_move(deal, None)
    return _("The other hands stay sealed while others can still play these cards.")


def _place(table: TableView, finisher: Finisher, user: int) -> Json:
    player = finisher.player
    seat = player.seat or 0
    medal = ending.MEDALS[finisher.place - 1] if ending.has_a_medal(table, finisher) else ""
    return {
        "place": finisher.place,
        "medal": medal,
        "name": players.own_name(table.roster, player),
        "note": dotted(*ending.story_of(table, player, finisher)),
        # A seat's points are shown once, beside whoever had it last.
        "total": table.totals[seat] if table.scores and table.roster.at(seat) == player else None,
        "mine": player.user == user,
    }
