"""A rematch is the same people, computers and rules, at one request each."""

import pytest

from bot.app.opening import RematchOutcome
from bot.games.game import Level
from bot.screens.table.lobby import confirm_start
from bot.tables.refusals import Why
from tests.app.reader import question
from tests.app.room import CHANNEL, refused


@pytest.fixture
async def over(room, app):
    """A match between three people and an easy computer."""
    table = await room.lobby(room.sara, room.ali, room.khala, computers=1, rules={"deals": 2})
    await app.lobby.choose_level(room.sara, table, Level.RANDOM)
    await app.lobby.choose_preset(room.sara, table, "badam-satti")
    await app.lobby.start(room.sara, table)
    return await room.end(table, room.sara)


async def rematch(room, table, *actors):
    """Returns the new table, which must be the same for all of them."""
    [again] = {(await room.app.opening.rematch(each, table)).view.table.id for each in actors}
    await room.settle()
    return again


async def test_it_starts_by_itself_when_everyone_has_asked_once(room, app, read, over):
    await room.house_rules("satti", ace="high")
    await room.house_rules("table", clock="off")

    table = await rematch(room, over, room.ali)
    lobby = await read.table(table)
    assert "`1` Ali · host\n`2` 🐯 Tiger Bot · Easy" in lobby
    assert "Waiting for Sara and Khala" in lobby
    assert set(lobby.screen.call.users) == {room.sara.id, room.khala.id}
    await rematch(room, over, room.sara)
    await app.seating.join(room.khala, table)
    await room.settle()

    dealt = await read.table(table)
    assert "Deal 1 of 2" in dealt
    assert "ace low · pips count" in dealt
    assert (await room.time_left(table), dealt.screen.call) == (120, None)


async def test_it_works_from_the_dm_under_the_names_of_the_server(room, read, over):
    for actor in room.sara, room.ali, room.khala:
        table = await rematch(room, over, room.in_dm(actor, name="Global"))
        await room.restart()
    assert "Deal 1 of 2" in await read.table(table)
    assert {each.name for each in (await room.seen(table)).roster.people} == {
        "Sara",
        "Ali",
        "Khala",
    }


async def test_the_hosts_start_first_names_who_is_missing(room, app, read, over):
    table = await rematch(room, over, room.sara, room.ali)
    with refused(Why.HOST_ONLY):
        await app.lobby.start(room.ali, table)
    assert "Khala" in await question(confirm_start, app.lobby.start, room.sara, table)
    assert "Waiting for Khala" in await read.table(table)

    await app.lobby.start(room.sara, table)

    assert "Khala" not in await read.table(table)
    with refused(Why.REMATCH_BEGUN, "every seat is taken"):
        await app.opening.rematch(room.khala, over)
    assert (await app.opening.rematch(room.ali, over)).view.seat.own.hand


async def test_a_watcher_cannot_open_it_nor_take_a_seat_that_is_being_kept(room, app):
    over = await room.start(room.sara, room.ali, game="satamataks", computers=6)
    await room.end(over, room.sara)
    with refused(Why.NOT_MY_MATCH, "/satamataks new"):
        await app.opening.rematch(room.watcher, over)
    assert not await app.find.is_taken(room.sara)

    table = await rematch(room, over, room.sara)
    with refused(Why.FULL, most=8):
        await app.seating.join(room.watcher, table)
    await rematch(room, over, room.ali)
    assert (await room.seen(table)).deal_number == 1


async def test_it_does_not_wait_for_someone_who_declines_or_was_kicked(room, app, read):
    over = await room.start(room.sara, room.ali, room.khala, room.dev)
    await room.end(await room.kick(over, room.sara, room.dev), room.sara)
    with refused(Why.NOT_MY_MATCH, "/satti new"):
        await app.opening.rematch(room.dev, over)
    table = await room.leave(await rematch(room, over, room.sara), room.khala)
    assert "Waiting for Ali." in await read.table(table)
    assert (await app.seating.join(room.ali, table)).table.deal_number == 1


async def test_nor_for_someone_who_is_barred(room, app, read, over):
    await app.referee.bar(room.admin, room.khala.id)
    assert "Waiting for Ali." in await read.table(await rematch(room, over, room.sara))


async def test_forgetting_reaches_an_invitation(room, read, over):
    table = await rematch(room, over, room.sara)
    await room.forget(room.ali)
    assert str(room.ali.id) not in room.everything_stored + await read.table(table)
    assert "Waiting for Khala." in await read.table(table)


