"""`satti doctor --channel` tries every kind of message, and leaves what it says it leaves."""

import os
import signal
from itertools import islice

import pytest
from discord import Permissions

from bot.cli.channel_check.samples import every_kind
from tests.process.host import TIMEOUT
from tests.standin.channels import CAN_POST, CATEGORY, FORUM, VOICE, Thread
from tests.standin.checks import walk

READS = CAN_POST | Permissions(read_message_history=True)
LOBBY, TABLE = "Satti lobby (buttons, menus)", "Satti table and results (picture)"


@pytest.fixture
def channel(discord):
    return discord.add_guild().add_channel(READS)


@pytest.fixture
def doctor(online):
    """Gives the status, and each line of the report by its subject."""

    async def doctor(channel):
        status, output = await online("doctor", "--channel", str(channel))
        return status, dict(line.split(": ", 1) for line in output.splitlines())

    return doctor


@pytest.fixture
def briefly(monkeypatch):
    """With only a lobby and a table for samples."""
    monkeypatch.setattr("bot.cli.channel_check.every_kind", lambda: islice(every_kind(), 2))


async def test_beside_a_running_bot_it_tries_everything_and_disturbs_nothing(
    discord, host, bot, channel, online
):
    asha = channel.guild.add_person("Asha")
    lobby = await asha.run("satti new", channel).reply(TIMEOUT)
    before = await host.fetch("SELECT * FROM matches"), discord.gateway.identifies, discord.syncs
    discord.keep_bodies = True

    status, output = await online("doctor", "--channel", str(channel.id))

    assert status == 0, output
    assert "Commands: fine." in output
    assert output.count("posted, edited and deleted.") == 12
    assert "is left, archived" in output
    assert (channel.messages, discord.breaches) == ([lobby], [])
    assert [(thread.archived, thread.messages) for thread in channel.threads] == [(True, [])]
    sent = [each.body for each in discord.requests if each.body and "/messages" in each.route]
    assert all(body["allowed_mentions"] == {"parse": []} for body in sent)
    for kind in f"<:6H:{discord.emojis['6H']}>", "attachment://table.png", "satti-0.json":
        assert kind in str(sent)
    controls = [each for body in sent for each in walk(body.get("components", ()))]
    assert {each["type"] for each in controls} == {1, 2, 3, 5}
    assert {each["custom_id"].split(":")[0] for each in controls if each["type"] > 1} == {"sample"}
    after = await host.fetch("SELECT * FROM matches"), discord.gateway.identifies, discord.syncs
    assert after == before


async def test_a_refusal_gives_discords_reason_and_stops_nothing(discord, channel, doctor, briefly):
    channel.bot_permissions = CAN_POST & ~Permissions(attach_files=True)
    discord.emojis.pop("6H")
    status, report = await doctor(f"<#{channel.id}>")
    assert status == 2
    assert report[LOBBY] == "posted, edited and deleted."
    assert "50013): Missing Permissions. It needs" in report[TABLE]
    assert "Attach Files" in report[TABLE]
    assert "1 of 57 are not uploaded" in report["Emojis"]
    assert "6H" not in discord.emojis
    assert "notice may be left" in report["Thread"]
    assert [message.content for message in channel.messages] == ["Satti doctor"]


async def test_a_picture_that_the_bot_would_do_without_is_a_failure(
    discord, channel, doctor, briefly
):
    discord.faults.refuse(400001, "POST */messages")
    assert "Discord refused the upload" in (await doctor(channel.id))[1][TABLE]


@pytest.mark.parametrize(
    ("request_line", "after"),
    [("POST */messages", True), ("PATCH */messages/*", False), ("DELETE */messages/*", False)],
)
async def test_a_failure_at_any_step_leaves_nothing(
    discord, channel, doctor, briefly, request_line, after
):
    channel.bot_permissions = READS | Permissions(manage_threads=True)
    discord.faults.fail(503, request_line, times=1, after=after)
    status, report = await doctor(f"https://discord.com/channels/{channel.guild.id}/{channel.id}")
    assert (status, report["Emojis"][:6], report["Clean-up"]) == (2, "FAILED", "no sample is left.")
    assert (channel.messages, channel.threads) == ([], [])


async def test_what_cannot_be_deleted_is_linked(discord, channel, doctor, briefly):
    discord.faults.refuse(50001, f"DELETE /channels/{channel.id}/*")
    _status, report = await doctor(channel.id)
    assert f"/{channel.id}/{channel.messages[0].id}" in report["Clean-up"]


@pytest.mark.posix("sends SIGINT")
async def test_ctrl_c_during_a_post_leaves_nothing(discord, host, channel):
    discord.faults.slow(0.3, "POST */messages", times=1, after=True)
    doctor = host.satti("doctor", "--channel", str(channel.id))
    doctor.start()
    try:
        await channel.until(lambda: channel.messages, TIMEOUT)
        os.kill(doctor.pid, signal.SIGINT)
        assert await doctor.wait() == 130
    finally:
        await doctor.kill()
    assert (channel.messages, channel.threads) == ([], [])


async def test_a_channel_that_will_not_do_gets_a_line_and_no_post(discord, channel, doctor):
    guild, archived = channel.guild, Thread(channel, "Old", 60)
    forum, category = guild.add_channel(), guild.add_channel()
    forum.kind, category.kind, archived.archived = FORUM, CATEGORY, True
    for written, message in [
        (discord.token, "not a channel's id"),
        (guild.id, "Unknown Channel"),
        (guild.add_channel(Permissions.none()).id, "Missing Access"),
        (forum.id, "is a forum"),
        (category.id, "is a category"),
        (archived.id, "is archived"),
        (guild.add_person("Asha").dm.id, "is a DM"),
    ]:
        status, report = await doctor(written)
        assert (status, message in report["Channel"]) == (2, True)
        assert discord.token not in str(report)
    assert {request.method for request in discord.requests} == {"GET"}


async def test_a_thread_or_a_voice_channel_is_tried_without_a_thread(channel, doctor, briefly):
    thread, channel.kind = Thread(channel, "Cards", 60), VOICE
    for place in thread, channel:
        status, report = await doctor(place.id)
        assert (status, report[TABLE]) == (0, "posted, edited and deleted.")
        assert report["Thread"].startswith("not tried")


async def test_a_reason_that_quotes_the_token_is_printed_without_it(discord, channel, doctor):
    quoting = {"id": {"_errors": [{"code": "BAD", "message": f"Bot {discord.token}"}]}}
    discord.faults.refuse(50035, "GET /channels/*", errors=quoting)
    assert "Bot ***" in str(await doctor(channel.id))
