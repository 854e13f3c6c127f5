"""No view opens a deal that is still being played."""

from random import Random

import pytest

from bot.games.registry import GAMES
from bot.tables import lobby, past, play, views
from bot.tables.refusals import Denied
from bot.tables.roster import Person
from bot.tables.setup import Channel, Setup

HOST = Person(1, "Sara")


@pytest.mark.parametrize("deal", [-1, 0, 1, 2])
def test_only_finished_deals_can_be_replayed_or_reviewed(game, deal):
    setup = Setup(GAMES[game], GAMES[game].rules()).in_channel(Channel(1, 1))
    table = play.deal_if_due(
        lobby.start(lobby.open_table(1, setup, [HOST], 2, 0), 0, HOST), 0, Random(0), 0
    )
    assert views.open_hands(table) is None
    with pytest.raises(Denied):
        views.past_position(table, deal)
    with pytest.raises(Denied):
        past.past_moves(table, HOST.id, deal)
