"""Nobody holds up the rest, and whoever did not play gets nothing."""

import pytest

from bot.competitions.tournaments.tournament import Finish
from bot.screens.tournament import answers
from bot.tables.ending import Ending
from bot.tables.refusals import Why
from tests.app.reader import Shown, question
from tests.app.room import CHANNEL, refused


async def before_leaving(room, club, actor):
    def screen(tournament, seated):
        return answers.confirm_leave(tournament, at_a_table=seated)

    return await question(screen, room.app.tournaments.leave, actor, club.id)


async def test_a_latecomer_plays_from_the_next_round_with_no_points(room, club):
    await club.start(3)
    await club.do("join", room.dev)
    assert "in for round 2" in await club.my_table(room.dev)
    assert not await club.table_of(room.dev)
    await club.next_round()
    assert (await club.points())["Dev"] == 0
    assert await club.table_of(room.dev)


@pytest.mark.parametrize("at_the_table", [False, True])
async def test_a_leaver_is_last_and_sits_out_until_they_join_again(room, read, club, at_the_table):
    [table] = await club.start()
    await (room.leave(table, room.ali) if at_the_table else club.do("leave", room.ali))
    assert "Computer for Ali" in await read.table(table)
    await club.next_round()
    assert (await club.points())["Ali"] == 0
    assert "Ali · **0** · sitting out" in await club.message()
    assert not await club.table_of(room.ali)

    await club.do("join", room.ali)
    await club.next_round()
    assert await club.table_of(room.ali)


@pytest.mark.parametrize("at_the_table", [True, False])
async def test_a_leaver_can_take_their_seat_back(room, app, club, at_the_table):
    [table] = await club.start()
    assert "last at your table" in await before_leaving(room, club, room.ali)
    await club.do("leave", room.ali)

    await (app.seating.join(room.ali, table) if at_the_table else club.do("join", room.ali))

    await room.wait(61)
    assert await room.hand(table, room.ali)
    await club.next_round()
    assert await club.table_of(room.ali)


@pytest.mark.parametrize("table_over", [False, True])
async def test_a_leavers_dm_offers_the_way_back_under_their_name_in_the_server(
    room, app, read, club, table_over
):
    [table] = await club.start()
    await club.do("leave", room.ali)
    if table_over:
        await club.finish_round()
    offered = (await read.panel(table, room.ali)).actions["Join"]
    assert offered == (f"enter:{club.id}" if table_over else f"join:{table}")

    ali = room.in_dm(room.ali, name="Global")
    await (club.do("join", ali) if table_over else app.seating.join(ali, table))

    assert room.sql("SELECT playing FROM entrants WHERE name = 'Ali'") == [(1,)]
    await room.wait(61)
    assert await club.table_of(room.ali)


async def test_a_table_where_all_are_silent_is_played_out_and_they_are_not_seated_again(
    room, read, club
):
    busy, silent = await club.start(4, seats=2, length={"deals": 3}, clock="30s")
    await room.restart(satti_pace=1.5)
    absent = await club.seated_at(silent)
    await room.finish_match(busy)

    await room.wait(6 * 30)

    assert (await read.table(silent)).count("made no move") == 3
    await room.wait(61)
    [table] = await club.in_play()
    assert not set(absent) & set(await club.seated_at(table))


async def test_all_who_leave_or_make_no_move_get_no_points(room, club):
    await club.start(4, clock="30s")
    for actor in room.ali, room.dev:
        await club.do("leave", actor)
    await room.wait(9 * 30)
    assert (await club.stored()).scored_rounds
    assert set((await club.points()).values()) == {0}


async def test_when_nobody_is_left_it_ends(room, club):
    await club.start(2, clock="30s")
    await room.wait(9 * 30)
    assert (await club.stored()).ending is Finish.DESERTED
    assert "Everyone has left" in await club.message()


async def test_a_kicked_player_is_offered_the_next_round_and_not_that_table(room, read, club):
    [table] = await club.start()
    await room.kick(table, await club.at(table, room.moderator), room.ali)
    assert not (await club.stored()).is_playing(room.ali.id)
    assert (await read.panel(table, room.ali)).actions["Join"] == f"enter:{club.id}"
    assert (await club.do("join", room.in_dm(room.ali))).kicked
    assert "in for round 2" in await club.my_table(room.ali)
    assert not await club.table_of(room.ali)
    await club.next_round()
    assert await club.table_of(room.ali)


