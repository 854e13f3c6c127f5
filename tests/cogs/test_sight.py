"""A match is listed, replayed and exported only to those who played in it or can see it."""

import discord
import pytest
from simcord.builders import ChannelHandle

from tests.night import refused, text

LOOKING_BACK = "scores:1", "export:1", "replay:1:0:0:1"


@pytest.fixture
def den(night):
    return night.guild.create_text_channel("den")


async def play_in(night, place):
    with night.inside(place):
        await night.start(night.sara, night.ali, deals=1)
        await night.skip_match()


async def can_look_back(night, person):
    """Provided that the list and every control agree."""
    listed = "Satti" in text(await night.run(person, "history"))
    for action in LOOKING_BACK:
        answer = await night.tap_id(person, action, await night.run(person, "help"))
        assert ("can't see" not in text(answer)) == listed
    return listed


def thread_in(night, channel, **kind):
    thread = night.env.backend.create_thread(channel.id, "aside", night.sara.id, **kind)
    return ChannelHandle(night.env, night.guild, thread)


@pytest.mark.parametrize("where", ["channel", "thread", "thread of an earlier release"])
async def test_a_hidden_channel_hides_its_matches_from_all_but_their_players(night, den, where):
    await play_in(night, den if where == "channel" else thread_in(night, den))
    if where == "thread of an earlier release":
        night.sql("UPDATE matches SET parent_id = NULL")
    for person in night.ali, night.watcher:
        night.hide(den, person)
    await night.env.settle()

    assert not await can_look_back(night, night.watcher)
    assert await can_look_back(night, night.khala)
    assert await can_look_back(night, night.ali)


async def test_a_private_threads_are_for_its_members(night, den):
    thread = thread_in(night, den, type=discord.ChannelType.private_thread.value)
    for member in night.env.bot.user, night.sara, night.ali, night.khala:
        night.env.backend.add_thread_member(thread.id, member.id)
    await play_in(night, thread)
    assert not await can_look_back(night, night.watcher)
    assert await can_look_back(night, night.khala)


async def test_a_deleted_channels_are_for_their_players(night, den):
    await play_in(night, den)
    night.env.backend.delete_channel(den.id)
    await night.env.settle()
    assert not await can_look_back(night, night.watcher)
    assert await can_look_back(night, night.ali)


async def test_if_discord_will_not_say_then_nothing_is_shown(night, den):
    await play_in(night, den)
    night.env.backend.delete_channel(den.id)
    night.env.inject_error("GET", f"/channels/{den.id}", status=503, code=0)
    await night.env.settle()
    assert "Try again" in refused(await night.run(night.watcher, "history"))
