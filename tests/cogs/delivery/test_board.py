"""There is always exactly one live table in the channel, and it is current."""

from unittest.mock import patch

import discord
import pytest

from tests.night import buttons, message_of, refused, text


async def test_a_move_edits_the_table_and_posts_nothing(night, game):
    await night.start(night.sara, night.ali, game=game)
    table = night.table
    await night.move()
    assert [message.id for message in night.public] == [table.id]
    assert text(night.table) != text(table)


async def test_a_result_stays_and_the_next_deal_starts_beneath_it(night):
    await night.start(night.sara, computers=3)
    await night.finish_deal()
    result, table = night.public
    for seat, points in night.sql("SELECT seat, points FROM scores WHERE points > 1"):
        assert (
            f"**{points}** penalty points\n↳ {points} cards left"
            in text(result).split(f"`{seat + 1}`")[1]
        )
    assert "went out" in text(result)
    assert "Deal 2 of 5" in text(table)


async def test_after_the_table_is_deleted_the_next_move_posts_exactly_one(night, game):
    await night.start(night.sara, night.ali, game=game)
    person = night.on_turn
    await night.moderator.delete(night.table)
    dm = night.dms(person)[-1]
    await night.tap(person, buttons(dm)[0], dm)
    assert len(night.public) == len(night.live_tables) == 1


async def test_a_table_that_chat_has_buried_comes_back_down(night, game):
    await night.start(night.sara, night.ali, game=game)
    for _ in range(8):
        last = await night.watcher.send(night.channel, "chat")
    await night.move()
    [table] = night.live_tables
    assert table.id > last.id
    await night.move()
    assert night.table.id == table.id


async def test_the_table_command_brings_it_down(night):
    await night.lobby(night.sara)
    last = await night.watcher.send(night.channel, "chat")
    await night.run(night.watcher, "table")
    [table] = night.live_tables
    assert table.id > last.id


@pytest.mark.parametrize("code", [30046, 50083])
async def test_a_table_that_can_no_longer_be_edited_is_posted_anew(night, code):
    await night.start(night.sara, night.ali)
    old = night.table.id
    # The command's token is tried first, and the bot's own edit after it.
    for path in "/webhooks/*/@original", f"/channels/{night.channel.id}/*":
        night.env.inject_error("PATCH", path, status=400, code=code, times=None)
    await night.move()
    [table] = night.live_tables
    assert table.id != old
    assert "played 7♥" in text(table)
    assert table.attachments[0].size > 0


async def test_a_failed_edit_is_tried_again(night):
    await night.start(night.sara, night.ali)
    await night.restart()
    night.env.inject_error("PATCH", f"/channels/{night.channel.id}/*", status=503)
    await night.move()
    assert "played 7♥" in text(night.table)


async def test_the_table_closes_when_its_channel_is_deleted_and_keeps_finished_deals(night):
    await night.start(night.sara, computers=3)
    await night.finish_deal()
    night.env.backend.delete_channel(night.channel.id)
    await night.env.settle()
    assert night.sql("SELECT ending FROM matches") == [("gone",)]
    assert len(night.sql("SELECT * FROM scores")) == 4
    assert "channel is gone" in text(night.dms(night.sara)[-1])


async def test_a_channel_deleted_while_the_bot_was_down_closes_its_table(night, game):
    await night.start(night.sara, night.ali, game=game)
    await night.env.bot.close()
    night.env.backend.subscribers.clear()
    night.env.backend.delete_channel(night.channel.id)
    await night.restart()
    assert night.sql("SELECT ending FROM matches") == [("gone",)]


async def test_losing_access_pauses_that_table_alone_and_it_can_resume(night, game):
    elsewhere = night.guild.create_text_channel("elsewhere")
    await night.khala.slash(elsewhere, "satti new", computers=1)
    await night.khala.slash(elsewhere, "satti start")
    await night.start(night.sara, night.ali, game=game)
    person = night.on_turn
    night.deny_bot(view_channel=True)

    dm = night.dms(person)[-1]
    await night.tap(person, buttons(dm)[0], dm)
    refused_requests = [r for r in night.requests() if str(night.channel.id) in r.path]
    await night.wait(130)

    assert "can't post in the channel" in text(night.dms(night.ali)[-1])
    assert [r for r in night.requests() if str(night.channel.id) in r.path] == refused_requests
    assert night.sql("SELECT COUNT(*) FROM moves WHERE match_id = 2") == [(1,)]
    assert night.sql("SELECT * FROM moves WHERE match_id = 1")
    assert "View Channel" in refused(await night.run(night.ali, f"{game} resume"))

    night.deny_bot()
    await night.run(night.ali, f"{game} resume")
    assert "to play" in text(night.table)


