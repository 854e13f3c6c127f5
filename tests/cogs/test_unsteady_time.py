"""The machine sleeps, the process freezes, and the wall clock is set. None of it costs anyone."""

import time

import discord
import pytest

from bot.tables import scheduler
from tests.club_night import ClubNight
from tests.decks import stacked
from tests.night import buttons, refused, text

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


async def test_a_match_does_not_lapse_while_the_machine_sleeps(night, set_clock, game):
    await night.start(night.sara, night.ali, game=game, clock="off")
    set_clock(4 * DAY)
    await night.wait(200)
    assert night.live_tables
    assert night.sql("SELECT * FROM results") == []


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


async def test_a_turn_runs_out_though_the_clock_was_put_back(night, set_clock):
    await night.start(night.sara, night.ali, clock="30s")
    set_clock(-HOUR)
    await night.wait(14)
    assert night.moves == []
    await night.wait(32)
    assert night.moves == ["7H"]


async def test_so_it_does_if_that_happened_while_the_bot_was_down(night, set_clock):
    await night.start(night.sara, night.ali, clock="30s")
    await night.env.bot.close()
    set_clock(-HOUR)
    await night.restart()
    await night.wait(31)
    assert night.moves == ["7H"]


async def test_a_clock_that_is_put_back_locks_nobody_out(night, set_clock):
    await night.restart(satti_user_rate=2)
    for _ in range(2):
        await night.run(night.sara, "help")
    set_clock(-HOUR)
    await night.wait(11)
    assert "How to play" in refused(await night.run(night.sara, "help"))


@pytest.mark.parametrize("starts_in", [{}, {"starts_in": 10}])
@pytest.mark.parametrize("asleep", [True, False])
async def test_a_tournament_gets_downtime_back(night, set_clock, starts_in, asleep, monkeypatch):
    monkeypatch.setattr(scheduler, "HEARTBEAT", 600)
    club = ClubNight(night)
    await club.open(**starts_in)
    await night.wait(HOUR)
    if asleep:
        set_clock(4 * DAY)
    else:
        await night.restart(down_for=4 * DAY)
    await night.wait(HOUR - 60)
    assert "Start" in buttons(club.message)
    await night.wait(25 * 60)
    assert "waited too long" in club.text


async def test_a_match_with_a_day_a_turn_does_not_lapse_on_its_attentive_player(night, monkeypatch):
    monkeypatch.setattr(scheduler, "HEARTBEAT", DAY)
    deck = stacked("7H 7S 7C 7D", "", "", "")
    await night.start(night.sara, night.ali, night.khala, night.dev, clock="1d", deck=deck)
    await night.restart()
    await night.move()
    await night.wait(4 * DAY - 60)
    assert night.on_turn is night.sara
    assert "Match over" not in text(night.table)


async def test_nor_on_one_whose_only_move_was_made_for_her(night, monkeypatch):
    monkeypatch.setattr(scheduler, "HEARTBEAT", DAY)
    deck = stacked("7H AS 2S 3S 4S QS KS AC 2C 3C 4C QC KC", "", "", "")
    await night.run(night.sara, "preferences", auto_play=True)
    await night.start(night.sara, night.ali, night.khala, night.dev, clock="1d", deck=deck)
    await night.restart()
    await night.wait(5 * DAY + HOUR)
    assert night.moves[4] == "pass"
    assert night.live_tables
