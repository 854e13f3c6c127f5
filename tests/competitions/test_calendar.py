"""Reading times and zones, and the hours that a zone's clocks skip or repeat."""

from datetime import datetime, time, timedelta
from random import Random
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.competitions.calendar import moments, zones
from bot.competitions.calendar.reading import readings
from bot.screens.tournament.nights import as_read
from bot.tables.refusals import Denied, Why

LONDON = ZoneInfo("Europe/London")
FRIDAY_NOON = datetime(2027, 1, 15, 12, tzinfo=LONDON).timestamp()


def read(typed, now=FRIDAY_NOON):
    return [f"{each:%a %d %b %H:%M}" for each in readings(typed, now, LONDON)]


@pytest.mark.parametrize(
    ("meant", "ways"),
    {
        "Fri 15 Jan 21:00": "21:00|9pm|9 PM|9 p.m.|21|21h|21.00|tonight 9|today at 9|fri 9pm|9p|"
        "tonight 09:00",
        "Sat 16 Jan 21:00": "Sat 9pm|SATURDAY, 9PM|9pm sat|tomorrow 9pm|every sat at 21:00|"
        "Saturdays 9pm|sat night 9|शनिवार रात ९ बजे|कल 21:00|Sat\u202f9:00\u202fpm|Sat 16 Jan 9pm",
        "Sat 16 Jan 01:00": "tonight 1am|tonight 1",
        "Sat 16 Jan 00:30": "tonight 12:30|आज रात 12:30 बजे",
        "Sat 16 Jan 09:00": "9am|09:00|sat morning 9",
        "Sat 16 Jan 12:00": "noon|12:00|sat 12",
        "Fri 22 Jan 09:00": "fri 9am",
        "Fri 15 Jan 21:30": "9.30pm|21.30|9:30 pm",
        "Thu 21 Jan 20:00": "thurs 8pm|21 jan 8pm|January 21st, 8pm|21/1 20:00|1/21 8pm",
        "Mon 01 Feb 21:00": "2027-02-01 21:00|2027-02-01T21:00|the 1st 9pm",
    }.items(),
)
def test_a_time_is_read_as_people_type_it(meant, ways):
    assert {way: read(way) for way in ways.split("|")} == {way: [meant] for way in ways.split("|")}


@pytest.mark.parametrize(
    ("typed", "meant"),
    {
        "9": ["Fri 15 Jan 21:00", "Sat 16 Jan 09:00"],
        "Sat 9": ["Sat 16 Jan 09:00", "Sat 16 Jan 21:00"],
        "sat 8:30": ["Sat 16 Jan 08:30", "Sat 16 Jan 20:30"],
        "Sat night 12": ["Sat 16 Jan 00:00", "Sun 17 Jan 00:00"],
        "Sat night 1am": ["Sat 16 Jan 01:00", "Sun 17 Jan 01:00"],
        "2/3 9pm": ["Wed 03 Feb 21:00", "Tue 02 Mar 21:00"],
        "next sat 9pm": ["Sat 16 Jan 21:00", "Sat 23 Jan 21:00"],
    }.items(),
)
def test_what_is_ambiguous_gives_every_reading(typed, meant):
    assert read(typed) == meant


@pytest.mark.parametrize(
    "typed",
    [
        *("", "Saturday", "20 jan", "banana 9pm", "25:00", "9pm EST", "9pm +05:30", "8pm or 9pm"),
        *("Mon 16 Jan 9pm", "31 feb 9pm", "9" * 90, "9pm " * 100, "<@1> 9pm", "2100"),
        *("9-10pm", "sat or sun 9pm", "today tomorrow 9pm", "in 2h"),
    ],
)
def test_what_is_no_time_is_refused(typed):
    with pytest.raises(Denied) as refusal:
        read(typed)
    assert refusal.value.why is Why.TIME_UNREAD


@pytest.mark.parametrize("typed", ["today 9am", "2026-12-25 21:00", "1 Aug 9pm", "14 Jan 9pm"])
def test_a_time_that_has_passed_or_is_far_off_is_refused(typed):
    with pytest.raises(Denied) as refusal:
        read(typed)
    assert refusal.value.why is Why.TIME_OUT_OF_REACH


