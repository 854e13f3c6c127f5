"""Which table someone means, when they name none."""

import pytest

from bot.app.finding import WhichTable
from bot.games.satamataks import SATAMATAKS
from bot.games.satti import SATTI
from bot.screens.player import my_tables
from bot.tables.refusals import Why
from tests.app.reader import Shown
from tests.app.room import CHANNEL, refused
from tests.decks import stacked

DECK = stacked("7H 7S", "6H")


def in_a_thread(room, actor):
    return room.inside(actor, room.new_channel(CHANNEL.id))


async def test_with_no_table_it_says_how_to_get_one(room, app):
    with refused(Why.NO_TABLE, "/satti new"):
        await app.find.mine(room.sara, SATTI)
    with refused(Why.NO_SEAT_ANYWHERE, "any table"):
        await app.find.mine(room.in_dm(room.sara))


async def test_a_move_goes_to_my_table_here_or_one_that_waits_and_else_to_solo(room, app):
    public = await room.start(room.sara, room.ali, deck=DECK)
    saras, watchers = await room.solo(room.sara), await room.solo(room.watcher)
    assert await app.find.mine(room.watcher, SATTI) == await app.find.mine(room.watcher) == watchers
    assert [seat.table.id for seat in await app.find.seats_in(room.watcher, SATTI)] == [watchers]

    assert await app.find.mine(room.in_dm(room.sara), SATTI) == public
    await room.move(public)
    assert await app.find.mine(room.sara, SATTI) == public
    assert await app.find.mine(room.in_dm(room.sara), SATTI) == saras


async def test_a_move_that_does_not_suit_my_table_here_is_not_played_in_solo(room, app):
    await room.solo(room.sara, deck=stacked("7H", "", "", ""))
    public = await room.start(room.sara, room.ali, game="satamataks")
    assert await app.find.mine(room.sara, SATTI) == public
    with refused(Why.WRONG_GAME, "playing Satamataks", "`/draw`, `/meld`"):
        await app.play.move(room.sara, public, lambda _seat: SATTI.read_move("7H"), game=SATTI)
    assert room.moves == []


async def test_someone_at_two_tables_is_asked_which_unless_only_one_is_waiting(room, app):
    first = await room.start(room.sara, room.ali, deck=DECK)
    second = await room.start(in_a_thread(room, room.sara), room.ali, deck=DECK)
    with pytest.raises(WhichTable) as which:
        await app.find.mine(room.in_dm(room.sara), SATTI)
    assert [view.table.id for view in which.value.views] == [first, second]
    await room.move(second)
    assert await app.find.mine(room.in_dm(room.sara), SATTI) == first


async def test_a_review_is_of_my_own_match_beside_a_table_that_i_never_sat_at(room, app):
    solo = await room.finish_deal(await room.solo(room.sara))
    public = await room.start(room.ali, room.khala)
    assert await app.find.match_to_review(room.sara) == solo
    assert await app.find.match(room.sara) == public


async def test_a_games_own_commands_reach_only_its_own_solo_match(room, app):
    solo = await room.finish_deal(await room.solo(room.sara))
    assert await app.find.private(room.sara, SATAMATAKS) is None
    with refused(Why.NO_TABLE):
        await app.find.match_to_export(room.sara, SATAMATAKS)
    assert await app.find.match_to_export(room.sara, SATTI) == solo


async def test_carrying_on_makes_a_solo_match_the_one_that_i_touched_last(room, app):
    first = await room.solo(room.sara)
    await room.wait(1)
    second = await room.solo(room.sara, "satamataks")
    assert await app.find.mine(room.sara) == second
    await room.wait(1)
    await app.play.hand(room.sara, first)
    assert await app.find.mine(room.sara) == first


async def test_from_the_dm_a_lobby_does_not_hide_my_latest_match(room, app):
    table = await room.start(room.sara, room.ali, computers=7, rules={"deals": 1})
    await room.finish_match(table)
    await room.lobby(room.khala, room.ali)
    ali = room.in_dm(room.ali)
    assert await app.find.match(ali) == await app.find.match_to_review(ali) == table
    with refused(Why.NO_MATCH_ANYWHERE):
        await app.find.match(room.in_dm(room.khala))


