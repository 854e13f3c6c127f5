"""Links, sessions and leases, as several processes share them."""

import asyncio

import pytest

from bot.storage.database import BROWSERS
from bot.storage.people.leases import Change, Lease, Leases
from bot.storage.people.sessions import Credential, Sessions
from bot.tables.store import Conflict
from tests.storage.club import ASHA, CHANDA, GUILD, NOW

LINK = Credential("link", CHANDA, "hi", GUILD, NOW + 10)
SESSION = LINK._replace(digest="session", expires_at=NOW + 100)
LEASE = Lease("table", 1, CHANDA.id)


@pytest.fixture
async def sessions(database, club):
    """With a link by which to watch the first table."""
    sessions = Sessions(database)
    await sessions.add_link(LINK, (await club.lobby()).id)
    return sessions


async def test_of_two_processes_that_trade_one_link_only_one_does(sessions, connect, location):
    other, rival = Sessions(await connect(location)), SESSION._replace(digest="rival")
    assert await other.link("link", NOW) == LINK
    trades = sessions.trade("link", SESSION), other.trade("link", rival)
    assert {type(each) for each in await asyncio.gather(*trades, return_exceptions=True)} == {
        type(None),
        Conflict,
    }
    [kept] = await sessions.lasting(["session", "rival"], NOW)
    assert [await other.may_watch(kept, table) for table in (1, 2)] == [True, False]

    await other.drop_expired(NOW + 100)
    assert (await sessions.session(kept, NOW), await sessions.may_watch(kept, 1)) == (None, False)


async def test_a_lease_needs_a_session_and_once_ended_is_not_renewed(sessions, database):
    leases = Leases(database)
    await sessions.trade("link", SESSION)
    await leases.save(
        dict.fromkeys([LEASE, LEASE._replace(user=ASHA.id)], Change(NOW + 1, True)), NOW
    )
    await leases.save({LEASE: Change(NOW + 2, begins=False)}, NOW)
    assert await leases.all() == {LEASE: NOW + 2}

    for expires_at in 0, NOW + 3:
        await leases.save({LEASE: Change(expires_at, begins=False)}, NOW)
    assert await leases.all() == {}


@pytest.mark.parametrize("location", ["postgres"], indirect=True)
async def test_other_processes_hear_of_an_arrival_and_a_sign_out(
    sessions, database, connect, location
):
    heard = asyncio.Queue()
    await (await connect(location)).listen(lambda about, _: heard.put_nowait(about), lambda: None)
    await sessions.trade("link", SESSION)
    await Leases(database).save({LEASE: Change(NOW + 1, begins=True)}, NOW)
    await sessions.end_all(CHANDA.id)
    assert [await asyncio.wait_for(heard.get(), 10) for _ in range(2)] == [BROWSERS] * 2
