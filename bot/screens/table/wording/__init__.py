"""What a table says because of its kind: an ordinary match, a solo, a daily or a fixture.

The shared screens ask a table's wording for its words and buttons, and never which one it is.
"""

from bot.screens.table.wording.daily import DailyWording
from bot.screens.table.wording.fixtures import FixtureWording
from bot.screens.table.wording.ordinary import TableWording
from bot.screens.table.wording.solo import SoloWording
from bot.tables.setup import Setup


def wording_of(setup: Setup) -> TableWording:
    if setup.fixture:
        return FixtureWording(setup, setup.fixture)
    if setup.daily:
        return DailyWording(setup, setup.daily)
    return TableWording(setup) if setup.shared else SoloWording(setup)
