"""The buttons that the page has, and a chat screen as a sheet over the table."""

from collections.abc import Iterable

from bot.screens.game import Json
from bot.screens.screen import Button, Screen, Style, Verb

ON_THE_PAGE = (
    *(Verb.HAND, Verb.RESUME, Verb.HINT, Verb.START, Verb.PREFER),
    *(Verb.RULES, Verb.SCORES, Verb.DEAL_RESULT, Verb.STANDINGS),
    *(Verb.REMATCH, Verb.NEW_MATCH),
)
"""What the page can do. A button with any other verb is left to chat."""


def buttons(offered: Iterable[Button]) -> list[Json]:
    return [
        {"label": each.label, "action": each.action, "main": each.style is not Style.SECONDARY}
        for each in offered
        if each.enabled and each.action.partition(":")[0] in ON_THE_PAGE
    ]


def buttons_of(screen: Screen) -> list[Button]:
    return [button for row in screen.rows if isinstance(row, tuple) for button in row]


def sheet(screen: Screen) -> Json:
    return {
        "title": screen.title,
        "text": screen.words(pictured=False),
        "footer": screen.footer,
        "buttons": buttons(buttons_of(screen)),
    }
