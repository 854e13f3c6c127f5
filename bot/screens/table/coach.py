"""What the coach advises, in a hint or a review."""

from typing import Any

from bot.games.game import Advice, AnyGame
from bot.screens.game import screens_of
from bot.screens.text import lines


def hint(game: AnyGame, advice: Advice[Any]) -> str:
    screens = screens_of(game)
    return lines(f"💡 **{screens.move_name(advice.move)}**", screens.reason(advice))
