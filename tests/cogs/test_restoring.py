"""Backups as a running bot makes them, and forgetting that holds through a restore."""

import asyncio
import shutil
import sqlite3
from contextlib import closing

import pytest

from bot.cli import main
from bot.storage import schema
from tests.club_night import ClubNight
from tests.night import hand_in, refused, text
from tests.storage.damage import query
from tests.test_upgrades import Upgraded

DAY = 24 * 60 * 60
NAME = "Zainab"


@pytest.fixture
def satti(night, monkeypatch, capsys):
    monkeypatch.chdir(night.database.parent)

    async def satti(*arguments):
        monkeypatch.setenv("SATTI_DATABASE", str(night.database))
        assert await asyncio.to_thread(main, [*map(str, arguments)]) == 0
        return capsys.readouterr().out

    return satti


@pytest.fixture
async def zainab(night):
    """She has a result, a solo match, a daily and a seat in a match that is in play."""
    zainab = night.person(NAME)
    await night.start(night.sara, zainab, deals=1)
    await night.skip_match()
    await night.run(zainab, "solo")
    await night.run(zainab, "daily")
    await night.start(zainab, night.sara, night.ali, clock="off")
    return zainab


def traces(night, person):
    """The files of the database that hold the person's name or id."""
    marks = person.name.encode(), person.id.to_bytes(8)
    files = night.database.parent.glob(f"{night.database.name}*")
    return [file.name for file in files if any(mark in file.read_bytes() for mark in marks)]


async def test_a_running_bot_copies_its_database_each_day_from_the_first(night):
    folder = night.database.with_name("backups")
    await night.restart(satti_backups=2)
    await night.run(night.sara, "solo")
    await night.wait(60 * 60)
    [first] = folder.iterdir()
    assert query(first, "SELECT COUNT(*) FROM matches") == [(1,)]

    for _ in range(2):
        await night.restart(down_for=DAY, satti_backups=2)
    assert (len(list(folder.iterdir())), first.exists()) == (2, False)


async def test_a_backup_that_fails_is_logged_and_stops_nothing(night, caplog):
    night.database.with_name("backups").touch()
    await night.restart(satti_backups=2)
    assert "Today's backup failed" in caplog.text
    assert hand_in(await night.run(night.sara, "solo"))
    assert "Done." in text(await night.forget(night.sara))
    caplog.clear()


async def test_solo_matches_and_dailies_go_with_their_player(night, studies, zainab):
    await night.run(zainab, "solo")
    [(solo,)] = night.sql("SELECT id FROM matches WHERE owner_id = ?", zainab.id)
    await night.run(night.ali, "solo")
    await night.forget(zainab)
    assert night.sql("SELECT owner_id FROM matches WHERE guild_id = 0") == [(night.ali.id,)]
    assert night.sql("SELECT COUNT(DISTINCT match_id) FROM deals") == [(3,)]
    assert "There's no table" in refused(await night.tap_id(zainab, f"hand:{solo}"))


async def test_nothing_of_a_person_stays_in_the_log_or_in_free_pages(night, studies, zainab):
    with closing(sqlite3.connect(night.database)) as earlier_program:
        earlier_program.executescript(
            "PRAGMA secure_delete=OFF; CREATE TABLE old AS SELECT * FROM players, moves;"
            "DROP TABLE old"
        )
    assert traces(night, zainab)
    await night.forget(zainab)
    assert traces(night, zainab) == []


@pytest.mark.parametrize("then", ["an hour", "a restart"])
async def test_a_large_database_is_rebuilt_later(night, studies, zainab, monkeypatch, then):
    monkeypatch.setattr("bot.storage.engines.sqlite._REBUILT_QUICKLY", 0)
    await night.forget(zainab)
    assert "satti.db-wal" not in traces(night, zainab)
    assert night.sql("SELECT scrubbed FROM erasures") == [(0,)]
    await (night.wait(60 * 60) if then == "an hour" else night.restart())
    assert (traces(night, zainab), night.sql("SELECT scrubbed FROM erasures")) == ([], [(1,)])


