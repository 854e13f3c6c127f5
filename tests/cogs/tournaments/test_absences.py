"""Nobody holds up the rest, and nor does anything that is deleted or that Discord refuses."""

import pytest

from tests.night import buttons, hand_in, refused, text


async def test_a_latecomer_plays_from_the_next_round_with_no_points(night, club):
    await club.start(3)
    assert "in for round 2" in refused(await club.tap(night.dev, "Join"))
    assert not club.thread_of(night.dev)
    await club.next_round()
    assert (await club.points())["Dev"] == 0
    assert club.thread_of(night.dev)


@pytest.mark.parametrize("command", ["tournament leave", "satti leave"])
async def test_a_leaver_is_last_and_sits_out_until_they_join_again(night, club, command):
    await club.start()
    with night.inside(night.threads[0]):
        await night.run(night.ali, command)
        assert "Computer for Ali" in text(night.table)
    await club.next_round()
    assert (await club.points())["Ali"] == 0
    assert "Ali · **0** · sitting out" in club.text
    assert not club.thread_of(night.ali)

    await club.tap(night.ali, "Join")
    await club.next_round()
    assert club.thread_of(night.ali)


@pytest.mark.parametrize("at_the_table", [True, False])
async def test_a_leaver_can_take_their_seat_back(night, club, at_the_table):
    await club.start()
    question = await night.tap(night.ali, "Leave", await club.tap(night.ali, "More"))
    assert "last at your table" in refused(question)
    await night.tap(night.ali, "Leave", question)

    await night.tap(night.ali, "Join", night.dms(night.ali)[-1] if at_the_table else club.message)

    await night.wait(61)
    assert hand_in(night.dms(night.ali)[-1])
    await club.next_round()
    assert club.thread_of(night.ali)


async def test_a_table_where_all_are_silent_is_played_out_and_they_are_not_seated_again(
    night, club
):
    await club.start(4, seats=2, deals=3, clock="30s")
    await night.restart(satti_pace=1.5)
    busy, silent = club.in_play
    absent = club.seated_in(silent)
    with night.inside(busy):
        await night.skip_match()

    for _ in range(6):
        await night.wait(30)

    with night.inside(silent):
        assert text(night.table).count("made no move") == 3
    await night.wait(61)
    [thread] = club.in_play
    assert not set(absent) & set(club.seated_in(thread))


async def test_all_who_leave_or_make_no_move_get_no_points(night, club):
    await club.start(4, clock="30s")
    await club.run(night.ali, "leave")
    await club.run(night.dev, "leave")
    for _ in range(9):
        await night.wait(30)
    assert set((await club.points()).values()) == {0}


async def test_a_kicked_player_is_offered_the_next_round_and_not_that_table(night, club):
    await club.start()
    with night.inside(night.threads[0]):
        await night.run(night.moderator, "satti kick", player=night.ali)
    assert "in for round 2" in refused(await night.tap(night.ali, "Join", night.dms(night.ali)[-1]))
    assert "in for round 2" in refused(await club.tap(night.ali, "My table"))
    await club.next_round()
    assert club.thread_of(night.ali)


async def test_a_finished_table_offers_a_leaver_the_way_back(night, club):
    await club.start()
    await club.run(night.ali, "leave")
    await club.finish_round()
    await night.tap(night.ali, "Join", night.dms(night.ali)[-1])
    await night.wait(61)
    assert club.thread_of(night.ali)


@pytest.mark.parametrize("paused", [False, True])
async def test_with_one_left_the_break_says_that_it_will_end(night, club, paused):
    await club.start(2)
    await club.finish_round()
    if paused:
        await club.run(night.sara, "pause")
    await club.run(night.ali, "leave")
    assert "Too few are left" in club.text
    assert "next round" not in club.text
    await (club.tap(night.sara, "Start") if paused else night.wait(61))
    assert "Only one player was left" in club.text
    assert "🏆" in club.text


async def test_a_tied_leader_is_asked_before_giving_up_the_play_off_and_can_return(night, club):
    await club.start(4, seats=2, rounds=1)
    winners = []
    for thread in club.in_play:
        winner, loser = club.seated_in(thread)
        await club.run(loser, "leave")
        winners.append(winner)
    await club.finish_round()
    leader = winners[0]

    question = await night.tap(leader, "Leave", await club.tap(leader, "More"))
    assert "play-off" in refused(question)
    answer = await night.tap(leader, "Leave", question)
    assert "play-off" not in club.text

    await night.tap(leader, "Join", answer)
    assert "A play-off for the title starts" in club.text


async def test_when_nobody_is_left_it_ends(night, club):
    await club.start(2, clock="30s")
    for _ in range(9):
        await night.wait(30)
    assert "Everyone has left" in club.text


