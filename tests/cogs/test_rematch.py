"""A rematch is the same people, computers and rules, at one tap each."""

import pytest

from tests.night import buttons, hand_in, refused, text


@pytest.fixture
async def final(night):
    """The last message of a match between three people and an easy computer."""
    await night.lobby(night.sara, night.ali, night.khala, computers=1, deals=2)
    await night.pick(night.sara, "Computers", "random")
    await night.pick(night.sara, "Rules", "badam-satti")
    await night.tap(night.sara, "Start")
    await night.end(night.sara)
    return night.table


async def test_it_starts_by_itself_when_everyone_has_tapped_once(night, final):
    await night.run(night.admin, "houserules satti", ace="high")
    await night.run(night.admin, "houserules table", clock="off")

    panel = await night.tap(night.ali, "Rematch", final)
    assert "`1` Ali · host\n`2` Computer 2 · Easy" in text(night.table)
    assert "Waiting for Sara and Khala" in text(night.table)
    assert {user.id for user in night.table.mentions} == {night.sara.id, night.khala.id}
    await night.tap(night.sara, "Rematch", final)
    await night.run(night.sara, "table")
    await night.tap(night.khala, "Join")

    assert "Deal 1 of 2" in text(night.table)
    assert "ace low · pips count" in text(night.table)
    assert night.deadline == night.now + 120
    assert night.table.content == ""
    assert hand_in(panel)
    assert night.notified() == [night.sara.id, night.khala.id]


async def test_it_works_from_the_dm_under_the_names_of_the_server(night, final):
    dms = {person: night.dms(person)[-1] for person in (night.sara, night.ali, night.khala)}
    for person, dm in dms.items():
        await night.tap(person, "Rematch", dm)
        await night.restart()
    assert "Deal 1 of 2" in text(night.table)
    for person in dms:
        old, new = night.dms(person)
        assert "Match over" in text(old)
        assert hand_in(new)


async def test_the_hosts_start_first_names_who_is_missing(night, final):
    await night.tap(night.sara, "Rematch", final)
    await night.tap(night.ali, "Join")
    assert "Only the host" in refused(await night.tap(night.ali, "Start"))
    question = await night.tap(night.sara, "Start")
    assert "Khala" in refused(question)
    assert "Waiting for Khala" in text(night.table)

    await night.tap(night.sara, "Start", question)

    assert "Khala" not in text(night.table)
    assert "every seat is taken" in refused(await night.tap(night.khala, "Rematch", final))
    assert hand_in(await night.tap(night.ali, "Rematch", final))


async def test_a_watcher_cannot_open_it_nor_take_a_seat_that_is_being_kept(night):
    await night.start(night.sara, night.ali, game="satamataks", computers=2)
    await night.end(night.sara, "satamataks")
    final = night.table
    assert "/satamataks new" in refused(await night.tap(night.watcher, "Rematch"))
    assert not night.live_tables

    await night.tap(night.sara, "Rematch")
    assert "seats 4 at most" in refused(await night.tap(night.watcher, "Join"))
    await night.tap(night.ali, "Rematch", final)
    assert "Deal 1" in text(night.table)


async def test_it_does_not_wait_for_someone_who_declines_or_was_kicked(night):
    await night.start(night.sara, night.ali, night.khala, night.dev)
    await night.run(night.sara, "satti kick", player=night.dev)
    await night.end(night.sara)
    assert "/satti new" in refused(await night.tap(night.dev, "Rematch"))
    await night.tap(night.sara, "Rematch")
    await night.tap(night.khala, "Leave")
    assert "Waiting for Ali." in text(night.table)
    await night.tap(night.ali, "Join")
    assert "Deal 1" in text(night.table)


async def test_against_computers_it_takes_one_tap(night, game):
    await night.start(night.sara, game=game, computers=1)
    await night.end(night.sara, game)
    assert hand_in(await night.tap(night.sara, "Rematch"))


async def test_everyone_can_tap_it_at_once(night, final):
    people = night.sara, night.ali, night.khala, night.sara
    await night.at_once(*(night.tap(person, "Rematch", final) for person in people))
    [table] = night.live_tables
    assert "My hand" in buttons(table)
    assert all(person.name in text(table) for person in people)


async def test_someone_who_opted_out_of_pings_is_named_and_not_notified(night, final):
    await night.run(night.khala, "preferences", pings=False)
    await night.tap(night.sara, "Rematch", final)
    assert night.notified() == [night.ali.id]


