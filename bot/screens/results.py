"""How a deal came out, how a match ended, and the score sheet."""

from functools import partial

from bot.games.game import totals
from bot.screens import players
from bot.screens.art.chart import draw_totals
from bot.screens.game import screens_of
from bot.screens.language import N_, _, all_of, ngettext
from bot.screens.lobby import stakes
from bot.screens.screen import Button, Picture, Public, Style, Tone, Verb, action
from bot.screens.text import dotted, lines, paragraphs, under
from bot.tables.table import Ending
from bot.tables.views import PastPosition, TableView

_MEDALS = "🥇🥈🥉"
_ENDINGS = {
    Ending.FORFEITED: N_("The table was closed early."),
    Ending.CANCELLED: N_("A moderator closed the table, so nobody is rated."),
    Ending.DESERTED: N_("Everyone has left."),
    Ending.LAPSED: N_("Nobody played for too long, so the table was closed."),
    Ending.GONE: N_("The table's channel is gone."),
    Ending.PARKED: N_("This match's saved moves are damaged, so it was set aside."),
}


def deal_result(deal: PastPosition) -> Public:
    table, game = deal.table, deal.table.setup.game
    screens = screens_of(game)
    best = (min if game.lowest_wins else max)(deal.scores)
    seats = (
        lines(
            players.seat_line(
                table.roster,
                seat,
                f"**{points:+}**" if points else "**0**",
                players.total(deal.totals[seat]),
                bold=points == best,
            ),
            under(outcome),
        )
        for seat, (points, outcome) in enumerate(
            zip(deal.scores, screens.outcome(deal.public, deal.hands), strict=True)
        )
    )
    review = Button(_("Review my play"), action(Verb.REVIEW, table.id, deal.number))
    return Public(
        title=dotted(_("Result"), screens.progress(table.setup.rules, deal.number)),
        text=lines(*seats),
        tone=Tone.QUIET,
        rows=((review,),) if game.review else (),
    )


def final(table: TableView) -> Public:
    """The table's last message, however it ended."""
    buttons = []
    if table.deal_number:
        buttons.append(Button(_("Rematch"), action(Verb.REMATCH, table.id), Style.SUCCESS))
    if table.scores:
        buttons.append(Button(_("Score sheet"), action(Verb.SCORES, table.id)))
    return Public(
        title=final_title(table),
        text=final_standing(table),
        footer=stakes(table) if table.ending is Ending.WON else "",
        tone=Tone.YOUR_TURN if table.ending is Ending.WON else Tone.QUIET,
        picture=chart(table),
        rows=(tuple(buttons),) if buttons else (),
    )


def final_title(table: TableView) -> str:
    state = _("Match over") if table.deal_number else _("Lobby closed")
    return dotted(_(screens_of(table.setup.game).title), state)


def final_standing(table: TableView) -> str:
    seats = range(len(table.totals)) if table.scores else ()
    return paragraphs(verdict(table), lines(*(_standing_line(table, seat) for seat in seats)))


def verdict(table: TableView) -> str:
    if table.ending is None:
        return ""
    if table.ending is Ending.LAPSED and table.clock.is_paused:
        return _("The match stayed paused for too long, so it was closed and nobody is rated.")
    if table.ending is not Ending.WON:
        return _(_ENDINGS[table.ending])
    names = all_of(f"**{players.name(table.roster, seat)}**" for seat in table.winners)
    return ngettext("🏆 {names} wins!", "🏆 {names} share the win!", len(table.winners)).format(
        names=names
    )


def score_sheet(table: TableView) -> str:
    if not table.scores:
        return _("No deal has finished yet.")
    seats = (
        lines(_standing_line(table, seat), under(", ".join(map(str, by_deal))))
        for seat, by_deal in enumerate(zip(*table.scores, strict=True))
    )
    return lines(*seats)


def chart(table: TableView) -> Picture | None:
    if not table.scores:
        return None
    running = [totals(table.scores[:deal]) for deal in range(1, len(table.scores) + 1)]
    description = _("A chart of each seat's running total. In seat order they end at {totals}.")
    return Picture(description.format(totals=all_of(table.totals)), partial(draw_totals, running))


def _standing_line(table: TableView, seat: int) -> str:
    total, sign = table.totals[seat], 1 if table.setup.game.lowest_wins else -1
    ahead = sum(sign * other < sign * total for other in table.totals)
    medal = _MEDALS[ahead : ahead + 1] if table.ending is Ending.WON else ""
    line = players.seat_line(table.roster, seat, players.total(total), bold=seat in table.winners)
    return f"{line} {medal}".rstrip()
