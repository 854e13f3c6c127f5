"""A club's year on an injected clock, in three zones, with restarts all through it."""

from datetime import date, datetime, time, timedelta
from random import Random
from zoneinfo import ZoneInfo

import pytest

from bot.competitions.calendar.moments import local
from bot.competitions.daily.deals import board_closes, date_at
from bot.competitions.news import Champions, Morning, Reminder
from tests.app.calendar.helpers import beat, play_daily, set_up
from tests.app.room import DAY

FIRST = date(2027, 1, 17)


@pytest.fixture(autouse=True)
def seldom_tidied(monkeypatch):
    """The hourly upkeep has nothing to do with the calendar, and would take most of the time."""
    monkeypatch.setattr("bot.storage.maintenance.running._EVERY", 30 * DAY)
    monkeypatch.setattr("bot.app.wiring._TIDY_EVERY", 30 * DAY)


@pytest.mark.slow
@pytest.mark.parametrize("key", ["America/New_York", "Asia/Kolkata", "Australia/Lord_Howe"])
async def test_every_post_and_night_comes_once_at_its_local_hour(room, club, quick_expert, key):
    zone, rng, dailies, starts = ZoneInfo(key), Random(key), [], []
    await set_up(room, key)
    club.people.insert(0, room.admin)
    await club.open(1, rounds=1, seats=2, at="Sat 23 Jan 9pm", weekly=True, hints=True)

    async def until(day, hour, minute=0):
        await room.wait_until(datetime.combine(day, time(hour, minute), zone).timestamp())

    days = [FIRST + timedelta(days=n) for n in range(365)]
    for day in days:
        await until(day, 15)
        if rng.random() < 0.15 and day < days[-3]:
            dailies.append(date_at(room.now))
            await play_daily(room, room.sara)
        # As a front end does, once it has shown how they ended.
        room.sql("UPDATE tournaments SET final_shown = 1 WHERE ending IS NOT NULL")
        if day.day == 20:
            await beat(room, *rng.sample([room.sara, room.ali], 2))
        if rng.random() < 0.1:
            await room.restart(down_for=rng.choice([1, 3 * 3600]))
        if day.weekday() == 5 and day.toordinal() % 3 == 0:
            ((club.id,),) = room.sql("SELECT id FROM tournaments WHERE ending IS NULL")
            await club.do("join", room.sara)
            await club.do("join", room.ali)
            await until(day, 20, 59)
            assert not await club.in_play()
            await room.wait(61)
            starts.append(day)
            assert await club.in_play()
            await club.finish()

    def times(kind):
        return [local(round(sent.at), zone).replace(tzinfo=None) for sent in room.poster.of(kind)]

    mornings = room.poster.of(Morning)
    assert [sent.post.about.day for sent in mornings] == dailies
    assert {each.time() for each in times(Morning)} == {time(9)}
    assert all(0 <= sent.at - board_closes(sent.post.about.day) < DAY for sent in mornings)
    assert times(Reminder) == [datetime.combine(d, time(20, 45)) for d in days if d.weekday() == 5]
    assert times(Champions) == [datetime.combine(day, time(9)) for day in days if day.day == 1]
    assert len(await room.app.boards.roll_of_honour(room.sara)) == 12
    assert len(starts) > 16
