"""Nothing that is deleted, or that Discord refuses, holds up a tournament."""

import pytest

from tests.night import buttons, hand_in, refused, text


async def test_closed_dms_and_a_seat_elsewhere_hold_nobody_up(night, club):
    night.close_dms(night.ali)
    await night.start(night.khala, computers=1)
    await club.start(rounds=1)
    with night.inside(night.threads[0]):
        assert hand_in(await night.run(night.ali, "hand"))
        assert "Deal 1 of 1" in text(await night.run(night.khala, "hand"))
    await club.finish()
    assert "Deal 1 of 5" in text(await night.run(night.khala, "hand"))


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
