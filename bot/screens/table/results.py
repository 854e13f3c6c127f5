"""How a deal came out, and the buttons that look back at one."""

from itertools import takewhile

from bot.screens.game import screens_of
from bot.screens.language import _
from bot.screens.screen import Button, Private, Public, Tone, Verb, action
from bot.screens.table import board, players, points
from bot.screens.text import dotted, lines, paragraphs, under
from bot.tables.views import PastPosition, TableView


def deal_result(deal: PastPosition, only: int | None = None) -> Public:
    """Show how a deal was scored: for every seat or, while its cards are sealed, `only` one."""
    table, game = deal.table, deal.table.setup.game
    best = (min if game.lowest_wins else max)(deal.scores)
    seats = (
        lines(
            players.seat_line(
                table.roster,
                seat,
                points.scored(game, score),
                players.total(deal.totals[seat]) if deal.number > 1 else "",
                bold=score == best,
            ),
            under(outcome) if only in (None, seat) else "",
        )
        for seat, (score, outcome) in enumerate(
            zip(deal.scores, screens_of(game).outcome(deal.public, deal.hands), strict=True)
        )
    )
    return Public(
        title=dotted(_("Result"), board.progress(table)),
        text=paragraphs(lines(*seats), _close(deal), players.owned(table, deal.public)),
        tone=Tone.QUIET,
        rows=((review(table, deal.number, _("Review my play")),),) if game.judge else (),
    )


def private_result(deal: PastPosition, only: int | None = None) -> Private:
    result = deal_result(deal, only)
    return Private(result.text, result.title, tone=result.tone, rows=result.rows)


def of_latest(table: TableView) -> list[Button]:
    """Offer the result of the last finished deal, if there is one."""
    latest = action(Verb.DEAL_RESULT, table.id, len(table.scores))
    return [Button(_("Last deal"), latest)] if table.scores else []


def review(table: TableView, deal: int, label: str) -> Button:
    return Button(label, action(Verb.REVIEW, table.id, deal))


def review_of_latest(table: TableView) -> list[Button]:
    """Offer a review of the last finished deal, if there is one and the game has a judge."""
    possible = table.scores and table.setup.game.judge
    return [review(table, len(table.scores), _("Review"))] if possible else []


def _close(deal: PastPosition) -> str:
    """Return the last turn, and what the game has to add."""
    table = deal.table
    last, *earlier = players.moves_in(table, deal.public)
    turn = [last, *takewhile(lambda move: move.seat == last.seat, earlier)]
    recap = screens_of(table.setup.game).recap(deal.public, players.name(table.roster, last.seat))
    return lines(players.move_list(table.roster, turn, len(turn)), recap)
