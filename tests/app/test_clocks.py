"""No absence can stall a table, and no downtime costs anyone."""

import pytest

from bot.tables.ending import Ending
from bot.tables.refusals import Why
from bot.tables.roster import Status
from tests.app.room import DAY, HOUR, refused
from tests.decks import stacked

# Sara opens, and then nothing of Ali's fits.
NOTHING_FITS = stacked("7H 7S 7C 7D 6H 8H", "")
# Sara must open with 7♥, Ali then has only 6♥, Khala can only pass, and Sara has a choice.
FORCED = stacked("7H 7S 7C 7D 8H", "6H 5H", "")


async def test_when_the_clock_runs_out_a_move_is_made(room, read, game):
    table = await room.start(room.sara, room.ali, game=game)
    first = await room.on_turn(table)
    assert f"<t:{int(room.now) + 120}:" in await read.table(table)
    await room.wait(119)
    assert room.moves == []
    await room.wait(2)
    assert room.moves
    assert await room.on_turn(table) is not first


async def test_after_two_timeouts_a_computer_holds_the_seat_until_its_owner_looks(
    room, app, read, game
):
    table = await room.miss_two_turns(await room.start(room.sara, room.ali, game=game), room.sara)

    async def alis_turn():
        moved = (await room.seen(table)).movers.count(0)
        while (await room.seen(table)).movers.count(0) == moved:
            if await room.on_turn(await room.move(table)) is room.sara:
                return

    assert "Sara · away" in await read.table(table)
    assert "I'm back" in (await read.panel(table, room.sara)).buttons
    await alis_turn()
    assert await room.on_turn(table) is room.ali
    with refused(Why.NO_FREE_SEAT):
        await app.seating.join(room.watcher, table)
    assert "Host: Ali" in await read.more(table, room.ali)

    await app.play.hand(room.sara, table)
    await alis_turn()
    assert await room.on_turn(table) is room.sara


async def test_trying_to_move_takes_back_a_seat_that_a_computer_is_holding(room):
    table = await room.miss_two_turns(await room.start(room.sara, room.ali), room.sara)
    assert await room.status(table, room.sara) is Status.AWAY
    with refused(Why.NOT_YOUR_TURN):
        await room.play(table, "pass", by=room.sara)
    assert await room.status(table, room.sara) is Status.PRESENT


async def test_a_move_between_two_timeouts_keeps_the_seat(room):
    table = await room.start(room.sara, computers=1)
    await room.wait(121)
    await room.move(table)
    await room.wait(121)
    assert await room.status(table, room.sara) is Status.PRESENT


async def test_play_stops_while_computers_hold_every_seat(room, app, read, game):
    table = await room.start(room.sara, game=game, computers=1)
    await room.wait(250)
    moves = room.moves
    await room.wait(1000)
    assert room.moves == moves
    assert "Everyone is away" in await read.table(table)
    await app.play.hand(room.sara, table)
    await room.settle()
    assert await room.on_turn(table) is room.sara


async def test_downtime_costs_nobody_a_turn(room, game):
    table = await room.start(room.sara, room.ali, game=game)
    actor = await room.on_turn(table)
    hand = await room.hand(table, actor)
    await room.wait(30)

    await room.restart(down_for=HOUR)

    assert (await room.on_turn(table), room.moves) == (actor, [])
    assert (await room.time_left(table), await room.hand(table, actor)) == (90, hand)
    await room.move(table)
    assert len(room.moves) == 1


async def test_daily_restarts_do_not_keep_a_clock_of_days_from_running_out(room):
    await room.house_rules("table", clock="1d")
    await room.start(room.sara, room.ali)
    for _ in range(2):
        await room.restart(down_for=10)
        await room.wait(13 * HOUR)
    assert room.moves == ["7H"]


async def test_an_idle_lobby_lapses_and_frees_the_channel(room, app, read, game):
    table = await room.lobby(room.sara, game=game)
    await room.wait(20 * 60)
    await app.seating.join(room.ali, table)
    await room.wait(29 * 60)
    assert await room.ending(table) is None
    await room.wait(61)
    assert "Lobby closed" in await read.table(table)
    assert "Khala · host" in await read.table(await room.lobby(room.khala))


async def test_a_lobby_with_a_clock_of_days_waits_a_day(room):
    await room.house_rules("table", clock="1d")
    table = await room.lobby(room.sara)
    await room.restart()
    await room.wait(DAY - 60)
    assert await room.ending(table) is None
    await room.wait(61)
    assert await room.ending(table) is Ending.LAPSED


