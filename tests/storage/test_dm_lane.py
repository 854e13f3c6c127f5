"""Every process takes its turns at opening a DM from one lane."""

import asyncio

from bot.storage.messages.posts import DmLane
from bot.tables.posts import DMS_STOP_FOR, Wait


async def test_processes_share_the_turns_and_a_stop(database):
    now = 1_000_000
    lanes = [DmLane(database, lambda: now) for _ in range(4)]
    waits = await asyncio.gather(*(lane.take_turn(2) for lane in lanes))
    assert sorted(waits, key=bool) == [None, *[Wait(2, stopped=False)] * 3]

    await lanes[0].stop()
    now += 60
    assert await lanes[1].take_turn(2) == Wait(DMS_STOP_FOR - 60, stopped=True)
    now += DMS_STOP_FOR
    assert await lanes[1].take_turn(2) is None


async def test_a_clock_that_is_set_back_a_day_does_not_shut_it_for_a_day(database):
    now = 1_000_000
    lane = DmLane(database, lambda: now)
    await lane.take_turn(2)
    now -= 24 * 60 * 60
    assert await lane.take_turn(2) is None
