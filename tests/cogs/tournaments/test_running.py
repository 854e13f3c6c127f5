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
    await night.restart()
    await night.wait(61)

    assert [thread.name for thread in club.in_play] == ["Round 2 · Table 1", "Round 2 · Table 2"]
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
    assert f"<#{one.id}> · ✅ finished" in club.text
    assert f"<#{other.id}> · Deal 1 of 2" in club.text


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


async def test_a_podium_that_cannot_be_posted_anew_stays_where_it_is(night, club):
    await club.start(2, rounds=1)
    night.deny_bot(send_messages=True)
    await club.finish_round()
    assert "the title" in club.text


async def test_a_play_off_has_a_thread_of_that_name(night, club):
    await club.start(4, rounds=1, seats=2)
    await club.next_round()
    assert [thread.name for thread in club.in_play] == ["Play-off"]


@pytest.mark.parametrize("by_command", [True, False])
async def test_the_organiser_pauses_it_and_is_asked_before_ending_it(night, club, by_command):
    async def ask(command, label):
        if by_command:
            return await club.run(night.sara, command)
        return await night.tap(night.sara, label, await club.tap(night.sara, "More"))

    await club.start()
    await ask("pause", "Pause")
    assert "These tables will finish" in club.text
    question = await ask("end", "End tournament")
    assert "forfeit your own table" in refused(question)
    await night.tap(night.sara, "End tournament", question)
    assert "no title" in club.text


async def test_an_entrant_is_removed_or_leaves_and_only_the_control_asks_first(night, club):
    await club.start()
    kicked = await club.run(night.moderator, "kick", player=night.ali)
    assert "can't enter it again" in refused(kicked)
    await club.run(night.khala, "leave")
    question = await night.tap(night.dev, "Leave", await club.tap(night.dev, "More"))
    assert "last at your table" in refused(question)
    await night.tap(night.dev, "Leave", question)
    with night.inside(night.threads[0]):
        assert all(f"Computer for {name}" in text(night.table) for name in ("Ali", "Khala", "Dev"))


async def test_six_play_the_rummy_at_one_table_with_jokers_if_that_is_asked_for(night, club):
    await night.run(night.admin, "houserules satamataks", jokers=True)
    await club.start(6, game="satamataks", rounds=1, seats=6)
    [thread] = club.in_play
    with night.inside(thread):
        assert "Stock: **65** cards" in text(night.table)
    await club.finish()
    assert sum((await club.points()).values()) == 6 * 6