async def test_against_computers_it_takes_one_request(room, app, game):
    over = await room.end(await room.start(room.sara, game=game, computers=1), room.sara)
    assert (await app.opening.rematch(room.sara, over)).view.seat.own.hand


@pytest.mark.parametrize("taken", [False, True])
@pytest.mark.parametrize("from_the_dm", [False, True])
async def test_everyone_can_ask_at_once_and_a_taken_channel_gets_one_thread(
    room, app, over, taken, from_the_dm
):
    if taken:
        await room.lobby(room.watcher)
    people = room.sara, room.ali, room.khala, room.sara
    askers = map(room.in_dm, people) if from_the_dm else people

    answers = await room.at_once(*(app.opening.rematch(each, over) for each in askers))

    opened = [each.outcome for each in answers if each.outcome is not RematchOutcome.JOINED]
    assert opened == [RematchOutcome.OPENED_IN_THREAD if taken else RematchOutcome.OPENED]
    [table] = [await room.seen(each) for each in {answer.view.table.id for answer in answers}]
    assert [table.setup.channel] == [each.id for each in room.threads or [CHANNEL]]
    assert (table.deal_number, len(table.roster.people)) == (1, 3)


async def test_it_waits_for_start_once_anyone_else_has_joined(room, app, read, over):
    table = await rematch(room, over, room.sara)
    await app.seating.join(room.watcher, table)
    assert "the host taps **Start**" in await read.table(table)
    for actor in room.ali, room.khala:
        await room.restart()
        await rematch(room, over, actor)
    assert "Who's in?" in await read.table(table)
    assert "Start" in (await read.panel(table, room.sara)).buttons


async def test_someone_who_can_no_longer_see_the_channel_cannot_open_it(room, app, over):
    room.hide(CHANNEL, room.ali)
    with refused(Why.OUT_OF_SIGHT):
        await app.opening.rematch(room.in_dm(room.ali), over)
    assert not await app.find.is_taken(room.sara)


async def test_nor_sit_down_at_it(room, app, over):
    table = await rematch(room, over, room.sara)
    room.hide(CHANNEL, room.ali)
    with refused(Why.OUT_OF_SIGHT):
        await app.seating.join(room.in_dm(room.ali), table)


@pytest.mark.parametrize(
    ("void", "tally"),
    [(False, "Wins in 3 matches: Ali **3** · Sara **0**"), (True, "Wins in 2 matches: Ali **2**")],
)
async def test_the_first_match_carries_on_the_whole_tally_less_what_is_void(
    room, app, read, void, tally
):
    first = table = await room.start(room.sara, room.ali)
    for _ in range(3):
        last = await room.end(await room.finish_deal(table), room.sara)
        if void and last == first:
            await app.referee.void_match(room.admin, first)
        table = await rematch(room, first, room.sara, room.ali)
    assert tally in await read.panel(last, room.ali)


async def test_a_match_in_play_has_none(room, app):
    table = await room.start(room.sara, room.ali)
    with refused(Why.STALE):
        await app.opening.rematch(room.sara, table)
    assert room.threads == []


@pytest.mark.parametrize("changed", ["rules", "computers"])
async def test_it_accepts_only_the_match_that_it_is_a_rematch_of(room, app, read, over, changed):
    table = await rematch(room, over, room.sara, room.ali)
    if changed == "rules":
        await app.lobby.choose_preset(room.sara, table, None)
    else:
        await app.lobby.add_computer(room.sara, table)

    with refused(Why.NOT_THE_SAME, f"<#{CHANNEL.id}>"):
        await app.opening.rematch(room.in_dm(room.khala), over)

    assert "Waiting for Khala" in await read.table(table)
    assert (await app.seating.join(room.khala, table)).table.deal_number == 1


async def test_someone_who_left_can_accept_from_their_dm(room, read):
    over = await room.leave(await room.start(room.sara, room.ali), room.ali)
    await room.end(over, room.sara)
    assert "Rematch" in (await read.panel(over, room.ali)).buttons
    table = await rematch(room, over, room.sara, room.in_dm(room.ali))
    assert (await room.seen(table)).deal_number == 1


async def test_it_is_not_offered_once_the_channel_is_gone(room, app, read):
    table = await room.start(room.sara, room.ali)
    await app.servers.channel_deleted(CHANNEL.server, CHANNEL.id)
    panel = await read.panel(table, room.ali)
    assert "channel is gone" in panel
    assert "Rematch" not in panel.buttons
