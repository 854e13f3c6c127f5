"""A database in trouble refuses whole changes, and a damaged match takes no other with it."""

import asyncio
import os
import signal
from contextlib import suppress

import pytest

from bot.storage import schema
from bot.tables.ending import Ending
from bot.tables.refusals import Denied, Why
from bot.tables.store import Unavailable
from tests.storage.club import GUILD, Club, one_move, rest_of_deal

_FULL_DISK = (
    """
    CREATE FUNCTION no_space() RETURNS trigger LANGUAGE plpgsql
    AS 'BEGIN RAISE disk_full; END'
    """,
    "CREATE TRIGGER no_space BEFORE INSERT ON ratings EXECUTE FUNCTION no_space()",
)


async def test_a_transaction_that_fails_or_is_cancelled_leaves_nothing(club, database):
    async def write_then(trouble):
        async with database.transaction() as transaction:
            await transaction.execute("INSERT INTO departures VALUES (1, 0)")
            await trouble()

    async def fail():
        raise ZeroDivisionError

    async def be_cancelled():
        asyncio.current_task().cancel()
        await asyncio.Event().wait()

    for trouble, error in (fail, ZeroDivisionError), (be_cancelled, asyncio.CancelledError):
        with pytest.raises(error):
            await asyncio.create_task(write_then(trouble))
        await club.execute("DELETE FROM shards")  # would commit a transaction left open
        assert await club.rows("departures") == set()


async def test_nobody_reads_a_change_before_it_is_committed(club, database):
    async with database.transaction() as transaction:
        await transaction.execute("INSERT INTO departures VALUES (1, 0)")
        assert await club.rows("departures") == set()
    assert await club.rows("departures") == {(1, 0)}


async def test_a_locked_database_refuses_a_move_and_takes_it_later(
    impatient, club, connect, location
):
    table = await club.dealt()
    async with (await connect(location)).transaction() as holder:
        await holder.execute("UPDATE matches SET version = version")
        with pytest.raises(Unavailable):
            await club.tables.change(table.id, one_move)
        assert await club.tables.get(table.id) == table
    await club.tables.change(table.id, one_move)
    assert len(await club.rows("moves")) == 1


async def test_a_database_that_fills_up_midway_keeps_none_of_the_change(club, location):
    table = await club.dealt()
    if schema.is_postgres(location):
        fill, clear = _FULL_DISK, "DROP TRIGGER no_space ON ratings"
    else:
        fill = (
            "CREATE TABLE ballast (weight)",
            """
            CREATE TRIGGER no_space BEFORE INSERT ON ratings
            BEGIN INSERT INTO ballast VALUES (zeroblob(100000)); END
            """,
            "PRAGMA max_page_count = 1",  # which means: no larger than it is
        )
        clear = "DROP TRIGGER no_space"
    for sql in fill:
        await club.execute(sql)
    before = await club.everything()

    # Ratings are written last, after the moves, the scores and the results.
    with pytest.raises(Unavailable, match="full"):
        await club.tables.change(table.id, rest_of_deal)

    assert await club.everything() == before
    assert await club.tables.get(table.id) == table
    await club.execute(clear)
    assert (await club.tables.change(table.id, rest_of_deal)).ending is Ending.WON


@pytest.mark.parametrize(
    "damage",
    [
        "UPDATE moves SET move = 'nonsense' WHERE match_id = ?",
        "UPDATE deals SET deck = 'AS AS' WHERE match_id = ?",
        "UPDATE matches SET rules = '{' WHERE id = ?",
        "DELETE FROM players WHERE match_id = ? AND seat = 1",
    ],
)
async def test_an_unreadable_match_parks_that_table_only(club, database, damage, caplog):
    damaged, sound = await club.dealt(channel=7), await club.dealt("satamataks")
    await club.tables.change(damaged.id, one_move)
    await club.execute(damage, damaged.id)
    moves = await club.rows("moves")

    restarted = Club(database)

    assert await restarted.tables.get(sound.id) == sound
    stored = await club.everything()
    with pytest.raises(Denied) as refusal:
        await restarted.tables.get(damaged.id)
    assert refusal.value.why is Why.PARKED
    assert await club.everything() == stored, "reading writes nothing"

    assert await restarted.lobby(channel=7)
    assert await club.rows("moves") == moves
    assert caplog.text.count(f"server={GUILD} table={damaged.id} is parked") == 1


