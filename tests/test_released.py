"""Names that a release has promised, which programs outside this repository may use."""

from importlib import import_module
from random import Random

import pytest

from bot.client import SattiBot
from bot.config import Settings


@pytest.mark.parametrize(
    ("module", "name"),
    [
        ("bot.cli", "main"),
        ("bot.games.game", "Game"),
        ("bot.games.options", "Options"),
        ("bot.games.registry", "GAMES"),
        ("bot.screens.game", "GameScreens"),
        ("cogs.table_commands", "TableCommands"),
        ("cogs.moves", "TypedMoves"),
        ("cogs.support.dispatch", "with_request"),
        ("cogs.support.request", "Request"),
        ("cogs.handling", "handled"),
        ("cogs.ask", "Ask"),
    ],
)
def test_a_released_name_is_where_it_was(module, name):
    assert hasattr(import_module(module), name)


def test_the_bot_takes_its_randomness_under_the_released_keyword():
    rng = Random()
    assert SattiBot(Settings.model_construct(), dice=rng)._rng is rng
