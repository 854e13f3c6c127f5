"""PostgreSQL as hosts hand it out: behind PgBouncer, and with libpq's parameters in its URL."""

import asyncio
import ssl
from urllib.parse import parse_qs

import pytest

from bot.storage.database import BadDatabase
from bot.storage.engines.postgres_url import for_asyncpg
from bot.tables.store import Unavailable
from tests.postgres import pgbouncer
from tests.storage.club import GUILD, Club, one_move


@pytest.mark.parametrize("mode", ["session", "transaction"])
class TestPgBouncer:
    @pytest.fixture
    def location(self, postgres, mode):
        with pgbouncer(postgres.new_database(), mode) as url:
            yield url

    async def test_tables_play_at_once_and_leave_no_prepared_statement(
        self, location, connect, club, mode
    ):
        other, heard = await connect(location), asyncio.Queue()
        await other.listen(lambda *change: heard.put_nowait(change), missed=lambda: None)
        tables = [await club.dealt(channel=channel) for channel in range(1, 4)]
        for _ in range(2):
            tables = await asyncio.gather(*(club.tables.change(t.id, one_move) for t in tables))
        for table in tables:
            assert (await Club(other).tables.get(table.id)).match == table.match
        assert await other.fetch("SELECT name FROM pg_prepared_statements") == []
        if mode == "session":
            assert await asyncio.wait_for(heard.get(), 30) == (tables[0].id, GUILD)

    async def test_a_lock_is_given_up_on_by_a_write_and_by_a_read(
        self, impatient, location, connect, club, database
    ):
        table = await club.dealt()
        other = await connect(location)
        async with other.transaction() as holder:
            [(idle,)] = await holder.fetch("SHOW idle_in_transaction_session_timeout")
            await holder.execute("LOCK TABLE moves")
            with pytest.raises(Unavailable, match="lock timeout"):
                await club.tables.change(table.id, one_move)
            with pytest.raises(Unavailable, match="lock timeout"):
                await database.fetch("SELECT * FROM moves")
        assert idle == "30s"
        await club.tables.change(table.id, one_move)


async def test_a_url_for_libpq_is_taken_and_what_is_for_the_server_arrives(connect, postgres):
    query = (
        "channel_binding=prefer&connect_timeout=10&keepalives=1&keepalives_idle=30"
        "&gssencmode=disable&pgbouncer=true&application_name=our%20club"
    )
    database = await connect(f"{postgres.new_database()}?{query}")
    assert (await database.fetch("SHOW application_name"))[0][0] == "our club"


@pytest.mark.parametrize(
    ("query", "cause"),
    [
        ("connect_timeout=soon", "connect_timeout .* whole number"),
        ("gssencmode=require", "gssencmode"),
        ("sslmode=require&channel_binding=require", "does not offer SSL.* Turn it on"),
    ],
)
async def test_what_cannot_be_done_is_refused_by_name(connect, postgres, query, cause):
    url = postgres.new_database()
    with pytest.raises(BadDatabase, match=cause):
        await connect(f"{url}?{query}")


@pytest.mark.parametrize(("query", "seconds"), [("", 10), ("?connect_timeout=45", 45)])
async def test_connect_timeout_reaches_the_driver(connect, postgres, monkeypatch, query, seconds):
    async def silent_server(url, *, timeout, **options):  # noqa: ASYNC109
        raise TimeoutError(f"after {timeout:.0f} s")

    monkeypatch.setattr("asyncpg.connect", silent_server)
    with pytest.raises(BadDatabase, match=f"after {seconds} s"):
        await connect(postgres.new_database() + query)


def test_a_certificate_is_found_under_home(monkeypatch):
    for name in "HOME", "USERPROFILE":
        monkeypatch.setenv(name, "/home/sara")
    url = for_asyncpg("postgresql:///satti?sslrootcert=~/ca.pem").url
    assert url == "postgresql:///satti?sslrootcert=%2Fhome%2Fsara%2Fca.pem"


def test_the_systems_certificates_can_vouch_for_the_server(tmp_path, monkeypatch):
    (bundle := tmp_path / "roots.pem").touch()
    monkeypatch.setenv(ssl.get_default_verify_paths().openssl_cafile_env, str(bundle))
    url = for_asyncpg("postgresql://db/satti?sslmode=require&sslrootcert=system").url
    assert parse_qs(url.partition("?")[2]) == {
        "sslmode": ["verify-full"],
        "sslrootcert": [str(bundle)],
    }
