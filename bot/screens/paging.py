"""Lists that come a page at a time."""

from bot.screens.language import _
from bot.screens.screen import Button, Row

PAGE = 10


def page_buttons(turn_to: str, page: int, found: int) -> tuple[Row, ...]:
    """`turn_to` is an action that lacks only the page. Look-ups fetch one more than a page."""
    more = found > PAGE
    if not page and not more:
        return ()
    return (
        (
            Button(_("Previous"), f"{turn_to}:{page - 1}", enabled=page > 0),
            Button(_("Next"), f"{turn_to}:{page + 1}", enabled=more),
        ),
    )
