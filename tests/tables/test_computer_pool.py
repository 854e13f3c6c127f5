"""The expert thinks in other processes. Steady stands in for it only at a shared table."""

import asyncio
import os
import signal
from dataclasses import replace
from random import Random

import pytest

from bot.games.game import Level
from bot.games.satti import SATTI
from bot.tables import computer_pool as pool_module
from bot.tables import computer_pool as workers_module
from bot.tables.computer_pool import MOST_HINTS, MOST_SHARED_MOVES, MOST_STUDIES, ComputerPool
from bot.tables.refusals import Denied
from tests.tables.experts import crash, crash_once, hang, wait_for, whose_process


def move(computer_pool, expert, view=None, *, shared):
    game = replace(SATTI, computers={Level.EXPERT: expert, Level.STEADY: whose_process})
    return asyncio.create_task(computer_pool.choose(game, Level.EXPERT, view, shared=shared))


def hint(computer_pool):
    return asyncio.create_task(computer_pool.advise(replace(SATTI, advise=whose_process), None))


@pytest.fixture
async def computer_pool(monkeypatch):
    monkeypatch.setattr(pool_module, "MOVE_TIMEOUT", 60)
    computer_pool = ComputerPool(Random(0))
    yield computer_pool
    computer_pool.close()


@pytest.mark.parametrize("shared", [True, False])
async def test_a_worker_that_dies_is_replaced_and_its_job_is_done_again(
    computer_pool, tmp_path, shared
):
    assert await move(computer_pool, crash_once, tmp_path / "crashed", shared=shared) != os.getpid()


@pytest.mark.posix("It has no SIGKILL")
@pytest.mark.parametrize("delay", [0, 0.3])
async def test_a_worker_that_is_killed_while_idle_is_replaced(computer_pool, delay):
    killed = await computer_pool.study(whose_process, None, Random())
    os.kill(killed, signal.SIGKILL)
    await asyncio.sleep(delay)
    assert await computer_pool.study(whose_process, None, Random()) != killed


async def test_steady_stands_in_for_a_broken_expert_only_at_a_shared_table(computer_pool):
    assert await move(computer_pool, crash, shared=True) == os.getpid()
    with pytest.raises(Denied):
        await move(computer_pool, crash, shared=False)
    assert computer_pool.fallbacks == 1
    assert await move(computer_pool, whose_process, shared=False) != os.getpid()


async def test_only_a_shared_table_times_out(monkeypatch, tmp_path):
    monkeypatch.setattr(pool_module, "MOVE_TIMEOUT", 0.01)
    computer_pool, gate = ComputerPool(Random(0)), tmp_path / "open"
    private = move(computer_pool, wait_for, gate, shared=False)
    assert await move(computer_pool, wait_for, gate, shared=True) == os.getpid()
    gate.touch()
    assert await private != os.getpid()
    computer_pool.close()


async def test_workers_that_hang_are_replaced(computer_pool, monkeypatch):
    with monkeypatch.context() as hasty:
        hasty.setattr(workers_module, "JOB_TIMEOUT", 0.2)
        for stuck in [move(computer_pool, hang, shared=False) for _ in range(3)]:
            with pytest.raises(Denied):
                await stuck
    assert await move(computer_pool, whose_process, shared=False) != os.getpid()


async def test_a_shared_table_goes_ahead_of_any_number_of_private_moves_and_hints(
    computer_pool, tmp_path
):
    first, second = tmp_path / "first", tmp_path / "second"
    running = [move(computer_pool, wait_for, gate, shared=False) for gate in (first, second)]
    await asyncio.sleep(0.01)
    queued = [
        *(move(computer_pool, whose_process, shared=False) for _ in range(40)),
        hint(computer_pool),
    ]
    await asyncio.sleep(0)
    shared, finished = move(computer_pool, whose_process, shared=True), []
    for task in (*queued, shared):
        task.add_done_callback(finished.append)

    first.touch()

    assert os.getpid() not in await asyncio.gather(shared, *queued)
    assert finished == [shared, *queued]
    second.touch()
    await asyncio.gather(*running)


async def test_too_many_shared_moves_fall_back_and_each_is_logged_and_counted(
    computer_pool, caplog
):
    moves = [move(computer_pool, whose_process, shared=True) for _ in range(MOST_SHARED_MOVES)]
    assert await move(computer_pool, whose_process, shared=True) == os.getpid()
    assert os.getpid() not in await asyncio.gather(*moves)
    assert computer_pool.fallbacks == 1
    assert caplog.messages == ["Steady moved for the expert (1 since the start)"]


async def test_too_many_hints_are_refused(computer_pool):
    hints = [hint(computer_pool) for _ in range(MOST_HINTS)]
    with pytest.raises(Denied):
        await hint(computer_pool)
    assert os.getpid() not in await asyncio.gather(*hints)


async def test_closing_refuses_what_is_running_what_is_waiting_and_what_comes_later(computer_pool):
    moves = [move(computer_pool, hang, shared=False) for _ in range(5)]
    await asyncio.sleep(0.01)
    computer_pool.close()
    for each in (*moves, move(computer_pool, whose_process, shared=False)):
        with pytest.raises(Denied):
            await each


async def test_the_expert_moves_while_a_full_queue_of_reviews_is_stuck(computer_pool, tmp_path):
    gate = tmp_path / "open"
    reviews = [
        asyncio.create_task(computer_pool.study(wait_for, gate, Random()))
        for _ in range(MOST_STUDIES)
    ]
    await asyncio.sleep(0)
    with pytest.raises(Denied):
        await computer_pool.study(wait_for, gate, Random())

    expert = await move(computer_pool, whose_process, shared=True)

    assert not any(review.done() for review in reviews)
    gate.touch()
    assert expert not in {os.getpid(), *await asyncio.gather(*reviews)}
    assert computer_pool.fallbacks == 0
