"""A computer's wait and its thinking outlast a change that leaves its position alone."""

import asyncio

import pytest

from bot.tables.auto_player import AutoPlayer


@pytest.fixture
async def table(room):
    """A computer is on turn, and waits ten seconds."""
    await room.restart(satti_pace=10)
    table = await room.start(room.sara, computers=1)
    while (await room.table(table)).awaited:
        await room.move(table)
    return table


async def look_from_the_dm_and_back(room, table):
    before = (await room.table(table)).version
    for actor in room.in_dm(room.sara), room.sara:
        await room.app.play.hand(actor, table)
    assert (await room.table(table)).version == before + 2


async def test_a_look_does_not_restart_the_wait(room, table):
    moves = (await room.table(table)).moment.moves
    await room.wait(6)
    await look_from_the_dm_and_back(room, table)
    await room.wait(3)
    assert (await room.table(table)).moment.moves == moves
    await room.wait(2)
    assert (await room.table(table)).moment.moves == moves + 1


async def test_a_look_does_not_throw_its_thinking_away(room, table, monkeypatch):
    moves, choose, thoughts = (await room.table(table)).moment.moves, AutoPlayer.move_at, []

    async def interrupted(auto_player, position):
        if not position.awaited:
            thoughts.append(position.moment)
            await look_from_the_dm_and_back(room, table)
            await asyncio.sleep(0.01)
        return await choose(auto_player, position)

    monkeypatch.setattr(AutoPlayer, "move_at", interrupted)
    await room.wait(11)
    assert (len(thoughts), (await room.table(table)).moment.moves) == (1, moves + 1)


async def test_a_pause_does_stop_the_move_and_resuming_begins_the_wait_again(room, table):
    moves = (await room.table(table)).moment.moves
    await room.wait(6)
    await room.app.play.pause(room.sara, table)
    await room.wait(60)
    await room.app.play.resume(room.sara, table)
    await room.wait(9)
    assert (await room.table(table)).moment.moves == moves
    await room.wait(2)
    assert (await room.table(table)).moment.moves == moves + 1