def test_a_date_can_be_in_the_next_year():
    now = datetime(2026, 11, 20, tzinfo=LONDON).timestamp()
    assert read("9 jan 9pm", now) == read("Sat 9 Jan 9pm", now) == ["Sat 09 Jan 21:00"]
    assert read("12/1 9pm", now) == ["Tue 01 Dec 21:00", "Tue 12 Jan 21:00"]


def test_an_hour_that_comes_twice_is_asked_about_and_one_that_is_skipped_comes_late():
    first, second = readings(
        "sun 1:30am", datetime(2027, 10, 29, tzinfo=LONDON).timestamp(), LONDON
    )
    assert second.timestamp() - first.timestamp() == 3600
    assert as_read(first) != as_read(second)
    assert read("sun 1:30am", datetime(2027, 3, 26, tzinfo=LONDON).timestamp()) == [
        "Sun 28 Mar 02:30"
    ]


def test_a_suggestion_reads_back_as_itself_whether_its_name_or_its_value_is_sent():
    rng = Random(0)
    for zone in map(ZoneInfo, zones.COMMON):
        for _ in range(10):
            now = FRIDAY_NOON + rng.randrange(365 * 24) * 3600
            at = moments.local(now + rng.randrange(1, 7 * 24 * 12) * 300, zone)
            for sent in as_read(at), f"{at:%Y-%m-%d %I:%M%p}":
                assert readings(sent, now, zone) == [at], sent


@given(st.text("0123456789:./- apmhsatnextjan٣²", max_size=25) | st.text(max_size=20))
def test_anything_is_read_as_times_to_come_or_refused(typed):
    try:
        times = readings(typed, FRIDAY_NOON, LONDON)
    except Denied:
        return
    assert 0 < len(times) <= 25
    assert all(each.timestamp() > FRIDAY_NOON for each in times)


@pytest.mark.parametrize(
    ("key", "ways"),
    {
        "Asia/Kolkata": "Asia/Kolkata| asia/kolkata |kolkata|India|IST|Delhi|Mumbai",
        "America/New_York": "new york|America/New York|EST|edt",
        "America/Sao_Paulo": "São Paulo",
        "Asia/Calcutta": "Asia/Calcutta",
        "Europe/London": "UK|United Kingdom",
        "UTC": "utc|Etc/UTC",
    }.items(),
)
def test_a_zone_is_found_by_its_name_city_country_or_abbreviation(key, ways):
    assert {zones.named(way, FRIDAY_NOON).key for way in ways.split("|")} == {key}


@pytest.mark.parametrize(
    ("typed", "first"),
    [
        ("Australia", "Australia/Sydney"),
        ("USA", "America/Chicago"),
        ("GMT", "Europe/London"),
        ("AST", "Europe/Astrakhan"),
    ],
)
def test_what_fits_several_zones_or_only_begins_one_is_asked_about(typed, first):
    with pytest.raises(zones.WhichZone) as which:
        zones.named(typed, FRIDAY_NOON)
    assert which.value.zones[0].key == first


@pytest.mark.parametrize(
    "typed", ["", " ", "Atlantis", "../../etc/passwd", "Etc/GMT+5", "x" * 6000]
)
def test_what_is_no_zone_is_refused(typed):
    with pytest.raises(Denied):
        zones.named(typed, FRIDAY_NOON)


@pytest.mark.parametrize("key", ["Europe/London", "Australia/Lord_Howe", "America/Santiago"])
@pytest.mark.parametrize("hour", [time(0, 30), time(1, 30), time(2, 15), time(9), time(23, 30)])
def test_every_day_of_a_year_has_each_hour_once(key, hour):
    zone, at = ZoneInfo(key), FRIDAY_NOON
    first = moments.local(moments.next_time(hour, at, zone), zone).date()
    for day in range(366):
        at = moments.next_time(hour, at, zone)
        late = moments.local(at, zone).replace(tzinfo=None) - datetime.combine(first, hour)
        assert timedelta(days=day) <= late <= timedelta(days=day, hours=1)
        assert moments.last_time(hour, at + 60, zone) == at
