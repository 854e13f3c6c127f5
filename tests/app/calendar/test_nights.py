"""A tournament with a time: its reminder, starting by itself, and its weekly series."""

from dataclasses import replace
from functools import partial

import pytest

from bot.app.finding import WhichTournament
from bot.app.news.runner import Delivery
from bot.app.tournaments import NewTournament
from bot.competitions.calendar.reading import WhichTime
from bot.competitions.news import Stoppage
from bot.competitions.tournaments.tournament import Finish, Stage
from bot.games.registry import GAMES
from bot.screens.tournament import answers, nights
from bot.tables.refusals import Why
from tests.app.calendar.helpers import at
from tests.app.club import Club
from tests.app.reader import question
from tests.app.room import CHANNEL, DAY, HOUR, SERVER, refused

NINE, WEEK = at("2027-01-16 21:00"), 7 * DAY
SATTI = GAMES["satti"]


@pytest.fixture
async def weekly(room, club):
    """Saturdays at nine. The admin, Sara and Ali have entered the first."""
    club.people.insert(0, room.admin)
    await club.open(3, rounds=1, at="Sat 9pm", weekly=True, name="Saturday *cards*")
    return club


async def following(room, club):
    """Go on to the one night that is open, or return None if there is none."""
    for (club.id,) in room.sql("SELECT id FROM tournaments WHERE ending IS NULL"):
        assert room.sql("SELECT COUNT(*) FROM tournaments WHERE ending IS NULL") == [(1,)]
        return await club.stored()
    return None


async def test_it_reminds_once_a_quarter_of_an_hour_before_and_starts_by_itself(room, app, club):
    await club.open(4, at="Sat 9pm")
    await club.do("leave", room.dev)
    await room.prefer(room.khala, pings=False)
    for actor in room.ali, room.watcher:
        await app.calling.notify(actor, True)
    assert "Start" not in (await club.message()).buttons
    await room.wait_until(NINE - 1)
    (sent,) = room.poster.sent
    assert (round(sent.at), sent.post.channel) == (NINE - 15 * 60, CHANNEL.id)
    assert sent.mentioned == [room.sara.id, room.ali.id, room.watcher.id]
    assert await club.in_play() == []
    await room.wait(2)
    assert len(await club.seated_at(*await club.in_play())) == 3


async def test_a_full_night_is_reminded_in_messages_that_fit(room, app, club):
    await club.open(120, at="Sat 9pm", seats=10)
    for number in range(80):
        await app.calling.notify(room.person(f"Other{number}"), True)
    await room.wait_until(NINE - 60)
    (sent,) = room.poster.sent
    assert len(set(sent.mentioned)) == len(sent.mentioned) == 120 + 75
    assert max(map(len, sent.screens)) < 2000


async def test_single_nights_mention_those_on_notify_me_once_in_half_an_hour(room, app):
    await app.calling.notify(room.watcher, True)
    for time in "21:00", "21:10", "21:40":
        await app.tournaments.open(room.sara, NewTournament(SATTI, at=time))
    await room.wait(10 * HOUR)
    assert [room.watcher.id in sent.mentioned for sent in room.poster.sent] == [True, False, True]


async def test_with_one_entrant_it_waits_for_a_second(room, club):
    await club.open(1, at="Sat 9pm")
    await room.wait_until(NINE + HOUR + 600)
    assert "starts as soon as two people are in" in await club.message()
    await club.do("join", room.ali)
    assert await club.in_play()


async def test_one_that_has_begun_early_is_not_reminded(room, club):
    await club.start(2, at="21:00", clock="10m")
    room.sql("UPDATE news SET due_at = ?, try_at = ?", room.now + 5, room.now + 5)
    await room.restart(10)
    assert room.poster.sent == room.sql("SELECT * FROM news") == []


@pytest.mark.parametrize(("late", "starts"), [(10 * 60, True), (5 * HOUR, False)])
async def test_after_an_outage_it_starts_late_or_waits_and_pings_nobody(room, weekly, late, starts):
    await room.restart(NINE + late - room.now)
    assert room.poster.sent == []
    assert bool(await weekly.in_play()) is starts
    if not starts:
        assert "I was offline" in await weekly.message()
        assert "Start" in (await weekly.message()).buttons
        await room.wait(2 * HOUR + 1)
        plan = (await following(room, weekly)).plan
        assert (plan.starts_at, plan.weekly.empty) == (NINE + WEEK, 0)


