"""From the first draw to the podium, and what is kept afterwards."""

import codecs
import csv
import re
from functools import partial
from unittest.mock import AsyncMock

import pytest

from bot.competitions.tournaments.tournament import Finish
from bot.screens.tournament import answers, standings
from bot.tables.refusals import Denied, Why
from tests.app.reader import question
from tests.app.room import CHANNEL, HOUR, refused


async def test_it_runs_by_itself_and_seats_like_with_like(room, club, game):
    await club.start(6, game=game, rounds=2, seats=3)
    for actor in club.people:
        thread = (await room.seen(await club.table_of(actor))).setup.channel
        assert f"<#{thread}>" in await club.my_table(actor)

    await club.finish_round()
    first = await club.points()
    assert f"starts at <t:{int(room.now) + 60}:" in await club.message()
    await room.wait(59)
    assert len(room.threads) == 2
    await room.wait(2)

    seated = [await club.seated_at(table) for table in await club.in_play()]
    top, bottom = ([first[each.person.name] for each in table] for table in seated)
    assert min(top) >= max(bottom)
    await club.finish()
    assert sum((await club.points()).values()) == 6 * 6 * 2
    assert re.search("🏆 .+ the title", await club.message())


async def test_a_table_is_ready_then_played_and_then_gives_points_and_no_rematch(
    room, app, read, club
):
    [table] = await club.start(2, length={"deals": 2})
    assert "Your table is ready" in await read.table(table)
    assert "Your table is ready" not in await read.table(await room.finish_deal(table))
    final = await read.table(await room.finish_deal(table))
    assert "Points for the round" in final
    assert final.buttons == ["Standings", "Review", "Score sheet"]
    with refused(Why.TOURNAMENT_TABLE):
        await app.opening.rematch(room.sara, table)


async def test_a_tie_for_the_title_goes_to_a_play_off(room, read, club):
    await club.start(4, rounds=1, seats=2)
    await club.finish_round()
    points = await club.points()
    assert "The lead is tied" in await club.message()
    await club.do("start", room.sara)

    [table] = await club.in_play()
    assert (await room.seen(table)).setup.fixture.play_off
    assert {points[each.person.name] for each in await club.seated_at(table)} == {12}
    with refused(Why.TOO_LATE_TO_ENTER):
        await club.do("join", room.watcher)
    await club.finish_round()
    [winner] = re.findall(r"🏆 \*\*(\w+)\*\* wins", await read.table(table))
    assert f"🏆 **{winner}** takes the title" in await club.message()
    assert await club.points() == points


async def test_a_play_offs_table_promises_no_points(room, read, club):
    await club.start(4, seats=2, rounds=1)
    await club.next_round()
    [table] = await club.in_play()
    final = await read.table(await room.end(table, await club.at(table, room.moderator)))
    assert "Play-off" in final
    assert "Points for the round" not in final


async def test_after_a_pause_tables_finish_and_the_next_round_waits(room, club):
    await club.start()
    await club.do("pause", room.sara)
    assert "These tables will finish" in await club.message()
    await club.finish_round()
    await room.restart(down_for=HOUR)
    await room.wait(120)
    assert "Paused" in await club.message()
    assert len(room.threads) == 1
    await club.do("start", room.sara)
    assert "Round 2 of 3" in await club.message()


async def test_a_pause_in_the_last_round_promises_no_wait(room, club):
    await club.start(rounds=1)
    await club.do("pause", room.sara)
    assert "A play-off, if there is one, waits" in await club.message()


async def test_a_restart_in_the_break_opens_the_next_round_once(room, club):
    await club.start()
    await club.finish_round()
    await room.restart(down_for=600)
    assert "The next round starts" in await club.message()
    await room.wait(61)
    await room.restart()
    assert len((await club.stored()).rounds) == len(room.threads) == 2
    assert sum((await club.points()).values()) == 24


async def test_ending_it_calls_off_the_round_and_keeps_the_finished_ones(room, read, club):
    await club.start()
    await club.next_round()
    points, [table] = await club.points(), await club.in_play()

    assert (await club.do("end", room.moderator)).ending is Finish.ENDED

    assert "no title" in await club.message()
    assert await club.points() == points
    assert "counts for nothing" in await read.table(table)
    assert "Points for the round" not in await read.table(table)
    assert "1 match" in await read.stats(room.ali)


async def test_a_table_that_is_ended_gives_points_and_one_that_is_called_off_says_so(
    room, read, club
):
    ended, called_off = await club.start(4, seats=2)
    await room.end(ended, await club.at(ended, room.moderator))
    assert "Points for the round" in await read.table(ended)
    await club.do("end", room.moderator)
    assert "The tournament was ended" in await read.table(called_off)
    assert "🏆" not in await read.table(called_off)


async def test_an_organiser_who_ends_it_forfeits_their_own_table(room, app, club):
    await club.start(4, seats=2)
    screen = partial(answers.confirm_end, user=room.sara.id)
    asked = await question(screen, app.tournaments.end, room.sara, club.id)
    assert "forfeit your own table" in asked
    await club.do("end", room.sara)
    assert room.ratings == {"Sara": 976}


