"""A 429 that a wait will not cure, on the real HTTP client, which simcord goes around."""

import asyncio

import aiohttp
import discord as library
import pytest

from bot.client import SattiBot
from bot.config import Settings
from bot.screens.screen import Public
from cogs.delivery.transport.channels import Channels
from cogs.delivery.transport.faults import Fault, Undelivered, reaching_discord
from cogs.delivery.transport.messages import Message
from cogs.delivery.transport.threads import ThreadLimit
from tests.process.host import TIMEOUT

MESSAGE = Message(Public("A table"), embedded=False)


@pytest.fixture
async def channels(discord, redirected):
    async with SattiBot(Settings.model_construct(satti_request_rate=0)) as bot:
        await bot.http.static_login(discord.token)
        yield Channels(bot)


async def test_the_cap_on_editing_old_messages_is_not_waited_out_as_other_limits_are(
    discord, channels
):
    channel = discord.add_guild().add_channel()
    sent = await channels.send(channel.id, MESSAGE)
    discord.faults.throttle(0.01, "PATCH *", times=1)
    await channels.edit(channel.id, sent, MESSAGE)

    discord.faults.throttle(0.01, "PATCH *", times=1, code=30046)
    assert await channels.edit(channel.id, sent, MESSAGE) is Fault.NOT_EDITABLE
    assert await channels.edit(channel.id, sent, MESSAGE) is None


async def test_a_wait_of_minutes_is_raised_but_a_window_of_minutes_is_used(discord, channels):
    discord.limits.channel_rate = (5, 300)
    channel = discord.add_guild().add_channel()
    for _ in range(3):
        await channels.send(channel.id, MESSAGE)
    assert len(channel.messages) == 3

    discord.faults.throttle(600)
    with pytest.raises(Undelivered) as undelivered:
        await channels.send(channel.id, MESSAGE)
    assert (undelivered.value.fault, undelivered.value.retry_after) == (Fault.TRANSIENT, 600)


async def test_a_lost_request_for_the_windows_last_thread_is_not_waited_for(
    discord, redirected, monkeypatch
):
    discord.limits.thread_rate = (2, 300)
    channel, trace = discord.add_guild().add_channel(), aiohttp.TraceConfig()
    limit = ThreadLimit(trace)
    async with library.Client(intents=library.Intents.none(), http_trace=trace) as client:
        await client.login(discord.token)

        async def request():
            options = {"name": "Table", "auto_archive_duration": 60, "type": 11}
            opened = await client.http.start_thread_without_message(channel.id, **options)
            return library.Object(opened["id"])

        assert await limit.opened(channel.id, request()) == channel.threads[0].id
        assert not limit.is_spent(channel.id)
        monkeypatch.setattr("cogs.delivery.transport.threads._TIMEOUT", 0.2)
        discord.faults.drop("POST /channels/*/threads")
        with pytest.raises(Undelivered), reaching_discord():
            async with asyncio.timeout(TIMEOUT):
                await limit.opened(channel.id, request())
        assert limit.is_spent(channel.id)
        await limit.close()
