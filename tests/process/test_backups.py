"""Dated backups, restoring them, and what doctor and run make of a database that is unfit."""

import os
import shutil
import sqlite3
import stat
import tempfile
from contextlib import closing, contextmanager
from pathlib import Path

import pytest

from bot.storage import schema
from bot.storage.counters import next_id
from tests.storage.damage import query, zero_first_page

SAMPLE = Path(__file__).parents[1] / "samples" / "format-1" / "satti.sqlite"
NOBODY = 65534
IS_ROOT = hasattr(os, "geteuid") and os.geteuid() == 0


@pytest.fixture
def database(host):
    """Of the first format, so that each test also shows that nothing upgrades it."""
    return Path(shutil.copyfile(SAMPLE, host.database))


@pytest.fixture
def backup(host):
    return Path(shutil.copyfile(SAMPLE, host.folder / "copy.db"))


def files_in(folder):
    return {file.name: file.read_bytes() for file in folder.iterdir()}


@contextmanager
def unprivileged():
    """Permissions do not bind root."""
    if IS_ROOT:
        os.setresuid(NOBODY, NOBODY, 0)
    try:
        yield
    finally:
        if IS_ROOT:
            os.setresuid(0, 0, 0)


@contextmanager
def read_only(name):
    """A database's path, and the path of the file or folder that may not be written."""
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "satti.db").touch()
        Path(folder, name).touch()
        Path(folder, name).chmod(0o500)
        yield f"{folder}/satti.db", Path(folder, name)


@pytest.fixture
def home():
    """The bot's folder, with a database and a backup. Unlike tmp_path, its user can reach it."""
    with tempfile.TemporaryDirectory() as folder:
        for name in "satti.db", "copy.db":
            shutil.copyfile(SAMPLE, Path(folder, name))
        if IS_ROOT:
            for path in folder, *Path(folder).iterdir():
                os.chown(path, NOBODY, -1)
        yield Path(folder)


async def test_keep_deletes_only_the_oldest_of_its_own_backups(host, database, offline):
    folder, made = host.folder / "copies", []
    folder.mkdir()
    others = {"satti-2020.db", "club-20200101-000000-000000.db", "notes.txt"}
    abandoned = "satti-20200101-000000-000000.a1.partial"
    for name in *others, abandoned:
        (folder / name).touch()
        os.utime(folder / name, (0, 0))
    for _ in range(3):
        before = set(files_in(folder))
        assert (await offline("backup", "copies", "--keep", "2"))[0] == 0
        made += set(files_in(folder)) - before
    assert set(files_in(folder)) == others | {made[1], made[2]}
    assert (await offline("restore", f"copies/{made[2]}"))[0] == 0


async def test_keep_spares_a_backup_that_a_later_run_has_made(host, database, offline):
    later = host.folder / "copies" / "satti-29990101-000000-000000.db"
    later.parent.mkdir()
    later.touch()
    assert (await offline("backup", "copies", "--keep", "1"))[0] == 0
    assert later.exists()


async def test_a_damaged_database_pushes_out_no_backup(host, database, offline):
    await offline("backup", "copies", "--keep", "1")
    before = files_in(host.folder / "copies")
    zero_first_page(database, "moves")

    status, output = await offline("backup", "copies", "--keep", "1")
    assert (status, "is damaged" in output) == (2, True)
    assert files_in(host.folder / "copies") == before

    status, output = await offline("backup", "to-repair.db")
    assert (status, "and so is the copy" in output) == (0, True)


async def test_a_backup_gets_its_name_only_once_it_is_whole(host, database, offline, monkeypatch):
    seen = []

    def interrupted(_source, _target):
        seen.extend(file.name for file in host.folder.glob("*.db"))
        raise KeyboardInterrupt

    monkeypatch.setattr("bot.storage.maintenance.backups.back_up", interrupted)
    assert (await offline("backup", "copy.db"))[0] == 130
    assert seen == list(files_in(host.folder)) == ["satti.db"]


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda file: zero_first_page(file, "moves"), "it is damaged"),
        (lambda file: os.truncate(file, 20_000), "it is damaged"),
        (lambda file: query(file, "INSERT INTO migrations VALUES (999)"), "A newer release"),
        (lambda file: query(file, "DROP TABLE migrations"), "Another program's"),
    ],
)
async def test_an_unfit_backup_is_not_restored(host, database, backup, offline, spoil, message):
    spoil(backup)
    before = files_in(host.folder)
    status, output = await offline("restore", "copy.db")
    assert (status, message in output) == (2, True)
    assert files_in(host.folder) == before


