"""When PostgreSQL is lost during a COMMIT, the caller is told what became of the write."""

import asyncio
from contextlib import nullcontext

import pytest

from bot.storage.database import Statement
from bot.tables.store import Unavailable, Unconfirmed
from tests.postgres import pgbouncer
from tests.storage.club import one_move
from tests.storage.cutter import cutter_before


@pytest.fixture(params=["direct"])
def route(request):
    return request.param


@pytest.fixture
async def proxied(postgres, route):
    def pooled_if(wanted, url):
        return pgbouncer(url, "transaction") if route == wanted else nullcontext(url)

    with pooled_if("before the pooler", postgres.new_database()) as url:
        async with cutter_before(url) as (cutter, url):
            # PgBouncer starts without waiting for its server, so this does not block the proxy.
            with pooled_if("behind the pooler", url) as url:
                yield cutter, url


@pytest.fixture
def cutter(proxied):
    return proxied[0]


@pytest.fixture
def location(proxied):
    return proxied[1]


async def refusal_of(write):
    with pytest.raises(Unavailable) as caught:
        await write
    return caught.type


@pytest.mark.parametrize(
    "route", ["direct", "before the pooler", "behind the pooler"], indirect=True
)
class TestOnEveryRoute:
    async def test_a_move_whose_answer_is_lost_succeeds(self, cutter, club):
        table = await club.dealt()
        cutter.cut_next_commit(delivered=True)
        assert (await club.tables.change(table.id, one_move)).version == table.version + 1
        assert len(await club.rows("moves")) == 1

    @pytest.mark.parametrize("tell_server", [True, False], ids=["closed", "left open"])
    async def test_a_move_whose_commit_is_lost_is_refused(self, cutter, club, tell_server):
        table = await club.dealt()
        cutter.cut_next_commit(delivered=False, tell_server=tell_server)
        assert await refusal_of(club.tables.change(table.id, one_move)) is Unavailable
        assert len(await club.rows("moves")) == 0
        await club.tables.change(table.id, one_move)
        assert len(await club.rows("moves")) == 1

    async def test_a_transaction_that_wrote_nothing_is_never_in_doubt(self, cutter, database):
        async def read():
            async with database.transaction() as transaction:
                await transaction.fetch("SELECT 1")

        cutter.cut_next_commit(delivered=True)
        assert await refusal_of(read()) is Unavailable


async def test_a_commit_that_times_out_is_looked_into(cutter, location, connect, monkeypatch):
    await connect(location)
    monkeypatch.setattr("bot.storage.engines.postgres._QUERY_TIMEOUT", 1)
    monkeypatch.setattr("bot.storage.engines.postgres.TIMEOUT", 0.5)
    database = await connect(location)
    cutter.cut_next_commit(delivered=True, tell_client=False)
    await database.write(Statement("INSERT INTO counters VALUES ('ours', 1)", ()))
    assert await database.fetch("SELECT 1 FROM counters WHERE name = 'ours'")


async def test_a_move_is_unconfirmed_if_the_server_stays_away(cutter, club, monkeypatch):
    async def stay_away():
        cutter.refusing = True

    monkeypatch.setattr("bot.storage.engines.postgres_commits._ASK_FOR", 0.3)
    table = await club.dealt()
    cutter.cut_next_commit(delivered=True, then=stay_away)
    assert await refusal_of(club.tables.change(table.id, one_move)) is Unconfirmed

    cutter.refusing = False
    await club.tables.change(table.id, one_move)
    assert len(await club.rows("moves")) == 2


@pytest.mark.parametrize("delivered", [True, False])
async def test_a_restart_does_not_hide_the_outcome(cutter, club, postgres, delivered):
    async def restart():
        await asyncio.to_thread(postgres.stop)
        await asyncio.to_thread(postgres.start)

    table = await club.dealt()
    cutter.cut_next_commit(delivered=delivered, then=restart)
    move = club.tables.change(table.id, one_move)
    if delivered:
        await move
    else:
        assert await refusal_of(move) is Unavailable
    assert len(await club.rows("moves")) == delivered


@pytest.mark.parametrize("others", [0, 3], ids=["idle", "busy"])
async def test_after_a_crash_another_transaction_is_not_taken_for_ours(
    cutter, club, postgres, monkeypatch, others
):
    """A crash forgets the ids that had not reached the disk, and they are given out again."""

    async def crash():
        await asyncio.to_thread(postgres.stop, "immediate")
        await asyncio.to_thread(postgres.start)
        for _ in range(others):
            await asyncio.to_thread(postgres.new_database)

    if others:
        monkeypatch.setattr("bot.storage.engines.postgres_commits._ASK_FOR", 0.5)
    table = await club.dealt()
    cutter.cut_next_commit(delivered=False, then=crash)
    refusal = await refusal_of(club.tables.change(table.id, one_move))
    assert others or refusal is Unavailable
    assert len(await club.rows("moves")) == 0