async def test_a_review_finds_my_match_in_another_channel_and_behind_one_just_begun(room, app):
    played = await room.start(in_a_thread(room, room.sara), room.ali, rules={"deals": 1})
    await room.finish_deal(played)
    assert await app.find.match_to_review(room.sara) == played
    begun = await room.start(room.sara, room.dev)
    assert await app.find.match_to_review(room.sara) == played
    assert await app.find.match_to_review(room.dev) == begun
    with refused(Why.NO_TABLE):
        await app.find.match_to_review(room.in_another_server(room.sara))


async def test_a_later_match_elsewhere_is_reviewed_before_this_channels_old_one(room, app):
    old = await room.start(room.sara, room.ali, room.khala, rules={"deals": 1})
    await room.finish_deal(old)
    await room.wait(1)
    later = await room.start(in_a_thread(room, room.sara), room.ali, rules={"deals": 2})
    await room.finish_match(later)
    assert await app.find.match_to_review(room.sara) == later
    assert await app.find.match_to_review(room.khala) == old


async def test_my_tables_are_listed_with_those_that_wait_for_me_first(room, app):
    waits_for_ali = await room.start(room.ali, room.sara, deck=DECK)
    solo = await room.solo(room.sara)
    waits_for_me = await room.start(in_a_thread(room, room.sara), room.khala, deck=DECK)
    listed = await app.find.every(room.in_dm(room.sara))
    assert [table.id for table, _reachable in listed] == [waits_for_me, solo, waits_for_ali]


async def test_a_typed_move_goes_to_solo_while_my_seat_here_has_no_cards(room, app):
    solo, table = await room.solo(room.sara), await room.lobby(room.sara, room.ali)
    assert await app.find.mine(room.sara, SATTI) == solo
    assert await app.find.mine(room.sara, dealt=True) == solo
    assert [seat.table.id for seat in await app.find.seats_in(room.sara, SATTI)] == [solo]
    assert await app.find.mine(room.sara) == await app.find.mine(room.ali, SATTI) == table
    await app.lobby.start(room.sara, table)
    assert await app.find.mine(room.sara, SATTI) == table


async def test_so_it_does_while_i_wait_for_the_next_deal(room, app):
    solo = await room.solo(room.dev)
    table = await room.leave(await room.start(room.sara, room.ali, room.khala), room.khala)
    await app.seating.join(room.dev, table)
    assert await app.find.mine(room.dev, SATTI) == solo
    assert await app.find.mine(room.dev) == table
    await room.finish_deal(table)
    assert await app.find.mine(room.dev, SATTI) == table


async def test_i_am_pointed_to_my_seat_in_this_server_and_first_to_one_in_a_thread(room, app):
    await room.lobby(room.sara)
    await room.solo(room.sara)
    await room.lobby(room.in_another_server(room.sara))
    assert await app.find.elsewhere(room.sara) is None
    next_door = await room.start(room.inside(room.sara, room.new_channel()), room.ali, deck=DECK)
    assert (await app.find.elsewhere(room.sara)).id == next_door
    beneath = await room.lobby(in_a_thread(room, room.sara))
    pointed = Shown(my_tables.pointing_to(await app.find.elsewhere(room.sara), "No."))
    assert f"<#{room.threads[0].id}>" in pointed
    assert pointed.actions == {"My hand": f"hand:{beneath}"}
    assert await app.find.elsewhere(room.in_dm(room.sara)) is None
    assert await app.find.elsewhere(room.watcher) is None


async def test_a_channel_and_its_threads_have_its_tournament_while_that_is_open(room, app, club):
    assert await app.find.open_tournament(room.watcher) is None
    await club.open(2)
    for actor in room.watcher, in_a_thread(room, room.watcher):
        assert (await app.find.open_tournament(actor)).id == club.id
    assert await app.find.open_tournament(room.inside(room.watcher, room.new_channel())) is None
    await club.do("end", room.sara)
    assert await app.find.open_tournament(room.watcher) is None


async def test_which_table_has_no_number_that_could_be_taken_for_a_threads(room):
    tables = [await room.start(in_a_thread(room, room.sara), room.ali) for _ in range(2)]
    asked = Shown(my_tables.which_table([(await room.seen(t), f"hand:{t}") for t in tables]))
    assert asked.actions == {"A · Satti": f"hand:{tables[0]}", "B · Satti": f"hand:{tables[1]}"}
    for mark, thread in zip("AB", room.threads, strict=True):
        assert f"`{mark}` <#{thread.id}>" in asked