@pytest.mark.parametrize("left", [b"", b"Dear diary" * 1000, None], ids=["empty", "junk", "gone"])
async def test_what_is_left_of_a_ruined_database_is_kept(host, database, backup, offline, left):
    with closing(sqlite3.connect(database)) as connection:
        connection.executescript("PRAGMA journal_mode=WAL; DELETE FROM moves")
        log = (host.folder / "satti.db-wal").read_bytes()
    (host.folder / "satti.db-wal").write_bytes(log)
    database.unlink()
    if left is not None:
        database.write_bytes(left)

    assert (await offline("restore", "copy.db"))[0] == 0

    assert query(database, "SELECT * FROM moves") == query(backup, "SELECT * FROM moves")
    kept = b"".join(file.read_bytes() for file in host.folder.glob("satti-replaced-*"))
    assert log[-4096:] in kept
    assert (left or b"")[:100] in kept


async def test_a_restore_that_fails_puts_the_database_back(
    host, database, backup, offline, monkeypatch
):
    rename, before = Path.rename, files_in(host.folder)

    def all_but_the_draft(path, target):
        if path.suffix == ".partial":
            raise OSError("The disk is full")
        return rename(path, target)

    monkeypatch.setattr(Path, "rename", all_but_the_draft)
    status, output = await offline("restore", "copy.db")
    assert (status, "disk is full. Nothing was changed" in output) == (2, True)
    assert files_in(host.folder) == before


async def test_no_id_comes_twice_however_often_a_backup_is_restored(host, backup, offline):
    ids = []
    for _ in range(2):
        await offline("restore", "copy.db")
        async with schema.opened(host.database) as restored:
            ids += [(name, await next_id(restored, name)) for name in ("matches", "tournaments")]
        (host.folder / "satti.db").unlink()
    assert len(set(ids)) == 4


@pytest.mark.posix("needs a file's owner and mode")
async def test_a_restored_database_has_the_old_ones_owner_and_mode(database, backup, offline):
    owner = NOBODY if IS_ROOT else os.geteuid()
    os.chown(database, owner, -1)
    database.chmod(0o640)
    assert (await offline("restore", "copy.db"))[0] == 0
    assert (database.stat().st_uid, stat.S_IMODE(database.stat().st_mode)) == (owner, 0o640)
    assert query(database, "SELECT MAX(number) FROM migrations") == [(1,)]


@pytest.mark.posix("makes a symbolic link")
async def test_a_backup_that_is_in_use_is_never_pruned(host, database, offline):
    await offline("backup", "copies/")
    [in_use] = (host.folder / "copies").iterdir()
    database.unlink()
    database.symlink_to(in_use)
    assert (await offline("backup", "copies", "--keep", "1"))[0] == 0
    assert in_use.exists()


@pytest.mark.posix("makes a symbolic link")
async def test_a_backup_takes_the_place_of_nothing(host, database, offline, monkeypatch):
    link, rival = host.folder / "copies", host.folder / "rival.db"
    link.symlink_to("unmounted/copies")
    status, output = await offline("backup", "copies")
    assert (status, "Choose another name" in output, link.is_symlink()) == (2, True, True)

    monkeypatch.setattr("bot.cli.backup.check_integrity", lambda _: rival.write_text("First"))
    assert (await offline("backup", "rival.db"))[0] == 2
    assert rival.read_bytes() == b"First"


async def test_backing_up_an_empty_database_warns_and_spares_its_log(host, database, offline):
    log = host.folder / "satti.db-wal"
    database.write_bytes(b"")
    log.write_text("All that is left")
    status, output = await offline("backup", "copy.db")
    assert (status, log.exists(), "is empty, and so is the copy" in output) == (0, True, True)


@pytest.mark.posix("needs a path of over 260 characters")
async def test_a_backup_can_have_the_longest_name(host, database, offline):
    assert (await offline("backup", "a" * 255))[0] == 0
    assert query(host.folder / ("a" * 255), "SELECT COUNT(*) FROM matches") == [(2,)]


@pytest.mark.posix("makes a symbolic link")
async def test_a_folder_that_will_not_do_is_explained(host, database, offline):
    (host.folder / "notes").touch()
    (host.folder / "link").symlink_to("unmounted/copies")
    before = set(host.folder.iterdir())
    for arguments, message in [
        ([""], "PATH is empty"),
        (["", "--keep", "2"], "PATH is empty"),
        (["notes", "--keep", "2"], "notes is not a folder"),
        (["link/"], "link is not a folder"),
        (["disk/copies/"], "There is no folder disk. Create or mount it"),
        (["copies.d", "--keep", "2"], "write copies.d/"),
    ]:
        status, output = await offline("backup", *arguments)
        assert (status, message in output) == (2, True), output
    assert set(host.folder.iterdir()) == before