async def test_only_someone_who_is_not_playing_runs_a_table(room, app, read, club):
    [table] = await club.start(length={"deals": 2})
    await club.do("pause", room.sara)
    await room.finish_deal(table)
    for use_case in app.play.pause, app.play.end:
        with refused(Why.OUTSIDERS_ONLY):
            await use_case(room.ali, table)
    with refused(Why.TOURNAMENT_TABLE, f"The tournament is in <#{CHANNEL.id}>"):
        await app.seating.join(room.watcher, table)
    with refused(Why.HOSTLESS):
        await app.seating.hand_over(room.sara, table, room.ali.id)

    moderator = await club.at(table, room.moderator)
    await app.play.pause(moderator, table)
    assert "Whoever paused it can tap" in await read.table(table)
    assert "⏸️ Paused" in await club.message()
    await app.play.resume(moderator, table)
    await room.kick(table, moderator, room.dev)
    totals = dict(re.findall(r"(Sara|Ali|Khala)\W.*total (\d+)", await read.table(table)))
    await room.end(table, moderator)

    points = await club.points()
    assert (points["Dev"], len(totals)) == (0, 3)
    by_total = sorted(totals, key=lambda name: int(totals[name]))
    assert by_total == sorted(totals, key=lambda name: -points[name])


@pytest.mark.parametrize("who", ["sara", "moderator"])
@pytest.mark.parametrize("has_left", [False, True])
async def test_nobody_who_has_played_in_it_runs_any_table(room, app, read, club, who, has_left):
    club.people[3], person = room.moderator, getattr(room, who)
    tables = {table: await club.seated_at(table) for table in await club.start(seats=2)}
    if has_left:
        await club.do("leave", person)
    for table, seated in tables.items():
        rival, actor = next(e for e in seated if e is not person), await club.at(table, person)
        for use_case, *arguments in (
            (app.play.pause, table),
            (app.play.end, table),
            (app.seating.kick, table, rival.id),
            (app.tournaments.kick, club.id, rival.id),
        ):
            with refused(Why.OUTSIDERS_ONLY, "have not played in it"):
                await use_case(actor, *arguments)
        assert not {"Pause", "End match", "Stop here"} & {*(await read.more(table, actor)).buttons}


@pytest.mark.parametrize("ruling", ["removing an entrant", "a kick", "ending a table"])
async def test_whoever_has_ruled_on_its_play_cannot_then_enter(room, club, ruling):
    await club.open()
    await club.do("leave", room.sara)
    await club.do("start", room.sara)
    [table] = await club.in_play()
    if ruling == "a kick":
        await room.kick(table, room.sara, room.ali)
    elif ruling == "ending a table":
        await room.end(table, room.sara)
    else:
        await club.do("kick", room.sara, room.ali.id)
    await room.restart()
    with refused(Why.HAS_RULED):
        await club.do("join", room.sara)
    await club.do("join", room.watcher)
    assert "in for round 2" in await club.my_table(room.watcher)


async def test_in_the_csv_every_name_stays_text(room, club):
    names = ["=1+1", "+91", "-x", "@SUM(A1)", 'चंदा, "दी"']
    club.people = [room.sara, *map(room.person, names)]
    await club.start(6, rounds=2)
    with refused(Why.NO_FINISHED_ROUND):
        await club.do("with_results", room.ali)
    await club.finish_round()

    file = standings.download(await club.do("with_results", room.watcher)).attachment.data

    assert file.startswith(codecs.BOM_UTF8)
    header, *rows = csv.reader(file.decode("utf-8-sig").splitlines())
    assert header == ["place", "player", "points", "opponents", "round_1"]
    # A name that could pass for a username is followed by the real one.
    at_sum = "'@SUM(A1) (@@sum(a1))"
    assert {row[1] for row in rows} == {"Sara", "'=1+1", "'+91", "'-x", at_sum, names[-1]}
    points = [*map(float, (await club.points()).values())]
    assert [float(row[2]) for row in rows] == pytest.approx(points, abs=0.05)


async def test_forgetting_reaches_one_that_is_over_and_one_in_play(room, club):
    await club.start(3, rounds=1)
    await club.finish()
    await club.start(3)
    await club.next_round()

    await room.forget(room.khala)

    assert "Former player" in await club.message()
    await club.finish()
    assert "Khala" not in room.everything_stored
    assert str(room.khala.id) not in room.everything_stored


async def test_if_it_cannot_be_read_a_moderator_still_runs_every_table_but_their_own(
    room, app, club, monkeypatch
):
    club.people[3] = room.moderator
    tables = await club.start(seats=2)
    own = await club.table_of(room.moderator)
    unreadable = AsyncMock(side_effect=Denied(Why.TOURNAMENT_PARKED))
    monkeypatch.setattr(room.parts.tournaments, "get", unreadable)
    for table in tables:
        powers = await app.play.powers(await club.at(table, room.moderator), table)
        assert powers.person.moderator is (table != own)


async def test_an_entrant_who_finds_no_table_is_directed_to_theirs(room, app, club):
    await club.open()
    assert await app.tournaments.directions(room.ali, None) is None
    await club.do("start", room.sara)
    for actor in room.ali, room.in_dm(room.ali):
        assert (await app.tournaments.directions(actor, None)).tournament.id == club.id
    for actor in room.watcher, room.inside(room.ali, room.new_channel()):
        assert await app.tournaments.directions(actor, None) is None
