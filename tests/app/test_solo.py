"""A match of my own, anywhere, that nobody else can see."""

import re

import pytest

from bot.app.solo import Unfinished
from bot.games.game import Level
from bot.games.satamataks import SATAMATAKS
from bot.games.satti import SATTI
from bot.screens.player.my_tables import which_match
from bot.tables.ending import Ending
from bot.tables.refusals import Why
from tests.app.reader import Shown
from tests.app.room import DAY, refused
from tests.decks import stacked

# After 7♥ the computers have one card each that fits, and then I have a choice.
DECK = stacked("7H 7S 7C 7D 9H", "6H", "5H", "4H")


async def which(asking):
    with pytest.raises(Unfinished) as unfinished:
        await asking
    asked = unfinished.value
    return Shown(which_match(asked.table, asked.computers, asked.level))


async def test_a_whole_match_has_hints_and_counts_for_nothing(room, app, read, game):
    await room.house_rules(game, **{"satti": {"deals": 2}, "satamataks": {"target": 100}}[game])
    await room.house_rules("table", hints="never")
    await room.restart(satti_pace=30)
    table = await room.solo(room.sara, game)
    panel = await read.panel(table, room.sara)
    assert "Hint" in panel.buttons
    assert panel.count(" Bot") == {"satti": 3, "satamataks": 1}[game]

    panel = await read.panel(await room.finish_deal(table), room.sara)
    assert panel.startswith("Your turn · Deal 2")
    assert "Deal 1 is over" in panel
    panel = await read.panel(await room.finish_match(table), room.sara)

    assert re.search(r"Sara\S* · total -?\d+ ([🥇🥈🥉]|· place \d)", panel)
    assert {"Download record", "New match"} <= set(panel.buttons)
    assert await read.record(table, room.sara)
    assert "🏆" in await read.sheet(await app.find.match(room.sara), room.sara)
    assert "No finished matches" in await read.stats(room.sara, asker=room.ali)
    assert "No match has finished" in await read.history(room.sara)


async def test_it_carries_on_after_a_restart_from_another_place_and_waits_30_days(room, app):
    table = await room.move(await room.solo(room.sara, deck=DECK, level=Level.RANDOM))
    hand = await room.hand(table, room.sara)
    await room.restart()
    room.sql("UPDATE matches SET active_at = active_at - ?, version = version + 1", 29 * DAY)

    again = await app.solo.play(room.in_dm(room.sara), SATTI)

    assert (again.view.table.id, again.view.seat.own.hand) == (table, hand)
    assert room.sql("SELECT due_at FROM deadlines WHERE name = 'lapse'") == [
        (pytest.approx(room.now + 30 * DAY, abs=2),)
    ]


async def test_asking_for_something_else_asks_which_and_giving_up_twice_is_once(room, app):
    table = await room.solo(room.sara)
    assert "3 computers (Steady)" in await which(room.solo(room.sara, computers=1))
    assert "3 computers (Steady)" in await which(room.solo(room.sara, level=Level.RANDOM))

    await room.at_once(*(app.solo.give_up(room.sara, table, 1, Level.STEADY) for _ in range(2)))

    assert len(await room.hand(await app.find.mine(room.sara), room.sara)) >= 25
    assert room.sql("SELECT ending FROM matches") == [("forfeited",), (None,)]


async def test_two_requests_at_once_open_one_match_and_each_game_has_its_own(room, app):
    first, second = await room.at_once(*(room.solo(room.sara) for _ in range(2)))
    assert first == second
    assert (await app.solo.play(room.sara, SATAMATAKS)).also_waiting == (SATTI,)
    assert room.sql("SELECT game FROM matches") == [("satti",), ("satamataks",)]


async def test_too_many_computers_for_the_game_are_refused(room):
    with refused(Why.NOT_ITS_RIVALS, "against 1 to 7 computers"):
        await room.solo(room.sara, "satamataks", computers=8)
    assert room.sql("SELECT id FROM matches") == []


async def test_a_game_that_needs_more_players_gets_enough_computers(room, monkeypatch):
    monkeypatch.setitem(vars(SATAMATAKS), "seats", range(4, 5))
    with refused(Why.NOT_ITS_RIVALS, "against 3 computers"):
        await room.solo(room.sara, "satamataks", computers=2)
    assert len((await room.seen(await room.solo(room.sara, "satamataks"))).roster.computers) == 3


async def test_a_hundred_people_play_beside_a_public_table_and_it_sees_nothing(room, app):
    public = await room.start(room.sara, room.ali)
    before, crowd = await room.seen(public), [room.person(f"Guest {n}") for n in range(100)]

    for actor in crowd:
        await room.solo(actor, deck=DECK)
    for actor in crowd:
        table, move = await app.find.mine(actor, SATTI), SATTI.read_move("7H")
        view = await app.play.move(actor, table, lambda _seat, move=move: move)
        assert len(view.seat.own.hand) == 12

    assert room.sql("SELECT COUNT(DISTINCT match_id) FROM moves") == [(100,)]
    assert await room.seen(public) == before


async def test_nobody_else_can_reach_it_from_a_server_or_a_dm(room, app):
    table = await room.solo(room.sara)
    for actor in room.ali, room.in_dm(room.ali):
        for use_case, *arguments in (
            (app.records.score_sheet,),
            (app.play.hand,),
            (app.solo.give_up, 1, Level.STEADY),
        ):
            with refused(Why.NO_TABLE) as refusal:
                await use_case(actor, table, *arguments)
            assert refusal.value.facts == {}


async def test_auto_play_takes_me_to_my_next_real_choice(room, app, read):
    table = await room.solo(room.sara, deck=DECK)
    await room.prefer(room.sara, auto_play=True)
    await app.play.hand(room.sara, table)
    assert "For you, I played 7♥" in await read.panel(table, room.sara)
    while "Deal 1 of" in (panel := await read.panel(table, room.sara)):
        assert len(panel.moves) > 1
        await room.move(table)


async def test_forgetting_me_ends_it_and_leaves_no_trace(room):
    await room.move(await room.solo(room.sara))
    await room.forget(room.sara)
    assert str(room.sara.id) not in room.everything_stored
    assert room.sql("SELECT * FROM matches") == room.moves == []


async def test_the_next_match_is_against_the_same_computers_and_asking_twice_is_once(
    room, app, read
):
    over = await room.end(await room.solo(room.sara, computers=2, level=Level.RANDOM), room.sara)
    assert (await read.panel(over, room.sara)).actions["New match"] == f"new_match:{over}:2:random"
    first, second = [await app.solo.play_next(room.sara, over, 2, Level.RANDOM) for _ in range(2)]
    assert first.view.table.id == second.view.table.id != over
    assert "2 computers (Easy)" in await which(room.solo(room.sara, computers=1))


async def test_one_that_ends_as_it_opens_is_shown_and_stored_as_over(room, app, read):
    """Every move of mine is forced, and a computer goes out."""
    await room.house_rules("satti", deals=1)
    await room.prefer(room.sara, auto_play=True)
    room.rng.decks.append(stacked("AS 2S 3S 4S 5S 6S", *[""] * 9))

    match = await app.solo.play(room.sara, SATTI, 9)

    assert match.view.table.ending is Ending.WON
    assert room.sql("SELECT ending, owner_id FROM matches") == [("won", None)]
    await room.restart()
    assert "wins" in await read.sheet(await app.find.match(room.sara), room.sara)