async def test_a_database_too_damaged_to_copy_is_given_a_way_out(host, database, offline):
    os.truncate(database, 20_000)
    before = files_in(host.folder)
    status, output = await offline("backup", "copy.db")
    assert (status, "satti restore" in output, files_in(host.folder)) == (2, True, before)


@pytest.mark.parametrize("end", ["unmounted/satti.db", "satti.db"], ids=["broken", "loop"])
@pytest.mark.posix("makes a symbolic link")
async def test_a_link_that_leads_nowhere_is_no_new_database(host, backup, offline, end):
    link = host.folder / "satti.db"
    link.symlink_to(end)
    assert "Database: Cannot use" in (await offline("doctor"))[1]
    status, output = await offline("restore", "copy.db")
    assert (status, "Cannot" in output, link.is_symlink()) == (2, True, True)


@pytest.mark.skipif(not IS_ROOT, reason="only root can give a file to any group")
async def test_a_group_that_is_not_its_users_does_not_stop_a_restore(host, home, offline):
    host.folder.chmod(0o755)
    database = home / "satti.db"
    command = "restore", str(home / "copy.db")
    # Imports all that it needs.
    await offline(*command)
    os.chown(database, NOBODY, 12345)
    database.chmod(0o660)
    with unprivileged():
        status, output = await offline(*command, database=str(database))
    assert status == 0, output
    assert stat.S_IMODE(database.stat().st_mode) == 0o600


@pytest.mark.posix("needs a file's owner and mode")
async def test_a_file_that_may_not_be_read_is_not_called_damaged(host, home, offline):
    host.folder.chmod(0o755)
    await offline("restore", str(home / "copy.db"))
    for file in home.iterdir():
        file.chmod(0)
    for command in ("backup", f"{home}/copies/"), ("restore", f"{home}/copy.db"):
        with unprivileged():
            status, output = await offline(*command, database=str(home / "satti.db"))
        assert (status, "This user may not read" in output) == (2, True), output


async def test_doctor_counts_the_matches_and_finds_damage(host, database, offline):
    before = files_in(host.folder)
    assert "is fine. It holds 2 matches, 1 in play." in (await offline("doctor"))[1]
    assert files_in(host.folder) == before

    database.write_bytes(before["satti.db"][:-40_000] + bytes(40_000))
    assert "it is damaged" in (await offline("doctor"))[1]


@pytest.mark.parametrize("name", ["satti.db", "", "satti.db-lock", "backups"])
@pytest.mark.posix("needs a file's owner and mode")
async def test_a_read_only_database_stops_run_and_doctor(host, online, monkeypatch, name):
    host.folder.chmod(0o755)
    # Here the command runs in a thread, which cannot take signals.
    monkeypatch.setattr("asyncio.SelectorEventLoop.add_signal_handler", lambda *_: None)
    for command in "run", "doctor":
        # Imports all that it needs, from folders that the other user may not be able to read.
        await online(command, database="no/such.db")
    with unprivileged(), read_only(name) as (database, culprit):
        for command in "run", "doctor":
            status, output = await online(command, database=database)
            assert (status, f"{culprit} is read-only" in output) == (2, True)


@pytest.mark.posix("needs a file's owner and mode")
async def test_a_working_directory_that_is_shut_to_the_user_is_explained(host, offline):
    await offline("backup", "copy.db")
    host.folder.chmod(0)
    try:
        with unprivileged():
            status, output = await offline("backup", "copy.db")
    finally:
        host.folder.chmod(0o700)
    assert (status, "Change to the bot's folder" in output) == (2, True)


@pytest.mark.parametrize(
    "statements",
    [
        ["ALTER ROLE CURRENT_USER SET default_transaction_read_only = on"],
        ["REVOKE INSERT ON moves FROM CURRENT_USER", "ALTER ROLE CURRENT_USER NOSUPERUSER"],
    ],
    ids=["database", "role"],
)
async def test_so_does_a_read_only_postgres(host, offline, postgres, statements):
    host.database = postgres.new_database()
    assert "It is empty until" in (await offline("doctor"))[1]
    await (await schema.connect(host.database)).close()
    assert "It holds 0 matches, 0 in play." in (await offline("doctor"))[1]
    await host.execute(*statements)
    assert "is read-only" in (await offline("doctor"))[1]
    status, output = await host.command("run")
    assert (status, "is read-only" in output) == (2, True)
