"""A private match waits for its expert, and never has steady's move in its place."""

import asyncio
from functools import partial

import pytest

from bot.games.game import Level
from bot.games.satti import SATTI
from bot.tables.refusals import Why
from tests.app.room import SHARD, refused
from tests.decks import stacked
from tests.tables.experts import crash, first_legal, held_up

pytestmark = pytest.mark.slow

DECK = stacked("7H 7S 7C 7D 9H", "6H", "5H", "4H")


@pytest.fixture
def expert(monkeypatch):
    """Call it with what the expert is to do, in a real worker."""
    monkeypatch.setitem(SATTI.computers, Level.EXPERT, first_legal)
    return partial(monkeypatch.setitem, SATTI.computers, Level.EXPERT)


def open_with_the_seven(room, actor, table):
    return room.app.play.move(actor, table, lambda _seat: SATTI.read_move("7H"))


async def test_twelve_solo_players_at_once_all_play_the_expert(room, read, expert, monkeypatch):
    people = [room.person(f"Player {number}") for number in range(12)]
    tables = {each: await room.solo(each, deck=DECK, level=Level.EXPERT) for each in people}
    monkeypatch.setitem(SATTI.computers, Level.STEADY, None)

    await room.at_once(*(open_with_the_seven(room, each, tables[each]) for each in people))

    for actor, table in tables.items():
        assert "🦊 Fox Bot played 4♥" in await read.panel(table, actor)
    assert room.app.shards.expert_fallbacks == 0


async def test_a_move_that_the_expert_cannot_answer_is_refused_and_can_be_made_again(room, expert):
    table = await room.solo(room.sara, deck=DECK, level=Level.EXPERT)
    expert(crash)

    with refused(Why.EXPERT_FAILED, "Try again in a moment"):
        await open_with_the_seven(room, room.sara, table)

    assert (room.moves, len(await room.hand(table, room.sara))) == ([], 13)
    expert(first_legal)
    await open_with_the_seven(room, room.sara, table)
    assert len(room.moves) == 4


async def test_a_match_that_is_waiting_holds_up_no_reader_and_no_heartbeat(
    room, read, expert, tmp_path
):
    table, gate = await room.solo(room.sara, deck=DECK, level=Level.EXPERT), tmp_path / "gate"
    tables, version = room.parts.tables, (await room.seen(table)).version
    expert(partial(held_up, gate, first_legal))
    moving = asyncio.create_task(open_with_the_seven(room, room.sara, table))
    try:
        async with asyncio.timeout(30):
            while not gate.with_suffix(".reached").exists():  # noqa: ASYNC110
                await asyncio.sleep(0.01)
            # As another process would, so that the heartbeat has to load it.
            room.sql("UPDATE matches SET version = version + 1")
            await tables.catch_up(SHARD)
            assert (await tables.get(table)).version == version + 1
            assert room.moves == []
    finally:
        gate.touch()
    await moving
    assert len(room.moves) == 4
    assert "7♠" in (await read.panel(table, room.sara)).moves
