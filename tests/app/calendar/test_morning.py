"""The morning post, the daily's boards, and sending each post once."""

import re
from contextlib import nullcontext

import pytest

from bot.app.news.runner import Delivery
from bot.competitions.calendar.zones import WhichZone
from bot.competitions.news import Morning, Stoppage
from bot.tables.refusals import Why
from tests.app.calendar.helpers import NEWS, at, play_daily, set_up
from tests.app.room import DAY, HOUR, SERVER, Room, refused
from tests.night import CARD

pytestmark = pytest.mark.usefixtures("quick_expert")

NINE = at("2027-01-16 09:00")


@pytest.fixture
async def played(room):
    """A server with news, in which Sara has finished the daily of 15 January."""
    await set_up(room)
    await play_daily(room, room.sara)
    await room.wait_until(NINE - 60)


async def test_nothing_is_posted_until_a_channel_is_set(room, app):
    await app.server_settings.change(room.admin, zone="India")
    await play_daily(room, room.sara)
    await room.wait(20 * DAY)
    assert room.poster.sent == []


async def test_at_nine_it_crowns_the_winner_and_pings_nobody(room):
    await set_up(room, "Asia/Kolkata")
    for actor in room.sara, room.ali, room.khala:
        await play_daily(room, actor)
    await play_daily(room, room.dev, "satamataks")
    room.sql("UPDATE attempts SET lead = 9 WHERE user_id = ?", room.ali.id)
    await room.wait(DAY)
    (sent,) = room.poster.sent
    assert (round(sent.at), sent.post.channel) == (at("2027-01-16 09:00", "Asia/Kolkata"), NEWS)
    assert "Friday 15 January" in sent.text
    assert "`1` Ali · **9 ahead** 👑\n`2` Sara" in sent.text.replace("\xa0", " ")
    assert re.findall(r"(\w+) · .* 👑", sent.text) == ["Ali", "Dev"]
    assert "Server streak: 1 day" in sent.text
    assert "Daily" in sent.text.buttons
    assert not sent.mentioned
    assert not re.search(CARD, sent.text)
    assert not sent.text.screen.picture


async def test_a_quiet_day_has_no_post_and_the_streak_outlives_one(room):
    await set_up(room)
    for actor in room.sara, room.ali, None, room.sara, None, None, room.ali:
        if actor:
            await play_daily(room, actor)
        await room.wait(DAY)
    mornings = [sent.post.about for sent in room.poster.sent]
    assert [(m.day.day, m.streak) for m in mornings] == [(15, 1), (16, 2), (18, 3), (21, 1)]


async def test_a_board_that_is_still_open_is_never_posted(room):
    await set_up(room, "Asia/Tokyo")
    await play_daily(room, room.sara)
    await room.wait(2 * DAY)
    assert [round(sent.at) for sent in room.poster.sent] == [at("2027-01-17 09:00", "Asia/Tokyo")]


async def test_the_barred_and_the_forgotten_are_not_in_it(room, app, played):
    await app.referee.bar(room.admin, room.sara.id)
    await room.wait(HOUR)
    await play_daily(room, room.ali)
    await room.forget(room.ali)
    await room.wait(DAY)
    assert room.poster.sent == []


async def test_the_barred_do_not_keep_the_servers_streak_alive(room, app, played):
    await play_daily(room, room.ali)
    await app.referee.bar(room.admin, room.sara.id)
    await room.wait(DAY + HOUR)
    assert [sent.post.about.streak for sent in room.poster.sent] == [1]


async def test_it_is_in_the_language_of_the_tables(room, played):
    await room.house_rules("table", language="hi")
    await room.wait(120)
    assert "शुक्रवार" in room.poster.sent[0].text


async def test_a_change_of_zone_does_not_bring_the_same_morning_twice(room, played):
    await room.wait(120)
    await set_up(room, "America/New_York")
    await room.wait(12 * HOUR)
    assert len(room.poster.sent) == 1


async def test_news_that_is_stopped_is_not_posted(room, app, played):
    await app.server_settings.stop_news(room.admin)
    await room.wait(HOUR)
    assert room.poster.sent == []


async def test_a_server_that_has_removed_the_bot_is_sent_nothing(room, app, played):
    await app.servers.removed(SERVER)
    await room.wait(HOUR)
    assert room.poster.sent == []


@pytest.mark.parametrize(("down_for", "posts"), [(0, 1), (30 * 60, 1), (3 * HOUR, 0)])
async def test_after_an_outage_it_is_late_or_left_out_but_never_stale(
    room, played, down_for, posts
):
    await room.restart(down_for)
    await room.wait(120)
    await room.restart()
    assert len(room.poster.sent) == posts
    await play_daily(room, room.sara)
    await room.wait(DAY)
    assert len(room.poster.sent) == posts + 1


