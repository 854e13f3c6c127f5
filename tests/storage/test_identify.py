"""Processes that share a bot take turns to identify, through their database."""

import asyncio
from contextlib import AsyncExitStack

import pytest

from bot.client import SattiBot
from bot.config import Settings


@pytest.fixture
def location(postgres):
    return postgres.new_database()


@pytest.fixture
async def process(location):
    """Each call gives a bot that has one of four shards."""
    async with AsyncExitStack() as stack:

        async def process(shard, *, at_once=1, database=location):
            settings = Settings.model_construct(
                satti_database=database, satti_shard_count=4, satti_shard_ids=(shard,)
            )
            bot = await stack.enter_async_context(SattiBot(settings))
            bot.max_concurrency = at_once
            return bot

        yield process


def identify(bot):
    return asyncio.create_task(bot.before_identify_hook(bot.shard_ids[0], initial=True))


async def test_processes_that_start_together_identify_a_window_apart(process, monkeypatch):
    monkeypatch.setattr("cogs.gateway.identify._WINDOW", 0.1)
    loop = asyncio.get_running_loop()
    bots = [await process(shard) for shard in range(3)]
    began = loop.time()
    for turn, identified in enumerate(asyncio.as_completed([identify(bot) for bot in bots])):
        await identified
        assert loop.time() - began >= turn * 0.1


async def test_only_a_shard_of_the_same_bucket_waits(process, monkeypatch):
    monkeypatch.setattr("cogs.gateway.identify._WINDOW", 3600)
    first, same_bucket, other_bucket = [await process(shard, at_once=2) for shard in (3, 1, 2)]
    async with asyncio.timeout(30):
        await identify(first)
        waiting = identify(same_bucket)
        await identify(other_bucket)
        assert not (await asyncio.wait([waiting], timeout=0.05))[0]
        await first.close()
        await waiting


async def test_a_turn_that_never_comes_is_done_without(process, monkeypatch, caplog):
    await identify(await process(0))
    monkeypatch.setattr("cogs.gateway.identify._MOST_WAIT", 0.05)
    await identify(await process(1))
    assert "Shard 1 identifies out of turn" in caplog.text


async def test_so_is_a_database_that_is_out_of_reach(process, location, caplog):
    await identify(await process(1, database=f"{location}/missing"))
    assert "Shard 1 identifies out of turn" in caplog.text