async def test_next_weeks_opens_as_it_ends_under_the_house_rules_of_then(room, weekly):
    await room.house_rules("satti", ace="high")
    await room.wait_until(NINE + 1)
    first = await weekly.stored()
    await weekly.finish()
    assert "The next night has opened" in await weekly.message()
    second = await following(room, weekly)
    assert (first.setup.rules.ace, second.setup.rules.ace) == ("low", "high")
    assert second.plan == replace(first.plan, starts_at=NINE + WEEK)
    assert (second.setup.rules.deals, second.playing) == (1, [])
    message = await weekly.message()
    assert "**Saturday \\*cards\\***" in message.screen.text
    assert "Every Saturday at 9:00" in message
    assert "Organiser: Admin" in message


async def test_each_night_keeps_its_clock_and_its_hints_while_the_server_allows_them(room, club):
    club.people.insert(0, room.admin)
    await club.open(2, at="Sat 9pm", weekly=True, clock="30s", hints=True)
    for hints, friendly in ("casual", True), ("never", False):
        await room.house_rules("table", hints=hints)
        await club.do("skip", room.admin)
        setup = (await following(room, club)).setup
        assert (setup.timing.turn, setup.stakes.friendly) == ("30s", friendly)


async def test_it_stops_after_three_in_a_row_that_nobody_came_to(room, weekly):
    came, nights = {0, 3}, 0
    while night := await following(room, weekly):
        for actor in (room.sara, room.ali) if nights in came else ():
            await weekly.do("join", actor)
        await room.wait_until(night.plan.starts_at + 1)
        await (weekly.finish() if nights in came else room.wait(2 * HOUR + 1))
        nights += 1
    assert nights == 7
    assert "Too few came to the last three" in await weekly.message()


async def test_entrants_who_make_no_move_have_not_come(room, weekly):
    await room.wait_until(NINE + 3 * HOUR)
    assert (await weekly.stored()).ending is Finish.DESERTED
    assert (await following(room, weekly)).plan.weekly.empty == 1


async def test_a_manager_skips_one_and_that_is_not_held_against_it(room, weekly):
    for week in range(1, 5):
        await weekly.do("skip", room.admin)
        assert "was called off" in await weekly.message()
        assert (await following(room, weekly)).plan.starts_at == NINE + week * WEEK
    await room.wait_until(NINE + DAY)
    assert room.poster.sent == []


async def test_skipping_twice_at_once_skips_one(room, app, weekly):
    await room.at_once(*(app.tournaments.skip(room.admin, weekly.id) for _ in range(2)))
    assert (await following(room, weekly)).plan.starts_at == NINE + WEEK


async def test_stopping_calls_off_a_night_that_is_yet_to_begin(room, weekly):
    await weekly.do("stop_series", room.admin)
    assert await following(room, weekly) is None
    assert "the last of the weekly nights" in await weekly.message()


async def test_stopping_lets_a_night_in_play_finish(room, weekly):
    await room.wait_until(NINE + 1)
    with refused(Why.NIGHT_BEGUN):
        await weekly.do("skip", room.admin)
    assert (await weekly.do("stop_series", room.admin)).stage is Stage.ROUND
    with refused(Why.NOT_WEEKLY):
        await weekly.do("stop_series", room.admin)
    await weekly.finish()
    assert (await weekly.stored()).has_title
    assert await following(room, weekly) is None


async def test_a_series_is_for_managers(room, app, weekly):
    for use_case in "skip", "stop_series", "end", "start":
        with refused(Why.WEEKLY_FOR_MANAGERS, "Manage Server"):
            await weekly.do(use_case, room.moderator)
    with refused(Why.WEEKLY_FOR_MANAGERS):
        await app.tournaments.open(room.moderator, NewTournament(SATTI, at="9pm", weekly=True))


async def test_a_series_outlives_its_organiser(room, weekly):
    for actor in room.sara, room.ali:
        await weekly.do("leave", actor)
    await room.forget(room.admin)
    await room.wait_until(NINE + 3 * HOUR)
    await following(room, weekly)
    await weekly.do("join", room.dev)
    assert "Organiser: Dev" in await weekly.message()
    assert str(room.admin.id) not in room.everything_stored


@pytest.mark.parametrize("fault", ["heard", Delivery.CHANNEL_GONE, Delivery.SHUT_OUT])
async def test_a_channel_that_fails_stops_the_series(room, app, weekly, fault):
    if fault == "heard":
        await app.servers.channel_deleted(SERVER, CHANNEL.id)
    room.poster.refusing[CHANNEL.id] = fault
    await room.wait_until(NINE + DAY)
    assert await following(room, weekly) is None
    why = Stoppage(CHANNEL.id, of_a_night=True, deleted=fault is not Delivery.SHUT_OUT)
    assert await app.server_settings.stoppages(room.admin, untold=True) == [why]


