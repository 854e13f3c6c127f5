"""The commands for whoever hosts the bot: doctor, backup and transfer."""

import asyncio
import stat

import pytest

from bot import __version__
from bot.cli import main
from tests.process.host import TIMEOUT
from tests.storage.damage import query


async def test_doctor_prints_an_invite_with_the_least_permissions(discord, host):
    status, output = await host.command("doctor")
    assert status == 0
    assert f"client_id={discord.bot_user['id']}" in output
    assert "permissions=309237697536" in output
    assert discord.token not in output
    assert (discord.gateway.identifies, discord.syncs) == (0, 0)
    assert list(host.folder.iterdir()) == []


async def test_the_version_is_printed_on_request_and_in_doctors_report(offline, capsys):
    with pytest.raises(SystemExit, match="0"):
        main(["--version"])
    assert capsys.readouterr().out == f"satti {__version__}\n"
    assert (await offline("doctor"))[1].startswith(f"Version: satti {__version__}, discord.py")


async def test_doctor_reports_every_fault_at_once(host):
    (host.folder / "satti.db").write_text("Dear diary")
    status, output = await host.command("doctor", DISCORD_TOKEN="not.the.token")
    assert status == 2
    assert "Database: Cannot use the database" in output
    assert "Token: Discord rejected DISCORD_TOKEN" in output
    assert "not.the.token" not in output
    assert "Traceback" not in output


@pytest.mark.parametrize("command", [["doctor"], ["run"], ["backup", "a"], ["transfer", "a"]])
async def test_every_command_that_reads_the_settings_names_a_misspelt_one(host, offline, command):
    (host.folder / "config.env").write_text("SATTI_DATABSE=club.db")
    _status, output = await offline(*command)
    assert "SATTI_DATABSE, in config.env, is not a setting" in output
    assert "Settings: fine" not in output


async def test_a_misspelt_setting_alone_fails_doctor(online, monkeypatch):
    monkeypatch.setenv("SATTI_DATABSE", "club.db")
    status, output = await online("doctor")
    assert (status, "Token: accepted" in output, "club.db" in output) == (2, True, False)


@pytest.mark.posix("needs file modes and fcntl's locks")
async def test_a_backup_taken_during_play_can_be_restored(host, bot, parties, offline):
    for party in parties:
        await party.play(2)
    confirmed = [dict(party.confirmed) for party in parties]
    (status, _), _ = await asyncio.gather(offline("backup", "copy.db"), parties[1].play(4))
    assert status == 0
    await parties[0].play(3)
    assert stat.S_IMODE((host.folder / "copy.db").stat().st_mode) == 0o600

    status, output = await offline("restore", "copy.db")
    assert (status, "The bot is running" in output) == (2, True)
    await parties[0].play(1)
    moves = await host.fetch("SELECT COUNT(*) FROM moves")
    await bot.kill()

    status, output = await offline("restore", "copy.db")
    assert (status, "It holds 2 matches, 2 in play." in output) == (0, True)
    [kept] = host.folder.glob("satti-replaced-*")
    assert query(kept, "SELECT COUNT(*) FROM moves") == moves

    async with bot:
        assert await host.fetch("PRAGMA integrity_check") == [("ok",)]
        assert len((await parties[0].table()).match.log[0].moves) == 2
        for party, before in zip(parties, confirmed, strict=True):
            party.turn_back(before)
            await party.check()
            await party.play(2)
            await party.check()


@pytest.mark.posix("deletes a file that is open")
async def test_after_a_restore_by_hand_an_old_join_seats_nobody_at_a_new_table(
    discord, host, offline
):
    guild = discord.add_guild()
    asha, ben = guild.add_person("Asha"), guild.add_person("Ben")
    here, there = guild.add_channel(), guild.add_channel()
    async with host.satti("run") as bot:
        await offline("backup", "copy.db")
        old_lobby = await asha.run("satti new", here).reply(TIMEOUT)
        # Even with the file gone, the bot is seen to be running.
        (host.folder / "satti.db").unlink()
        assert "The bot is running" in (await offline("restore", "copy.db"))[1]
    for log in host.folder.glob("satti.db-*"):
        log.unlink()
    (host.folder / "copy.db").rename(host.database)

    async with bot:
        await asha.run("satti new", there).reply(TIMEOUT)
        await ben.click(old_lobby, "Join").reply(TIMEOUT)
        assert await host.fetch("SELECT name FROM players") == [("Asha",)]


async def test_matches_carry_on_in_postgres_after_a_transfer(host, bot, parties, offline, postgres):
    for party in parties:
        await party.play(2)
    await bot.terminate()

    host.database = postgres.new_database()
    status, output = await offline("transfer", "satti.db")
    assert status == 0
    assert output.startswith("Copied 2 matches")
    assert (await offline("transfer", "satti.db"))[0] == 2

    async with host.satti("run", DYNO="worker.1"):
        for party in parties:
            await party.play(2)
            await party.check()
    assert host.discord.syncs == 1


@pytest.mark.parametrize(
    ("arguments", "database", "message"),
    [
        (("backup", "copy.db"), "missing.db", "There is no database"),
        (("backup", "copy.db"), "notes.txt", "Cannot copy notes.txt"),
        (("backup", "notes.txt"), "empty.db", "Choose another name"),
        (("backup", "copy.db"), "postgres", "pg_dump"),
        (("backup", "copy.db", "--keep", "2"), "empty.db", "--keep is for a folder"),
        (("backup", "copies", "--keep", "2"), "empty.db", "not a Satti database"),
        (("restore", "missing.db"), "empty.db", "There is no file"),
        (("restore", "notes.txt"), "empty.db", "not a database. Choose another backup"),
        (("restore", "empty.db"), "notes.txt", "empty.db is empty"),
        (("restore", "empty.db"), "empty.db", "the database itself"),
        (("restore", "empty.db"), "postgres", "pg_restore"),
        (("doctor",), "empty.db", "empty.db is empty"),
        pytest.param(("doctor",), "x" * 300, "too long", marks=pytest.mark.posix("reads errno")),
        (("transfer", "empty.db"), "satti.db", "Set SATTI_DATABASE"),
        (("transfer", "missing.db"), "postgres", "There is no database"),
        (("transfer", "notes.txt"), "postgres", "notes.txt is not a Satti database"),
        (("transfer", "empty.db"), "postgres", "empty.db is not a Satti database"),
    ],
)
async def test_a_mistake_is_explained_and_changes_no_file(
    host, offline, request, arguments, database, message
):
    files = {"notes.txt": "Dear diary", "empty.db": ""}
    for name, text in files.items():
        (host.folder / name).write_text(text)
    if database == "postgres":
        database = request.getfixturevalue("postgres").new_database()

    status, output = await offline(*arguments, database=database)

    assert status == 2
    assert message in output
    assert {file.name: file.read_text("latin-1") for file in host.folder.iterdir()} == files
