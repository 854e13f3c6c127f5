"""Opening a database: migrating ours, refusing any other, and moving one to PostgreSQL."""

import asyncio
import shutil
import sqlite3
import time
from contextlib import closing
from functools import partial

import pytest

from bot.competitions.news import Stoppage
from bot.competitions.progress import PastMistake
from bot.storage import schema
from bot.storage.database import BadDatabase, inserting
from bot.storage.messages.posts import DmLane, Openings, Post, PostKey, Posts
from bot.storage.news import Calendars
from bot.storage.people.leases import Change, Lease, Leases
from bot.storage.people.profiles import People
from bot.storage.people.sessions import Credential, Sessions
from bot.storage.records.progress import Grades
from bot.storage.servers import Bars, Calls, Servers
from bot.tables import lobby, play, seats
from bot.tables.options import TABLE, TableRules
from bot.tables.result import result_of
from bot.tables.roster import Person
from bot.tables.store import Conflict, Shard
from tests.storage.club import ASHA, BILAL, CHANDA, GUILD, NOW, Club, one_move, rest_of_deal
from tests.test_samples import SAMPLES
from tests.test_upgrades import assert_whole


def with_a_migration(monkeypatch, script):
    scripts = [*schema.migrations(), script]
    monkeypatch.setattr(schema, "migrations", lambda: scripts)


async def test_the_list_of_tables_is_complete(database):
    assert await database.table_names() == {*schema.TABLES, "migrations"}


async def test_an_upgrade_applies_only_the_new_migration(club, connect, location, monkeypatch):
    table = await club.dealt()
    with_a_migration(monkeypatch, "CREATE TABLE trophies (name TEXT); -- a note; with a semicolon")
    upgraded = await connect(location)
    assert "trophies" in await upgraded.table_names()
    assert await Club(upgraded).tables.get(table.id) == table


async def restored(connect, location, monkeypatch, tmp_path, number, sample):
    """A sample's rows in the schema of its own format. Returns them, by table."""
    with monkeypatch.context() as older:
        scripts = schema.migrations()[:number]
        older.setattr(schema, "migrations", lambda: scripts)
        club = Club(await connect(location))
    released = [name for name in schema.TABLES if name in await club.database.table_names()]
    copy = shutil.copy(SAMPLES.with_name(f"format-{number}") / sample, tmp_path)
    with closing(sqlite3.connect(copy)) as old:
        old.row_factory = sqlite3.Row
        await club.execute("DELETE FROM counters")
        stored = {name: [*map(dict, old.execute(f"SELECT * FROM {name}"))] for name in released}
    await club.database.write(
        *(each for name in released for each in inserting(name, stored[name]))
    )
    return stored


async def test_format_1_is_upgraded_whole_and_its_open_match_gets_a_deadline(
    connect, location, monkeypatch, tmp_path, game
):
    before = await restored(connect, location, monkeypatch, tmp_path, 1, f"{game}.sqlite")

    club = Club(await connect(location))
    (listed,) = await Posts(club.database).to_keep_up(Shard(0, 1))
    table = await club.tables.get(listed.table)

    await assert_whole(club.database, before)
    assert await club.rows("deadlines") == {(table.id, "lapse", table.deadlines["lapse"])}
    assert await club.tables.change(table.id, one_move) == await club.matches.load(table.id)


async def play_the_odd_endings(club):
    """The matches that each release played, with these same decks, for its endings.sqlite."""
    dev, esha = Person(2**61 + 3, "Dev"), Person(2**61 + 4, "Esha")
    end, start = partial(play.end, by=ASHA), partial(lobby.start, by=ASHA)
    kick = partial(seats.kick, by=ASHA, user=BILAL.id)

    def joins(person):
        return partial(seats.join, person=person)

    def leaving(*people):
        return [partial(seats.leave, person=person) for person in people]

    async def live(table, *steps):
        for step in steps:
            table = await club.tables.change(table.id, step)
        while not table.ending:
            table = await club.tables.change(table.id, rest_of_deal)

    for steps in (
        [],
        [rest_of_deal, *leaving(CHANDA), end],
        [*leaving(CHANDA, BILAL), end],
        leaving(CHANDA, ASHA, BILAL),
        [rest_of_deal, *leaving(ASHA)],
        [rest_of_deal, kick],
        [rest_of_deal, kick, joins(dev)],
        [end],
        [rest_of_deal, end],
    ):
        await live(await club.dealt(deals=3), *steps)
    await live(await club.dealt("satamataks"))
    await live(await club.lobby(), joins(BILAL), partial(lobby.add_computer, by=ASHA), start)
    await live(await club.lobby(), joins(BILAL), joins(esha), start)
    await club.people.forget(esha.id, NOW)


