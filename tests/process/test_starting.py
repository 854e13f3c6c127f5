"""Starting the bot: what stops it, what it asks of Discord, and what it logs."""

import logging
import re

import pytest

from bot import __version__
from bot.cli.run import RedactingFormatter, wait_for_login
from bot.storage import schema
from tests.process.host import TIMEOUT, eventually
from tests.storage.damage import zero_first_page

GUILD_CONTEXT = 0


async def test_a_missing_token_exits_2_with_the_steps_to_get_one(offline):
    status, output = await offline("run")
    assert status == 2
    assert "DISCORD_TOKEN is not set" in output
    assert "Reset Token" in output
    assert "satti setup" in output


async def test_a_bad_setting_exits_2_and_is_named_but_not_quoted(offline, host):
    (host.folder / "config.env").write_text("SATTI_PACE=hunter2")
    status, output = await offline("run")
    assert status == 2
    assert output.startswith("SATTI_PACE")
    assert "hunter2" not in output


async def test_a_garbled_token_exits_2_and_is_not_quoted(host):
    status, output = await host.command("run", DISCORD_TOKEN="hunter2…")
    assert status == 2
    assert output.startswith("DISCORD_TOKEN holds characters")
    assert "hunter2" not in output
    assert "Traceback" not in output


async def test_a_rejected_token_exits_2_with_the_steps_to_get_one(host):
    status, output = await host.command("run", DISCORD_TOKEN="not.the.token")
    assert status == 2
    assert f"Starting satti {__version__}\n" in output
    assert "Discord rejected DISCORD_TOKEN" in output
    assert "Reset Token" in output
    assert "not.the.token" not in output
    assert "Traceback" not in output


async def test_a_bad_database_exits_2_before_discord_is_troubled(discord, host):
    status, output = await host.command("run", SATTI_DATABASE=host.folder)
    assert status == 2
    assert output.startswith("Cannot use the database")
    assert len(output.splitlines()) == 1
    assert discord.requests == []


async def test_a_database_that_fails_midway_through_starting_exits_2(host):
    await (await schema.connect(host.database)).close()
    zero_first_page(host.database, "counters")
    status, output = await host.command("run")
    assert status == 2
    assert "Cannot use the database" in output
    assert "Traceback" not in output


async def test_commands_that_need_a_server_are_not_offered_in_dms(discord, bot):
    in_dms = {each["name"] for each in discord.commands if each["contexts"] != [GUILD_CONTEXT]}
    assert in_dms >= {"play", "pass", "draw", "meld", "layoff", "discard", "hand", "hint"}
    assert not in_dms & {"satti", "satamataks", "houserules"}


@pytest.mark.posix("sends SIGTERM")
async def test_a_bot_that_is_low_on_logins_waits_and_can_still_be_stopped(discord, host):
    discord.gateway.session_start_limit["remaining"] = 20
    bot = host.satti("run")
    bot.start()

    async def is_waiting():
        assert "Only 20 logins are left today, so waiting" in bot.output

    try:
        await eventually(is_waiting)
        assert await bot.terminate() == 0
    finally:
        await bot.kill()
    assert discord.gateway.identifies == 0


@pytest.mark.parametrize("shards", [1, 16])
def test_a_crash_loop_cannot_use_up_a_days_logins(shards):
    remaining, seconds_left = 1000, 24 * 3600
    while True:
        limit = {"total": 1000, "remaining": remaining, "reset_after": seconds_left * 1000}
        seconds_left -= 1 + wait_for_login(limit, shards)
        if seconds_left <= 0:
            break
        remaining -= shards
        assert remaining > 0


async def test_the_log_names_each_move_and_no_hand_or_token(bot, parties):
    for party in parties:
        await party.play(3)
        person = (await party.turn()).person
        await person.run("meld", party.channel, cards="2C 9D KH").reply(TIMEOUT)

    for party in parties:
        table = await party.check()
        where = f"server={party.channel.guild.id} table={table.id}"
        made = [table.setup.game.write_move(move) for move in table.match.log[0].moves]
        assert re.findall(rf"{where} deal=1 move=(\d) seat=\d: (.*)", bot.output) == [
            (str(number), move) for number, move in enumerate(made, 1)
        ]
    # Moves are public. No other line may name a card.
    rest = re.sub(r"seat=\d: .*", "", bot.output)
    assert not re.findall(r"\b(?:10|[2-9AJQK])(?:[♠♥♣♦]|[SHCD]\b)", rest)


def test_a_traceback_that_quotes_a_request_is_logged_without_its_token():
    """aiohttp words a failed upload so, and discord.py logs that if it was an autocomplete."""
    error = OSError(
        "Can not write request body for https://discord.com/api/v10/interactions/1/aW50-x_9/callback"
        " or https://discord.com/api/v10/webhooks/2/aW50-x_9?wait=1, as Bot the.bot.token"
    )
    record = logging.makeLogRecord({"msg": "Ignoring", "exc_info": (OSError, error, None)})
    line = RedactingFormatter("the.bot.token").format(record)
    assert "/interactions/1/" in line
    assert "aW50" not in line
    assert "the.bot.token" not in line


async def test_a_server_that_invited_the_bot_before_its_first_start_is_welcomed_once(discord, host):
    guild = discord.add_guild()
    channel = guild.system_channel = guild.add_channel()
    asha = guild.add_person("Asha")
    for _start in range(2):
        async with host.satti("run"):
            await channel.until(lambda: channel.messages, TIMEOUT)
            question = await asha.click(channel.messages[0], "Play solo").private_reply(TIMEOUT)
            assert "Which game?" in question.content
    [welcome] = channel.messages
    assert "Welcome" in welcome.content
