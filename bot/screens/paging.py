"""Lists that come a page at a time."""

from bot.screens.language import _
from bot.screens.screen import Button, Row

PAGE = 10


def window(page: int) -> range:
    """The places on a page, from 0."""
    return range(page * PAGE, (page + 1) * PAGE)


def page_of(place: int) -> int:
    return place // PAGE


def page_buttons(turn_to: str, page: int, *, more: bool) -> tuple[Row, ...]:
    """`turn_to` is an action that lacks only the page."""
    if not page and not more:
        return ()
    return (
        (
            Button(_("Previous"), f"{turn_to}:{page - 1}", enabled=page > 0),
            Button(_("Next"), f"{turn_to}:{page + 1}", enabled=more),
        ),
    )
