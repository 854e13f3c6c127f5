"""A start, or a heartbeat, redraws exactly the messages that are behind."""

import asyncio
from unittest.mock import patch

import pytest

from bot.cli import main
from bot.storage.messages.posts import Posts
from bot.storage.tables.matches import Matches
from bot.tables.scheduler import HEARTBEAT
from bot.tables.service import IDLE_AFTER
from cogs.delivery.sync import MessageSync
from cogs.delivery.transport.channels import Channels
from cogs.delivery.transport.outbox import Outbox
from tests.club_night import ClubNight
from tests.cogs.delivery.backlog import restart_behind
from tests.decks import stacked
from tests.night import text

DECK = stacked("7H", "6H")


async def redrawn_by(night, doing):
    """The channels in which anything is posted or edited meanwhile."""
    before = len(night.requests())
    await doing
    paths = (each.path.split("/") for each in night.requests()[before:])
    return sorted(int(path[2]) for path in paths if path[1] == "channels")


def channels(night, *people):
    return sorted([night.channel.id, *(person.user.dm_channel.id for person in people)])


async def kill(night):
    """Stop without storing what has been shown since the last heartbeat."""
    with patch.object(MessageSync, "save_shown"):
        await night.env.bot.close()


@pytest.mark.parametrize(("clock", "down_for"), [("1d", 0), ("off", 60)])
async def test_a_start_neither_loads_nor_redraws_a_table_that_is_up_to_date(night, clock, down_for):
    await night.start(night.sara, night.ali, deck=DECK, clock=clock)
    await night.wait(IDLE_AFTER)
    with patch.object(Matches, "load", side_effect=AssertionError):
        for _ in range(2):
            assert await redrawn_by(night, night.restart(down_for)) == []


async def test_downtime_redraws_only_the_messages_that_show_a_deadline(night):
    await night.start(night.sara, night.ali, deck=DECK, clock="1d")
    deadline = night.deadline
    assert await redrawn_by(night, night.restart(60)) == channels(night, night.sara)
    assert night.deadline == deadline + 60
    assert await redrawn_by(night, night.restart()) == []


async def test_a_deadline_that_a_start_had_no_time_to_redraw_is_redrawn_by_the_next(night):
    await night.start(night.sara, night.ali, deck=DECK, clock="1d")
    deadline = night.deadline
    with patch.object(Outbox, "consider"):
        await night.restart(60)
        await night.env.bot.close()
    await night.restart()
    assert night.deadline == deadline + 60


async def test_a_move_that_was_never_shown_redraws_its_table_and_no_other(night):
    with night.inside(night.guild.create_text_channel("elsewhere")):
        await night.start(night.khala, night.dev, clock="off")
    await night.start(night.sara, night.ali, deck=DECK, clock="off")
    await night.wait(HEARTBEAT + 1)
    with patch.object(Outbox, "consider"):
        await night.run(night.sara, "play", card="7H")
        await kill(night)

    redrawn = await redrawn_by(night, night.restart(60))
    assert set(redrawn) == set(channels(night, night.sara, night.ali))
    assert "Sara played 7♥" in text(night.table)


async def test_a_table_with_no_stored_version_is_redrawn_once(night):
    await night.start(night.sara, night.ali, deck=DECK, clock="off")
    assert await redrawn_by(night, restart_behind(night)) == channels(night, night.sara, night.ali)
    assert await redrawn_by(night, night.restart()) == []


async def test_the_table_that_was_played_last_is_redrawn_first(night):
    with night.inside(night.guild.create_text_channel("elsewhere")):
        await night.lobby(night.khala)
    await night.wait(5)
    await night.lobby(night.sara)
    before = len(night.requests())
    await restart_behind(night)
    first, _second = (each.path for each in night.requests()[before:] if each.method == "PATCH")
    assert first.startswith(f"/channels/{night.channel.id}/")


async def test_after_a_long_stop_nothing_is_taken_to_be_up_to_date(night):
    await night.start(night.sara, night.ali, deck=DECK, clock="off")
    assert await redrawn_by(night, night.restart(3600)) == channels(night, night.sara, night.ali)


async def test_a_restore_takes_the_messages_back_with_it(night, tmp_path, monkeypatch):
    await night.start(night.sara, night.ali, deck=DECK, clock="off")
    await night.wait(HEARTBEAT + 1)
    night.sql("VACUUM INTO ?", copy := str(tmp_path / "copy.db"))
    await night.run(night.sara, "play", card="7H")
    await night.env.bot.close()

    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("SATTI_DATABASE", str(night.database))
    assert await asyncio.to_thread(main, ["restore", copy]) == 0
    await night.restart()

    assert "played 7♥" not in text(night.table)


