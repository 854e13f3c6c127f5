"""A page of any board."""

from collections.abc import Callable, Sequence

from bot.screens.language import _
from bot.screens.names import likeness, told_apart
from bot.screens.paging import window
from bot.screens.text import dotted, lines, literal
from bot.tables.standings import ScoreT, Standing, ranked


def ranks(board: Sequence[Standing[ScoreT]], page: int, worded: Callable[[ScoreT], str]) -> str:
    on_page = ranked(board)[window(page).start : window(page).stop]
    looks = {likeness(standing.name) for _rank, standing in on_page}
    alike = [standing for standing in board if likeness(standing.name) in looks]
    listed = (
        dotted(f"`{rank}` {literal(told_apart(standing, alike))}", worded(standing.score))
        for rank, standing in on_page
    )
    return lines(*listed) or _("Nobody is here yet.")
