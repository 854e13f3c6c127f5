"""Seasons: their points, their champions, and what a referee or /forgetme does to them."""

import re
from datetime import date
from random import Random

import pytest

from bot.competitions.news import Champions
from bot.competitions.ratings import RatedPlace
from bot.competitions.seasons import beaten_in
from bot.games.registry import GAMES
from bot.tables.refusals import Why
from tests.app.calendar.helpers import at, beat, rated, set_up
from tests.app.room import DAY, HOUR, refused

JANUARY = date(2027, 1, 1)


async def points(room, month=None):
    board = await room.app.boards.season(room.watcher, GAMES["satti"], month)
    return {each.name: each.score for each in board.standings}


@pytest.fixture
async def january(room):
    """Sara has won January with two points to Ali's one. Returns one of her two wins."""
    await set_up(room)
    await beat(room, room.sara, room.khala)
    await beat(room, room.ali, room.khala)
    won = await beat(room, room.sara, room.ali)
    await room.wait_until(at("2027-03-02 12:00"))
    return won


async def test_a_point_for_each_person_beaten_and_my_last_panel_says_so(room, read):
    people = room.sara, room.ali, room.khala, room.dev
    table_id, places = await rated(room, *people)
    beaten = {
        name: sum(place < other for other in places.values()) for name, place in places.items()
    }
    assert await points(room) == {name: count for name, count in beaten.items() if count}
    for actor in people:
        count = beaten[actor.person.name]
        said = f"Season: **+{count}**" if count else "Season: no points"
        assert said in await read.panel(table_id, actor)


async def test_each_person_counts_once_in_the_servers_day(room, read):
    await set_up(room, "Asia/Kolkata")
    await beat(room, room.sara, room.ali)
    await room.wait_until(at("2027-01-15 23:50", "Asia/Kolkata"))
    again = await beat(room, room.sara, room.ali)
    assert "no points from this match\n↳ You had already beaten 1" in await read.panel(
        again, room.sara
    )
    await room.wait(20 * 60)
    await beat(room, room.sara, room.ali)
    assert await points(room) == {"Sara": 2}


async def test_an_unrated_match_and_someone_who_finished_no_deal_give_nothing(room, read):
    friendly, _places = await rated(room, room.sara, room.ali, hints=True)
    assert "Season" not in await read.panel(friendly, room.sara)
    await room.end(await room.leave(await room.start(room.sara, room.ali), room.ali), room.sara)
    assert await points(room) == {}


def test_no_point_is_won_by_conceding_or_from_someone_who_did_not_play():
    rng = Random(0)
    for _ in range(300):
        match = [
            RatedPlace(user, rng.randint(1, 4), *(rng.random() < p for p in (0.8, 0.2, 0.2)))
            for user in range(rng.randint(2, 10))
        ]
        pairs = beaten_in(match)
        assert len(set(map(frozenset, pairs))) == len(pairs)
        for winner, loser in pairs:
            assert match[winner].place < match[loser].place
            assert match[loser].played
            assert not match[winner].conceded
            assert not match[winner].withheld


async def test_the_zone_defines_the_month_and_tonight(room, read):
    await set_up(room, "America/New_York")
    await room.wait_until(at("2027-01-31 22:00", "America/New_York"))
    await beat(room, room.sara, room.ali)
    assert await points(room) == await points(room, JANUARY) == {"Sara": 1}
    assert "Sara" in await read.leaderboard("month")
    await room.wait(3 * HOUR)
    assert await points(room) == {}
    assert "Sara" not in await read.leaderboard("month")
    assert "Sara" in await read.leaderboard("tonight")
    await room.wait(5 * HOUR + 60)
    assert "Sara" not in await read.leaderboard("tonight")


async def test_champions_are_announced_once_and_kept(room, read, january):
    (sent,) = room.poster.of(Champions)
    assert round(sent.at) == at("2027-02-01 09:00")
    assert "Champions of January 2027\n👑 Satti: **Sara**, with **2** points" in sent.text
    assert not sent.mentioned
    assert "**January 2027**\n👑 Satti: **Sara**" in await read.roll_of_honour()
    assert "👑 Season champion: January 2027" in await read.stats(room.sara)
    assert "👑" not in await read.stats(room.ali)
    assert [each.value for each in (await read.season()).choices("Past")] == ["2027-01-01"]
    assert re.findall(r"`\d` (\w+)", await read.season(JANUARY)) == ["Sara", "Ali"]


