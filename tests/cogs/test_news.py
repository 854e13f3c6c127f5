"""Setting the news up, the morning post, seasons and a weekly night, through Discord."""

import re
from datetime import UTC, datetime, time
from zoneinfo import ZoneInfo

import pytest

from bot.competitions.calendar.moments import MORNING, next_first_morning, next_time
from tests.night import buttons, controls, menu, message_of, refused, rest_of_the_deal, text

KOLKATA = ZoneInfo("Asia/Kolkata")


async def skip_to(night, moment):
    """Be down until just before it, as the simulator takes a while over each hour."""
    await night.restart(down_for=max(0, int(moment) - night.now - 30))
    await night.wait(60)


async def finish_daily(night, person):
    await night.run(person, "daily")
    with night.env._bot_scope():
        table_id = await night.parts.stored.matches.private_of(person.id, None)
        for _ in range(3):
            await night.parts.tables.change(table_id, rest_of_the_deal)
    await night.env.settle()


@pytest.fixture
async def news(night):
    channel = night.guild.create_text_channel("news")
    await night.run(night.admin, "houserules server", channel=channel, time_zone="India")
    return channel


async def test_an_admin_sets_it_up_by_taps_from_the_welcome(night):
    await night.run(night.admin, "menu")
    assert "Manage Server" in refused(await night.tap(night.sara, "Server setup"))
    sheet = await night.tap(night.admin, "Server setup")
    assert "News is off" in refused(sheet)
    sheet = await night.pick(night.admin, "news channel", night.channel, shown=sheet)
    sheet = await night.choose(night.admin, "time zone", "Asia/Kolkata", sheet)
    assert f"<#{night.channel.id}>" in refused(sheet)
    assert f"<t:{int(next_time(MORNING, night.now, KOLKATA))}:f>" in text(sheet)
    assert "News is off" in text(await night.tap(night.admin, "Stop the news", sheet))


async def test_a_zone_is_suggested_with_its_time_and_asked_about_if_unclear(night):
    ask = night.admin.autocomplete
    (india,) = await ask(night.channel, "houserules server", "time_zone", "india")
    assert india["value"] == "Asia/Kolkata"
    assert re.fullmatch(r"Asia/Kolkata · \d+:\d\d.[ap]m", india["name"])
    assert len(await ask(night.channel, "houserules server", "time_zone", "a")) == 25

    which = await night.run(
        night.admin, "houserules server", time_zone="Canada", channel=night.channel
    )
    sheet = await night.choose(night.admin, "time zone", "America/Toronto", which)
    assert "America/Toronto" in text(sheet)
    assert f"<#{night.channel.id}>" in text(sheet)


async def test_a_channel_that_the_bot_cannot_post_in_is_refused(night):
    shut = night.guild.create_text_channel("shut")
    with night.inside(shut):
        night.deny_bot(send_messages=True)
    assert "Send Messages" in refused(
        await night.run(night.admin, "houserules server", channel=shut)
    )


async def test_the_morning_post_leads_to_the_daily_and_its_boards(night, news, quick_expert):
    await finish_daily(night, night.sara)
    await night.wait(1)
    first = next_time(MORNING, night.now, KOLKATA)
    await skip_to(night, first)
    await skip_to(night, first + 24 * 3600)
    with night.inside(news):
        (post,) = night.public
        assert re.search("Sara · .* 👑", text(post))
        assert night.notified() == []
        boards = await night.tap(night.ali, "This week", post)
        assert "This week" in refused(boards)
        assert night.sql("SELECT COUNT(*) FROM attempts") == [(1,)]
        assert "Your hand" in refused(await night.tap(night.ali, "Daily", post))


async def test_a_deleted_channel_is_told_to_the_next_admin_who_looks(night, news):
    night.env.backend.delete_channel(news.id)
    await night.env.settle()
    assert "stopped" not in text(await night.run(night.sara, "games"))
    assert "The news has stopped" in refused(await night.run(night.admin, "games"))
    assert "stopped" not in text(await night.run(night.admin, "games"))
    assert "was deleted" in text(await night.run(night.admin, "houserules server"))


