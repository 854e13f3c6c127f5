"""From Start to the podium."""

import re

import pytest

from tests.night import buttons, hand_in, refused, text


async def test_it_runs_by_itself_and_mentions_each_person_once_a_round(night, club, game):
    await club.start(6, game=game, rounds=2, seats=3)
    assert [thread.name for thread in club.in_play] == ["Round 1 · Table 1", "Round 1 · Table 2"]
    for person in club.people:
        thread = club.thread_of(person)
        assert f"<#{thread.id}>" in refused(await club.tap(person, "My table"))
        with night.inside(thread):
            assert hand_in(await night.tap(person, "My hand")) == hand_in(night.dms(person)[-1])

    await club.finish_round()
    first = await club.points()
    assert f"starts at <t:{night.now + 60}:" in club.text
    await night.wait(59)
    assert len(night.threads) == 2
    await night.wait(2)

    top, bottom = ([first[each.name] for each in club.seated_in(t)] for t in club.in_play)
    assert min(top) >= max(bottom)
    assert night.notified() == sorted(person.id for person in club.people * 2)
    await club.finish()
    assert sum((await club.points()).values()) == 6 * 6 * 2
    assert re.search("🏆 .+ the title", club.text)
    assert len(club.messages) == 1
    assert club.message.id > night.threads[-1].id, "the podium is above the threads' notices"


async def test_the_message_follows_each_table(night, club):
    await club.start(4, seats=2, deals=2)
    one, other = club.in_play
    with night.inside(one):
        await night.skip_deal()
        assert f"<#{one.id}> · Deal 2 of 2" in club.text
        await night.skip_deal()
        assert "Points for the round" in text(night.table)
        assert buttons(night.table) == ["Standings", "Score sheet"]
        assert "tournament's table" in refused(await night.tap_id(night.sara, "rematch:1"))
    assert f"<#{one.id}> · ✅ finished" in club.text
    assert f"<#{other.id}> · Deal 1 of 2" in club.text


async def test_a_tie_for_the_title_goes_to_a_play_off(night, club):
    await club.start(4, rounds=1, seats=2)
    await club.finish_round()
    points = await club.points()
    assert "The lead is tied" in club.text
    await club.tap(night.sara, "Start")

    [thread] = club.in_play
    assert thread.name == "Play-off"
    assert {points[each.name] for each in club.seated_in(thread)} == {12}
    assert "entries are closed" in refused(await club.run(night.watcher, "join"))
    await club.finish_round()
    with night.inside(thread):
        [winner] = re.findall(r"🏆 \*\*(\w+)\*\* wins", text(night.table))
    assert f"🏆 **{winner}** takes the title" in club.text
    assert await club.points() == points


async def test_after_a_pause_tables_finish_and_the_next_round_waits(night, club):
    await club.start()
    await night.tap(night.sara, "Pause", await club.tap(night.sara, "More"))
    assert "These tables will finish" in club.text
    await club.finish_round()
    await night.restart(down_for=3600)
    await night.wait(120)
    assert "Paused" in club.text
    assert len(night.threads) == 1
    await club.tap(night.sara, "Start")
    assert "Round 2 of 3" in club.text


async def test_ending_it_calls_off_the_round_and_keeps_the_finished_ones(night, club):
    await club.start()
    await club.next_round()
    points, [thread] = await club.points(), club.in_play

    await night.tap(night.moderator, "End tournament", await club.run(night.moderator, "end"))

    assert "no title" in club.text
    assert await club.points() == points
    with night.inside(thread):
        assert "counts for nothing" in text(night.table)
        assert "Points for the round" not in text(night.table)
    assert "1 match" in text(await night.run(night.ali, "stats"))


async def test_only_someone_who_is_not_playing_runs_a_table(night, club):
    await club.start(deals=2)
    await club.run(night.sara, "pause")
    with night.inside(night.threads[0]):
        await night.skip_deal()
        for command in "pause", "end":
            assert "organiser or a mod" in refused(await night.run(night.ali, f"satti {command}"))
        assert "takes nobody else" in refused(await night.run(night.watcher, "satti join"))
        assert "no host" in refused(await night.run(night.sara, "satti host", player=night.ali))
        await night.run(night.moderator, "satti pause")
        assert "Whoever paused it can tap" in text(night.table)
        assert "⏸️ Paused" in club.text
        await night.run(night.moderator, "satti resume")
        await night.run(night.moderator, "satti kick", player=night.dev)
        totals = dict(re.findall(r"(Sara|Ali|Khala)\W.*total (\d+)", text(night.table)))
        await night.end(night.moderator)

    points = await club.points()
    assert points["Dev"] == 0
    assert sorted(totals, key=lambda name: int(totals[name])) == sorted(
        totals, key=lambda name: -points[name]
    )


