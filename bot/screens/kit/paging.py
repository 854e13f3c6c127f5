"""Lists that come a page at a time."""

from collections.abc import Callable, Sequence
from string import ascii_uppercase

from bot.competitions.standings import ScoreT, Standing, ranked
from bot.screens.kit.names import likeness, told_apart
from bot.screens.language import _
from bot.screens.screen import MOST_ROWS, ROW_WIDTH, Button, Row
from bot.screens.text import dotted, lines, literal

PAGE = 10
MARKS = ascii_uppercase[: MOST_ROWS * ROW_WIDTH]
"""Tie a list's lines to their buttons. A number could be taken for that in a thread's name."""


def window(page: int) -> range:
    """Return the places on a page, from 0."""
    return range(page * PAGE, (page + 1) * PAGE)


def page_of(place: int) -> int:
    return place // PAGE


def page_buttons(turn_to: str, page: int, *, more: bool) -> tuple[Row, ...]:
    """Offer Previous and Next, if needed. `turn_to` is an action that lacks only the page."""
    if not page and not more:
        return ()
    return (
        (
            Button(_("Previous"), f"{turn_to}:{page - 1}", enabled=page > 0),
            Button(_("Next"), f"{turn_to}:{page + 1}", enabled=more),
        ),
    )


def ranks(board: Sequence[Standing[ScoreT]], page: int, worded: Callable[[ScoreT], str]) -> str:
    on_page = ranked(board)[window(page).start : window(page).stop]
    looks = {likeness(standing.name) for _rank, standing in on_page}
    alike = [standing for standing in board if likeness(standing.name) in looks]
    listed = (
        dotted(f"`{rank}` {literal(told_apart(standing, alike))}", worded(standing.score))
        for rank, standing in on_page
    )
    return lines(*listed) or _("Nobody is here yet.")
