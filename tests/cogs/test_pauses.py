"""A pause stops the clock, and gains nobody anything."""

import pytest

from bot.tables import scheduler
from tests.cogs.test_records import SARA_WINS
from tests.decks import stacked
from tests.night import buttons, moves_offered, refused, text

DAY = 24 * 3600
SARA_OPENS = stacked("7H", "", "")


@pytest.fixture(autouse=True)
def few_heartbeats(monkeypatch):
    monkeypatch.setattr(scheduler, "HEARTBEAT", DAY)


async def test_a_pause_stops_the_clock_and_any_player_can_resume_after_ten_minutes(night):
    await night.start(night.sara, night.ali)
    person = night.on_turn
    await night.run(night.sara, "satti pause")
    from_when = f"<t:{night.now + 600}:"
    assert from_when in text(night.table)
    assert not moves_offered(night.dms(person)[-1])
    assert from_when in refused(await night.run(person, "play", card="7H"))
    assert "Only the host" in refused(await night.tap(night.ali, "Resume"))

    await night.wait(601)

    assert "don't have a seat" in refused(await night.tap(night.watcher, "Resume"))
    await night.tap(night.ali, "Resume")
    assert night.moves == []
    assert moves_offered(night.dms(person)[-1]) == ["7♥"]


@pytest.mark.parametrize(("used", "left"), [(50, 70), (115, 15)])
@pytest.mark.parametrize("down_for", [0, 3600])
async def test_the_turn_then_has_the_time_that_it_had_left(night, used, left, down_for):
    await night.start(night.sara, night.ali)
    await night.wait(used)
    await night.run(night.sara, "satti pause")
    await night.wait(100)
    await night.restart(down_for=down_for)
    await night.tap(night.sara, "Resume")
    assert night.deadline == night.now + left


@pytest.mark.parametrize("host", ["sara", "moderator"])
async def test_once_another_player_has_resumed_the_host_cannot_pause_in_that_deal(night, host):
    host = getattr(night, host)
    await night.start(host, night.ali, computers=6)
    await night.run(host, "satti pause")
    await night.tap(host, "Resume")
    await night.run(host, "satti pause")
    await night.wait(600)
    await night.tap(night.ali, "Resume")
    await night.restart()

    assert "until the next deal" in refused(await night.run(host, "satti pause"))
    assert "Pause" not in buttons(await night.tap(host, "More"))
    await night.skip_deal()
    assert "is paused" in refused(await night.run(host, "satti pause"))


@pytest.mark.parametrize("leading", [True, False])
async def test_a_match_left_paused_goes_by_its_totals_and_gains_its_pauser_nothing(night, leading):
    await night.start(night.sara, night.ali, deck=SARA_WINS if leading else SARA_WINS[::-1])
    await night.skip_deal()
    await night.run(night.sara, "satti pause")
    await night.wait(3 * DAY + 1)
    verdict = "Nobody wins, as Sara left it paused" if leading else "🏆 **Ali** wins"
    assert verdict in text(night.table)
    ratings = night.sql("SELECT rating FROM ratings ORDER BY user_id")
    assert ratings == ([(1000,), (976,)] if leading else [(976,), (1024,)])


async def test_a_host_who_has_stalled_cannot_escape_by_a_pause_at_the_last_minute(night):
    await night.run(night.admin, "houserules table", clock="off")
    await night.start(night.sara, night.ali, night.khala, deck=SARA_OPENS)
    await night.wait(3 * DAY - 60)
    await night.run(night.sara, "satti pause")
    await night.wait(3600)
    await night.tap(night.ali, "Resume")
    await night.wait(61)
    assert night.sql("SELECT user_id FROM results WHERE place = 3") == [(night.sara.id,)]


async def test_pausing_again_in_one_turn_does_not_put_off_the_others_right_to_resume(night):
    await night.start(night.sara, night.ali)
    await night.run(night.sara, "satti pause")
    await night.wait(590)
    await night.tap(night.sara, "Resume")
    await night.run(night.sara, "satti pause")
    await night.restart()
    await night.wait(11)
    await night.tap(night.ali, "Resume")
    assert "to play" in text(night.table)

    await night.skip_deal()
    await night.run(night.sara, "satti pause")
    assert "Only the host" in refused(await night.tap(night.ali, "Resume"))


@pytest.mark.parametrize("paused", [True, False])
async def test_leaving_and_coming_back_gives_no_fresh_clock(night, paused):
    await night.restart(satti_pace=10)
    await night.start(night.sara, night.ali, deck=stacked("", "7H"))
    await night.wait(100)
    if paused:
        await night.run(night.sara, "satti pause")
    for command in "leave", "join":
        await night.run(night.ali, f"satti {command}")
    await night.run(night.sara, "satti resume")
    assert night.deadline == night.now + 20


async def test_a_pause_ends_when_everyone_has_left_a_substitute_waiting(night):
    await night.restart(satti_pace=10)
    await night.start(night.sara, night.ali)
    await night.run(night.ali, "satti leave")
    await night.run(night.watcher, "satti join")
    await night.run(night.sara, "satti pause")
    await night.run(night.sara, "satti leave")
    assert "Paused" not in text(night.table)


async def test_only_once_in_a_turn_is_what_is_left_raised(night):
    await night.start(night.sara, night.ali)
    await night.wait(115)
    for left in 15, 10, 5:
        await night.run(night.sara, "satti pause")
        await night.restart()
        await night.run(night.sara, "satti resume")
        assert night.deadline == night.now + left
        await night.wait(5)
    await night.wait(1)
    assert night.moves == ["7H"]


async def test_nor_does_a_staller_escape_if_nobody_resumes(night):
    await night.start(night.sara, night.ali, clock="off", deck=SARA_WINS)
    await night.wait(3 * DAY - 60)
    await night.run(night.sara, "satti pause")
    await night.wait(DAY + 1)
    assert night.sql("SELECT user_id, rating FROM ratings") == [(night.sara.id, 976)]
