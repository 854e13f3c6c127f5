"""Leaving a match, coming back to it, taking over a seat, and who is its host."""

import re
from functools import partial

import pytest

from bot.screens.player.seats import confirm_kick
from bot.screens.refusals import worded
from bot.tables.ending import Ending
from bot.tables.refusals import Why
from bot.tables.roster import Status
from tests.app.reader import question
from tests.app.room import refused


@pytest.mark.parametrize("on_turn", [True, False])
async def test_a_computer_takes_the_seat_and_cards_of_someone_who_leaves(room, read, game, on_turn):
    table = await room.start(room.sara, room.ali, room.khala, game=game)
    await room.wait(20)
    awaited = await room.on_turn(table)
    leaver = awaited if on_turn else next(p for p in (room.ali, room.khala) if p is not awaited)

    await room.leave(table, leaver)

    assert f"Computer for {leaver.person.name}" in await read.table(table)
    assert "You have left" in await read.panel(table, leaver)
    if on_turn:
        assert room.moves
        assert await room.on_turn(table) is not leaver
    else:
        assert await room.on_turn(table) is awaited
        assert (await room.time_left(table), room.moves) == (100, [])


async def test_someone_who_left_has_their_own_seat_back_at_once(room, app, read, game):
    table = await room.start(room.sara, room.ali, room.khala, room.dev, game=game)
    await app.play.pause(room.sara, table)
    hand = await room.hand(table, room.khala)
    await room.leave(table, room.ali, room.khala)
    await room.restart()

    assert (await app.seating.join(room.khala, table)).seat.own.hand == hand
    assert "`2` Computer for Ali" in await read.table(table)
    assert "Computer for Khala" not in await read.table(table)


async def test_a_watcher_takes_a_vacated_seat_and_its_total_at_the_next_deal(room, app, read):
    table = await room.start(room.sara, room.ali)
    with refused(Why.NO_FREE_SEAT):
        await app.seating.join(room.watcher, table)
    await room.leave(table, room.ali)

    await app.seating.join(room.watcher, table)
    assert (await app.play.hand(room.watcher, table)).seat is None
    assert "next deal" in await read.panel(table, room.watcher)
    await room.finish_deal(table)

    [(total,)] = room.sql("SELECT total FROM scores WHERE seat = 1")
    assert re.search(rf"Watcher.*total {total}\b", await read.table(table))
    assert (await app.play.hand(room.watcher, table)).seat.seat == 1
    assert "Leave" not in (await read.more(table, room.ali)).buttons
    with refused(Why.NOT_SEATED):
        await app.play.hand(room.ali, table)


async def test_a_watcher_who_was_due_in_that_seat_gets_another_if_there_is_one(room, app, read):
    table = await room.start(room.sara, room.ali, room.khala, computers=5)
    await app.seating.join(room.watcher, await room.leave(table, room.ali, room.khala))

    assert (await app.seating.join(room.ali, table)).seat.own.hand
    with refused(Why.NO_FREE_SEAT):
        await app.seating.join(room.khala, table)
    assert "Join" not in (await read.panel(table, room.khala)).buttons
    await room.finish_deal(table)
    assert "`8` Watcher" in (await read.table(table)).replace("**", "")


async def test_the_last_deal_promises_no_seat_but_a_leaver_can_return(room, app, read):
    table = await room.start(room.sara, room.ali, room.khala, rules={"deals": 1})
    await room.kick(table, room.sara, room.khala)
    assert "Join" not in (await read.table(table)).buttons
    await room.leave(table, room.ali)
    assert "next deal" not in await read.table(table)
    with refused(Why.LAST_DEAL):
        await app.seating.join(room.watcher, table)
    assert (await app.seating.join(room.ali, table)).seat.own.hand


async def test_a_substitute_is_told_when_there_turns_out_to_be_no_next_deal(room, app, read):
    table = await room.start(room.sara, room.ali, game="satamataks")
    await app.seating.join(room.watcher, await room.leave(table, room.ali))
    assert "if there is one" in await read.panel(table, room.watcher)
    with refused(Why.SEATED_NEXT_DEAL, "if there is one"):
        await app.find.mine(room.in_dm(room.watcher))
    await room.end(table, room.sara)
    assert "ended before" in await read.panel(table, room.watcher)


async def test_computers_finish_the_deal_for_a_substitute_who_is_waiting(room, app, read):
    await room.restart(satti_pace=10)
    table = await room.start(room.sara, room.ali)
    await app.seating.join(room.watcher, await room.leave(table, room.ali))
    await room.leave(table, room.sara)
    with refused(Why.MODERATORS_ONLY):
        await app.play.pause(room.watcher, table)

    await room.restart()

    assert "Deal 2 of 5" in await read.table(table)
    assert "Host: Watcher" in await read.more(table, room.watcher)
    assert (await app.play.hand(room.watcher, table)).seat.own.hand


