"""Names that a release has promised, which programs outside this repository may use."""

from importlib import import_module

import pytest


@pytest.mark.parametrize(
    ("module", "name"),
    [
        ("bot.cli", "main"),
        ("bot.games.game", "Game"),
        ("bot.games.options", "Options"),
        ("bot.games.registry", "GAMES"),
        ("bot.screens.game", "GameScreens"),
        ("cogs.games.table_commands", "TableCommands"),
        ("cogs.moves", "TypedMoves"),
        ("cogs.support.dispatch", "with_request"),
        ("cogs.support.request", "Request"),
    ],
)
def test_a_released_name_is_where_it_was(module, name):
    assert hasattr(import_module(module), name)
