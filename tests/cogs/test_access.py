"""Places where commands arrive but a table could not live, and apps that show less than we send."""

import re
from unittest.mock import patch

import pytest
from simcord.builders import ChannelHandle

from tests.night import buttons, hand_in, message_of, refused, text

PRIVATE_THREAD = 12
SUPPRESS_EMBEDS = 4


async def test_a_private_thread_needs_the_bot_to_be_added(night):
    thread = night.env.backend.create_thread(
        night.channel.id, "secret", night.sara.id, type=PRIVATE_THREAD, broadcast=False
    )
    night.channel = ChannelHandle(night.env, night.guild, thread)
    night.env.inject_error("GET", f"/channels/{thread.id}", status=403, code=50001)

    refusal = refused(await night.run(night.sara, "satti new"))

    assert "private thread" in refusal
    assert night.env.bot.user.mention in refusal
    assert night.sql("SELECT * FROM matches") == []
    await night.run(night.sara, "satti new")
    assert "Start" in buttons(night.table)


async def test_a_voice_channels_chat_needs_connect(night):
    night.channel = night.guild.create_voice_channel("lounge")
    night.deny_bot(connect=True)
    assert "**Connect**" in refused(await night.run(night.sara, "satti new"))


async def test_an_install_without_the_bot_user_is_explained_with_a_link(night):
    with patch.object(night.env.bot, "get_guild", return_value=None):
        refusal = refused(await night.run(night.sara, "satti new"))
    assert re.search(r"https://discord.com/oauth2/authorize\?.*scope=bot", refusal)


async def test_a_table_whose_embed_is_removed_comes_back(night):
    await night.start(night.sara, night.ali)
    before = night.table
    night.env.backend.edit_message(night.channel.id, before.id, {"flags": SUPPRESS_EMBEDS})
    await night.env.settle()
    [table] = night.live_tables
    assert not table.flags.suppress_embeds
    assert text(table) == text(before)


async def test_text_only_needs_no_embed(night, game):
    await night.run(night.sara, "preferences", text_only=True)
    panel = await night.start(night.sara, night.ali, game=game)
    for shown in panel, night.dms(night.sara)[-1], await night.run(night.sara, "rules"):
        assert message_of(shown).embeds == []
    assert hand_in(panel) == hand_in(night.dms(night.sara)[-1])


@pytest.mark.parametrize("language", ["en", "hi"])
async def test_the_longest_pages_are_whole_in_plain_text(night, language):
    await night.restart(satti_privacy_url="https://example.org/" + "a" * 490)
    await night.run(night.admin, "preferences", text_only=True, language=language)
    for command in "help", "rules", "houserules show", "preferences":
        assert " …" not in text(await night.run(night.admin, command)), command


async def test_someone_who_sees_no_embeds_can_find_that_out(night):
    await night.start(night.sara, night.ali)
    for shown in await night.tap(night.ali, "More"), await night.run(night.ali, "help"):
        assert "text_only" in message_of(shown).content


async def test_a_long_panel_in_plain_text_keeps_the_hand_and_the_prompt(night):
    people = [night.person(f"{number}" + "_" * 31) for number in range(10)]
    await night.run(people[0], "preferences", text_only=True)
    panel = await night.start(*people, practice=True)
    whole, hand = text(panel), hand_in(panel)
    with patch("cogs.delivery.transport.messages._MOST_CONTENT", 900):
        short = await night.run(people[0], "hand")
    assert len(text(short)) <= 900 < len(whole)
    assert hand_in(short) == hand
    assert text(short).splitlines()[-1] == whole.splitlines()[-1]


async def test_a_picture_has_its_alt_text_where_an_embed_looks_for_it(night, game):
    await night.start(night.sara, night.ali, game=game)
    await night.restart()
    await night.move()
    edits = [r.json for r in night.requests() if f"/messages/{night.table.id}" in r.path]
    [embed] = edits[-1]["embeds"]
    assert embed["image"]["description"] == night.table.attachments[0].description


async def test_a_deadline_reads_right_when_it_stands_still(night):
    await night.start(night.sara, night.ali)
    assert f"at <t:{night.now + 120}:T>" in text(night.table)
    await night.end(night.sara)
    await night.run(night.admin, "houserules table", clock="1d")
    await night.start(night.sara, night.ali)
    assert f"<t:{night.now + 86_400}:f>" in text(night.table)
