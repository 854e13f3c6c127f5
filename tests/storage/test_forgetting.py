"""Forgetting holds through PostgreSQL's own dump and restore."""

import shutil
from urllib.parse import urlsplit

import pytest

from bot.storage.maintenance.forget_file import path_for
from bot.storage.maintenance.running import opened_to_run
from tests.storage.club import ASHA, BILAL, NOW, Club


@pytest.mark.parametrize("disk", ["lasts", "is wiped"])
async def test_a_restored_dump_loses_the_person_again_at_the_start(
    postgres, tmp_path, monkeypatch, disk
):
    monkeypatch.chdir(tmp_path)
    url = postgres.new_database()
    # The tests' databases are schemas of one real database.
    own_schema = f"--schema={urlsplit(url).username}"

    async with opened_to_run(url, 14, lambda: 0) as maintenance:
        club = Club(maintenance.database)
        await club.finished()
        postgres.run("pg_dump", own_schema, "--format=custom", "--file=backup.dump", url)
        await club.people.forget(ASHA.id, NOW)
        await maintenance.finish_forgetting()

    as_rows = "--data-only", "--inserts", "--on-conflict-do-nothing"
    postgres.run("pg_dump", *as_rows, "--table=forget_requests", "--file=forgotten.sql", url)
    postgres.run("pg_restore", "--clean", f"--dbname={url}", "backup.dump")
    if disk == "is wiped":
        shutil.rmtree("backups")
        postgres.run("psql", "--quiet", "--file=forgotten.sql", url)

    async with opened_to_run(url, 14, lambda: 0) as maintenance:
        everything = repr(await Club(maintenance.database).everything())
    assert (str(ASHA.id) in everything, str(BILAL.id) in everything) == (False, True)


@pytest.mark.parametrize(
    "url",
    [
        "postgresql://{}:secret@pooler.example:5432/postgres",
        "postgresql://{}@localhost",
        "postgresql:///satti?host=/run/{}",
        "postgresql://localhost?dbname={}",
        "postgresql://localhost/satti?user={}",
        "postgresql://localhost/satti?search_path={}",
        "postgresql://localhost/satti?options=-csearch_path%3D{}",
    ],
)
def test_two_bots_in_one_folder_do_not_share_their_requests(url):
    assert path_for(url.format("one")) != path_for(url.format("other"))


def test_a_new_password_or_way_of_connecting_keeps_the_requests():
    changed = "postgres://satti:new@db/cards?sslmode=require&connect_timeout=5"
    assert path_for("postgresql://satti:old@db/cards") == path_for(changed)
