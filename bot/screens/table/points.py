"""What a deal scored, in words that say whether points are good or bad."""

from bot.games.game import AnyGame, Scores
from bot.screens.language import _, ngettext
from bot.screens.table import players
from bot.screens.text import dotted, unbroken
from bot.tables.views import TableView


def scored(game: AnyGame, points: int) -> str:
    if game.lowest_wins and not points:
        return _("**no** penalty")
    if game.lowest_wins:
        line = ngettext("**{count}** penalty point", "**{count}** penalty points", points)
    elif points < 0:
        line = ngettext("loses **{count}** point", "loses **{count}** points", -points)
    else:
        line = ngettext("scores **{count}** point", "scores **{count}** points", points)
    return line.format(count=abs(points))


def of_deal(table: TableView, deal: int, reader: int | None = None) -> str:
    line = (
        _("Penalty points in deal {deal}")
        if table.setup.game.lowest_wins
        else _("Points in deal {deal}")
    )
    return dotted(line.format(deal=deal), _by_seat(table, table.scores[deal - 1], reader))


def so_far(table: TableView, reader: int) -> str:
    return dotted(_("Totals"), _by_seat(table, table.totals, reader))


def _by_seat(table: TableView, scores: Scores, reader: int | None) -> str:
    """List each seat's points, from the `reader`'s seat round."""
    seats = (*range(reader or 0, len(scores)), *range(reader or 0))
    names = {
        seat: _("You") if seat == reader else players.name(table.roster, seat) for seat in seats
    }
    return dotted(*(unbroken(f"{name}: **{scores[seat]}**") for seat, name in names.items()))
