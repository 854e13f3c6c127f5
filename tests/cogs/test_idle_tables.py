"""A table that nobody is at leaves memory, and no player can tell."""

import gc
import weakref
from unittest.mock import patch

import pytest

from bot.storage.messages.posts import Posts
from bot.storage.tables.matches import Matches
from bot.tables.scheduler import HEARTBEAT
from bot.tables.service import IDLE_AFTER
from bot.tables.store import Unavailable
from bot.tables.table import Table
from tests.decks import stacked
from tests.night import text

LONG_ENOUGH = IDLE_AFTER + 3 * 60


def in_memory(night):
    gc.collect()
    channels = (0, night.channel.id)
    return [t for t in gc.get_objects() if type(t) is Table and t.setup.channel in channels]


@pytest.fixture
async def idle(night):
    await night.start(night.sara, night.ali, deck=stacked("7H", "6H"), clock="1d")
    await night.wait(LONG_ENOUGH)
    assert list(night.parts.tables) == []
    return night


async def test_a_table_and_a_solo_match_leave_memory_and_carry_on(night):
    others = in_memory(night)
    await night.start(night.sara, night.ali, deck=stacked("7H", "6H"), clock="1d")
    solo = await night.run(night.khala, "solo")
    await night.wait(LONG_ENOUGH)
    assert len(in_memory(night)) == len(others)

    await night.run(night.sara, "play", card="7H")
    assert "Sara played 7♥" in text(night.table)
    assert "Your turn" in text(night.dms(night.ali)[-1])
    assert text(await night.run(night.khala, "solo")).startswith(text(solo).split("\n")[0])


async def test_its_messages_are_freed_without_waiting_for_the_collector(night):
    await night.start(night.sara, night.ali, clock="1d")
    board = weakref.ref(night.env.bot.services.sync.table(1).main)
    gc.disable()
    try:
        await night.wait(LONG_ENOUGH)
        assert board() is None
    finally:
        gc.enable()


async def test_looking_at_it_again_redraws_nothing(idle):
    before = len(idle.requests())
    await idle.run(idle.sara, "hand")
    await idle.wait(120)
    assert idle.requests()[before:] == []


async def test_its_turn_still_runs_out_after_a_restart(idle):
    await idle.restart(down_for=60)
    assert list(idle.parts.tables) == []
    await idle.wait(idle.deadline - idle.now - 2)
    assert idle.moves == []
    await idle.wait(4)
    assert idle.moves == ["7H"]


async def test_chat_still_buries_it(idle):
    for _ in range(8):
        await idle.watcher.send(idle.channel, "Still there?")
    buried = idle.table.id
    await idle.run(idle.sara, "play", card="7H")
    assert [table.id > buried for table in idle.live_tables] == [True]


async def test_it_is_posted_again_if_it_is_deleted(idle):
    idle.env.backend.delete_message(idle.channel.id, idle.table.id)
    await idle.env.settle()
    assert len(idle.live_tables) == 1


@pytest.mark.parametrize("read", [(Matches, "load"), (Posts, "of")])
async def test_it_is_posted_again_though_the_database_was_out_when_it_was_deleted(idle, read):
    with patch.object(*read, side_effect=Unavailable("out")):
        idle.env.backend.delete_message(idle.channel.id, idle.table.id)
        await idle.env.settle()
    await idle.wait(HEARTBEAT)
    assert len(idle.live_tables) == 1


async def test_it_closes_with_its_channel(idle):
    idle.env.backend.delete_channel(idle.channel.id)
    await idle.env.settle()
    assert idle.sql("SELECT ending FROM matches") == [("gone",)]


async def test_it_follows_a_change_of_preferences(idle):
    await idle.run(idle.sara, "preferences", auto_play=True)
    await idle.wait(1)
    assert idle.moves[:1] == ["7H"]


async def test_a_start_loads_no_solo_match_until_it_lapses(night):
    await night.run(night.khala, "solo")
    ((due,),) = night.sql("SELECT due_at FROM deadlines WHERE name = 'lapse'")
    night.sql("UPDATE matches SET active_at = active_at - ?", due - night.now - 600)
    night.sql("UPDATE deadlines SET due_at = ?", night.now + 600)
    night.sql("INSERT OR REPLACE INTO deadlines VALUES (1, 'automatic', ?)", night.now - 3600)
    await night.restart()
    await night.wait(590)
    assert list(night.parts.tables) == []
    await night.wait(20)
    assert night.sql("SELECT ending FROM matches") == [("lapsed",)]


@pytest.mark.parametrize(
    ("command", "choice", "moves"),
    [
        ("preferences", {"pings": False}, []),
        ("preferences", {"auto_play": True}, ["pass"]),
        ("preferences", {"auto_pass": "on"}, ["pass"]),
        ("houserules table", {"auto_pass": True}, ["pass"]),
    ],
)
async def test_a_start_loads_a_table_for_its_only_move_if_someone_may_want_it_made(
    night, monkeypatch, command, choice, moves
):
    await night.restart(satti_pace=5)
    await night.run(night.admin, command, **choice)
    await night.start(night.sara, night.admin, night.ali, deck=stacked("7H 7S 7C 7D 8H", "", "6H"))
    await night.run(night.sara, "play", card="7H")
    # With thousands of tables behind, catching up takes minutes.
    monkeypatch.setattr("cogs.delivery.transport.outbox._FEW_QUEUED", 0)
    await night.restart(satti_pace=5)
    await night.wait(6)
    assert night.moves == ["7H", *moves]
    assert len(list(night.parts.tables)) == len(moves)
