"""Finding someone to play: Notify me, Call players, and a server's open seats."""

import pytest

from bot.app.calling import MOST_CALLED, MOST_OPEN
from bot.storage.servers import CALL_EVERY
from bot.tables.refusals import Why
from tests.app.room import CHANNEL, DAY, SERVER, refused


async def notify(room, *actors):
    for actor in actors:
        await room.app.calling.notify(actor, True)


async def notified(room, server=SERVER):
    people = (await room.app.calling.audience(server)).people
    return [room.actors[user].person.name for user in people]


async def open_to(room, actor):
    return [table.id for table in (await room.app.calling.open_seats(actor)).tables]


async def test_notify_me_switches_over_or_is_set(room, app):
    asked = (None, None, True, True, None, False, False, None)
    answers = [(await app.calling.notify(room.ali, on), await notified(room)) for on in asked]
    on, off = (True, ["Ali"]), (False, [])
    assert answers == [on, off, on, on, off, off, off, on]


async def test_it_is_for_one_server_and_outlasts_a_restart(room, app):
    await notify(room, room.ali, room.in_another_server(room.khala))
    await app.calling.notify(room.in_another_server(room.ali), False)
    await room.restart()
    assert (await notified(room), await notified(room, 2 * SERVER)) == (["Ali"], ["Khala"])


async def test_nobody_is_called_while_they_are_barred(room, app):
    await notify(room, room.ali, room.in_another_server(room.ali))
    await app.referee.bar(room.admin, room.ali.id)
    assert (await notified(room), await notified(room, 2 * SERVER)) == ([], ["Ali"])
    await app.referee.unbar(room.admin, room.ali.id)
    assert await notified(room) == ["Ali"]


async def test_it_goes_when_the_person_is_forgotten_or_the_server_is_deleted(room, app):
    await notify(room, room.ali, room.in_another_server(room.ali), room.khala)
    await room.forget(room.ali)
    assert str(room.ali.id) not in room.everything_stored
    assert await notified(room) == ["Khala"]
    for _ in range(2):
        await app.servers.tidy(lambda _server: False)
        await room.restart(down_for=30 * DAY)
    assert str(room.khala.id) not in room.everything_stored


@pytest.mark.parametrize("role", [None, 5])
async def test_a_call_is_for_those_who_asked_and_are_not_there_already(room, app, role):
    await app.server_settings.change(room.admin, role=role)
    await notify(room, room.sara, room.ali, room.khala, room.dev, room.moderator)
    table = await room.lobby(room.sara, room.ali, invite=room.guest(room.khala))
    call = await app.calling.to_table(room.moderator, table, has_role=bool(role))
    assert (call.people, call.left_out) == ([room.dev.id], 0)
    assert (await app.calling.audience(SERVER)).role == role


async def test_with_nobody_to_call_the_servers_one_call_is_not_used_up(room, app):
    await app.server_settings.change(room.admin, role=5)
    await notify(room, room.sara, room.ali)
    table = await room.lobby(room.sara, room.ali)
    with refused(Why.NOBODY_TO_CALL, "**Notify me**"):
        await app.calling.to_table(room.sara, table, has_role=False)
    assert (await app.calling.to_table(room.sara, table, has_role=True)).people == []


async def test_the_limit_holds_in_a_server_that_has_never_chosen_a_role(room, app):
    async def call():
        return await app.calling.to_table(room.sara, table, has_role=False)

    await notify(room, room.ali)
    table = await room.lobby(room.sara)
    await (await call()).give_back()
    await call()
    again_at = room.now + CALL_EVERY
    await room.wait(CALL_EVERY / 2)
    await app.seating.join(room.khala, table)
    with refused(Why.CALLED_LATELY, at=again_at):
        await call()
    await room.wait(CALL_EVERY / 2 + 1)
    assert (await call()).people == [room.ali.id]


async def test_of_more_than_one_message_can_mention_some_are_drawn_by_lot(room, app):
    people = [room.person(f"Player{n}") for n in range(MOST_CALLED + 5)]
    await notify(room, *people)
    table, heard = await room.lobby(room.sara), set()
    for _ in range(5):
        call = await app.calling.to_table(room.sara, table, has_role=False)
        assert (len(set(call.people)), call.left_out) == (MOST_CALLED, 5)
        heard |= set(call.people)
        await call.give_back()
    assert heard == {each.id for each in people}


