"""How a deal came out, and what the coach advises in a hint or a review."""

from itertools import takewhile
from typing import Any

from bot.games.game import Advice, AnyGame
from bot.screens.game import screens_of
from bot.screens.language import _
from bot.screens.screen import Button, Public, Tone, Verb, action
from bot.screens.table import board, players
from bot.screens.text import dotted, lines, paragraphs, under
from bot.tables.views import PastPosition, TableView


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
    return Public(
        title=dotted(_("Result"), board.progress(table)),
        text=paragraphs(lines(*seats), _close(deal)),
        tone=Tone.QUIET,
        rows=((review(table, deal.number, _("Review my play")),),) if game.judge else (),
    )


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


def hint(game: AnyGame, advice: Advice[Any]) -> str:
    screens = screens_of(game)
    return lines(f"💡 **{screens.move_name(advice.move)}**", screens.reason(advice))
