"""Links to the table in a browser, and the sessions that they are traded for."""

import pytest

from bot.app.browser import LINK_LASTS, SESSION_LASTS
from bot.tables.refusals import Denied, Why
from tests.app.room import CHANNEL, DAY, HOUR, refused

KEPT = "links", "sessions", "watched", "presence"


@pytest.fixture
async def table(room):
    return await room.start(room.sara, room.ali, clock="off")


def rows(room):
    return [name for name in KEPT if room.sql(f"SELECT 1 FROM {name}")]


async def is_signed_in(room, secret):
    [answer] = await room.at_once(room.app.browser.session(secret))
    return not isinstance(answer, Denied)


async def test_there_is_no_link_unless_the_page_is_served(room, app, table):
    with refused(Why.NO_BROWSER, "/hand"):
        await app.browser.link(room.sara, table)
    assert rows(room) == []


async def test_a_links_secret_is_in_its_fragment_and_no_secret_is_stored(room, app, table):
    room.app.browser.address = "https://cards.example.org"
    page, _, link = (await app.browser.link(room.sara, table))[1].partition("#")
    assert (page, len(link) > 40) == (f"https://cards.example.org/table/{table}", True)
    assert link not in room.everything_stored

    secret = await app.browser.sign_in(link, None)
    assert (await app.browser.session(secret)).person == room.sara.person
    assert secret != link
    assert secret not in room.everything_stored


async def test_a_link_is_used_once_even_in_a_race(room, app, table):
    link = await room.link(room.sara, table)
    answers = await room.at_once(*(app.browser.sign_in(link, None) for _ in range(4)))
    assert [each.why for each in answers if isinstance(each, Denied)] == [Why.LINK_SPENT] * 3
    assert room.sql("SELECT COUNT(*) FROM sessions") == [(1,)]


async def test_a_link_lasts_five_minutes(room, app, table):
    early, late = [await room.link(room.sara, table) for _ in range(2)]
    await room.wait(LINK_LASTS - 1)
    assert await app.browser.sign_in(early, None)
    await room.wait(2)
    with refused(Why.LINK_SPENT, "five minutes"):
        await app.browser.sign_in(late, None)


async def test_a_player_gets_a_link_anywhere_and_a_watcher_only_in_the_channel(room, table):
    elsewhere = room.new_channel()
    for player in room.in_dm(room.sara), room.inside(room.sara, elsewhere):
        assert await room.link(player, table)
    assert await room.link(room.watcher, table)
    with refused(Why.WATCH_FROM_ITS_CHANNEL, channel=CHANNEL.id):
        await room.link(room.inside(room.watcher, elsewhere), table)
    for stranger in room.in_dm(room.watcher), room.in_another_server(room.watcher):
        with refused(Why.NO_TABLE):
            await room.link(stranger, table)
    with refused(Why.NO_TABLE):
        await room.link(room.ali, await room.solo(room.sara))


async def test_a_session_acts_with_none_of_a_moderators_powers(room, app, table):
    session = await app.browser.session(await room.sign_in(room.moderator, table))
    actor = await app.browser.actor_at(session, table, room.moderator.channels)
    assert (actor.person.moderator, actor.manages_server) == (False, False)
    assert await app.feed.subscribe(actor, table)


async def test_a_session_outlives_a_restart_and_lapses_after_a_week(room, table):
    secret = await room.sign_in(room.watcher, table)
    await room.link(room.sara, table)
    await room.restart(down_for=SESSION_LASTS - HOUR)
    assert (await is_signed_in(room, secret), rows(room)) == (True, ["sessions", "watched"])
    await room.wait(HOUR + 1)
    assert not await is_signed_in(room, secret)
    await room.wait(6 * HOUR)
    assert rows(room) == []


async def test_my_next_link_renews_my_session_and_another_persons_ends_it(room, app, table):
    secret = await room.sign_in(room.watcher, table)
    await room.wait(DAY)
    solo = await room.link(room.watcher, await room.solo(room.watcher))
    assert await app.browser.sign_in(solo, secret) == secret
    assert (await app.browser.session(secret)).expires_at == room.now + SESSION_LASTS
    assert "watched" in rows(room)

    for held in secret, "chosen by someone else":
        assert await app.browser.sign_in(await room.link(room.ali, table), held) != held
        assert not await is_signed_in(room, held)
    assert "watched" not in rows(room)


async def test_signing_out_ends_one_session_and_everywhere_all_of_mine(room, app, table):
    secrets = [await room.sign_in(actor, table) for actor in (room.sara, room.sara, room.ali)]
    unused = await room.link(room.sara, table)

    await app.browser.sign_out(secrets[0])
    assert [await is_signed_in(room, each) for each in secrets] == [False, True, True]
    await app.browser.sign_out_everywhere(room.sara)
    assert [await is_signed_in(room, each) for each in secrets] == [False, False, True]
    with refused(Why.LINK_SPENT):
        await app.browser.sign_in(unused, None)


async def test_forgetme_leaves_no_row(room, app, table):
    solo = await room.solo(room.watcher)
    await room.sign_in(room.watcher, table)
    await room.link(room.watcher, solo)
    app.presence.arrive(await room.seen(solo), room.watcher.id)
    await room.wait(1)
    assert rows(room) == [*KEPT]

    app.presence.arrive(await room.seen(table), room.watcher.id)
    await room.forget(room.watcher)
    await room.wait(1)
    assert rows(room) == []
    assert str(room.watcher.id) not in room.everything_stored


@pytest.mark.slow
async def test_a_restore_signs_everyone_out(room, table, run_on):
    await room.sign_in(room.watcher, table)
    await room.link(room.sara, table)
    await run_on(room, "backup", "copy.db")
    await room.close()
    await run_on(room, "restore", "copy.db")
    await room.open()
    assert rows(room) == []
    assert await room.hand(table, room.sara)
