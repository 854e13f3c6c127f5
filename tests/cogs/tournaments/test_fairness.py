"""Whoever did not play gets nothing, and a tournament outlasts a pest or its organiser."""

import pytest

from tests.night import buttons, refused, text


async def test_two_who_walk_out_get_nothing_and_stand_below_someone_who_lost(night, club):
    await club.start(4, seats=2, rounds=1)
    deserted, played = club.in_play
    walkers, players = club.seated_in(deserted), club.seated_in(played)
    for person in walkers:
        await club.run(person, "leave")
    await club.finish()

    points = await club.points()
    assert set(list(points)[:2]) == {person.name for person in players}
    assert list(points.values()) == [12, 0, 0, 0]
    assert "🥉" not in club.text
    with night.inside(deserted):
        assert text(night.table).count("**0**") == 2
    rated = dict(night.sql("SELECT user_id, rating FROM ratings"))
    assert [rated[person.id] for person in walkers] == [976, 976]


async def test_a_no_show_who_taps_my_hand_is_still_a_no_show(night, club):
    await club.start(2, rounds=1, clock="30s")
    with night.inside(night.threads[0]):
        for _ in range(2):
            await night.play_until(lambda: night.on_turn is night.ali)
            await night.wait(31)
        await night.tap(night.ali, "My hand")
        await night.end(night.moderator)
        assert "Ali · made no move" in text(night.table)
    assert await club.points() == {"Sara": 12, "Ali": 0}


async def test_a_walkover_gives_points_but_no_win_rating_or_title(night, club):
    await club.start(2, rounds=1)
    await club.run(night.ali, "leave")
    await club.finish()
    assert await club.points() == {"Sara": 12, "Ali": 0}
    assert "Too few played for the title" in club.text
    assert "1 match · 0 wins\nAverage" in (stats := text(await night.run(night.sara, "stats")))
    assert "Not rated yet" in stats


async def test_a_kicked_entrant_leaves_their_table_and_cannot_come_back(night, club):
    await club.start()
    assert "hasn't entered" in refused(
        await club.run(night.moderator, "kick", player=night.watcher)
    )
    assert "organiser or a mod" in refused(await club.run(night.watcher, "kick", player=night.ali))

    assert "can't enter it again" in refused(
        await club.run(night.moderator, "kick", player=night.ali)
    )

    with night.inside(night.threads[0]):
        assert "Computer for Ali" in text(night.table)
    await club.next_round()
    assert "Ali · **0** · removed" in club.text
    assert "were removed" in refused(await club.run(night.ali, "join"))
    assert "Join" not in buttons(await club.tap(night.ali, "My table"))
    assert "keeps you out" in text(await night.forget(night.ali))
    await night.restart()
    assert "were removed" in refused(await club.run(night.ali, "join"))


async def test_before_it_begins_a_playing_organiser_can_kick(night, club):
    await club.open()
    await club.run(night.sara, "kick", player=night.ali)
    assert "Ali" not in club.text


@pytest.mark.parametrize("how", ["forgotten", "barred"])
async def test_the_earliest_entrant_takes_over_from_an_organiser_who_has_gone(night, club, how):
    await club.open()
    if how == "forgotten":
        await night.forget(night.sara)
    else:
        await night.run(night.admin, "referee bar", player=night.sara)
    await night.restart()
    assert "Organiser: Ali" in club.text
    await club.tap(night.ali, "Start")
    assert club.in_play


async def test_with_nobody_left_the_next_to_enter_takes_over(night, club):
    await club.open(1)
    await night.forget(night.sara)
    await club.tap(night.khala, "Join")
    assert "Organiser: Khala" in club.text


@pytest.mark.parametrize("ruling", ["tournament kick", "satti kick", "satti end"])
async def test_whoever_has_ruled_on_its_play_cannot_then_enter(night, club, ruling):
    await club.open()
    await club.tap(night.sara, "Leave")
    await club.tap(night.sara, "Start")
    with night.inside(night.threads[0]):
        if ruling == "satti end":
            await night.end(night.sara)
        else:
            await night.run(night.sara, ruling, player=night.ali)
    await night.restart()
    assert "can't also play" in refused(await club.run(night.sara, "join"))
    assert "in for round 2" in refused(await club.run(night.watcher, "join"))


async def test_a_table_that_was_ended_before_a_deal_gives_points_but_no_medal(night, club):
    await club.start(4, seats=2, rounds=1)
    with night.inside(club.in_play[0]):
        await night.end(night.moderator)
    await club.finish()
    assert list((await club.points()).values()) == [12, 6, 6, 0]
    assert "🥇" in club.text
    assert "🥈" not in club.text


async def test_the_last_to_leave_a_table_is_told_that_they_get_no_points(night, club):
    await club.start(2)
    await club.run(night.ali, "leave")
    with night.inside(night.threads[0]):
        question = await night.tap(night.sara, "Leave", await night.tap(night.sara, "More"))
    assert "last, with no points" in refused(question)
