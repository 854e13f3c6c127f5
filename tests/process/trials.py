"""The ordeals that the tests run a few times, and benchmarks/soak.py many."""

import asyncio
from contextlib import asynccontextmanager


@asynccontextmanager
async def playing(parties, **options):
    """Every party plays as fast as it is answered, for as long as the block lasts."""
    async with asyncio.TaskGroup() as group:
        tasks = [group.create_task(party.keep_trying(**options)) for party in parties]
        yield tasks
        for task in tasks:
            task.cancel()


async def kill_during_play(bot, parties, seconds):
    async with playing(parties):
        await asyncio.sleep(seconds)
        await bot.kill()


async def restart_and_check(bot, parties):
    bot.start()
    await bot.ready()
    return await check(parties)


async def check(parties):
    """Returns the parties' tables. Nobody touches anything until the screens have caught up."""
    tables = [await party.check() for party in parties]
    for party in parties:
        await party.check_old_buttons()
    return tables


def spoil_the_network(faults, *, chance, times):
    """Returns each kind of passing trouble, set to strike before a request's effect and after."""
    # New messages are few, and it is while one is unconfirmed that a tap can be mistaken.
    struck = [faults.slow(0.3, "POST /channels/*/messages", chance=0.3, times=times, after=True)]
    for after in (False, True):
        when = {"chance": chance, "times": times, "after": after}
        struck += [faults.fail(status, **when) for status in (500, 503)]
        struck += [faults.slow(0.3, **when), faults.drop(**when)]
    return [*struck, faults.throttle(0.2, chance=chance, times=times)]
