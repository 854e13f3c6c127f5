"""The wall clock is set, or a match's rows are damaged. Neither costs anyone else anything."""

import logging

import pytest

from bot.tables.refusals import Why
from tests.app.room import DAY, HOUR, refused
from tests.decks import stacked
from tests.storage.damage import zero_page_holding


async def test_a_match_does_not_lapse_while_the_machine_sleeps(room, game):
    table = await room.start(room.sara, room.ali, game=game, clock="off")
    room.set_clock(4 * DAY)
    # Past a heartbeat, which looks for what is due.
    await room.wait(7 * HOUR)
    assert (await room.ending(table), room.places) == (None, {})


async def test_a_turn_runs_out_though_the_clock_was_put_back(room):
    await room.start(room.sara, room.ali, clock="30s")
    room.set_clock(-HOUR)
    await room.wait(14)
    assert room.moves == []
    await room.wait(32)
    assert room.moves == ["7H"]


async def test_so_it_does_if_that_happened_while_the_bot_was_down(room):
    await room.start(room.sara, room.ali, clock="30s")
    await room.close()
    room.set_clock(-HOUR)
    await room.open()
    await room.wait(31)
    assert room.moves == ["7H"]


async def test_a_computer_moves_though_its_turn_began_in_the_future(room):
    await room.restart(satti_pace=10)
    await room.start(room.sara, computers=1, deck=stacked("", "7H"))
    await room.close()
    assert room.moves == []
    room.sql("UPDATE matches SET turn_began = turn_began + 3600")
    await room.open()
    assert room.moves == ["7H"]


async def test_a_damaged_page_of_one_matchs_moves_parks_that_table_only(room, app, read, caplog):
    khala = room.inside(room.khala, room.new_channel())
    damaged = await room.start(khala, computers=1, deck=stacked("", "7H"))
    # Other moves fill the rest of its page, so that the next match's are on another.
    room.sql("""
        WITH RECURSIVE counting(n) AS (SELECT 1 UNION SELECT n + 1 FROM counting LIMIT 400)
        INSERT INTO moves SELECT 0, 1, n, 'filler ' || n || '.' FROM counting
    """)
    whole = await room.start(room.sara, computers=1, deck=stacked("7H", "6H"))
    await room.close()
    zero_page_holding(room.database, b"filler 1.")

    await room.open()

    assert "🐯 Tiger Bot played" in await read.table(await room.play(whole, "7H"))
    with refused(Why.PARKED, "set aside"):
        await app.play.end(khala, damaged)
    assert "Who's in?" in await read.table(await room.lobby(khala))
    [error] = [r.getMessage() for r in caplog.records if r.levelno >= logging.ERROR]
    assert f"table={damaged} is parked: Damaged" in error
    caplog.clear()


@pytest.mark.parametrize(
    "damage",
    [
        "level = CAST(x'7374ff616479' AS TEXT)",
        "rules = json_set(rules, '$.jokers', 2)",
        "table_rules = json_set(table_rules, '$.clock', '5m')",
        "game = 'rung'",
    ],
)
async def test_a_setup_that_cannot_be_read_parks_its_table(room, read, caplog, damage):
    await room.start(room.sara, room.ali)
    room.sql(f"UPDATE matches SET {damage}")
    await room.restart()
    assert "Who's in?" in await read.table(await room.lobby(room.sara))
    assert room.sql("SELECT ending FROM matches ORDER BY id") == [("parked",), (None,)]
    caplog.clear()