@pytest.mark.parametrize("location", ["sqlite"], indirect=True)
@pytest.mark.parametrize(
    "damage",
    [
        "UPDATE players SET seat = 'x', user_id = x'00' WHERE match_id = ?",
        "UPDATE matches SET turn_began = 'noon' WHERE id = ?",
        "UPDATE moves SET move = CAST(x'ff' AS TEXT) WHERE match_id = ?",
        "UPDATE moves SET move = x'ff' WHERE match_id = ?",
    ],
)
async def test_so_does_a_value_of_the_wrong_type_which_sqlite_allows(club, database, damage):
    damaged, sound = await club.dealt("satamataks"), await club.dealt()
    await club.tables.change(damaged.id, one_move)
    await club.execute(damage, damaged.id)

    restarted = Club(database)

    assert await restarted.matches.load_many([damaged.id, sound.id]) == {sound.id: sound}


@pytest.mark.parametrize("location", ["sqlite"], indirect=True)
async def test_a_repaired_match_can_be_reopened_as_the_operations_page_says(club, database):
    table = await club.tables.change((await club.dealt()).id, one_move)
    await club.execute("UPDATE moves SET move = move || '!'")
    with pytest.raises(Denied):
        await Club(database).tables.change(table.id, one_move)
    assert not await club.matches.is_taken(table.setup.channel)

    await club.execute("UPDATE moves SET move = rtrim(move, '!')")
    await club.execute("UPDATE matches SET ending = NULL WHERE id = ?", table.id)

    assert (await Club(database).tables.get(table.id)).match == table.match


@pytest.mark.parametrize("location", ["postgres"], indirect=True)
class TestPostgres:
    async def test_a_restart_refuses_moves_only_while_it_lasts(
        self, club, connect, location, postgres, caplog
    ):
        table, heard, back = await club.dealt(), asyncio.Queue(), asyncio.Event()
        await (await connect(location)).listen(lambda *change: heard.put_nowait(change), back.set)

        await asyncio.to_thread(postgres.stop)
        try:
            with pytest.raises(Unavailable):
                await club.tables.change(table.id, one_move)
        finally:
            await asyncio.to_thread(postgres.start)

        await club.tables.change(table.id, one_move)
        assert len(await club.rows("moves")) == 1
        # The other process listens again by itself, which takes it a moment.
        await asyncio.wait_for(back.wait(), 30)
        await club.tables.change(table.id, one_move)
        assert await asyncio.wait_for(heard.get(), 30) == (table.id, GUILD)
        assert not [record for record in caplog.records if record.exc_info]

    @pytest.mark.posix("sends SIGSTOP")
    async def test_a_listener_whose_server_stops_answering_is_replaced(
        self, club, connect, location, monkeypatch
    ):
        monkeypatch.setattr("bot.storage.engines.postgres._CHECK_LISTENER_EVERY", 0.05)
        table, heard, back = await club.dealt(), asyncio.Queue(), asyncio.Event()
        other = await connect(location)
        await other.listen(lambda *change: heard.put_nowait(change), back.set)
        backend = other._listener.get_server_pid()

        monkeypatch.setattr("bot.storage.engines.postgres.TIMEOUT", 0.5)
        os.kill(backend, signal.SIGSTOP)
        try:
            await asyncio.wait_for(back.wait(), 30)
        finally:
            os.kill(backend, signal.SIGCONT)
        await club.tables.change(table.id, one_move)
        assert await asyncio.wait_for(heard.get(), 30) == (table.id, GUILD)

    async def test_a_process_that_hangs_in_a_transaction_does_not_hold_its_table_for_ever(
        self, club, connect, location, monkeypatch
    ):
        table = await club.dealt()
        monkeypatch.setattr("bot.storage.engines.postgres._IDLE_TIMEOUT", "500ms")
        with suppress(Unavailable):
            async with (await connect(location)).transaction() as hung:
                await hung.execute("UPDATE matches SET version = version")
                await club.tables.change(table.id, one_move)
        assert len(await club.rows("moves")) == 1