@pytest.mark.parametrize("number", [1, 7])
async def test_an_upgrade_gives_the_wins_and_ratings_that_the_same_matches_would_today(
    connect, location, monkeypatch, tmp_path, number
):
    await restored(connect, location, monkeypatch, tmp_path, number, "endings.sqlite")
    upgraded, today = Club(await connect(location)), Club(await connect(tmp_path / "today.db"))
    await play_the_odd_endings(today)

    async def records(club):
        sql = "SELECT match_id, user_id, place, contested FROM results WHERE won = 1"
        wins = sorted(map(tuple, await club.database.fetch(sql)))
        ratings = {(*row[:3], round(row[3], 6), *row[4:]) for row in await club.rows("ratings")}
        tables = (await club.matches.load_many(range(1, 13))).values()
        # Format 1 gave a substitute no place.
        starters = [[f for f in result_of(each) if f.player.from_deal == 1] for each in tables]
        places = [[(f.player.user, f.place, f.won, f.played) for f in each] for each in starters]
        return wins, ratings, places

    assert await records(upgraded) == await records(today)
    assert len(await upgraded.rows("ratings")) == 6


async def test_an_upgrade_deletes_the_private_matches_of_those_forgotten_before(
    connect, location, monkeypatch, tmp_path
):
    await restored(connect, location, monkeypatch, tmp_path, 7, "night.sqlite")
    sql = "SELECT id FROM matches WHERE guild_id = 0 ORDER BY id"
    async with schema.opened(location, migrate=False) as old:
        (forgotten,), *others = map(tuple, await old.fetch(sql))
        await Club(old).execute("UPDATE players SET user_id = NULL WHERE match_id = ?", forgotten)
    assert [tuple(row) for row in await (await connect(location)).fetch(sql)] == others != []


@pytest.mark.parametrize("down_for", [1, 3600])
async def test_a_match_whose_time_format_9_did_not_keep_plays_on_with_a_whole_turn(
    connect, location, monkeypatch, tmp_path, down_for
):
    before = await restored(connect, location, monkeypatch, tmp_path, 9, "night.sqlite")
    dealt = {deal["match_id"] for deal in before["deals"]}
    row = next(each for each in before["matches"] if each["id"] in dealt and not each["ending"])
    stopped, shard = row["active_at"] + 30 * 24 * 3600, Shard(0, 1)
    async with schema.opened(location, migrate=False) as old:
        await Club(old).execute("INSERT INTO shelved VALUES (?)", row["id"])
        await Club(old).matches.mark_alive(shard, stopped)

    club = Club(await connect(location))
    club.now = stopped + down_for
    await club.matches.give_back_downtime(shard, club.now)

    clock = (await club.tables.get(row["id"])).clock
    assert min(clock.turn_began, clock.active_at) >= club.now - 1
    assert not clock.paused_at
    await club.tables.change(row["id"], one_move)


async def test_a_migration_that_fails_changes_nothing(database, connect, location, monkeypatch):
    with_a_migration(monkeypatch, "CREATE TABLE trophies (name TEXT); DROP TABLE missing")
    with pytest.raises(BadDatabase):
        await connect(location)
    assert "trophies" not in await database.table_names()


async def test_processes_that_start_together_migrate_once(connect, postgres):
    location = postgres.new_database()
    first, *_ = await asyncio.gather(*(connect(location) for _ in range(4)))
    assert await Club(first).rows("counters") == {("matches", 0)}


async def test_a_newer_database_is_refused(club, connect, location):
    await club.execute("INSERT INTO migrations VALUES (999)")
    with pytest.raises(BadDatabase, match="A newer release"):
        await connect(location)


async def test_a_database_that_has_lost_a_table_is_refused(club, connect, location):
    await club.execute("DROP TABLE departures")
    with pytest.raises(BadDatabase, match="lacks the table departures"):
        await connect(location)


@pytest.mark.parametrize(
    ("script", "message"),
    [
        ("CREATE TABLE migrations (number); INSERT INTO migrations VALUES (999)", "newer release"),
        ("CREATE TABLE players (name)", "Another program's"),
        ("CREATE TABLE invoices (amount)", "Another program's"),
        ("CREATE TABLE migrations (batch)", "Cannot use"),
    ],
)
async def test_a_refused_file_is_left_byte_for_byte(connect, tmp_path, script, message):
    path = tmp_path / "other.db"
    with closing(sqlite3.connect(path)) as other:
        other.executescript(script)
    before = path.read_bytes()
    with pytest.raises(BadDatabase, match=message):
        await connect(path)
    assert {file: file.read_bytes() for file in tmp_path.iterdir()} == {path: before}


@pytest.mark.parametrize("damage", [lambda data: b"Dear diary", lambda data: data[:5000]])
async def test_a_corrupt_file_is_refused_and_left_alone(connect, tmp_path, damage):
    path = tmp_path / "satti.db"
    await (await schema.connect(str(path))).close()
    path.write_bytes(damaged := damage(path.read_bytes()))
    with pytest.raises(BadDatabase, match="Cannot use the database"):
        await connect(path)
    assert path.read_bytes() == damaged