async def test_a_match_lapses_after_three_days_and_whoever_stalled_it_comes_last(room, read, game):
    await room.house_rules("table", clock="off")
    table = await room.start(room.sara, room.ali, game=game)
    await room.restart()
    staller = await room.on_turn(table)
    assert "<t:" not in await read.table(table)
    await room.wait(3 * DAY - 60)
    assert await room.ending(table) is None
    await room.wait(61)
    assert await room.ending(table) is Ending.LAPSED
    assert room.sql("SELECT user_id FROM results WHERE place = 2") == [(staller.id,)]


@pytest.mark.parametrize("way_out", ["stepping out", "auto-play"])
async def test_after_stalling_for_days_a_move_made_for_me_gives_the_others_their_time(
    room, app, way_out
):
    table = await room.start(room.sara, room.ali, clock="off", deck=NOTHING_FITS)
    await room.wait(3 * DAY - 60)
    if way_out == "auto-play":
        await room.prefer(room.sara, auto_play=True)
    else:
        await app.seating.join(room.sara, await room.leave(table, room.sara))
    assert room.moves == ["7H"]

    await room.wait(HOUR)
    assert await room.ending(table) is None


async def test_a_match_with_a_day_a_turn_does_not_lapse_on_its_attentive_player(room):
    people, deck = (room.sara, room.ali, room.khala, room.dev), stacked("7H 7S 7C 7D", "", "", "")
    table = await room.start(*people, clock="1d", deck=deck)
    await room.restart()
    await room.move(table)
    await room.wait(4 * DAY - 60)
    assert (await room.ending(table), await room.on_turn(table)) == (None, room.sara)


async def test_nor_on_one_whose_only_move_was_made_for_her(room):
    deck = stacked("7H AS 2S 3S 4S QS KS AC 2C 3C 4C QC KC", "", "", "")
    await room.prefer(room.sara, auto_play=True)
    table = await room.start(room.sara, room.ali, room.khala, room.dev, clock="1d", deck=deck)
    await room.restart()
    await room.wait(5 * DAY + HOUR)
    assert (room.moves[4], await room.ending(table)) == ("pass", None)


async def test_computers_wait_so_that_people_can_follow(room):
    await room.restart(satti_pace=10)
    await room.move(await room.start(room.sara, computers=2, deck=stacked("7H", "", "")))
    await room.wait(1)
    for made in 1, 2, 3:
        assert len(room.moves) == made
        await room.wait(10)


@pytest.mark.parametrize(
    ("rule", "own", "passing", "passes"),
    [
        (False, "table", "forced", False),
        (True, "table", "forced", True),
        (True, "off", "forced", False),
        (False, "on", "forced", True),
        (True, "on", "three", False),
    ],
)
async def test_automatic_passing_follows_the_person_then_the_table(
    room, read, rule, own, passing, passes
):
    await room.house_rules("table", auto_pass=rule)
    await room.house_rules("satti", passing=passing)
    await room.prefer(room.ali, auto_pass=own)
    table = await room.move(await room.start(room.sara, room.ali, deck=NOTHING_FITS))
    assert room.moves == (["7H", "pass"] if passes else ["7H"])
    assert (await read.panel(table, room.ali)).moves == ([] if passes else ["Pass"])


async def test_auto_play_waits_for_the_pace(room):
    await room.restart(satti_pace=5)
    await room.start(room.sara, room.ali, room.khala, deck=FORCED)
    await room.wait(6)
    await room.prefer(room.sara, auto_play=True)
    await room.wait(4)
    assert room.moves == []
    await room.wait(2)
    assert room.moves == ["7H"]


async def test_auto_play_plays_and_passes_whatever_auto_pass_says_and_stops_at_a_choice(room):
    await room.start(room.sara, room.ali, room.khala, deck=FORCED)
    for actor in room.khala, room.ali, room.sara:
        await room.prefer(actor, auto_play=True, auto_pass="off")
    assert room.moves == ["7H", "6H", "pass"]


async def test_auto_play_never_acts_where_a_pass_may_be_chosen(room, read):
    await room.house_rules("satti", passing="three")
    await room.prefer(room.khala, auto_play=True)
    table = await room.start(room.sara, room.ali, room.khala, deck=FORCED)
    assert "Auto-play" not in (await read.panel(table, room.sara)).buttons
    await room.play(table, "7H", "6H")
    assert await room.on_turn(table) is room.khala


async def test_auto_play_is_no_sign_of_life_so_a_table_of_absent_people_stops(room, read):
    for actor in room.sara, room.ali:
        await room.prefer(actor, auto_play=True)
    table = await room.start(room.sara, room.ali, clock="30s")

    await room.wait(10 * 30)

    assert "Everyone is away" in await read.table(table)
    [(name, due_at)] = room.sql("SELECT name, due_at FROM deadlines")
    assert name == "lapse"
    assert due_at < room.now + 3 * DAY