async def test_after_days_of_outage_only_this_mornings_is_posted(room, played):
    room.sql("UPDATE news SET due_at = due_at - 259200, try_at = try_at - 259200")
    await room.restart(10 * 60)
    assert [sent.post.about.day.day for sent in room.poster.of(Morning)] == [15]


@pytest.mark.parametrize("down_for", [5, 20 * 60])
@pytest.mark.parametrize("dying", ["before", "after"])
async def test_a_kill_on_either_side_of_the_send_leaves_one_post(room, played, dying, down_for):
    room.poster.dying = dying
    await room.wait(61)
    assert len(room.poster.sent) == (dying == "after")
    await room.restart(down_for)
    await room.wait(HOUR)
    assert len(room.poster.sent) == 1


async def test_a_post_that_cannot_be_told_from_later_chat_is_not_risked_twice(room, played):
    room.poster.dying = "before"
    await room.wait(61)
    room.poster.chat_in(NEWS)
    await room.restart(20 * 60)
    await room.wait(HOUR)
    assert room.poster.sent == []


async def test_it_is_tried_again_while_discord_fails(room, played):
    room.poster.refusing[NEWS] = Delivery.UNKNOWN
    await room.wait(10 * 60)
    room.poster.refusing.clear()
    await room.wait(60)
    assert len(room.poster.sent) == 1


async def test_two_processes_post_it_once_even_with_no_key(room, played, monkeypatch):
    monkeypatch.setattr("tests.app.poster.KEY_LASTS", -1)
    monkeypatch.setattr("bot.storage.maintenance.running.only_process", nullcontext)
    other = Room(room.database, room.rng, room._clock)
    other.poster = room.poster
    await other.open()
    await room.wait(HOUR)
    await other.close()
    assert len(room.poster.sent) == 1


@pytest.mark.parametrize("fault", [Delivery.SHUT_OUT, Delivery.CHANNEL_GONE])
async def test_a_channel_that_fails_stops_it_and_a_manager_is_told_once(room, app, played, fault):
    room.poster.refusing[NEWS] = fault
    await room.wait(HOUR)
    room.poster.refusing.clear()
    await play_daily(room, room.sara)
    await room.wait(DAY)
    settings, why = app.server_settings, Stoppage(NEWS, False, fault is Delivery.CHANNEL_GONE)
    assert room.poster.sent == []
    assert await settings.stoppages(room.moderator, untold=True) == []
    assert await settings.stoppages(room.admin, untold=True) == [why]
    assert await settings.stoppages(room.admin, untold=True) == []
    assert await settings.stoppages(room.admin, untold=False) == [why]

    await set_up(room)
    await play_daily(room, room.sara)
    await room.wait(DAY)
    assert len(room.poster.sent) == 1
    assert await settings.stoppages(room.admin, untold=False) == []


async def test_deleting_another_channel_leaves_the_news_alone(room, app, played):
    await app.servers.channel_deleted(SERVER, NEWS + 1)
    assert (await app.server_settings.calendar(room.admin)).channel == NEWS
    await app.servers.channel_deleted(SERVER, NEWS)
    assert (await app.server_settings.calendar(room.admin)).channel is None


async def test_a_zone_that_is_refused_or_asked_about_changes_nothing(room, app):
    before = room.everything_stored
    with refused(Why.NO_SUCH_ZONE, "Nothing was changed"):
        await app.server_settings.change(room.admin, channel=NEWS, role=5, zone="Atlantis")
    with pytest.raises(WhichZone):
        await app.server_settings.change(room.admin, channel=NEWS, role=5, zone="Canada")
    assert room.everything_stored == before


async def test_the_daily_boards_show_today_and_this_week_and_deal_nothing(room, read):
    await play_daily(room, room.khala)
    await room.wait(3 * DAY)
    for day in range(2):
        await room.wait(day * DAY)
        await play_daily(room, room.sara)
        await play_daily(room, room.ali)
    room.sql("UPDATE attempts SET lead = 9 WHERE user_id = ? AND day LIKE '%18'", room.ali.id)
    before, boards = room.everything_stored, await read.daily_boards()
    today, week = boards.split("**This week**")
    assert re.findall(r"`(\d)` (\w+)", today) == [("1", "Sara"), ("1", "Ali")]
    assert "`1` Ali · **3** points\n`2` Sara · **2** points\n\n" in week
    assert "Server streak: 2 days" in week
    assert room.everything_stored == before
