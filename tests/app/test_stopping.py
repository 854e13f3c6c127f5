"""Stop here, and ending a match early."""

import pytest

from bot.tables.ending import Ending
from bot.tables.refusals import Why
from tests.app.room import DAY, refused
from tests.decks import SARA_WINS


@pytest.fixture
async def table(room):
    """Sara leads Ali after a deal."""
    return await room.finish_deal(await room.start(room.sara, room.ali, deck=SARA_WINS))


async def would_stop(room, table):
    return [player.name for player in (await room.seen(table)).roster.stopping]


async def test_when_all_agree_it_ends_with_the_totals_of_its_finished_deals(room, app, read, table):
    await app.play.stop(room.sara, table)
    assert "Sara would like to stop here. Yet to agree: Ali" in await read.table(table)
    await room.restart()
    assert "place 2 of 2" in await read.before_stopping(table, room.ali)

    await app.play.stop(room.ali, table)

    assert await room.ending(table) is Ending.STOPPED
    assert await read.winners(table) == ["Sara"]
    assert room.ratings == {"Sara": 1024, "Ali": 976}
    assert "stopped early" in await read.table(table)


async def test_with_no_deal_finished_it_counts_for_nothing(room, app, read, game):
    table = await room.start(room.sara, room.ali, game=game)
    for actor in room.sara, room.ali:
        await app.play.stop(actor, table)
    assert "counts for nothing" in await read.table(table)
    assert room.places == room.ratings == {}


@pytest.mark.parametrize("then", ["she plays on", "a deal ends"])
async def test_an_agreement_does_not_outlast_what_was_agreed_to(room, app, read, table, then):
    await app.play.stop(room.sara, table)
    await (room.finish_deal(table) if then == "a deal ends" else app.play.play_on(room.sara, table))
    assert "would like to stop" not in await read.table(table)
    await app.play.stop(room.ali, table)
    assert "Yet to agree: Sara" in await read.table(table)


async def test_nobody_waits_for_someone_who_has_gone_away(room, app, read, table):
    await app.play.stop(room.sara, table)
    await room.miss_two_turns(table, room.ali)
    assert await read.winners(table) == ["Sara"]


async def test_a_watcher_has_no_say(room, app, table):
    await app.play.stop(room.sara, table)
    with refused(Why.NOT_SEATED):
        await app.play.stop(room.watcher, table)


@pytest.mark.parametrize("deals_finished", [0, 1])
@pytest.mark.parametrize("then", ["stop", "pause"])
async def test_kicking_whoever_would_play_on_and_stopping_is_a_forfeit(
    room, app, read, deals_finished, then
):
    table = await room.start(room.sara, room.ali, deck=SARA_WINS)
    if deals_finished:
        await room.finish_deal(table)
    await room.kick(table, room.sara, room.ali)
    if then == "stop":
        await app.play.stop(room.sara, table)
    else:
        await app.play.pause(room.sara, table)
        await room.wait(3 * DAY + 1)
    assert "Sara · kicked a player" in await read.table(table)
    assert room.ratings == ({"Ali": 1024, "Sara": 976} if deals_finished else {"Sara": 976})


@pytest.mark.parametrize("kicked", [False, True])
async def test_nobodys_going_stops_it_unawares(room, app, table, kicked):
    await app.play.stop(room.sara, table)
    await (room.kick(table, room.sara, room.ali) if kicked else room.leave(table, room.ali))
    assert (await room.ending(table), await would_stop(room, table)) == (None, [])


async def test_an_agreement_is_withdrawn_when_a_no_show_turns_up(room, app, read):
    table = await room.start(room.sara, room.ali, deck=SARA_WINS)
    await room.finish_deal(await room.miss_two_turns(table, room.sara))
    await app.play.hand(room.sara, table)
    await app.play.stop(room.ali, table)
    await room.play_up_to(table, room.sara)
    assert await would_stop(room, table) == ["Ali"]
    await room.move(table)
    assert await would_stop(room, table) == []

    for actor in room.sara, room.ali:
        await app.play.stop(actor, table)
    assert "Nobody wins, as Sara did not finish a deal" in await read.table(table)
    assert max(room.ratings.values()) == 1000


@pytest.mark.parametrize("as_it_opens", [True, False])
async def test_in_an_unrated_match_the_hosts_end_is_a_stop(room, app, read, as_it_opens):
    room.rng.decks.append(SARA_WINS)
    table = await room.lobby(room.sara, room.ali, rated=not as_it_opens)
    if not as_it_opens:
        with refused(Why.HOST_ONLY):
            await app.lobby.choose_rating(room.ali, table, False)
        await app.lobby.choose_rating(room.sara, table, False)
    assert (await read.table(table)).endswith("Unrated")
    await room.restart()
    await app.lobby.start(room.sara, table)
    with refused(Why.NO_HINTS):
        await app.coach.hint(room.sara, table)

    await room.end(await room.finish_deal(table), room.sara)

    assert await read.winners(table) == ["Sara"]
    assert room.ratings == {}


async def test_ending_a_deal_in_play_asks_first(room, read, game):
    table = await room.start(room.sara, room.ali, game=game)
    assert "You will be rated last" in await read.before_ending(table, room.sara)
    assert await room.ending(table) is None
    assert await room.ending(await room.end(table, room.sara)) is Ending.FORFEITED
    assert "closed early" in await read.table(table)


async def test_a_lobby_that_is_closed_did_not_end_early(room, read):
    table = await room.end(await room.lobby(room.sara), room.sara)
    assert "before the match began" in await read.table(table)


async def test_a_promised_win_becomes_a_loss_if_the_leaver_comes_back(room, app, read, table):
    await room.leave(table, room.ali)
    assert "you will win" in await read.before_ending(table, room.sara)
    await app.seating.join(room.ali, table)
    assert "rated last" in await read.before_ending(table, room.sara)
    assert await read.winners(await room.end(table, room.sara)) == ["Ali"]


async def test_a_host_who_has_left_can_no_longer_end_it(room, table):
    await room.leave(table, room.sara)
    with refused(Why.HOST_OR_MODERATOR, "**Ali**"):
        await room.end(table, room.sara)
