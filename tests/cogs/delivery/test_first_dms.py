"""The order in which the queue opens DMs, and what does not hold it up."""

import asyncio
from unittest.mock import AsyncMock, Mock

import pytest

from cogs.delivery.live.first_dms import FirstDms
from cogs.delivery.transport.faults import Fault, Undelivered


async def opened_for(waiting, open_dm):
    """Each waiter, as (server, user), in the order in which they heard, and what they heard."""
    lane, heard = AsyncMock(**{"take_turn.return_value": None}), asyncio.Queue()
    queue = FirstDms(lane, Mock(open_dm=AsyncMock(side_effect=open_dm)), AsyncMock(), gap=0)
    for guild, user in waiting:
        opened = Mock(side_effect=lambda channel, user=user: heard.put_nowait((user, channel)))
        queue.join(guild, Mock(reader=user, opened=opened))
    try:
        return [await asyncio.wait_for(heard.get(), 30) for _ in waiting]
    finally:
        await queue.close()


async def test_servers_take_turns_and_someone_at_two_tables_takes_one():
    waiting = [(1, 11), (1, 12), (1, 13), (2, 21), (2, 12)]
    heard = await opened_for(waiting, iter([1, 2, 3, 4]))
    assert heard == [(11, 1), (21, 2), (12, 3), (12, 3), (13, 4)]


@pytest.mark.parametrize("error", [Undelivered(Fault.DMS_CLOSED, OSError()), ZeroDivisionError()])
async def test_someone_who_cannot_be_reached_holds_up_nobody(error):
    assert await opened_for([(1, 11), (1, 12)], [error, 2]) == [(11, None), (12, 2)]


async def test_a_passing_fault_is_tried_again(monkeypatch):
    monkeypatch.setattr("cogs.delivery.live.first_dms._RETRY_AFTER", 0)
    assert await opened_for([(1, 11)], [Undelivered(Fault.TRANSIENT, OSError()), 1]) == [(11, 1)]
