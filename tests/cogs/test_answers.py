"""What is private stays private, and nobody can flood the bot or fill its memory."""

import logging
from unittest.mock import patch

import discord
import pytest

from bot.storage.messages.posts import Posts
from bot.tables.store import Damaged, Unavailable
from tests.decks import stacked
from tests.night import buttons, refused, text

DAY = 24 * 3600
ELSEWHERE, BETWEEN_TWO, GROUP = 2, 1, 3  # Discord's context, and its types of channel


async def test_a_bug_after_the_lobby_is_posted_is_told_privately_and_leaves_the_lobby(
    night, caplog
):
    with patch.object(Posts, "save", side_effect=[ZeroDivisionError, None]):
        answer = await night.run(night.sara, "satti new")

    assert ["Who's in?" in text(message) for message in night.public] == [True]
    assert "Sorry" in refused(answer)
    assert [r.exc_info[0] for r in caplog.records if r.levelno == logging.ERROR] == [
        ZeroDivisionError
    ]
    caplog.clear()


async def test_a_lobby_whose_place_cannot_be_stored_just_then_stays_and_is_stored_later(night):
    save, failures = Posts.save, [Unavailable("locked")]

    async def failing_once(*arguments):
        if failures:
            raise failures.pop()
        await save(*arguments)

    with patch.object(Posts, "save", failing_once):
        answer = await night.run(night.sara, "satti new")

    assert "Who's in?" in text(answer)
    assert night.sql("SELECT message_id FROM posts") == [(message.id,) for message in night.public]


async def test_a_table_can_be_ended_though_its_messages_cannot_be_found(night, caplog):
    await night.start(night.sara, night.ali)
    with patch.object(Posts, "of", side_effect=Damaged("malformed")):
        await night.restart()
        assert "closed" in refused(await night.end(night.sara))
    caplog.clear()


@pytest.mark.parametrize("kind", [BETWEEN_TWO, GROUP])
async def test_a_hand_never_replaces_a_message_in_a_chat_that_others_can_read(night, kind):
    await night.start(night.sara, night.ali, deck=stacked("7H", ""))
    shared, read = night.dms(night.ali)[-1], discord.Interaction._from_data

    def from_another_chat(interaction, data):
        channel = data["channel"] | {"type": kind, "owner_id": str(night.sara.id)}
        read(interaction, data | {"context": ELSEWHERE, "channel": channel})

    with patch.object(discord.Interaction, "_from_data", from_another_chat):
        answer = await night.tap(night.ali, "Refresh", shared)

    assert "Your hand" in refused(answer)


async def test_autocomplete_is_limited_too_but_never_costs_a_move(night):
    await night.start(night.sara, night.ali, deck=stacked("7H", ""))
    await night.restart(satti_user_rate=3)

    offers = [await night.sara.autocomplete(night.channel, "play", "card", "") for _ in range(4)]

    assert [len(offered) for offered in offers] == [1, 1, 1, 0]
    assert "You played 7♥" in text(await night.run(night.sara, "play", card="7H"))


async def test_someone_who_is_over_the_limit_is_offered_nothing(night):
    await night.start(night.sara, night.ali, deck=stacked("7H", ""))
    await night.restart(satti_user_rate=1)
    await night.run(night.sara, "help")
    assert await night.sara.autocomplete(night.channel, "play", "card", "") == []


async def test_a_draft_is_dropped_though_its_table_belongs_to_another_process(night, monkeypatch):
    """Every DM arrives on shard 0, whose process never hears that such a table has closed."""
    monkeypatch.setattr("bot.tables.scheduler.HEARTBEAT", DAY)
    deck = stacked("4S 5S 6S", "", size=10)
    await night.start(night.sara, night.ali, game="satamataks", deck=deck)
    await night.run(night.sara, "draw", source="stock")
    with patch("bot.app.wiring._owns", lambda *_: False):
        await night.restart()
    panel = await night.sara.user.slash("hand")
    await night.tap(night.sara, "4♠", panel)
    assert "Discard 4♠" in buttons(await night.sara.user.slash("hand"))

    await night.wait(DAY)

    assert "Discard 4♠" not in buttons(await night.sara.user.slash("hand"))
