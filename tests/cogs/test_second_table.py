"""A channel has one table, and the next opens in a thread."""

import pytest

from tests.night import buttons, hand_in, refused, text


@pytest.fixture
async def offer(night):
    await night.lobby(night.sara)
    return await night.run(night.ali, "satti new")


@pytest.fixture
async def thread(night, offer):
    """With a match in play."""
    await night.tap(night.ali, "New table", offer)
    with night.inside(night.threads[0]):
        await night.tap(night.khala, "Join")
        await night.tap(night.ali, "Start")
        yield night.channel


async def test_it_offers_the_seat_that_is_free(night, offer):
    assert "already has a table of Satti" in refused(offer)
    assert buttons(offer) == ["Join", "New table"]
    await night.tap(night.ali, "Join", offer)
    assert "`2` Ali" in text(night.table)
    assert buttons(await night.run(night.ali, "satti new")) == ["New table"]


async def test_new_table_opens_the_lobby_that_was_asked_for_even_after_a_restart(night):
    await night.start(night.sara, night.khala)
    offer = await night.run(
        night.ali, "satamataks new", computers=2, target=1000, clock="10m", hints=True
    )
    assert buttons(offer) == ["New table"]
    await night.restart()

    answer = await night.tap(night.ali, "New table", offer)

    [thread] = night.threads
    assert thread.name == "Satamataks · Table 2"
    assert f"<#{thread.id}>" in refused(answer)
    with night.inside(thread):
        for asked in "Ali · host", "🐼 Panda Bot", "playing to 1000", "10 minutes", "Friendly":
            assert asked in text(night.table)
        assert hand_in(await night.tap(night.ali, "Start"))
    assert "Satti · Deal 1" in text(night.table)


async def test_a_double_tap_opens_one_and_two_people_open_two(night, offer):
    other = await night.run(night.khala, "satti new")
    taps = (night.ali, offer), (night.ali, offer), (night.khala, other)
    await night.at_once(*(night.tap(person, "New table", shown) for person, shown in taps))
    assert [thread.name for thread in night.threads] == ["Satti · Table 2", "Satti · Table 3"]
    assert night.sql("SELECT COUNT(*) FROM matches") == [(3,)]


async def test_from_a_thread_it_opens_beside_it(night, thread):
    await night.tap(night.dev, "New table", await night.run(night.dev, "satti new"))
    with night.inside(night.threads[1]):
        assert "Dev · host" in text(night.table)


async def test_without_the_permission_it_is_named_and_nothing_else_is_lost(night):
    night.deny_bot(create_public_threads=True)
    await night.lobby(night.sara)
    offer = await night.run(night.ali, "satti new")
    assert "**Create Public Threads**" in refused(offer)
    assert "**Create Public Threads**" in refused(await night.tap(night.ali, "New table", offer))
    await night.tap(night.ali, "Join", offer)
    assert hand_in(await night.tap(night.sara, "Start"))
    assert not night.threads


@pytest.mark.parametrize(
    ("status", "code", "reason"), [(400, 160006, "as many active threads"), (503, 0, "just now")]
)
async def test_when_discord_refuses_the_thread_it_can_be_tried_again(
    night, offer, status, code, reason
):
    night.env.inject_error("POST", "/channels/*/threads", status=status, code=code)
    assert reason in refused(await night.tap(night.ali, "New table", offer))
    assert "is open in" in refused(await night.tap(night.ali, "New table", offer))


async def test_an_archived_thread_is_reopened_by_posting_the_table_again(night, thread):
    before = night.table.id
    await night.close_thread(thread)
    [table] = night.live_tables
    assert table.id != before
    await night.move()
    assert len(night.moves) == 1


async def test_a_locked_thread_pauses_the_match_before_anyone_loses_a_turn(night, thread):
    await night.close_thread(thread, locked=True)
    await night.wait(600)
    assert night.moves == []
    dm = night.dms(night.ali)[-1]
    assert "I can't post" in text(dm)


async def test_a_deleted_thread_closes_its_table(night, thread):
    night.env.backend.delete_channel(thread.id)
    await night.env.settle()
    assert "channel is gone" in text(night.dms(night.ali)[-1])


async def test_a_deleted_table_comes_back_at_once(night, thread):
    night.env.backend.delete_message(thread.id, night.table.id)
    await night.env.settle()
    assert len(night.live_tables) == 1


async def test_it_tells_nobody_to_join_who_cannot(night, game):
    await night.lobby(night.sara, night.ali, game=game)
    assert "join" not in refused(await night.run(night.sara, "satti new")).lower()
    assert f"/{game} join" in refused(await night.run(night.watcher, "satti new"))
    await night.tap(night.sara, "Start")
    said = refused(await night.run(night.watcher, "satti new"))
    assert not any(advice in said for advice in (f"/{game} join", "**Join**", "**My hand**"))


@pytest.mark.parametrize("command", ["satti start", "satti end", "satti leave"])
async def test_its_host_who_types_in_the_parent_channel_is_pointed_to_it(night, offer, command):
    await night.tap(night.ali, "New table", offer)
    [thread] = night.threads
    answer = await night.run(night.ali, command)
    assert f"Your table is in <#{thread.id}>" in refused(answer)
    assert f"You're the host in <#{thread.id}>" in text(
        await night.tap(night.ali, "My hand", answer)
    )
    assert "Who's in?" in text(night.table)
