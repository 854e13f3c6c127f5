"""Through a person's own install, the bot is used in chats and servers that it is not in."""

from unittest.mock import patch

import discord
import pytest

from tests.cogs.test_daily import play_out
from tests.night import buttons, hand_in, message_of, refused, text

pytestmark = pytest.mark.usefixtures("quick_expert")
ABROAD = 10**17
MAY_SHARE = discord.Permissions(
    view_channel=True, send_messages=True, use_application_commands=True, use_external_apps=True
)


def from_abroad(where, may=MAY_SHARE):
    """Interactions in the channel look as if from `where`, which simcord does not have."""
    read = discord.Interaction._from_data

    def disguised(interaction, payload):
        payload, member = dict(payload), payload["member"]
        payload["authorizing_integration_owners"] = {"1": member["user"]["id"]}
        payload["app_permissions"] = str(
            discord.Permissions(embed_links=True, attach_files=True).value
        )
        if where == "server":
            payload["guild_id"] = str(ABROAD)
            payload["channel"] = payload["channel"] | {"guild_id": str(ABROAD)}
            payload["member"] = member | {"roles": [], "permissions": str(may.value)}
        else:
            del payload["guild_id"], payload["member"], payload["guild_locale"]
            kind = discord.ChannelType.group if where == "group" else discord.ChannelType.private
            chat = {"type": kind.value, "owner_id": "1", "recipients": [member["user"]]}
            payload |= {"context": 2, "user": member["user"]}
            payload["channel"] = {"id": payload["channel_id"], **chat}
        read(interaction, payload)

    return patch.object(discord.Interaction, "_from_data", disguised)


@pytest.fixture(params=["group", "two people", "server"])
def abroad(request, night):
    """Fails the test if the bot asks Discord for anything but to answer."""
    before = len(night.requests())
    with from_abroad(request.param):
        yield night
    assert night.requests()[before:] == []


async def test_solo_the_daily_a_lesson_and_help_all_work_and_only_in_private(abroad, game):
    night = abroad
    for command in "solo", "daily", "learn":
        shown = await night.run(night.sara, command, game=game)
        before = refused(shown)
        await night.tap(night.sara, buttons(shown)[0], shown)
        assert refused(shown) != before
    assert len(night.sql("SELECT DISTINCT match_id FROM moves")) == 2

    question = await night.tap(night.ali, "Play solo", await night.run(night.ali, "help"))
    assert hand_in(await night.tap(night.ali, game.title(), question))
    assert night.public == []


async def test_a_shared_daily_is_all_that_others_see_and_their_taps_leave_it_alone(abroad):
    night = abroad
    await night.run(night.sara, "daily")
    await play_out(night, night.sara)
    await night.tap(night.sara, "Share", await night.run(night.sara, "daily"))
    [shared] = night.public
    assert "Shared by **Sara**" in text(shared)

    for person in night.ali, night.sara:
        answer = await night.tap(person, "Play today's daily", shared)
        assert message_of(answer).flags.ephemeral
        assert ("Your hand" in text(answer)) == (person is night.ali)
    [still] = night.public
    assert (text(still), still.edited_at) == (text(shared), None)


async def test_what_needs_a_server_says_so_and_offers_what_does_not(abroad):
    night, welcome = abroad, await abroad.run(abroad.sara, "help")
    assert "needs a server" in refused(await night.tap(night.sara, "Notify me", welcome))
    answer = await night.tap(night.sara, "Play with friends", welcome)
    assert "needs a server that has me in it" in refused(answer)
    assert f"client_id={night.env.bot.application_id}" in text(answer)
    assert buttons(answer) == ["Play solo", "Daily"]
    assert night.sql("SELECT * FROM notified") == night.public == []


async def test_share_says_so_where_a_server_keeps_a_persons_own_apps_private(night):
    with from_abroad("server", MAY_SHARE & ~discord.Permissions(use_external_apps=True)):
        await night.run(night.sara, "daily")
        await play_out(night, night.sara)
        answer = await night.tap(night.sara, "Share", await night.run(night.sara, "daily"))
    assert "keeps the answers of your own apps private" in refused(answer)
    assert night.public == []