async def test_a_night_that_is_days_away_leaves_the_channel_free(room, app, weekly):
    tonight = Club(room)
    await tonight.start(2, rounds=1)
    assert await app.find.tournament(room.dev) == tonight.id
    await tonight.finish()
    assert await app.find.tournament(room.dev) == weekly.id
    assert await app.find.tournament(room.dev, for_results=True) == tonight.id
    await room.wait_until(NINE - 600)
    with refused(Why.TOURNAMENT_HERE):
        await tonight.open(2)


async def test_a_night_starts_beside_one_in_play_and_a_command_then_asks_which(room, app, weekly):
    await room.wait_until(NINE - 1000)
    other = Club(room)
    other.people = [room.khala, room.dev]
    (table_id,) = await other.start(2, clock="10m", length={"deals": 5})
    await room.wait_until(NINE + 1)
    assert await weekly.in_play()
    with pytest.raises(WhichTournament):
        await app.find.tournament(room.dev)
    assert await app.find.tournament(await other.at(table_id, room.dev)) == other.id


@pytest.mark.parametrize(
    ("why", "asked"),
    [
        (Why.NIGHT_HERE, {"at": "tomorrow 21:00"}),
        (Why.WEEKLY_NEEDS_A_TIME, {"weekly": True}),
        (Why.TWO_TIMES, {"at": "9pm", "starts_in": 5}),
        (Why.TIME_UNREAD, {"at": "soon"}),
        (Why.TIME_OUT_OF_REACH, {"at": 5}),
        (Why.NAME_TOO_LONG, {"name": "x" * 41}),
    ],
)
async def test_a_bad_night_is_refused_and_opens_nothing(room, app, weekly, why, asked):
    with refused(why):
        await app.tournaments.open(room.admin, NewTournament(SATTI, **asked))
    assert await following(room, weekly)


async def test_a_time_that_is_ambiguous_opens_nothing(room, club):
    with pytest.raises(WhichTime):
        await club.open(1, at="Sat 9")
    assert await following(room, club) is None


async def test_a_night_that_is_far_off_is_not_read_at_each_heartbeat(room, weekly, monkeypatch):
    loads, load = [], room.parts.stored.tournaments.load
    monkeypatch.setattr(room.parts.stored.tournaments, "load", lambda n: loads.append(n) or load(n))
    await room.wait(DAY)
    assert loads == []


@pytest.mark.parametrize("use_case", ["start", "end"])
async def test_starting_a_night_early_or_calling_it_off_asks_first(room, app, club, use_case):
    await club.open(2, at="Sat 9pm")
    screen = nights.confirm_start if use_case == "start" else partial(answers.confirm_end, user=0)
    asked = await question(screen, getattr(app.tournaments, use_case), room.sara, club.id)
    assert f"<t:{NINE:.0f}:f>" in asked.screen.text
    assert (await club.stored()).stage is Stage.ENTRY


async def test_a_reminder_that_is_tried_again_still_mentions_everyone(room, app, club):
    await app.calling.notify(room.watcher, True)
    await club.open(1, at="21:00")
    room.poster.refusing[CHANNEL.id] = Delivery.UNKNOWN
    await room.wait_until(at("2027-01-15 20:45:10"))
    room.poster.refusing.clear()
    await room.wait(60)
    assert [sent.mentioned for sent in room.poster.sent] == [[room.sara.id, room.watcher.id]]


async def test_a_reminder_that_has_waited_too_long_for_its_turn_is_dropped(room, club):
    async def in_three_hours():
        room.set_clock(3 * HOUR)

    await club.open(2, at="21:00")
    room.poster.wait_for_turn = in_three_hours
    await room.wait(9 * HOUR)
    assert room.poster.sent == []


async def test_it_starts_with_a_second_entrant_for_as_long_as_it_says_so(room, club):
    await club.open(1, at="Sat 9pm")
    await room.restart(NINE + 50 * 60 - room.now)
    await room.wait(80 * 60)
    assert "as soon as two people are in" in await club.message()
    await club.do("join", room.ali)
    assert await club.in_play()


async def test_a_night_that_is_left_paused_lapses_before_the_next_is_due(room, club):
    club.people.insert(0, room.admin)
    await club.open(2, rounds=2, at="Sat 9pm", weekly=True)
    await room.wait_until(NINE + 1)
    await club.do("pause", room.admin)
    await club.finish_round()
    await room.wait(6 * DAY)
    assert (await following(room, club)).plan.starts_at == NINE + WEEK
