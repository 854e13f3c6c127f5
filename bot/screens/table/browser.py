"""What chat says of the table in a browser."""

from dataclasses import replace
from typing import TypeVar

from bot.screens.game import screens_of
from bot.screens.language import _
from bot.screens.screen import MOST_ROWS, ROW_WIDTH, Button, Private, Screen, Style, Verb, action
from bot.screens.text import aside, lines
from bot.tables.views import TableView

ScreenT = TypeVar("ScreenT", bound=Screen)


def with_open_button(screen: ScreenT, table: TableView) -> ScreenT:
    """Add Open in browser to a screen of a match in play, if its game has a page."""
    if table.ending or not (table.deal_number and screens_of(table.setup.game).felt):
        return screen
    button = Button(_("Open in browser"), action(Verb.BROWSER, table.id))
    rows = [*screen.rows, ()][:MOST_ROWS]
    for at, row in reversed(list(enumerate(rows))):
        if isinstance(row, tuple) and len(row) < ROW_WIDTH:
            rows[at] = (*row, button)
            break
    return replace(screen, rows=tuple(rows))


def link(table: TableView, user: int, url: str) -> Private:
    """Give a person their link. It is on a button alone, where no stream or screenshot shows it."""
    what = _("Your seat is ready.") if table.roster.find(user) else _("You can watch the table.")
    care = _("This link works once, for five minutes. It signs in as you, so don't share it.")
    opening = Button(_("Open the table"), "", url=url)
    sign_out = Button(_("Sign out everywhere"), action(Verb.SIGN_OUT))
    return Private(lines(f"**{what}**", care), rows=((opening, sign_out),))


def signed_out() -> Private:
    done = _("Every browser is signed out, and your links no longer work.")
    return Private(lines(done, _("**Open in browser** makes another.")))


def in_place_of_a_panel(table: TableView) -> Private:
    """Return what a panel or a DM becomes while its player is on the page."""
    text = _("You opened this table in your browser. **My hand** brings it back here.")
    back = Button(_("My hand"), action(Verb.HAND, table.id), Style.PRIMARY)
    return with_open_button(Private(aside(text), rows=((back,),)), table)