async def test_an_organiser_who_has_never_played_runs_the_tables(night, club):
    await club.open()
    await club.tap(night.sara, "Leave")
    await club.tap(night.sara, "Start")
    with night.inside(night.threads[0]):
        for command in "pause", "resume", "pause":
            await night.run(night.sara, f"satti {command}")
        assert "Paused" in text(night.table)


async def test_a_pause_in_the_last_round_promises_no_wait(night, club):
    await club.start(rounds=1)
    await club.run(night.sara, "pause")
    assert "A play-off, if there is one, waits" in club.text


async def test_a_table_that_is_ended_gives_points_and_one_that_is_called_off_says_so(night, club):
    await club.start(4, seats=2)
    ended, called_off = club.in_play
    with night.inside(ended):
        await night.end(night.moderator)
        assert "Points for the round" in text(night.table)
    await night.tap(night.moderator, "End tournament", await club.run(night.moderator, "end"))
    with night.inside(called_off):
        assert "The tournament was ended" in text(night.table)
        assert "🏆" not in text(night.table)


async def test_a_command_that_finds_no_table_leads_an_entrant_to_theirs(night, club):
    await club.start()
    [thread] = club.in_play
    for command in "hand", "pass":
        assert f"Your table is in <#{thread.id}>" in refused(await night.run(night.ali, command))
    assert "no table here" in refused(await night.run(night.watcher, "hand"))

    await club.finish_round()
    with night.inside(thread):
        in_thread = await night.run(night.ali, "satti leave")
    for answer in in_thread, await night.ali.user.slash("hand"):
        assert "in for round 2" in refused(answer)
        assert "More" in buttons(answer)


async def test_a_watcher_who_is_turned_away_is_sent_to_the_tournaments_channel(night, club):
    await club.start(2)
    refusal = refused(await night.watcher.slash(night.threads[0], "satti join"))
    assert f"The tournament is in <#{club.channel.id}>" in refusal


@pytest.mark.parametrize("who", ["sara", "moderator"])
@pytest.mark.parametrize("has_left", [False, True])
async def test_nobody_who_has_played_in_it_runs_any_table(night, club, who, has_left):
    club.people[3] = night.moderator
    person = getattr(night, who)
    await club.start(seats=2)
    tables = {thread: club.seated_in(thread) for thread in club.in_play}
    if has_left:
        await club.run(person, "leave")
    for thread, seated in tables.items():
        rival = next(each for each in seated if each is not person)
        with night.inside(thread):
            answers = [await night.run(person, f"satti {command}") for command in ("pause", "end")]
            answers.append(await night.run(person, "satti kick", player=rival))
            answers.append(await club.run(person, "kick", player=rival))
            assert all("have not played in it" in refused(answer) for answer in answers)
            assert not {"Pause", "End match", "Stop here"} & set(
                buttons(await night.tap(person, "More"))
            )


async def test_an_organiser_who_ends_it_forfeits_their_own_table(night, club):
    await club.start(4, seats=2)
    question = await club.run(night.sara, "end")
    assert "forfeit your own table" in refused(question)
    await night.tap(night.sara, "End tournament", question)
    assert night.sql("SELECT user_id, rating FROM ratings") == [(night.sara.id, 976)]


async def test_a_table_is_said_to_be_ready_only_in_its_first_deal(night, club):
    await club.start(2, deals=2)
    with night.inside(night.threads[0]):
        assert "Your table is ready" in text(night.table)
        await night.skip_deal()
        assert "Your table is ready" not in text(night.table)


async def test_a_play_offs_table_promises_no_points(night, club):
    await club.start(4, seats=2, rounds=1)
    await club.next_round()
    with night.inside(night.threads[2]):
        await night.end(night.moderator)
        assert "Play-off" in text(night.table)
        assert "Points for the round" not in text(night.table)


async def test_a_podium_that_cannot_be_posted_anew_stays_where_it_is(night, club):
    await club.start(2, rounds=1)
    night.deny_bot(send_messages=True)
    await club.finish_round()
    assert "the title" in club.text
