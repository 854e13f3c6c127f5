"""A 429 that a wait will not cure, on the real HTTP client, which simcord goes around."""

import pytest

from bot.client import SattiBot
from bot.config import Settings
from bot.screens.screen import Public
from cogs.delivery.transport.channels import Channels
from cogs.delivery.transport.faults import Fault, Undelivered
from cogs.delivery.transport.messages import Message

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
