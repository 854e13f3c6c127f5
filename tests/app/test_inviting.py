"""A host keeps a seat for someone, and may keep the table for those who are invited."""

import pytest

from bot.app.opening import RematchOutcome
from bot.screens.table.lobby import confirm_start
from bot.tables.refusals import Why
from bot.tables.roster import Status
from tests.app.reader import question
from tests.app.room import refused


async def invite(room, table, actor, by=None):
    await room.app.lobby.invite(by or room.sara, table, room.guest(actor))
    return table


async def invited(room, table):
    return [player.name for player in (await room.table(table)).roster.invited]


async def test_a_seat_is_kept_at_the_opening_or_later_and_outlasts_a_restart(room, read):
    table = await invite(room, await room.lobby(room.sara, invite=room.guest(room.ali)), room.khala)
    await room.restart()
    lobby = await read.table(table)
    assert "Waiting for Ali and Khala to tap **Join**. Then the host taps **Start**." in lobby
    assert lobby.screen.call is None
    games = await read.games(room.ali)
    assert "A seat is kept for you" in games
    assert games.actions["Join A"] == f"join:{table}"


async def test_neither_a_person_nor_a_computer_can_have_it(room, app):
    table = await room.lobby(room.sara, game="satamataks", computers=6, invite=room.guest(room.ali))
    with refused(Why.FULL):
        await app.seating.join(room.khala, table)
    with refused(Why.FULL):
        await app.lobby.add_computer(room.sara, table)
    with refused(Why.FULL):
        await invite(room, table, room.khala)
    await app.seating.join(room.ali, table)
    assert await room.status(table, room.ali) is Status.PRESENT


async def test_a_table_cannot_open_with_a_computer_in_it(room):
    with refused(Why.FULL):
        await room.lobby(room.sara, game="satamataks", computers=7, invite=room.guest(room.ali))
    assert room.sql("SELECT * FROM matches") == []


@pytest.mark.parametrize(
    ("why", "whom", "known"),
    [
        (Why.NOT_INVITABLE, "sara", {}),
        (Why.NOT_INVITABLE, "ali", {"is_member": False}),
        (Why.GUEST_CANNOT_SEE, "ali", {"sees_channel": False}),
        (Why.GUEST_UNWELCOME, "dev", {}),
    ],
)
async def test_not_for_me_a_bot_or_someone_unseeing_or_barred(room, app, why, whom, known):
    await app.referee.bar(room.admin, room.dev.id)
    guest = room.guest(getattr(room, whom), **known)
    with refused(why):
        await room.lobby(room.sara, invite=guest)
    table = await room.lobby(room.sara)
    with refused(why):
        await app.lobby.invite(room.sara, table, guest)
    assert await invited(room, table) == []


async def test_nor_for_someone_who_was_kicked_or_is_expected_already(room):
    table = await room.lobby(room.sara, room.ali, room.khala, invite=room.guest(room.dev))
    await room.kick(table, room.sara, room.khala)
    with refused(Why.GUEST_UNWELCOME):
        await invite(room, table, room.khala)
    for actor in room.ali, room.dev:
        with refused(Why.ALREADY_EXPECTED):
            await invite(room, table, actor)
    assert await invited(room, table) == ["Dev"]


async def test_only_the_host_invites_and_only_before_the_deal(room, app):
    table = await room.lobby(room.sara, room.ali)
    with refused(Why.HOST_ONLY):
        await invite(room, table, room.dev, by=room.ali)
    with refused(Why.HOST_ONLY):
        await app.lobby.choose_invited_only(room.ali, table, True)
    await app.lobby.start(room.sara, table)
    with refused(Why.ALREADY_STARTED):
        await invite(room, table, room.dev)


async def test_the_host_can_take_it_back_until_it_is_taken(room, app, read):
    table = await room.lobby(room.sara, room.ali, invite=room.guest(room.dev))
    [offered] = (await read.more(table, room.sara)).choices("Take back")
    assert (offered.label, offered.value) == ("Dev", str(room.dev.id))
    assert (await read.more(table, room.ali)).choices("Take back") is None
    with refused(Why.HOST_ONLY):
        await app.lobby.uninvite(room.ali, table, room.dev.id)
    await app.lobby.uninvite(room.sara, table, room.dev.id)
    assert await invited(room, table) == []
    await app.seating.join(room.dev, await invite(room, table, room.dev))
    with refused(Why.NOT_INVITED):
        await app.lobby.uninvite(room.sara, table, room.dev.id)
    assert await room.status(table, room.dev) is Status.PRESENT