@pytest.mark.parametrize("from_the_dm", [False, True])
async def test_in_a_taken_channel_it_opens_in_one_thread(night, final, from_the_dm):
    await night.lobby(night.watcher)
    people = night.sara, night.ali, night.khala
    tapped = {person: night.dms(person)[-1] if from_the_dm else final for person in people}
    first, *_ = await night.at_once(*(night.tap(who, "Rematch", tapped[who]) for who in people))

    [thread] = night.threads
    assert f"<#{thread.id}>" in text(first)
    assert "Sara" not in text(night.table)
    with night.inside(thread):
        assert "Deal 1 of 2" in text(night.table)


async def test_it_waits_for_start_once_anyone_else_has_joined(night, final):
    panel = await night.tap(night.sara, "Rematch", final)
    await night.tap(night.watcher, "Join")
    assert "the host taps **Start**" in text(night.table)
    for person in night.ali, night.khala:
        await night.restart()
        await night.tap(person, "Rematch", final)
    assert "Who's in?" in text(night.table)
    assert "Start" in buttons(panel)


@pytest.mark.parametrize("how", ["removed from the server", "shut out of the channel"])
async def test_someone_who_can_no_longer_see_the_channel_cannot_open_it(night, final, how):
    dm = night.dms(night.ali)[-1]
    if how == "removed from the server":
        night.guild.remove_member(night.ali)
    else:
        night.hide(night.channel, night.ali)
    await night.env.settle()

    assert "can't see" in text(await night.tap(night.ali, "Rematch", dm))
    assert (night.live_tables, night.notified()) == ([], [])


async def test_an_older_button_carries_on_the_whole_tally(night):
    await night.start(night.sara, night.ali)
    finals = []
    for _ in range(3):
        await night.skip_deal()
        await night.end(night.sara)
        finals.append(night.table)
        last_words = text(night.dms(night.ali)[-1])
        for person in night.sara, night.ali:
            await night.tap(person, "Rematch", finals[0])
    assert "Wins in 3 matches: Ali **3** · Sara **0**" in last_words


async def test_a_match_in_play_has_none(night):
    await night.start(night.sara, night.ali)
    assert "out of date" in refused(await night.tap_id(night.sara, "rematch:1"))
    assert night.threads == []


async def test_a_tap_accepts_only_the_match_that_it_is_a_rematch_of(night, final):
    await night.tap(night.sara, "Rematch", final)
    await night.tap(night.ali, "Join")
    await night.pick(night.sara, "Rules", "house")

    refusal = refused(await night.tap(night.khala, "Rematch", night.dms(night.khala)[-1]))

    assert f"<#{night.channel.id}>" in refusal
    assert "Waiting for Khala" in text(night.table)
    await night.tap(night.khala, "Join")
    assert "Deal 1" in text(night.table)


async def test_from_a_dm_it_minds_what_the_bot_may_do_in_the_channel(night, final):
    dm = night.dms(night.ali)[-1]
    night.deny_bot(send_messages=True)
    await night.env.settle()
    assert "**Send Messages**" in refused(await night.tap(night.ali, "Rematch", dm))
    night.deny_bot(embed_links=True)
    await night.env.settle()
    await night.tap(night.ali, "Rematch", dm)
    assert "Who's in?" in night.table.content
    assert night.table.embeds == []


async def test_someone_who_left_can_accept_from_their_dm(night):
    await night.start(night.sara, night.ali)
    await night.run(night.ali, "satti leave")
    await night.end(night.sara)
    await night.tap(night.sara, "Rematch")
    await night.tap(night.ali, "Rematch", night.dms(night.ali)[-1])
    assert "Deal 1" in text(night.table)


async def test_a_tap_does_not_accept_a_table_with_another_computer(night, final):
    await night.tap(night.sara, "Rematch", final)
    await night.tap(night.sara, "Add computer")
    assert "other rules or computers" in refused(await night.tap(night.ali, "Rematch", final))


async def test_it_is_not_offered_once_the_channel_is_gone(night):
    await night.start(night.sara, night.ali)
    night.env.backend.delete_channel(night.channel.id)
    await night.env.settle()
    dm = night.dms(night.ali)[-1]
    assert "channel is gone" in text(dm)
    assert "Rematch" not in buttons(dm)