async def test_closed_dms_and_a_seat_elsewhere_hold_nobody_up(night, club):
    night.close_dms(night.ali)
    await night.start(night.khala, computers=1)
    await club.start(rounds=1)
    with night.inside(night.threads[0]):
        assert hand_in(await night.run(night.ali, "hand"))
        assert "Deal 1 of 1" in text(await night.run(night.khala, "hand"))
    await club.finish()
    assert "Deal 1 of 5" in text(await night.run(night.khala, "hand"))


async def test_a_deleted_thread_is_placed_by_its_totals(night, club):
    await club.start(4, seats=2)
    gone = club.in_play[0]
    players = club.seated_in(gone)
    night.env.backend.delete_channel(gone.id)
    await night.env.settle()
    await club.next_round()
    points = await club.points()
    assert [points[each.name] for each in players] == [6, 6]
    assert "Round 2" in club.text


async def test_a_locked_thread_is_played_out(night, club):
    await club.start(2, clock="30s", rounds=1)
    await night.close_thread(night.threads[0], locked=True)
    for _ in range(9):
        await night.wait(30)
    assert "· Over" in club.text


async def test_a_deleted_or_buried_message_comes_back(night, club):
    await club.start()
    night.env.backend.delete_message(night.channel.id, club.message.id)
    await night.env.settle()
    [second] = club.messages
    for _ in range(8):
        await night.watcher.send(night.channel, "chat")
    await club.finish_round()
    [third] = club.messages
    assert third.id > second.id
    assert "Standings" in buttons(third)


async def test_table_brings_the_message_down(night, club):
    await club.open()
    first = club.message
    await night.run(night.watcher, "table")
    [second] = club.messages
    assert second.id > first.id


async def test_a_deleted_channel_ends_it(night, club):
    await club.start()
    night.env.backend.delete_channel(night.channel.id)
    await night.env.settle()
    assert "Match over" in text(night.dms(night.ali)[-1])
    assert night.sql("SELECT ending, final_shown FROM tournaments") == [("gone", 1)]


@pytest.mark.parametrize("lost", ["create_public_threads", "send_messages_in_threads"])
async def test_a_permission_lost_on_the_way_is_named_and_it_goes_on_when_it_is_back(
    night, club, lost
):
    await club.open()
    night.deny_bot(**{lost: True})
    await night.env.settle()
    await club.tap(night.sara, "Start")
    assert "**Create Public Threads** and **Send Messages in Threads**" in club.text
    assert "being opened" in refused(await club.tap(night.ali, "My table"))
    night.deny_bot()
    await night.wait(11)
    assert len(club.in_play) == 1
    assert "⚠️" not in club.text


async def test_a_thread_that_was_opened_just_before_a_crash_is_used(night, club):
    await club.open()
    night.env.inject_error("POST", "/channels/*/threads", status=400, code=160006, times=2)
    await club.tap(night.sara, "Start")
    assert "as many active threads" in club.text
    night.env.backend.create_thread(night.channel.id, "Round 1 · Table 1", night.env.bot.user.id)
    await night.restart()
    assert len(club.in_play) == len(night.threads) == 1


async def test_a_restart_in_the_break_opens_the_next_round_once(night, club):
    await club.start()
    await club.finish_round()
    await night.restart(down_for=600)
    assert "The next round starts" in club.text
    await night.wait(61)
    await night.restart()
    assert [thread.name for thread in night.threads] == ["Round 1 · Table 1", "Round 2 · Table 1"]
    assert sum((await club.points()).values()) == 24
    assert len(club.messages) == 1


@pytest.mark.parametrize("table_over", [False, True])
async def test_joining_again_from_the_dm_keeps_my_name_in_the_server(night, club, table_over):
    night.env.backend.edit_member(night.guild.id, night.ali.id, {"nick": "Alibaba"})
    await club.start()
    await club.run(night.ali, "leave")
    if table_over:
        await club.finish_round()
    await night.tap(night.ali, "Join", night.dms(night.ali)[-1])
    assert night.sql("SELECT playing FROM entrants WHERE name = 'Alibaba'") == [(1,)]


async def test_a_deleted_thread_rates_nobody(night, club):
    await club.start(2)
    night.env.backend.delete_channel(night.threads[0].id)
    await night.env.settle()
    assert await club.points() == {"Sara": 6, "Ali": 6}
    assert night.sql("SELECT * FROM ratings") == night.sql("SELECT * FROM results") == []


async def test_a_table_that_cannot_be_read_is_a_tie_and_its_round_ends(night, club, caplog):
    await club.start(2)
    night.sql("UPDATE deals SET deck = 'garbled'")
    await night.restart()
    assert await club.points() == {"Sara": 6, "Ali": 6}
    assert "table=1 is parked" in caplog.text
    caplog.clear()
