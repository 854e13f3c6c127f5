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
from bot.tables.thinker import MOST_MOVES, MOST_STUDIES, Thinker


def whose_process(_view, _rng):
    return os.getpid()


def crash(_view, _rng):
    os._exit(1)


def dawdle(_view, _rng):
    time.sleep(1)


def wait_for(gate, _rng):
    while not gate.exists():
        time.sleep(0.01)
    return os.getpid()


def game_with(expert):
    return replace(SATTI, computers={Level.EXPERT: expert, Level.STEADY: whose_process})


@pytest.fixture
def thinker(monkeypatch):
    monkeypatch.setattr(thinker_module, "MOVE_PATIENCE", 60)
    thinker = Thinker(Random(0))
    yield thinker
    thinker.close()


async def test_steady_stands_in_for_a_broken_pool_which_is_then_replaced(thinker):
    assert await thinker.choose(game_with(crash), Level.EXPERT, None) == os.getpid()
    assert await thinker.choose(game_with(whose_process), Level.EXPERT, None) != os.getpid()


async def test_steady_stands_in_for_a_slow_expert(thinker, monkeypatch):
    monkeypatch.setattr(thinker_module, "MOVE_PATIENCE", 0.01)
    assert await thinker.choose(game_with(dawdle), Level.EXPERT, None) == os.getpid()


async def test_a_busy_pool_takes_no_more_and_each_fallback_is_logged_and_counted(thinker, caplog):
    game = replace(game_with(whose_process), advise=whose_process)
    moves = [
        asyncio.create_task(thinker.choose(game, Level.EXPERT, None)) for _ in range(MOST_MOVES)
    ]
    await asyncio.sleep(0)
    assert await thinker.choose(game, Level.EXPERT, None) == os.getpid()
    with pytest.raises(Denied):
        await thinker.advise(game, None)
    assert os.getpid() not in await asyncio.gather(*moves)
    assert thinker.fallbacks == 1
    assert caplog.messages == ["Steady moved for the expert (1 since the start)"]


async def test_the_expert_moves_while_a_full_queue_of_reviews_is_stuck(thinker, tmp_path):
    gate = tmp_path / "open"
    reviews = [
        asyncio.create_task(thinker.study(wait_for, gate, Random())) for _ in range(MOST_STUDIES)
    ]
    await asyncio.sleep(0)
    with pytest.raises(Denied):
        await thinker.study(wait_for, gate, Random())

    expert = await thinker.choose(game_with(whose_process), Level.EXPERT, None)

    assert not any(review.done() for review in reviews)
    gate.touch()
    assert expert not in {os.getpid(), *await asyncio.gather(*reviews)}
    assert thinker.fallbacks == 0
