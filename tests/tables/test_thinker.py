"""The expert thinks in other processes, and steady stands in when it cannot."""

import asyncio
import os
import time
from dataclasses import replace
from random import Random

import pytest

from bot.games.game import Level
from bot.games.satti import SATTI
from bot.tables import thinker as thinker_module
from bot.tables.refusals import Denied
from bot.tables.thinker import MOST_JOBS, Thinker


def whose_process(_view, _rng):
    return os.getpid()


def crash(_view, _rng):
    os._exit(1)


def dawdle(_view, _rng):
    time.sleep(1)


def game_with(expert):
    return replace(SATTI, computers={Level.EXPERT: expert, Level.STEADY: whose_process})


@pytest.fixture
def thinker():
    thinker = Thinker(Random(0))
    yield thinker
    thinker.close()


async def test_steady_stands_in_for_a_broken_pool_which_is_then_replaced(thinker, monkeypatch):
    monkeypatch.setattr(thinker_module, "MOVE_PATIENCE", 60)
    assert await thinker.choose(game_with(crash), Level.EXPERT, None) == os.getpid()
    assert await thinker.choose(game_with(whose_process), Level.EXPERT, None) != os.getpid()


async def test_steady_stands_in_for_a_slow_expert(thinker, monkeypatch):
    monkeypatch.setattr(thinker_module, "MOVE_PATIENCE", 0.01)
    assert await thinker.choose(game_with(dawdle), Level.EXPERT, None) == os.getpid()


async def test_a_busy_pool_takes_no_more(thinker):
    jobs = [asyncio.create_task(thinker.think(whose_process, None)) for _ in range(MOST_JOBS)]
    await asyncio.sleep(0)
    assert await thinker.choose(game_with(whose_process), Level.EXPERT, None) == os.getpid()
    with pytest.raises(Denied):
        await thinker.think(whose_process, None)
    assert os.getpid() not in await asyncio.gather(*jobs)