async def test_a_season_in_play_has_no_champion_and_one_to_come_is_refused(room, read):
    await beat(room, room.sara, room.ali)
    assert "👑" not in await read.season() + await read.roll_of_honour() + await read.stats(
        room.sara
    )
    with refused(Why.STALE):
        await read.season(date(2027, 2, 1))


async def test_voiding_works_the_title_out_again_and_a_tie_is_shared(room, app, read, january):
    await read.roll_of_honour()
    await app.referee.void_match(room.admin, january)
    assert "**Sara** and **Ali**, with **1** point each" in await read.roll_of_honour()
    assert "👑" in await read.stats(room.ali)
    assert "Season" not in await read.panel(january, room.sara)
    await app.referee.restore_match(room.admin, january)
    assert "**Sara**, with **2** points" in await read.roll_of_honour()


async def test_a_repeat_counts_once_the_first_win_is_void(room, app, read):
    first, second = [await beat(room, room.sara, room.ali) for _ in range(2)]
    await app.referee.void_match(room.admin, first)
    assert await points(room) == {"Sara": 1}
    assert "Season: **+1** point" in await read.panel(second, room.sara)


async def test_a_bar_takes_someone_from_every_season_until_it_is_lifted(room, app, read, january):
    await app.referee.bar(room.admin, room.sara.id)
    assert await points(room, JANUARY) == {"Ali": 1}
    assert "👑 Satti: **Ali**" in await read.roll_of_honour()
    assert "👑" not in await read.stats(room.sara)
    await app.referee.unbar(room.admin, room.sara.id)
    assert "👑 Satti: **Sara**" in await read.roll_of_honour()


async def test_forgetme_leaves_a_past_title_nameless_and_others_points_whole(room, read, january):
    await beat(room, room.sara, room.ali)
    await beat(room, room.khala, room.sara)
    await read.roll_of_honour()
    await room.forget(room.sara)
    assert "👑 Satti: **Former player**" in await read.roll_of_honour()
    assert await points(room) == {"Khala": 1}
    assert str(room.sara.id) not in room.everything_stored


async def test_a_month_with_no_points_has_no_announcement(room):
    await set_up(room)
    await room.wait(20 * DAY)
    assert room.poster.sent == []


async def test_forgetme_does_not_give_a_barred_champion_their_title_back(room, app, read, january):
    await app.referee.bar(room.admin, room.sara.id)
    await room.forget(room.sara)
    assert "👑 Satti: **Ali**" in await read.roll_of_honour()


@pytest.mark.parametrize(
    ("zone", "when", "champion"),
    [
        ("Australia/Sydney", "2027-02-01 09:30", "Former player"),
        ("America/Los_Angeles", "2027-01-31 17:00", "Ali"),
    ],
)
async def test_forgetme_goes_by_the_servers_month(room, read, zone, when, champion):
    await set_up(room, zone)
    for pair in (room.sara, room.ali), (room.sara, room.khala), (room.ali, room.khala):
        await beat(room, *pair)
    await room.wait_until(at(when, zone))
    await room.forget(room.sara)
    await room.wait(DAY)
    assert f"👑 Satti: **{champion}**" in await read.roll_of_honour()


async def test_forgetme_does_not_make_someone_a_new_opponent_that_day(room):
    for _ in range(3):
        await beat(room, room.sara, room.ali)
        await room.forget(room.ali)
    assert await points(room) == {"Sara": 1}
    await room.wait(3 * DAY)
    assert room.sql("SELECT * FROM season_points WHERE beaten BETWEEN -10000 AND -1") == []
    assert await points(room) == {"Sara": 1}


async def test_nor_does_using_it_in_mid_match(room):
    for _ in range(3):
        table_id = await room.finish_deal(await room.start(room.sara, room.ali))
        await room.forget(room.ali)
        await room.end(table_id, room.sara)
    assert await points(room) == {"Sara": 1}


async def test_a_change_of_zone_on_the_first_does_not_lose_the_announcement(room):
    await set_up(room)
    await beat(room, room.sara, room.ali)
    await room.wait_until(at("2027-02-01 06:00"))
    await set_up(room, "Asia/Kolkata")
    await room.wait(DAY)
    assert [sent.post.about.month for sent in room.poster.of(Champions)] == [JANUARY]
