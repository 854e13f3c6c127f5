"""The longest match still fits on its score sheet."""

from dataclasses import replace
from random import Random

from bot.games.satti import SATTI
from bot.screens.records import history
from bot.tables import lobby, play
from bot.tables.clock import Timing
from bot.tables.roster import Person
from bot.tables.setup import Channel, Setup
from bot.tables.views import table_view

MOST_ROWS = 5


def test_fifty_deals_and_a_tie_break():
    setup = Setup(SATTI, SATTI.rules(), timing=Timing(lobby_lapse=None)).in_channel(Channel(1, 2))
    table = play.deal_if_due(lobby.open_table(1, setup, [Person(1, "Sara")], 1, 0), 0, Random(0), 0)
    sheet = history.sheet(
        replace(table_view(table), scores=((0, 1),) * 51),
        reader=1,
        now=0,
        listed_at=0,
        referee=True,
    )
    assert len(sheet.rows) == MOST_ROWS
    assert sheet.rows[-2].choices[-1].label == "Deal 51"
