"""When a server is welcomed, and who may post the welcome again."""

from bot.app.servers import WELCOME_WITHIN
from bot.tables.options import TABLE
from bot.tables.refusals import Why
from tests.app.room import DAY, SERVER, refused


async def test_a_server_is_welcomed_once_each_time_that_the_bot_joins(room, app):
    joined = room.now - 60
    claims = await room.at_once(*(app.servers.claim_welcome(SERVER, joined) for _ in range(3)))
    assert sorted(claims) == [False, False, True]
    await room.restart(down_for=DAY)
    assert not await app.servers.claim_welcome(SERVER, joined)
    assert await app.servers.claim_welcome(2 * SERVER, joined)
    assert [await app.servers.claim_welcome(SERVER, room.now) for _ in range(2)] == [True, False]


async def test_one_that_was_joined_long_ago_is_not(room, app):
    assert not await app.servers.claim_welcome(SERVER, room.now - WELCOME_WITHIN)
    assert await app.servers.claim_welcome(SERVER, room.now - WELCOME_WITHIN + 1)


async def test_a_welcome_that_did_not_go_out_can_be_tried_again(room, app):
    assert await app.servers.claim_welcome(SERVER, room.now)
    await app.servers.give_back_welcome(SERVER)
    assert await app.servers.claim_welcome(SERVER, room.now)


async def test_a_moderator_or_a_manager_posts_it_again_in_the_servers_language(room, app):
    await room.house_rules(TABLE, language="hi")
    for actor in room.moderator, room.admin:
        assert (await app.house_rules.for_the_menu(actor)).language == "hi"
    with refused(Why.MODERATORS_OR_MANAGERS, "`/help`"):
        await app.house_rules.for_the_menu(room.sara)
