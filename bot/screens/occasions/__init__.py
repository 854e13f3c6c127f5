"""What a table says because of the occasion: an ordinary match, a solo, a daily or a fixture.

The shared screens ask a table's occasion for its words and buttons, and never which one it is.
"""

from bot.screens.occasions.daily import DailyOccasion
from bot.screens.occasions.fixtures import FixtureOccasion
from bot.screens.occasions.ordinary import Occasion
from bot.screens.occasions.solo import SoloOccasion
from bot.tables.setup import Setup


def occasion_of(setup: Setup) -> Occasion:
    if setup.fixture:
        return FixtureOccasion(setup, setup.fixture)
    if setup.daily:
        return DailyOccasion(setup, setup.daily)
    return Occasion(setup) if setup.place.public else SoloOccasion(setup)
