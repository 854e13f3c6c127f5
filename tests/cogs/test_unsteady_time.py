"""The machine sleeps, the process freezes, and the wall clock is set. None of it costs anyone."""

import time

import discord
import pytest

from tests.night import refused

HOUR, DAY = 3600, 24 * 3600


@pytest.fixture
def set_clock(monkeypatch):
    """Moves the wall clock alone, which is also what a sleeping machine wakes up to."""
    offset, utcnow = [0], discord.utils.utcnow
    monkeypatch.setattr("bot.client._now", lambda: utcnow().timestamp() + offset[0])

    def set_clock(by):
        offset[0] += by

    return set_clock


@pytest.fixture
async def night(set_clock, night):
    await night.restart()
    return night


async def test_nor_if_the_first_thing_on_waking_is_that_the_gateway_has_gone(night, set_clock):
    await night.start(night.sara, night.ali, clock="off")
    set_clock(4 * DAY)
    await night.restart()
    await night.wait(200)
    assert night.live_tables


async def test_a_freeze_costs_no_turn(night, monkeypatch):
    await night.start(night.sara, night.ali, clock="30s")
    perf_counter = time.perf_counter
    monkeypatch.setattr(time, "perf_counter", lambda: perf_counter() + 75)
    night.env._move_clock(night.env._virtual_time + 75)
    await night.wait(29)
    assert night.moves == []
    await night.wait(2)
    assert night.moves == ["7H"]


async def test_a_clock_that_is_put_back_locks_nobody_out(night, set_clock):
    await night.restart(satti_user_rate=2)
    for _ in range(2):
        await night.run(night.sara, "help")
    set_clock(-HOUR)
    await night.wait(11)
    assert "Welcome" in refused(await night.run(night.sara, "help"))