async def test_a_seasons_champions_are_announced_in_a_channel_that_is_open(night, news):
    await night.start(night.sara, night.ali, deals=1)
    await night.skip_match()
    board = await night.run(night.dev, "leaderboard", by="season")
    (winner,) = re.findall(r"`1` (\w+) · \*\*1\*\* point", text(board))
    await skip_to(night, next_first_morning(night.now + 86400, KOLKATA))
    with night.inside(news):
        (post,) = night.public
        assert f"👑 Satti: **{winner}**" in text(post)
        roll = await night.tap(night.dev, "Roll of honour", post)
        assert f"**{winner}**" in text(await night.tap(night.dev, "Share", roll))
    board = await night.tap(night.dev, "This season", roll)
    assert winner not in text(board)
    past = await night.pick(night.dev, "Past", menu(board, "Past").options[0].value, shown=board)
    assert f"`1` {winner}" in text(await night.tap(night.dev, "Share", past))


async def test_a_closed_channel_stops_the_news(night, news):
    await night.start(night.sara, night.ali, deals=1)
    await night.skip_match()
    with night.inside(news):
        night.deny_bot(send_messages=True)
    await skip_to(night, next_first_morning(night.now + 86400, KOLKATA))
    told = await night.run(night.admin, "houserules show")
    assert f"I couldn't post in <#{news.id}>" in refused(told)


async def test_a_weekly_night_runs_itself_from_one_command(night, news):
    admin, ask = night.admin, night.admin.autocomplete
    offered = await ask(night.channel, "tournament new", "at", "sat 9")
    assert [re.sub(r"\d+ \w+,", "", each["name"]).split() for each in offered] == [
        ["Sat", "9:00", half, "·", "Asia/Kolkata"] for half in ("am", "pm")
    ]
    assert await ask(night.channel, "tournament new", "at", "soon") == []
    assert len(await ask(night.channel, "tournament new", "at", "")) >= 3

    asked = {"name": "Cards: @everyone", "weekly": True, "rounds": 1, "deals": 1}
    which = await night.run(admin, "tournament new", at="Sat 9", **asked)
    await night.tap(admin, buttons(which)[1], which)
    nine = next_time(time(21), night.now, KOLKATA, weekday=5)
    first = night.table
    assert "**Cards\\: \\@everyone**" in first.embeds[0].description
    assert f"<t:{int(nine)}:F>" in text(first)
    await night.tap(night.sara, "Join", first)
    await night.run(admin, "menu")
    await night.tap(night.dev, "Notify me")

    await skip_to(night, nine - 15 * 60)
    assert night.notified() == sorted([admin.id, night.sara.id, night.dev.id])
    await night.tap(night.dev, "Join", night.public[-1])
    await night.wait(15 * 60)
    for _round in range(2):
        with night.inside(night.threads[-1]):
            await night.skip_match()
        await night.wait(61)
    (second,) = (each for each in night.public if f"<t:{int(nine) + 7 * 86400}:F>" in text(each))
    assert "Nobody has entered" in text(second)
    assert "`1` " in text(await night.run(night.ali, "tournament standings"))

    assert "Skip this one" not in buttons(await night.tap(night.moderator, "More", second))
    question = await night.tap(admin, "Skip this one", await night.tap(admin, "More", second))
    await night.tap(admin, "Skip it", question)
    assert f"<t:{int(nine) + 14 * 86400}:F>" in text(night.table)
    question = await night.tap(admin, "Stop the series", await night.tap(admin, "More"))
    await night.tap(admin, "Stop the series", question)
    assert "the last of the weekly nights" in text(night.table)


async def test_two_tournaments_in_a_channel_each_keep_their_message(night):
    await night.run(night.sara, "tournament new", name="Now")
    await night.run(night.ali, "tournament new", name="Soon", at=soon(night))
    which = await night.run(night.dev, "tournament join")
    assert re.findall(r"`(\w)` (\w+)", refused(which)) == [("A", "Now"), ("B", "Soon")]
    await night.tap(night.dev, "B", which)
    for message in night.public:
        night.env.backend.delete_message(night.channel.id, message.id)
    await night.env.settle()
    assert sorted("Ali, Dev" in text(each) for each in night.public) == [False, True]


async def test_the_longest_night_fits_the_button_that_asks_which_time(night):
    longest = {"game": "satamataks", "rounds": 10, "seats": 4, "target": 2000, "clock": "10m"}
    which = await night.run(night.sara, "tournament new", at="9", name="n" * 40, **longest)
    assert max(len(each.custom_id) for each in controls(which)) <= 100
    await night.tap(night.sara, buttons(which)[0], which)
    assert re.search(r"(?s)n{40}.*10 rounds.*2000", text(night.table))
    assert message_of(which).flags.ephemeral


def soon(night):
    return f"{datetime.fromtimestamp(night.now + 600, UTC):%I:%M%p}"
