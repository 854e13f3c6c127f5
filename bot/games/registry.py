"""The one place where a game is registered.

Its screens (`bot.screens.<name>`) and its commands (`cogs.games.<name>`) are found by its name.
"""

from bot.games.game import AnyGame
from bot.games.satamataks import SATAMATAKS
from bot.games.satti import SATTI

GAMES: dict[str, AnyGame] = {game.name: game for game in (SATTI, SATAMATAKS)}
