"""The copies that the bot makes by itself, and what pruning must leave alone."""

import asyncio
import os
import shutil
import stat
from types import SimpleNamespace

import aiosqlite
import pytest

from bot.storage import schema
from bot.storage.database import BadDatabase
from bot.storage.maintenance.backups import FAULTS, Backups, Series
from bot.storage.maintenance.running import opened_to_run
from bot.storage.servers import Servers
from tests.storage.club import ASHA, GUILD, NOW, Club, one_move
from tests.storage.damage import query
from tests.test_samples import SAMPLES

DAY = 24 * 60 * 60
START = 1_900_000_000


@pytest.fixture
def file(tmp_path):
    return tmp_path / "satti.db"


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "backups"


async def play(file, matches=1):
    file.parent.mkdir(exist_ok=True)
    async with schema.opened(str(file)) as database:
        for _ in range(matches):
            await Club(database).lobby()


async def start(file, keep=14):
    async with opened_to_run(str(file), keep, lambda: START):
        pass


def run_for(file, days, keep=2):
    for day in days:
        Backups(file, keep).make_daily(START + day * DAY)


def matches_in(folder, pattern="*"):
    return [
        query(copy, "SELECT COUNT(*) FROM matches")[0][0] for copy in sorted(folder.glob(pattern))
    ]


async def test_there_is_one_copy_for_each_day_and_the_oldest_go(file, folder):
    for day in range(4):
        await play(file)
        run_for(file, [day, day + 0.01], keep=3)
    assert matches_in(folder) == [2, 3, 4]


async def test_the_first_days_copy_is_made_again_once_someone_has_played(file, folder):
    await play(file, 0)
    run_for(file, [0, 0.01])
    assert matches_in(folder) == [0]
    await play(file)
    run_for(file, [0.02])
    assert matches_in(folder) == [1]


@pytest.mark.parametrize("how", ["deleted", "truncated", "rows deleted", "first copy restored"])
@pytest.mark.parametrize("kind", ["daily", ""])
async def test_an_emptied_database_pushes_out_no_good_copy(file, folder, how, kind):
    def back_up(day):
        series = Series(file, folder, kind)
        series.prune(copy := series.add(START + day * DAY), spare=1)
        return copy.file

    await play(file, 0)
    first = back_up(0).read_bytes()
    await play(file, 3)
    good = {back_up(1), back_up(2)}
    if how == "rows deleted":
        query(file, "DELETE FROM matches")
    elif how == "deleted":
        file.unlink()
    else:
        file.write_bytes(b"" if how == "truncated" else first)

    await play(file, 1 if how == "rows deleted" else 4)
    later = [back_up(day) for day in range(3, 7)]

    assert set(folder.iterdir()) == good | set(later[-2:])


@pytest.mark.parametrize("name", ["other/satti.db", "satti.sqlite"])
@pytest.mark.parametrize("cloned", [False, True])
async def test_databases_that_share_a_folder_leave_each_others_copies(file, folder, name, cloned):
    other = file.parent / name
    await play(file)
    await play(other)
    if cloned:
        shutil.copyfile(file, other)
    theirs = {Series(other, folder).add(START + day).file for day in range(2)}

    ours = Series(file, folder)
    for day in 2, 3:
        ours.prune(newest := ours.add(START + day), spare=0)

    assert set(folder.iterdir()) == theirs | {newest.file}


@pytest.mark.parametrize("what", ["a person", "a server"])
async def test_copies_of_what_was_meant_to_be_deleted_go_in_their_turn(file, folder, what):
    async with schema.opened(str(file)) as database:
        club = Club(database)
        await (club.daily(ASHA) if what == "a person" else club.lobby())
        run_for(file, range(2))
        await club.people.forget(ASHA.id, NOW)
        await Servers(database).delete(GUILD)
    run_for(file, range(2, 4))
    assert matches_in(folder) == [0, 0]


@pytest.mark.parametrize("left", [b"", None], ids=["emptied", "deleted"])
async def test_a_database_that_is_lost_in_use_keeps_its_log(file, left):
    await play(file)
    log = file.with_name("satti.db-wal")
    log.write_text("All that is left")
    file.unlink()
    if left is not None:
        file.write_bytes(left)
    with pytest.raises(FAULTS):
        run_for(file, [0])
    assert (log.exists(), file.exists()) == (True, left is not None)


async def test_abandoned_drafts_do_not_keep_the_disk_too_full_for_a_copy(file, folder, monkeypatch):
    await play(file)
    draft = folder / "satti-20200101-000000-000000.a1.partial"
    folder.mkdir()
    draft.touch()
    os.utime(draft, (0, 0))
    monkeypatch.setattr(
        "shutil.disk_usage", lambda _: SimpleNamespace(free=0 if draft.exists() else 10**9)
    )
    run_for(file, [0])
    assert matches_in(folder) == [1]