async def test_a_kicked_player_is_replaced_and_cannot_return(room, app, read, game):
    table = await room.start(room.sara, room.ali, room.khala, game=game)
    screen = partial(confirm_kick, by=room.sara.id)
    assert "**Ali**" in await question(screen, app.seating.kick, room.sara, table, room.ali.id)
    assert await room.status(table, room.ali) is Status.PRESENT

    await room.kick(table, room.sara, room.ali)
    await room.kick(table, room.moderator, room.khala)

    assert "Computer for Ali" in await read.table(table)
    assert "Computer for Khala" in await read.table(table)
    with refused(Why.KICKED):
        await app.seating.join(room.ali, table)


async def test_the_more_menu_offers_each_person_only_what_they_may_do(room, read):
    table = await room.start(room.sara, room.ali)
    host, player, watcher = [await read.more(table, p) for p in (room.sara, room.ali, room.watcher)]
    assert player.buttons == ["Scores", "Rules", "Preferences", "Leave", "Stop here"]
    assert host.buttons == [*player.buttons, "Pause", "End match"]
    assert watcher.buttons == ["Scores", "Rules", "Preferences"]
    assert host.choices("Kick")
    assert player.choices("Kick") is None


async def test_a_moderator_of_another_channel_has_no_powers_here(room, app, read, club):
    table = await room.start(room.sara, room.ali)
    await club.open(1)
    moderator = room.inside(room.moderator, room.new_channel())
    assert "End match" not in (await read.more(table, moderator)).buttons
    with refused(Why.HOST_OR_MODERATOR):
        await app.play.end(moderator, table)
    with refused(Why.ORGANISER_OR_MODERATOR):
        await club.do("end", moderator)


async def test_hosting_passes_on_when_the_host_leaves(room, app, read, game):
    table = await room.lobby(room.sara, room.ali, room.khala, game=game)
    assert "`1` Ali · host" in await read.table(await room.leave(table, room.sara))
    await app.lobby.start(room.ali, table)
    await room.leave(table, room.ali)
    assert (await app.play.pause(room.khala, table)).table.clock.is_paused


async def test_the_host_hands_the_table_over_in_the_lobby_and_in_the_match(room, app, read):
    table = await room.lobby(room.sara, room.ali)
    with refused(Why.NOT_A_PLAYER):
        await app.seating.hand_over(room.sara, table, room.dev.id)
    await app.seating.hand_over(room.sara, table, room.ali.id)
    await app.lobby.start(room.ali, table)
    assert (await read.more(table, room.sara)).choices("host") is None

    await app.seating.hand_over(room.ali, table, room.sara.id)

    assert re.search(r"Sara\W* · host", await read.table(table))


async def test_someone_stands_in_for_a_host_who_is_away_but_cannot_keep_the_table(room, app, read):
    table = await room.start(room.sara, room.ali, room.khala)
    await room.miss_two_turns(table, room.sara)
    await room.restart()
    assert "Ali is host while Sara is away" in await read.table(table)
    assert "Pause" in (await read.more(table, room.ali)).buttons
    with refused(Why.HOST_OR_MODERATOR, "**Sara**"):
        await app.seating.hand_over(room.ali, table, room.ali.id)

    await app.play.hand(room.sara, table)

    with refused(Why.HOST_OR_MODERATOR, "Only the host, **Sara**"):
        await app.play.pause(room.ali, table)
    await room.leave(table, room.sara)
    assert "`2` Ali · host" in (await read.table(table)).replace("**", "")


async def test_someone_who_leaves_is_told_what_it_costs_and_how_to_come_back(room, read):
    table = await room.start(room.sara, room.ali)
    assert "rated last" in await read.before_leaving(table, room.ali)
    left = await read.panel(await room.leave(table, room.ali), room.ali)
    assert "rated last" in left
    assert "Join" in left.buttons


async def test_the_last_person_is_warned_that_leaving_closes_the_match(room, read, game):
    table = await room.start(room.sara, game=game, computers=2)
    assert "closes the match" in await read.before_leaving(table, room.sara)
    assert await room.ending(await room.leave(table, room.sara)) is Ending.DESERTED
    assert "Everyone has left" in await read.table(table)
    assert (await read.panel(table, room.sara)).buttons == ["Rematch"]
    stored = room.everything_stored
    await room.wait(600)
    assert room.everything_stored == stored


async def test_nobody_is_told_to_join_who_cannot(room, app):
    table = await room.start(room.sara, room.ali)
    refusals = await room.at_once(
        app.play.hand(room.watcher, table),
        room.play(table, "pass", by=room.watcher),
        app.lobby.start(room.watcher, table),
    )
    for said in (worded(refusal, None) for refusal in refusals):
        assert not any(advice in said for advice in ("/satti join", "**Join**", "**My hand**"))
    await room.leave(table, room.ali)
    with refused(Why.NOT_SEATED, "/satti join"):
        await app.play.hand(room.watcher, table)


async def test_a_table_cannot_be_reached_from_another_server(room, app):
    table = await room.lobby(room.sara)
    with refused(Why.NO_TABLE):
        await app.seating.join(room.in_another_server(room.ali), table)
