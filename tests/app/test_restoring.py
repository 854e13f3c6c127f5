"""Forgetting leaves nothing on the disk, and holds through a restore."""

import shutil
import sqlite3
from contextlib import closing
from functools import partial

import pytest

from bot.storage import schema
from bot.tables.refusals import Why
from tests.app.room import HOUR, refused

pytestmark = pytest.mark.slow

NAME = "Zainab"


@pytest.fixture
def satti(room, run_on):
    return partial(run_on, room)


@pytest.fixture
async def zainab(room, quick_expert):
    """She has a result, a solo match, a daily and a seat in a match that is in play."""
    zainab = room.person(NAME)
    await room.finish_match(await room.start(room.sara, zainab, rules={"deals": 1}))
    await room.solo(zainab)
    await room.daily(zainab)
    await room.start(zainab, room.sara, room.ali, clock="off")
    return zainab


def traces(room, actor):
    """The files of the database that hold the person's name or id."""
    marks = actor.person.name.encode(), actor.id.to_bytes(8)
    files = room.database.parent.glob(f"{room.database.name}*")
    return [file.name for file in files if any(mark in file.read_bytes() for mark in marks)]


async def test_solo_matches_and_dailies_go_with_their_player(room, app, zainab):
    solo = await room.solo(zainab)
    await room.solo(room.ali)
    await room.forget(zainab)
    assert room.sql("SELECT owner_id FROM matches WHERE guild_id = 0") == [(room.ali.id,)]
    assert room.sql("SELECT COUNT(DISTINCT match_id) FROM deals") == [(3,)]
    with refused(Why.NO_TABLE):
        await app.play.hand(zainab, solo)


async def test_nothing_of_a_person_stays_in_the_log_or_in_free_pages(room, zainab):
    with closing(sqlite3.connect(room.database)) as earlier_program:
        earlier_program.executescript(
            "PRAGMA secure_delete=OFF; CREATE TABLE old AS SELECT * FROM players, moves;"
            "DROP TABLE old"
        )
    assert traces(room, zainab)
    await room.forget(zainab)
    assert traces(room, zainab) == []


@pytest.mark.parametrize("then", ["an hour", "a restart"])
async def test_a_large_database_is_rebuilt_later(room, zainab, monkeypatch, then):
    monkeypatch.setattr("bot.storage.engines.sqlite._REBUILT_QUICKLY", 0)
    await room.forget(zainab)
    assert "satti.db-wal" not in traces(room, zainab)
    assert room.sql("SELECT scrubbed FROM erasures") == [(0,)]
    await (room.wait(HOUR) if then == "an hour" else room.restart())
    assert (traces(room, zainab), room.sql("SELECT scrubbed FROM erasures")) == ([], [(1,)])


@pytest.mark.parametrize(
    "how", ["restore", "database lost", "folder lost", "elsewhere", "other disk", "by hand"]
)
async def test_a_restore_brings_back_nobody_who_was_forgotten(room, app, read, zainab, satti, how):
    home, stats = room.database.parent, await read.stats(room.sara)
    await satti("backup", "backups/")
    [backup] = (home / "backups").iterdir()
    await room.forget(zainab)
    await room.close()

    if how == "folder lost":
        backup = backup.rename(home / "copy.db")
        shutil.rmtree(home / "backups")
    elif how == "elsewhere":
        backup = (home / "backups").rename(home / "brought along") / backup.name
        room.database = home / "new name.db"
    elif how == "other disk":
        await satti("backup", "disk/")
        backup = backup.rename(home / "disk" / backup.name)
        shutil.rmtree(home / "backups")
    if how in ("database lost", "other disk"):
        room.database.unlink()
    if how == "by hand":
        shutil.copyfile(backup, room.database)
    else:
        assert "were deleted again: 1." in await satti("restore", backup)
        assert traces(room, zainab) == []
    await room.open()

    assert traces(room, zainab) == []
    assert await read.stats(room.sara) == stats
    assert room.sql("SELECT id FROM matches WHERE guild_id = 0") == []
    assert NAME not in await read.table(await room.finish_match(await app.find.mine(room.sara)))


async def test_nor_does_moving_a_backup_to_postgres(room, zainab, satti, postgres):
    await satti("backup", "backups/")
    [backup] = room.database.with_name("backups").iterdir()
    await room.forget(zainab)
    room.database = postgres.new_database()
    await satti("transfer", backup)
    async with schema.opened(room.database) as moved:
        names = {name for (name,) in await moved.fetch("SELECT name FROM players")}
    assert ("Sara" in names, NAME in names) == (True, False)


async def test_another_bots_requests_in_the_same_folder_erase_nobody(room, satti):
    await room.solo(room.ali)
    await satti("backup", "disk/")
    [backup] = room.database.with_name("disk").iterdir()
    ours, room.database = room.database, room.database.with_name("satti-test.db")
    await room.restart()
    await room.forget(room.ali)
    await satti("backup", "disk/")
    room.database = ours
    assert "deleted again" not in await satti("restore", backup)
    assert "deleted again" not in await satti("restore", backup.rename(f"backups/{backup.name}"))


async def forget_and_go_back(room, satti, actor):
    await satti("backup", "copy.db")
    await room.forget(actor)
    await room.close()
    await satti("restore", "copy.db")
    await room.open()


@pytest.mark.parametrize("paused", [False, True])
async def test_a_restored_table_that_was_theirs_alone_frees_its_channel(room, app, satti, paused):
    theirs = await room.lobby(room.ali, computers=2)
    for use_case in (app.lobby.start, app.play.pause) if paused else ():
        await use_case(room.ali, theirs)
    await forget_and_go_back(room, satti, room.ali)
    table = await room.lobby(room.sara)
    assert room.sql("SELECT id FROM matches WHERE ending IS NULL") == [(table,)] != [(theirs,)]


async def test_a_kick_outlasts_both(room, app, club, satti):
    await club.open(3)
    await club.do("kick", room.sara, room.ali.id)
    table = await room.kick(await room.start(room.sara, room.ali, room.khala), room.sara, room.ali)
    await forget_and_go_back(room, satti, room.ali)
    with refused(Why.KICKED):
        await app.seating.join(room.ali, table)
    with refused(Why.REMOVED):
        await club.do("join", room.ali)


async def test_someone_who_came_back_keeps_what_they_did_since(room, satti):
    await room.solo(room.ali)
    await room.forget(room.ali)
    hand = await room.hand(await room.solo(room.ali), room.ali)
    await satti("backup", "copy.db")
    await room.close()
    assert "deleted again" not in await satti("restore", "copy.db")
    await room.open()
    assert await room.hand(await room.solo(room.ali), room.ali) == hand

    await room.forget(room.ali)
    await room.close()
    assert "deleted again: 1." in await satti("restore", "copy.db")
    await room.open()


async def test_a_second_request_outlasts_the_loss_of_the_database(room, satti):
    await room.forget(room.ali)
    await room.solo(room.ali)
    await satti("backup", "copy.db")
    await room.forget(room.ali)
    await room.close()
    room.database.unlink()
    assert "deleted again: 1." in await satti("restore", "copy.db")
    await room.open()
    assert room.sql("SELECT id FROM matches") == []


async def test_a_restored_tournament_whose_organiser_was_forgotten_has_another(room, club, satti):
    await club.open(3)
    await forget_and_go_back(room, satti, room.sara)
    await club.do("start", room.ali)
    [table] = await club.in_play()
    assert set(await club.seated_at(table)) == {room.ali, room.khala}
