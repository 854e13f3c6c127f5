"""A pause stops the clock, and gains nobody anything."""

import pytest

from bot.tables.refusals import Why
from tests.app.room import DAY, HOUR, refused
from tests.decks import SARA_WINS, SEATS_SWAPPED, stacked


async def test_a_pause_stops_the_clock_and_any_player_can_resume_after_ten_minutes(room, app, read):
    table = await room.start(room.sara, room.ali)
    actor = await room.on_turn(table)
    await app.play.pause(room.sara, table)
    from_when = f"<t:{int(room.now) + 600}:"
    assert from_when in await read.table(table)
    assert not (await read.panel(table, actor)).moves
    with refused(Why.PAUSED, from_when):
        await room.play(table, "7H", by=actor)
    await room.wait(599)
    with refused(Why.RESUME_LATER, from_when):
        await app.play.resume(room.ali, table)

    await room.wait(2)

    with refused(Why.NOT_SEATED):
        await app.play.resume(room.watcher, table)
    await app.play.resume(room.ali, table)
    assert room.moves == []
    assert (await read.panel(table, actor)).moves == ["7♥"]


@pytest.mark.parametrize(("used", "left"), [(50, 70), (115, 15)])
@pytest.mark.parametrize("down_for", [0, HOUR])
async def test_the_turn_then_has_the_time_that_it_had_left(room, app, used, left, down_for):
    table = await room.start(room.sara, room.ali)
    await room.wait(used)
    await app.play.pause(room.sara, table)
    await room.wait(100)
    await room.restart(down_for=down_for)
    await app.play.resume(room.sara, table)
    assert await room.time_left(table) == left


@pytest.mark.parametrize("host", ["sara", "moderator"])
async def test_once_another_player_has_resumed_the_host_cannot_pause_in_that_deal(
    room, app, read, host
):
    host = getattr(room, host)
    table = await room.start(host, room.ali, computers=6)
    await app.play.pause(host, table)
    await app.play.resume(host, table)
    await app.play.pause(host, table)
    await room.wait(600)
    await app.play.resume(room.ali, table)
    await room.restart()

    with refused(Why.OVERRULED):
        await app.play.pause(host, table)
    assert "Pause" not in (await read.more(table, host)).buttons
    await room.finish_deal(table)
    assert (await app.play.pause(host, table)).table.clock.is_paused


@pytest.mark.parametrize("leading", [True, False])
async def test_a_match_left_paused_goes_by_its_totals_and_gains_its_pauser_nothing(
    room, app, read, leading
):
    table = await room.start(room.sara, room.ali, deck=SARA_WINS if leading else SEATS_SWAPPED)
    await app.play.pause(room.sara, await room.finish_deal(table))
    await room.wait(3 * DAY + 1)
    verdict = "Nobody wins, as Sara left it paused" if leading else "🏆 **Ali** wins"
    assert verdict in await read.table(table)
    assert room.ratings == ({"Sara": 1000, "Ali": 976} if leading else {"Sara": 976, "Ali": 1024})


async def test_a_host_who_has_stalled_cannot_escape_by_a_pause_at_the_last_minute(room, app):
    await room.house_rules("table", clock="off")
    table = await room.start(room.sara, room.ali, room.khala, deck=stacked("7H", "", ""))
    await room.wait(3 * DAY - 60)
    await app.play.pause(room.sara, table)
    await room.wait(HOUR)
    await app.play.resume(room.ali, table)
    await room.wait(61)
    assert room.places == {"Sara": 3}


async def test_nor_does_a_staller_escape_if_nobody_resumes(room, app):
    table = await room.start(room.sara, room.ali, clock="off", deck=SARA_WINS)
    await room.wait(3 * DAY - 60)
    await app.play.pause(room.sara, table)
    await room.wait(DAY + 1)
    assert room.ratings == {"Sara": 976}


async def test_a_pause_of_days_cannot_make_someone_else_lose_by_a_lapse(room, app):
    table = await room.start(room.sara, room.ali, deck=stacked("7H 7S 7C 7D 6H 8H", ""))
    await app.play.pause(room.sara, await room.move(table))
    await room.wait(3 * DAY - 30)
    await app.play.resume(room.sara, table)
    await room.wait(60)
    assert await room.on_turn(table) is room.ali


async def test_pausing_again_in_one_turn_does_not_put_off_the_others_right_to_resume(room, app):
    table = await room.start(room.sara, room.ali)
    await app.play.pause(room.sara, table)
    await room.wait(590)
    await app.play.resume(room.sara, table)
    await app.play.pause(room.sara, table)
    await room.restart()
    await room.wait(11)
    assert (await app.play.resume(room.ali, table)).table.running

    await app.play.pause(room.sara, await room.finish_deal(table))
    with refused(Why.RESUME_LATER):
        await app.play.resume(room.ali, table)


@pytest.mark.parametrize("paused", [True, False])
async def test_leaving_and_coming_back_gives_no_fresh_clock(room, app, paused):
    await room.restart(satti_pace=10)
    table = await room.start(room.sara, room.ali, deck=stacked("", "7H"))
    await room.wait(100)
    if paused:
        await app.play.pause(room.sara, table)
    await app.seating.join(room.ali, await room.leave(table, room.ali))
    if paused:
        await app.play.resume(room.sara, table)
    assert await room.time_left(table) == 20


async def test_a_pause_ends_when_everyone_has_left_a_substitute_waiting(room, app):
    await room.restart(satti_pace=10)
    table = await room.start(room.sara, room.ali)
    await app.seating.join(room.watcher, await room.leave(table, room.ali))
    await app.play.pause(room.sara, table)
    seen = await room.seen(await room.leave(table, room.sara))
    assert (seen.clock.is_paused, seen.ending) == (False, None)


async def test_only_once_in_a_turn_is_what_is_left_raised(room, app):
    table = await room.start(room.sara, room.ali)
    await room.wait(115)
    for left in 15, 10, 5:
        await app.play.pause(room.sara, table)
        await room.restart()
        await app.play.resume(room.sara, table)
        assert await room.time_left(table) == left
        await room.wait(5)
    await room.wait(1)
    assert room.moves == ["7H"]