async def test_a_table_is_not_opened_where_the_bot_cannot_post(night):
    night.deny_bot(send_messages=True)
    assert "**Send Messages**" in refused(await night.run(night.sara, "satti new"))
    assert night.sql("SELECT * FROM matches") == []


@pytest.mark.parametrize(
    ("lacking", "name"), [("embed_links", "Embed Links"), ("attach_files", "Attach Files")]
)
async def test_without_embeds_or_files_text_works_and_the_lobby_names_the_permission(
    night, game, lacking, name
):
    night.deny_bot(**{lacking: True})
    await night.lobby(night.sara, night.ali, game=game)
    assert name in text(night.table)
    await night.tap(night.sara, "Start")
    await night.restart()
    await night.move()
    assert night.table.attachments == []
    assert bool(night.table.embeds) == (lacking != "embed_links")
    assert "to play" in text(night.table)


@pytest.mark.parametrize(
    ("name", "shown"),
    [
        ("**a_b**`c`", r"\*\*a\_b\*\*\`c\`"),
        ("a @everyone <@&1>", r"a \@everyone \<\@&1\>"),
        ("@here", r"\@here (\@\@here)"),  # as it could pass for a username
        ("[x](https://x.y)", r"\[x\](https\://x.y)"),
        ("🂡 सारा 🎉", "🂡 सारा 🎉"),
        ("سارة", "\u2068سارة\u2069"),
        ("'); DROP TABLE moves;--{0}", "'); DROP TABLE moves;--{0}"),
    ],
)
async def test_a_name_shows_as_typed_and_pings_nobody(night, name, shown):
    night.deny_bot(embed_links=True)
    await night.start(night.person(name), computers=1)
    await night.restart()
    assert f"`1` **{shown}** · " in text(night.table)
    sent = [request.json for request in night.requests() if "/messages" in request.path]
    assert all(body["allowed_mentions"]["parse"] == [] for body in sent)


async def test_a_match_that_ended_unseen_is_announced_after_a_restart(night):
    await night.start(night.sara, night.ali)
    await night.env.bot.close()
    night.sql("UPDATE matches SET ending = 'cancelled', version = version + 1")
    await night.restart()
    assert "Match over" in text(night.table)
    assert night.sql("SELECT * FROM posts") == []


async def test_every_picture_has_a_description(night, game):
    panel = await night.start(night.sara, night.ali, game=game)
    for shown in (night.table, panel, night.dms(night.ali)[-1]):
        [picture] = message_of(shown).attachments
        assert len(picture.description) > 20


async def test_where_discord_refuses_uploads_the_table_goes_on_in_text(night):
    await night.start(night.sara, night.ali)
    await night.restart()
    night.env.inject_error("PATCH", f"/channels/{night.channel.id}/*", status=403, code=400001)
    await night.move()
    assert "played 7♥" in text(night.table)
    assert night.table.attachments == []


async def test_a_picture_or_a_result_that_cannot_be_made_does_not_freeze_the_table(night, caplog):
    await night.start(night.sara, computers=7)
    with (
        patch("bot.screens.satti.table.draw_lanes", side_effect=ZeroDivisionError),
        patch("bot.screens.table.results.deal_result", side_effect=ZeroDivisionError),
    ):
        await night.play_until(lambda: "Deal 2" in text(night.table))
    assert night.table.attachments == []
    assert {record.exc_info[0] for record in caplog.records if record.exc_info} == {
        ZeroDivisionError
    }
    caplog.clear()


async def test_a_long_wait_to_edit_an_old_table_gets_a_new_one(night):
    await night.start(night.sara, night.ali)
    await night.restart()
    old, edit = night.table.id, discord.PartialMessage.edit

    async def capped(message, **parts):
        if message.id == old:
            raise discord.RateLimited(600)
        return await edit(message, **parts)

    with patch.object(discord.PartialMessage, "edit", capped):
        await night.move()
    [table] = night.live_tables
    assert table.id != old
    assert "played 7♥" in text(table)


@pytest.mark.parametrize("lost", [False, True])
async def test_a_match_ends_in_one_message_that_is_also_its_last_deals_result(night, lost):
    await night.start(night.sara, night.ali, deals=2)
    await night.skip_deal()
    if lost:
        night.env.inject_error("PATCH", "*", status=503, times=1)
    await night.skip_deal()
    await night.restart()
    await night.wait(60)

    result, final = night.public
    assert text(result).startswith("Result · Deal 1 of 2")
    for part in "Match over", "**Deal 2 is over:**", "↳ last deal: went out", "🏆":
        assert part in text(final)
    assert text(final).count("🏆") == 1