async def test_a_dm_that_a_restart_stops_following_every_move_says_so(night):
    await night.start(night.sara, night.ali, deck=DECK, clock="off")
    await night.tap(night.sara, "7♥", night.dms(night.sara)[-1])
    following = text(night.dms(night.sara)[-1])
    await night.restart()
    assert text(night.dms(night.sara)[-1]) != following


async def test_a_kill_between_deleting_the_table_and_posting_it_again_leaves_one(night):
    await night.start(night.sara, night.ali, deck=DECK, clock="off")
    await night.wait(HEARTBEAT + 1)
    with patch.object(Channels, "send", side_effect=asyncio.CancelledError):
        await night.run(night.sara, "table")
        await kill(night)
    assert night.live_tables == []
    await night.restart()
    assert len(night.live_tables) == 1


async def test_a_heartbeat_redraws_an_idle_table_that_another_process_has_changed(night):
    await night.start(night.sara, night.ali, deck=DECK, clock="1d")
    await night.wait(IDLE_AFTER + 3 * 60)
    deadline = night.deadline
    night.sql("UPDATE matches SET turn_began = turn_began + 60, version = version + 1")
    await night.wait(HEARTBEAT + 1)
    assert night.deadline == deadline + 60
    assert await redrawn_by(night, night.wait(2 * HEARTBEAT)) == []


async def test_a_move_does_not_wait_for_the_version_to_be_stored(night):
    await night.start(night.sara, night.ali, deck=DECK, clock="off")
    with patch.object(Posts, "save_shown") as save:
        await night.run(night.sara, "play", card="7H")
    save.assert_not_called()


async def test_a_move_waits_behind_only_a_few_of_the_tables_that_are_behind(night, monkeypatch):
    # The simulator sits out short timers in real time, and fails if one is running after 5 s.
    monkeypatch.setattr("cogs.delivery.catch_up._WAIT_FOR_ROOM", 6)
    for host in [night.khala, night.dev] * 20:
        channel = night.guild.create_text_channel("elsewhere")
        await host.slash(channel, "satti new")
    await night.start(night.sara, night.ali, deck=DECK, clock="off")
    await restart_behind(night, satti_request_rate=1)

    await night.run(night.sara, "play", card="7H")
    await night.wait(15)

    assert "Sara played 7♥" in text(night.table)


async def test_a_restart_redraws_what_was_given_up(night, caplog):
    await night.start(night.sara, night.ali, deck=stacked("7H", "6H"), clock="off")
    await night.wait(120)
    with patch("cogs.delivery.live.board.public_screen", side_effect=KeyError):
        await night.run(night.sara, "play", card="7H")
    caplog.clear()
    await night.restart(30)
    await night.wait(120)
    assert "Sara played 7♥" in text(night.table)


async def test_a_restart_redraws_a_lobby_that_discord_refused(night):
    await night.lobby(night.sara)
    path = f"/channels/{night.channel.id}/messages/*"
    await night.restart()
    await night.wait(5)
    night.env.inject_error("PATCH", path, status=403, code=50001)
    await night.run(night.ali, "satti join")
    assert "Ali" not in text(night.table)
    await night.restart(30)
    await night.wait(120)
    assert "Ali" in text(night.table)


async def test_what_was_given_up_is_not_tried_again_at_each_heartbeat(night):
    await night.lobby(night.sara, clock="1d")
    await night.restart()
    path = f"/channels/{night.channel.id}/messages/*"
    night.env.inject_error("PATCH", path, status=403, code=50001, times=None)
    await night.run(night.ali, "satti join")
    before = len(night.requests())
    for _ in range(20):
        await night.wait(60)
    assert night.requests()[before:] == []


def podiums(night, since):
    path = f"/channels/{night.channel.id}/messages"
    return [r for r in night.requests()[since:] if r.method == "POST" and r.path == path]


async def test_a_podium_that_another_process_posted_is_not_posted_again(night):
    club = ClubNight(night)
    await club.start(rounds=1)
    since = len(night.requests())
    # As if the other process of a deploy got there first.
    night.sql("UPDATE tournaments SET final_shown = 1")
    await club.finish_round()
    await night.wait(61)
    assert night.sql("SELECT ending FROM tournaments") != [(None,)]
    assert podiums(night, since) == []