@pytest.mark.parametrize(
    "how", ["restore", "database lost", "folder lost", "elsewhere", "other disk", "by hand"]
)
async def test_a_restore_brings_back_nobody_who_was_forgotten(night, studies, zainab, satti, how):
    home, stats = night.database.parent, text(await night.run(night.sara, "stats"))
    await satti("backup", "backups/")
    [backup] = (home / "backups").iterdir()
    await night.forget(zainab)
    await night.env.bot.close()

    if how == "folder lost":
        backup = backup.rename(home / "copy.db")
        shutil.rmtree(home / "backups")
    elif how == "elsewhere":
        backup = (home / "backups").rename(home / "brought along") / backup.name
        night.database = home / "new name.db"
    elif how == "other disk":
        await satti("backup", "disk/")
        backup = backup.rename(home / "disk" / backup.name)
        shutil.rmtree(home / "backups")
    if how in ("database lost", "other disk"):
        night.database.unlink()
    if how == "by hand":
        shutil.copyfile(backup, night.database)
    else:
        assert "were deleted again: 1." in await satti("restore", backup)
        assert traces(night, zainab) == []
    await night.restart()

    assert traces(night, zainab) == []
    assert text(await night.run(night.sara, "stats")) == stats
    assert night.sql("SELECT id FROM matches WHERE guild_id = 0") == []
    await night.skip_match()
    assert NAME not in text(night.table)


async def test_nor_does_moving_a_backup_to_postgres(night, studies, zainab, satti, postgres):
    await satti("backup", "backups/")
    [backup] = night.database.with_name("backups").iterdir()
    await night.forget(zainab)
    night.database = postgres.new_database()
    await satti("transfer", backup)
    async with schema.opened(night.database) as moved:
        names = {name for (name,) in await moved.fetch("SELECT name FROM players")}
    assert ("Sara" in names, NAME in names) == (True, False)


async def test_another_bots_requests_in_the_same_folder_erase_nobody(night, satti):
    await night.run(night.ali, "solo")
    await satti("backup", "disk/")
    [backup] = night.database.with_name("disk").iterdir()
    await night.env.bot.close()
    ours, night.database = night.database, night.database.with_name("satti-test.db")
    await night.restart()
    await night.forget(night.ali)
    await satti("backup", "disk/")
    night.database = ours
    assert "deleted again" not in await satti("restore", backup)
    assert "deleted again" not in await satti("restore", backup.rename(f"backups/{backup.name}"))


async def forget_and_go_back(night, satti, person):
    await satti("backup", "copy.db")
    await night.forget(person)
    await night.env.bot.close()
    await satti("restore", "copy.db")
    await night.restart()


@pytest.mark.parametrize("paused", [False, True])
async def test_a_restored_table_that_was_theirs_alone_frees_its_channel(night, satti, paused):
    await night.lobby(night.ali, computers=2)
    for command in ("start", "pause") if paused else ():
        await night.run(night.ali, f"satti {command}")
    await forget_and_go_back(night, satti, night.ali)
    await night.run(night.sara, "satti new")
    assert night.sql("SELECT id FROM matches WHERE ending IS NULL") != [(1,)]
    assert "Sara" in text(night.table)


async def test_a_kick_outlasts_both(night, satti):
    club = ClubNight(night)
    await club.open(3)
    await club.run(night.sara, "kick", player=night.ali)
    await night.start(night.sara, night.ali, night.khala)
    await night.run(night.sara, "satti kick", player=night.ali)
    await forget_and_go_back(night, satti, night.ali)
    for command in "satti join", "tournament join":
        assert "You were removed" in refused(await night.run(night.ali, command))


async def test_someone_who_came_back_keeps_what_they_did_since(night, satti):
    await night.run(night.ali, "solo")
    await night.forget(night.ali)
    hand = hand_in(await night.run(night.ali, "solo"))
    await satti("backup", "copy.db")
    await night.env.bot.close()
    assert "deleted again" not in await satti("restore", "copy.db")
    await night.restart()
    assert hand_in(await night.run(night.ali, "solo")) == hand

    await night.forget(night.ali)
    await night.env.bot.close()
    assert "deleted again: 1." in await satti("restore", "copy.db")
    await night.restart()


async def test_a_restored_tournament_whose_organiser_was_forgotten_has_another(night, satti):
    club = ClubNight(night)
    await club.open(3)
    await forget_and_go_back(night, satti, night.sara)
    await club.tap(night.ali, "Start")
    assert set(club.seated_in(night.threads[0])) == {night.ali, night.khala}


@pytest.mark.parametrize("number", [1, 7])
async def test_it_holds_in_the_copy_that_goes_back_to_an_earlier_release(
    night, studies, satti, tmp_path, monkeypatch, number
):
    await night.env.bot.close()
    night.database = tmp_path / "old.db"
    await Upgraded(night, number).restore(str(night.database), tmp_path, monkeypatch)
    await night.restart(satti_backups=14)
    await night.forget(night.ali)
    await night.env.bot.close()

    await satti("restore", *tmp_path.glob(f"backups/old-format-{number}-*"))

    assert night.sql("SELECT MAX(number) FROM migrations") == [(number,)]
    assert str(night.ali.id) not in night.everything_stored
    assert str(night.sara.id) in night.everything_stored
    await night.restart()
    assert "match" in text(await night.run(night.sara, "stats"))
