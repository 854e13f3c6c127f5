"""One table's trouble with the database stays its own. An outage costs nobody a turn."""

from unittest.mock import patch

from bot.storage.messages.posts import Posts
from bot.storage.tables.matches import Matches
from bot.tables.scheduler import HEARTBEAT
from bot.tables.store import Unavailable, Unconfirmed
from cogs.gateway.health import GatewayHealth
from tests.decks import stacked
from tests.night import refused, text
from tests.storage.damage import zero_first_page


def pings_sent(night, channel):
    posts = (each for each in night.requests() if each.path == f"/channels/{channel.id}/messages")
    return sum("it's your turn" in str(request.json) for request in posts)


async def start_in(channel, person):
    await person.slash(channel, "satti new", computers=1)
    await person.slash(channel, "satti start")


async def test_one_failed_write_in_a_timer_costs_that_table_one_retry(night):
    await night.start(night.sara, night.ali)
    deadline, elsewhere = night.deadline, night.thread()
    await night.wait(10)
    await start_in(elsewhere, night.khala)
    await night.wait(40)
    untroubled = night.sql("SELECT * FROM matches WHERE id = 1")

    with patch.object(Matches, "save", side_effect=Unavailable("locked")) as save:
        await night.wait(6)
    await night.wait(20)

    assert save.call_count == 1
    assert night.sql("SELECT * FROM matches WHERE id = 1") == untroubled
    assert night.deadline == deadline
    assert [pings_sent(night, channel) for channel in (night.channel, elsewhere)] == [1, 1]


async def test_a_move_whose_commit_was_cut_off_is_not_said_to_be_refused(night):
    await night.start(night.sara, night.ali, deck=stacked("7H", ""))
    save = Matches.save

    async def cut_off(*arguments):
        await save(*arguments)
        raise Unconfirmed("the connection was lost")

    with patch.object(Matches, "save", cut_off):
        assert "can't tell whether" in refused(await night.run(night.sara, "play", card="7H"))
    assert "played 7♥" in text(night.table)


async def test_an_outage_that_refuses_my_move_does_not_cost_me_the_turn(impatient, night):
    await night.start(night.sara, night.ali, clock="30s", deck=stacked("7H", ""))
    await night.wait(16)
    with night.database_locked():
        assert "wasn't saved" in refused(await night.run(night.sara, "play", card="7H"))
        await night.wait(9)
    await night.wait(10)
    assert night.moves == []


async def test_a_short_outage_costs_nobody_a_turn_and_pings_nobody_again(impatient, night):
    await night.start(night.sara, night.ali)
    await night.wait(100)

    with night.database_locked():
        await night.wait(25)
    await night.wait(20)

    assert night.moves == []
    assert night.deadline > night.env.now().timestamp() + 20
    assert pings_sent(night, night.channel) == 1


async def test_a_reconnection_during_a_slow_heartbeat_still_gives_the_downtime_back(night):
    await night.start(night.sara, night.ali, deck=stacked("7H", "6H"))
    deadline, mark_alive = night.deadline, Matches.mark_alive
    events = ["shard_disconnect", "shard_resumed"]

    async def slowly(*arguments):
        while events:
            night.env.bot.dispatch(events.pop(0), 0)
        await mark_alive(*arguments)

    with (
        patch.object(Matches, "mark_alive", slowly),
        patch.object(GatewayHealth, "silence") as silence,
    ):
        silence.return_value = 20
        await night.wait(HEARTBEAT + 1)

    assert night.deadline == deadline + 20
    await night.wait(night.deadline - night.now + 1)
    assert night.moves == ["7H"]


async def test_a_stored_deadline_is_served_even_if_the_other_tables_will_not_load(night):
    await night.start(night.sara, night.ali)
    with patch.object(Posts, "to_keep_up", side_effect=Unavailable("slow")):
        await night.restart()
        await night.wait(121)
    assert night.moves == ["7H"]


async def test_damage_that_is_met_during_play_parks_the_table_too(night, caplog):
    await night.start(night.sara, night.ali, deck=stacked("7H", "6H"))
    await night.move()
    night.sql("PRAGMA wal_checkpoint(TRUNCATE)")
    zero_first_page(night.database, "moves")
    night.sql("UPDATE counters SET value = value + 1")  # so that the bot forgets the pages it read

    assert "set aside" in refused(await night.run(night.ali, "play", card="6H"))
    assert "set aside" in text(night.table)
    assert caplog.text.count("is parked") == 1
    caplog.clear()


async def test_a_change_that_was_saved_is_never_said_not_to_be(quick_expert, night):
    more = await night.tap(night.sara, "More", await night.run(night.sara, "daily"))
    await night.tap(night.sara, "End match", more)
    with patch("bot.storage.records.attempts.Attempts.of", side_effect=Unavailable("locked")):
        answer = await night.tap(night.sara, "End match", more)
    assert night.sql("SELECT ending FROM matches") == [("forfeited",)]
    assert "That was saved" in refused(answer)
