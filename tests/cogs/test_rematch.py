"""A rematch is the same people, computers and rules, at one tap each."""

import pytest

from tests.night import hand_in, refused, text


@pytest.fixture
async def final(night):
    """The last message of a match between three people and an easy computer."""
    await night.lobby(night.sara, night.ali, night.khala, computers=1, deals=2)
    settings = await night.settings(night.sara)
    await night.pick(night.sara, "Computers", "random", shown=settings)
    await night.pick(night.sara, "Rules", "badam-satti", shown=settings)
    await night.tap(night.sara, "Start")
    await night.end(night.sara)
    return night.table


async def test_it_starts_by_itself_when_everyone_has_tapped_once(night, final):
    panel = await night.tap(night.ali, "Rematch", final)
    assert "`1` Ali · host\n`2` 🐯 Tiger Bot · Easy" in text(night.table)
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
    assert hand_in(await night.tap(night.ali, "Rematch", final))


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