@pytest.mark.parametrize(
    ("location", "message"),
    [
        ("missing/satti.db", "no folder missing"),
        (".", "unable to open"),
        ("mysql://satti:hunter2@127.0.0.1/satti", "a file's path or a postgresql:// URL"),
        ("postgresql://satti:hunter2@127.0.0.1:port/satti", "malformed"),
    ],
)
async def test_a_bad_location_is_explained_without_its_password(connect, location, message):
    with pytest.raises(BadDatabase, match=message) as refusal:
        await connect(location)
    assert "hunter2" not in str(refusal.value)


async def test_the_log_beside_an_emptied_file_is_not_thrown_away(connect, tmp_path):
    file, log = tmp_path / "satti.db", tmp_path / "satti.db-wal"
    file.touch()
    log.write_bytes(b"the latest moves")
    with pytest.raises(BadDatabase, match="satti restore"):
        await connect(file)
    assert log.read_bytes() == b"the latest moves"


async def test_sqlite_syncs_every_commit_to_disk(connect, tmp_path):
    async with (await connect(tmp_path / "satti.db")).transaction() as writer:
        assert (await writer.fetch("PRAGMA journal_mode"))[0][0] == "wal"
        assert (await writer.fetch("PRAGMA synchronous"))[0][0] == 2  # FULL


class TestCopyingToPostgres:
    @pytest.fixture
    async def old(self, connect, tmp_path):
        """With something in every table."""
        club = Club(database := await connect(tmp_path / "satti.db"))
        await club.finished()
        table = await club.tables.change((await club.dealt("satamataks")).id, one_move)
        table = await club.tables.change(table.id, partial(seats.leave, person=BILAL))
        posts = Posts(database)
        await posts.save(table.id, PostKey("table"), Post(1, 2))
        posts.note_shown(table.id, table.version)
        await posts.save_shown()
        await People(database, time.time).prefer(ASHA.id, {"dm": False})
        await Servers(database).set_house_rules(GUILD, TABLE, TableRules())
        await Servers(database).note_departure(GUILD, club.now)
        await club.matches.mark_alive(Shard(0, 1), club.now)
        await Calls(database).set_role(GUILD, 2**60)
        await Calls(database).notify(GUILD, ASHA.id)
        await Servers(database).claim_welcome(GUILD, club.now, club.now)
        await club.daily(ASHA)
        await club.execute("INSERT INTO used_attempts VALUES ('2027-01-15', 'satti', 1)")
        await club.execute("INSERT INTO voids VALUES ('match', 1, ?, 0)", GUILD)
        await Bars(database).bar(GUILD, 1, club.now)
        await club.tournament()
        await Openings(database, lambda: club.now).note("table", table.id, "token")
        await DmLane(database, lambda: club.now).stop()
        await Calendars(database).set_channel(GUILD, 2**60, club.now)
        await Calendars(database).note_stoppage(GUILD, Stoppage(2**60, True, False))
        await Grades(database).note_hint(1, ASHA.id)
        await Grades(database).save(1, ASHA.id, 0.5, 1, {PastMistake(1, 1, 0): 0.25})
        sessions, link = Sessions(database), Credential("link", ASHA, "en", GUILD, NOW)
        await sessions.add_link(link, table.id)
        await sessions.trade(link.digest, link._replace(digest="session"))
        await sessions.add_link(link, None)
        await Leases(database).save({Lease("table", table.id, ASHA.id): Change(NOW, True)}, 0)
        await club.people.forget(1, NOW)
        assert all((await club.everything()).values())
        return club

    @pytest.fixture
    async def new(self, connect, postgres):
        return Club(await connect(postgres.new_database()))

    async def test_every_row_arrives_and_play_goes_on(self, old, new, monkeypatch):
        monkeypatch.setattr(schema, "_ROWS_AT_ONCE", 7)
        await schema.copy(old.database, new.database)
        assert await new.everything() == await old.everything()

        table, last = old.tables
        assert await new.tournaments.get(1) == await old.tournaments.get(1)
        assert await new.tables.change(table.id, one_move) == await old.tables.change(
            table.id, one_move
        )
        assert (await new.lobby()).id == last.id + 1

    async def test_a_database_in_use_is_not_overwritten(self, old, new):
        await new.lobby()
        before = await new.everything()
        with pytest.raises(BadDatabase, match="already holds"):
            await schema.copy(old.database, new.database)
        assert await new.everything() == before

    async def test_a_copy_that_fails_midway_leaves_nothing(self, old, new):
        before = await new.everything()
        await new.execute("ALTER TABLE people ADD CHECK (user_id = 0)")
        with pytest.raises(Conflict):
            await schema.copy(old.database, new.database)
        assert await new.everything() == before