async def test_a_kicked_entrant_leaves_their_table_and_cannot_come_back(room, read, club):
    [table] = await club.start()
    with refused(Why.NOT_AN_ENTRANT):
        await club.do("kick", room.moderator, room.watcher.id)
    with refused(Why.OUTSIDERS_ONLY):
        await club.do("kick", room.watcher, room.ali.id)

    await club.do("kick", room.moderator, room.ali.id)

    assert "Computer for Ali" in await read.table(table)
    await club.next_round()
    assert "Ali · **0** · removed" in await club.message()
    with refused(Why.REMOVED):
        await club.do("join", room.ali)
    assert "Join" not in (await club.my_table(room.ali)).buttons
    assert (await room.forget(room.ali)).kicked
    await room.restart()
    with refused(Why.REMOVED):
        await club.do("join", room.ali)


@pytest.mark.parametrize("paused", [False, True])
async def test_with_one_left_the_break_says_that_it_will_end(room, club, paused):
    await club.start(2)
    await club.finish_round()
    if paused:
        await club.do("pause", room.sara)
    await club.do("leave", room.ali)
    assert "Too few are left" in await club.message()
    assert "next round" not in await club.message()
    await (club.do("start", room.sara) if paused else room.wait(61))
    assert "Only one player was left" in await club.message()
    assert "🏆" in await club.message()


async def test_a_tied_leader_is_asked_before_giving_up_the_play_off_and_can_return(room, club):
    for table in await club.start(4, seats=2, rounds=1):
        leader, loser = await club.seated_at(table)
        await club.do("leave", loser)
    await club.finish_round()

    assert "play-off" in await before_leaving(room, club, leader)
    assert "Join" in Shown(answers.left(await club.do("leave", leader), leader.id)).buttons
    assert "play-off" not in await club.message()

    await club.do("join", leader)
    assert "A play-off for the title starts" in await club.message()


async def test_two_who_walk_out_get_nothing_and_stand_below_someone_who_lost(room, read, club):
    deserted, played = await club.start(4, seats=2, rounds=1)
    walkers, players = await club.seated_at(deserted), await club.seated_at(played)
    for actor in walkers:
        await club.do("leave", actor)
    await club.finish()

    points = await club.points()
    assert set(list(points)[:2]) == {actor.person.name for actor in players}
    assert list(points.values()) == [12, 0, 0, 0]
    assert "🥉" not in await club.message()
    assert (await read.table(deserted)).count("**0**") == 2
    assert [room.ratings[actor.person.name] for actor in walkers] == [976, 976]


async def test_a_no_show_who_looks_at_their_hand_is_still_a_no_show(room, app, read, club):
    [table] = await club.start(2, rounds=1, clock="30s")
    await app.play.hand(room.ali, await room.miss_two_turns(table, room.ali))
    await room.end(table, await club.at(table, room.moderator))
    assert "Ali · made no move" in await read.table(table)
    assert await club.points() == {"Sara": 12, "Ali": 0}


async def test_a_walkover_gives_points_but_no_win_rating_or_title(room, read, club):
    await club.start(2, rounds=1)
    await club.do("leave", room.ali)
    await club.finish()
    assert await club.points() == {"Sara": 12, "Ali": 0}
    assert "Too few played for the title" in await club.message()
    assert "1 match · 0 wins\nAverage" in await read.stats(room.sara)
    assert "Not rated yet" in await read.stats(room.sara)


async def test_a_table_that_was_ended_before_a_deal_gives_points_but_no_medal(room, club):
    table, _other = await club.start(4, seats=2, rounds=1)
    await room.end(table, await club.at(table, room.moderator))
    await club.finish()
    assert list((await club.points()).values()) == [12, 6, 6, 0]
    assert "🥇" in await club.message()
    assert "🥈" not in await club.message()


async def test_the_last_to_leave_a_table_is_told_that_they_get_no_points(room, read, club):
    [table] = await club.start(2)
    await club.do("leave", room.ali)
    assert "last, with no points" in await read.before_leaving(table, room.sara)


async def test_a_deleted_thread_is_placed_by_its_totals_and_rates_nobody(room, app, club):
    gone, _other = await club.start(4, seats=2)
    players = await club.seated_at(gone)
    await app.servers.channel_deleted(CHANNEL.server, (await room.seen(gone)).setup.channel)
    await room.settle()
    assert room.ratings == room.places == {}
    await club.next_round()
    points = await club.points()
    assert [points[each.person.name] for each in players] == [6, 6]
    assert "Round 2" in await club.message()


async def test_a_deleted_channel_ends_it_and_its_tables(room, app, club):
    [table] = await club.start()
    await app.servers.channel_deleted(CHANNEL.server, CHANNEL.id)
    await room.settle()
    assert ((await club.stored()).ending, await room.ending(table)) == (
        Finish.GONE,
        Ending.CALLED_OFF,
    )


async def test_a_table_that_cannot_be_read_is_a_tie_and_its_round_ends(room, club, caplog):
    await club.start(2)
    room.sql("UPDATE deals SET deck = 'garbled'")
    await room.restart()
    assert await club.points() == {"Sara": 6, "Ali": 6}
    assert "table=1 is parked" in caplog.text
    caplog.clear()
