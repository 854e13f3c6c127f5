"""Uploading the emojis over a real connection, with its faults."""

import asyncio
import re

import discord as library
import pytest

from bot.screens.art.emojis import WRITTEN
from cogs.delivery.transport.emojis import EmojiFormatter
from cogs.gateway.emojis import EmojiUpload
from tests.process.host import TIMEOUT, eventually
from tests.process.witness import Witnesses

UPLOADS = "POST /applications/*/emojis"


@pytest.mark.posix("sends SIGTERM")
async def test_a_stalled_upload_holds_up_neither_starting_nor_play_nor_stopping(discord, host):
    discord.emojis.clear()
    stall = discord.faults.slow(10 * TIMEOUT, UPLOADS)
    async with host.satti("run") as bot:
        party = await Witnesses.sit_down(host, "satti", people=2)
        await party.play(1)
        await party.check()
        assert await bot.terminate() == 0
    assert stall.hits == 1


async def test_doctor_uploads_nothing(discord, online):
    discord.emojis.clear()
    _status, output = await online("doctor")
    assert "Token: accepted" in output
    assert not [request for request in discord.requests if "emojis" in request.path]


@pytest.mark.usefixtures("redirected")
async def test_two_at_once_end_with_one_whole_set_through_any_fault(discord, monkeypatch, caplog):
    monkeypatch.setattr("cogs.gateway.emojis._FIRST_WAIT", 0.005)
    discord.emojis.clear()
    discord.faults.fail(503, "GET /applications/*/emojis", times=2)
    discord.faults.drop(UPLOADS, times=1, after=True)
    dressers = EmojiFormatter(), EmojiFormatter()

    async def agreed():
        assert discord.emojis.keys() == WRITTEN.keys()
        for formatter in dressers:
            assert formatter.format_text("6♥", 99, emojis=True) == f"<:6H:{discord.emojis['6H']}>"

    async with library.Client(intents=library.Intents.none()) as client:
        await client.login(discord.token)
        uploads = [EmojiUpload(client, formatter) for formatter in dressers]
        for upload in uploads:
            upload.start()
        await eventually(agreed)
        await asyncio.gather(*(upload.close() for upload in uploads))
    assert "Cards are text for now (50035)" in caplog.text
    assert discord.breaches == []


async def test_a_long_rate_limit_is_waited_out(discord, host):
    discord.emojis.clear()
    discord.faults.throttle(900, UPLOADS)
    async with host.satti("run") as bot:

        async def is_waiting():
            assert re.search(r"WARNING .* Trying their emojis in 900 s", bot.output)

        await eventually(is_waiting)
