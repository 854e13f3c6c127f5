"""The morning post goes out once from real processes, wherever they are killed."""

import time

from bot.storage import schema
from tests import mornings
from tests.process.host import TIMEOUT, eventually
from tests.standin.player import text_of


async def morning_in(host, servers):
    channels = [host.discord.add_guild().add_channel() for _ in range(servers)]
    async with schema.opened(host.database) as database:
        await mornings.seed(database, channels, time.time())
    return channels


async def assert_one_each(host, channels):
    async def all_are_done():
        assert await host.fetch("SELECT * FROM news WHERE posted = 0") == []

    await eventually(all_are_done)
    assert [len(channel.messages) for channel in channels] == [1] * len(channels)
    assert "👑" in text_of(channels[0].messages[0])


async def test_a_kill_just_before_or_after_a_post_goes_out_leaves_one(discord, host):
    channels = unheard, unsent, *_others = await morning_in(host, 8)
    faults = (
        discord.faults.slow(TIMEOUT, f"POST /channels/{unheard.id}/*", after=True),
        discord.faults.slow(10 * TIMEOUT, f"POST /channels/{unsent.id}/*"),
    )

    async def both_are_stuck():
        assert all(fault.hits for fault in faults)

    async with host.satti("run"):
        await eventually(both_are_stuck)
    assert [len(each.messages) for each in (unheard, unsent)] == [1, 0]
    discord.faults.clear()
    # As when the claims have run out, half a minute later.
    await host.execute("UPDATE news SET try_at = due_at")
    async with host.satti("run"):
        await assert_one_each(host, channels)


async def test_two_processes_with_the_same_servers_post_each_once(discord, host, postgres):
    host.database, discord.latency = postgres.new_database(), 0.3
    channels = await morning_in(host, 60)
    async with host.satti("run") as first, host.satti("run") as second:
        await assert_one_each(host, channels)
    posts = [each for each in discord.requests if each.route == "/channels/{channel_id}/messages"]
    assert len(posts) == len(channels)
    assert " ERROR " not in first.output + second.output