@pytest.mark.posix("changes owners")
async def test_what_root_creates_belongs_to_the_owner_of_the_folder(file):
    owner = os.geteuid() or 65534
    os.chown(file.parent, owner, -1)
    async with opened_to_run(str(file), 14, lambda: START) as maintenance:
        await Club(maintenance.database).people.forget(ASHA.id, NOW)
        await maintenance.finish_forgetting()
    owners = {each.name: each.stat().st_uid for each in file.parent.rglob("*")}
    names = "satti.db", "satti.db-lock", "backups", "satti.db-forgotten"
    assert owners == dict.fromkeys(names, owner)


async def test_a_move_outwaits_a_slow_rebuild(file, monkeypatch):
    monkeypatch.setattr("bot.storage.engines.sqlite.TIMEOUT", 0.05)
    fetch, rebuilding = aiosqlite.Connection.execute_fetchall, asyncio.Event()

    async def slow_to_rebuild(connection, sql, parameters):
        if sql == "VACUUM":
            rebuilding.set()
            await asyncio.sleep(0.3)
        return await fetch(connection, sql, parameters)

    monkeypatch.setattr(aiosqlite.Connection, "execute_fetchall", slow_to_rebuild)
    async with schema.opened(str(file)) as database:
        club = Club(database)
        table = await club.dealt()
        scrub = asyncio.create_task(database.scrub(quickly=True))
        await rebuilding.wait()
        assert (await club.tables.change(table.id, one_move)).version > table.version
        await scrub


async def test_the_daily_copies_leave_those_that_the_host_made(file, folder):
    await play(file)
    by_hand = Series(file, folder).add(START - DAY).file
    run_for(file, range(3), keep=1)
    assert (by_hand.exists(), matches_in(folder)) == (True, [1, 1])


async def test_an_upgrade_is_copied_first_and_that_goes_with_its_day(file, folder):
    shutil.copyfile(SAMPLES / "satti.sqlite", file)
    moves = query(file, "SELECT * FROM moves")
    for _ in range(2):
        await start(file)
    [copy] = folder.iterdir()
    assert query(copy, "SELECT MAX(number) FROM migrations") == [(1,)]
    assert query(copy, "SELECT * FROM moves") == moves

    run_for(file, [0])
    assert copy.exists()
    run_for(file, [1])
    assert not copy.exists()


async def test_an_upgrade_that_keeps_failing_leaves_one_copy(file, folder, monkeypatch):
    await play(file)
    scripts = [*schema.migrations(), "DROP TABLE missing"]
    monkeypatch.setattr(schema, "migrations", lambda: scripts)
    for _ in range(3):
        with pytest.raises(BadDatabase):
            await start(file)
    assert matches_in(folder) == [1]


@pytest.mark.parametrize("why", ["is not a folder", "nearly full"])
async def test_no_upgrade_goes_ahead_without_its_copy_unless_none_is_wanted(
    file, folder, monkeypatch, why
):
    shutil.copyfile(SAMPLES / "satti.sqlite", file)
    if why == "nearly full":
        monkeypatch.setattr("shutil.disk_usage", lambda _: SimpleNamespace(free=1000))
    else:
        folder.touch()
    with pytest.raises(BadDatabase, match=f"not upgraded.*{why}.*SATTI_BACKUPS=0"):
        await start(file)
    assert query(file, "SELECT MAX(number) FROM migrations") == [(1,)]

    await start(file, keep=0)
    assert query(file, "SELECT MAX(number) FROM migrations") == [(len(schema.migrations()),)]


@pytest.mark.posix("reads file modes")
@pytest.mark.parametrize(("was", "becomes"), [(None, 0o600), (0o644, 0o600), (0o660, 0o660)])
async def test_no_other_user_can_read_the_database_or_its_copies(file, folder, was, becomes):
    if was:
        await play(file)
        file.chmod(was)
    umask = os.umask(0)
    try:
        async with opened_to_run(str(file), 14, lambda: START) as maintenance:
            await Club(maintenance.database).dealt()
            run_for(file, [0])
            modes = {
                each.name: stat.S_IMODE(each.stat().st_mode) for each in file.parent.rglob("*")
            }
    finally:
        os.umask(umask)
    assert [modes.pop(f"satti.db{part}") for part in ("", "-wal", "-shm")] == [becomes] * 3
    assert sorted(modes.values()) == [0o600, 0o600, 0o700]