async def test_no_thanks_frees_a_seat_that_is_kept_and_never_one_that_is_taken(room, app):
    table = await invite(room, await room.lobby(room.sara, invite=room.guest(room.ali)), room.dev)
    await app.seating.decline(room.dev, table)
    assert await invited(room, table) == ["Ali"]
    await app.seating.join(room.ali, table)
    for actor in room.ali, room.dev, room.sara:
        with refused(Why.NO_SEAT_KEPT):
            await app.seating.decline(actor, table)
    await app.lobby.start(room.sara, table)
    with refused(Why.NO_SEAT_KEPT):
        await app.seating.decline(room.ali, table)
    assert await room.status(table, room.ali) is Status.PRESENT


@pytest.mark.parametrize("answer", ["join", "decline", "leave"])
async def test_the_last_answer_does_not_start_the_match(room, app, answer):
    table = await room.lobby(room.sara, computers=1, invite=room.guest(room.ali))
    await getattr(app.seating, answer)(room.ali, table)
    await room.settle()
    assert ((await room.seen(table)).deal_number, await invited(room, table)) == (0, [])


async def test_the_host_is_asked_before_starting_without_a_guest(room, app):
    table = await room.lobby(room.sara, room.ali, invite=room.guest(room.dev))
    assert "kept for Dev" in await question(confirm_start, app.lobby.start, room.sara, table)
    await app.lobby.start(room.sara, table)
    assert ((await room.seen(table)).roster.seats, await invited(room, table)) == (2, [])


async def test_a_rematch_with_a_guest_waits_for_the_host_and_calls_only_its_own(room, app, read):
    over = await room.end(await room.start(room.sara, room.ali), room.sara)
    table = (await app.opening.rematch(room.sara, over)).view.table.id
    await invite(room, table, room.dev)
    assert (await read.table(table)).screen.call.users == (room.ali.id,)
    await app.opening.rematch(room.ali, over)
    await app.seating.join(room.dev, table)
    await room.settle()
    seen = await room.seen(table)
    assert (seen.deal_number, seen.roster.seats) == (0, 3)


async def test_an_old_rematch_button_does_not_accept_an_invitation_to_another_game(room, app):
    over = await room.end(await room.start(room.sara, room.ali), room.sara)
    table = await room.lobby(room.khala, game="satamataks", invite=room.guest(room.ali))
    rematch = await app.opening.rematch(room.ali, over)
    assert rematch.outcome is not RematchOutcome.JOINED
    assert rematch.view.table.id != table
    assert await invited(room, table) == ["Ali"]


async def test_a_table_for_the_invited_turns_others_away_until_the_host_opens_it(room, app, read):
    await app.calling.notify(room.watcher)
    table = await room.lobby(room.sara, invite=room.guest(room.ali), invited_only=True)
    await room.restart()
    assert "For invited players only" in await read.table(table)
    with refused(Why.INVITED_ONLY, "`/games`"):
        await app.seating.join(room.dev, table)
    with refused(Why.INVITED_ONLY):
        await app.calling.to_table(room.sara, table, has_role=False)
    await app.seating.join(room.ali, table)
    await app.lobby.choose_invited_only(room.sara, table, False)
    await app.seating.join(room.dev, table)
    assert (await room.seen(table)).roster.seats == 3


async def test_in_its_match_a_seat_that_is_left_is_only_for_whoever_left_it(room, app, read):
    table = await room.lobby(room.sara, room.ali, room.khala)
    await app.lobby.choose_invited_only(room.sara, table, True)
    await app.lobby.start(room.sara, table)
    await room.leave(table, room.khala)
    await room.restart()
    assert "A seat is free" not in await read.table(table)
    with refused(Why.INVITED_ONLY):
        await app.seating.join(room.dev, table)
    await app.seating.join(room.khala, table)
    assert await room.status(table, room.khala) is Status.PRESENT
