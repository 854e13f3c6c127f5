"""A private match waits for its expert, and never has steady's move in its place."""

import asyncio
from functools import partial
from unittest.mock import AsyncMock, patch

import pytest

from bot.games.game import Level
from bot.games.satti import SATTI
from bot.tables.store import Shard
from tests.cogs.test_solo import solo
from tests.night import hand_in, moves_offered, refused, text
from tests.tables.experts import crash, first_legal, held_up


@pytest.fixture
def expert(night, monkeypatch):
    """Call it with what the expert is to do. Workers take real seconds to start."""
    night.env.settle_timeout = 20
    monkeypatch.setitem(SATTI.computers, Level.EXPERT, first_legal)
    return partial(monkeypatch.setitem, SATTI.computers, Level.EXPERT)


async def test_twelve_solo_players_at_once_all_play_the_expert(night, expert, monkeypatch):
    people = [night.person(f"Player {number}") for number in range(12)]
    panels = [await solo(night, person, level="expert") for person in people]
    monkeypatch.setitem(SATTI.computers, Level.STEADY, None)

    await night.at_once(
        *(night.tap(person, "7♥", panel) for person, panel in zip(people, panels, strict=True))
    )

    assert all("Computer 4 played 4♥" in text(panel) for panel in panels)
    assert night.parts.computer_pool.fallbacks == 0


async def test_a_move_that_the_expert_cannot_answer_is_refused_and_can_be_made_again(night, expert):
    panel = await solo(night, level="expert")
    expert(crash)

    await night.tap(night.sara, "7♥", panel)

    assert "Try again in a moment" in refused(panel)
    assert (night.moves, len(hand_in(panel))) == ([], 13)
    expert(first_legal)
    await night.tap(night.sara, "7♥", panel)
    assert len(night.moves) == 4


async def test_a_match_that_is_waiting_holds_up_no_reader_and_no_heartbeat(night, expert, tmp_path):
    panel, gate = await solo(night, level="expert"), tmp_path / "gate"
    tables = night.parts.tables
    [table] = tables
    expert(partial(held_up, gate, first_legal))
    with patch.object(night.env, "_settle_internal", AsyncMock()):
        await night.tap(night.sara, "7♥", panel)
    try:
        async with asyncio.timeout(30):
            while not gate.with_suffix(".reached").exists():  # noqa: ASYNC110
                await asyncio.sleep(0.01)
            # As another process would, so that the heartbeat has to load it.
            night.sql("UPDATE matches SET version = version + 1")
            await tables.catch_up(Shard(0, 1))
            assert (await tables.get(table.id)).version == table.version + 1
            assert night.moves == []
    finally:
        gate.touch()
    await night.env.settle()
    assert len(night.moves) == 4
    assert "7♠" in moves_offered(panel)
