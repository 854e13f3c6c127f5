"""What the coach advises, in a hint or as a puzzle's answer."""

from typing import Any

from bot.games.game import Advice, AnyGame
from bot.screens.game import screens_of
from bot.screens.language import _
from bot.screens.screen import Button, Verb, action
from bot.screens.text import lines
from bot.tables.views import TableView


def hint_button(table: TableView) -> Button:
    return Button(_("Hint"), action(Verb.HINT, table.id))


def hint(game: AnyGame, advice: Advice[Any]) -> str:
    screens = screens_of(game)
    return lines(f"💡 **{screens.move_name(advice.move)}**", screens.reason(advice))