async def test_a_tournament_calls_those_who_have_not_entered(room, app, club):
    await notify(room, room.sara, room.ali)
    await club.open(2)
    with refused(Why.NOBODY_TO_CALL):
        await app.calling.to_tournament(room.ali, club.id, has_role=False)
    await notify(room, room.dev)
    call = await app.calling.to_tournament(room.ali, club.id, has_role=False)
    assert call.people == [room.dev.id]
    assert "Call players" in (await club.message(can_call=True)).buttons
    assert "Call players" not in (await club.message()).buttons


async def test_open_seats_are_this_servers_in_channels_that_i_can_see(room, read):
    secret = room.new_channel()
    channels = CHANNEL, secret, room.new_channel(secret.id), room.new_channel(CHANNEL.id)
    tables = [await room.lobby(room.inside(room.sara, channel)) for channel in channels]
    await room.lobby(room.in_another_server(room.ali))
    await room.solo(room.ali)
    room.hide(secret, room.dev)

    assert await open_to(room, room.khala) == tables[::-1]
    assert await open_to(room, room.dev) == [tables[3], tables[0]]
    assert await open_to(room, room.in_dm(room.dev)) == []
    shown = await read.games(room.dev)
    assert f"`B` <#{CHANNEL.id}>" in shown
    assert "Sara · waiting to start" in shown
    assert shown.actions["Join B"] == f"join:{tables[0]}"


async def test_a_seat_that_i_have_or_could_not_take_is_not_open_to_me(room, app):
    table = await room.lobby(room.sara, room.ali, room.khala, invite=room.guest(room.dev))
    await room.kick(table, room.sara, room.khala)
    await app.referee.bar(room.admin, room.moderator.id)
    for actor in room.sara, room.ali, room.khala, room.moderator:
        assert await open_to(room, actor) == []
    assert await open_to(room, room.watcher) == await open_to(room, room.dev) == [table]
    await app.lobby.choose_invited_only(room.sara, table, True)
    assert await open_to(room, room.watcher) == []


async def test_a_table_that_is_full_or_closed_has_none(room, app):
    table = await room.lobby(room.sara, game="satamataks", computers=7)
    assert await open_to(room, room.ali) == []
    await app.lobby.remove_computer(room.sara, table)
    assert await open_to(room, room.ali) == [table]
    await room.end(table, room.sara)
    assert await open_to(room, room.ali) == []


async def test_a_seat_left_in_a_match_is_open_until_someone_claims_it(room, app, read):
    table = await room.start(room.sara, room.ali, room.khala)
    assert await open_to(room, room.dev) == []
    await room.leave(table, room.khala)
    assert await open_to(room, room.dev) == await open_to(room, room.khala) == [table]
    assert "a seat is free" in await read.games(room.dev)
    await app.seating.join(room.dev, table)
    assert await open_to(room, room.dev) == await open_to(room, room.watcher) == []


async def test_only_the_newest_tables_are_listed(room):
    hosts = [room.person(f"Host{n}") for n in range(MOST_OPEN + 1)]
    tables = [await room.lobby(room.inside(host, room.new_channel())) for host in hosts]
    assert await open_to(room, room.sara) == tables[:0:-1]


async def test_a_tournament_is_listed_to_those_who_could_enter_and_its_tables_never(
    room, app, read, club
):
    async def listed(actor):
        return [each.id for each in (await app.calling.open_seats(actor)).tournaments]

    await club.open(4)
    await club.do("kick", room.sara, room.dev.id)
    room.hide(CHANNEL, room.moderator)
    assert await listed(room.watcher) == [club.id]
    assert (await read.games(room.watcher)).actions["Join A"] == f"enter:{club.id}"
    for actor in room.ali, room.dev, room.moderator:
        assert await listed(actor) == []

    await club.do("start", room.sara)
    await room.leave(await club.table_of(room.ali), room.ali)
    assert await open_to(room, room.watcher) == []
    await club.do("end", room.sara)
    assert await listed(room.watcher) == []


async def test_a_call_from_a_private_thread_lets_nobody_into_it(room, app):
    await app.calling.notify(room.ali)
    host = room.inside(room.sara, room.new_channel(CHANNEL.id)._replace(private=True))
    with refused(Why.NOBODY_TO_CALL):
        await app.calling.to_table(host, await room.lobby(host), has_role=False)
