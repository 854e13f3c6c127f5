"""Opening a table, arranging it, and starting."""

import pytest

from bot.app.opening import ChannelTaken, NewTable
from bot.games.game import Level
from bot.games.satti import SATTI
from bot.tables.refusals import Why
from bot.tables.seat_checks import MOST_TABLES_EACH
from tests.app.room import CHANNEL, refused


async def test_the_lobby_shows_its_rules_and_says_that_joining_means_a_dm(room, read):
    shown = await read.table(await room.lobby(room.sara, computers=1, rules={"deals": 3}))
    assert "`1` Sara · host\n`2` 🐯 Tiger Bot · Steady" in shown
    assert "3 deals · 7♥ opens" in shown
    assert "Joining means a DM" in shown
    assert {"Join", "Leave", "Add computer", "Start"} <= set(shown.buttons)


async def test_a_channel_has_one_table_and_a_thread_has_its_own(room, game):
    first = await room.lobby(room.sara, game=game)
    with pytest.raises(ChannelTaken) as taken:
        await room.lobby(room.ali)
    assert (taken.value.here.id, taken.value.obstacle) == (first, None)
    second = await room.start(room.inside(room.ali, room.new_channel(CHANNEL.id)), computers=1)
    assert [(await room.seen(each)).deal_number for each in (first, second)] == [0, 1]


async def test_a_table_needs_two_and_has_a_most(room, app, read):
    table = await room.lobby(room.sara, game="satamataks")
    with refused(Why.TOO_FEW, least=2):
        await app.lobby.start(room.sara, table)
    for _ in range(7):
        await app.lobby.add_computer(room.sara, table)
    with refused(Why.FULL, most=8):
        await app.seating.join(room.ali, table)
    await app.lobby.remove_computer(room.sara, table)
    await app.seating.join(room.ali, table)
    assert "`8` Ali" in await read.table(table)


@pytest.mark.parametrize(("level", "name"), [(Level.RANDOM, "Easy"), (Level.EXPERT, "Expert")])
async def test_computers_play_at_the_level_picked(room, app, read, monkeypatch, game, level, name):
    table, asked = await room.lobby(room.sara, game=game, computers=1), []
    choose = room.parts.computer_pool.choose

    def noting_the_level(game, level, *position, shared):
        asked.append(level)
        return choose(game, level, *position, shared=shared)

    monkeypatch.setattr(room.parts.computer_pool, "choose", noting_the_level)
    await app.lobby.choose_level(room.sara, table, level)
    assert name in await read.table(table)
    await app.lobby.start(room.sara, table)
    await room.settle()
    while len(set((await room.seen(table)).movers)) < 2:
        await room.move(table)
    assert (set(asked), await room.on_turn(table)) == ({level}, room.sara)


async def test_only_the_host_runs_a_table(room, app, game):
    table = await room.lobby(room.sara, room.ali, game=game, computers=1)
    before = room.everything_stored
    for actor in room.watcher, room.ali:
        for why, use_case, *arguments in (
            (Why.HOST_ONLY, app.lobby.start),
            (Why.HOST_ONLY, app.lobby.add_computer),
            (Why.HOST_ONLY, app.lobby.remove_computer),
            (Why.HOST_ONLY, app.lobby.choose_preset, "quick"),
            (Why.HOST_ONLY, app.lobby.choose_level, Level.RANDOM),
            (Why.HOST_ONLY, app.lobby.choose_clock, "off"),
            (Why.HOST_ONLY, app.lobby.choose_hints, True),
            (Why.HOST_OR_MODERATOR, app.play.end),
            (Why.HOST_OR_MODERATOR, app.seating.kick, room.sara.id),
            (Why.HOST_OR_MODERATOR, app.seating.hand_over, room.ali.id),
        ):
            with refused(why, "Only the host, **Sara**"):
                await use_case(actor, table, *arguments)
    assert room.everything_stored == before

    await app.lobby.start(room.sara, table)
    for use_case in app.play.pause, app.play.end:
        with refused(Why.HOST_OR_MODERATOR):
            await use_case(room.ali, table)


async def test_a_player_can_take_over_a_lobby_whose_host_has_gone_silent(room, app, read, game):
    table = await room.lobby(room.sara, game=game)
    await room.wait(9 * 60)
    await app.seating.join(room.ali, table)
    with refused(Why.HOST_ONLY):
        await app.lobby.start(room.ali, table)
    await room.wait(61)
    with refused(Why.HOST_ONLY):
        await app.lobby.start(room.watcher, table)
    await app.lobby.start(room.ali, table)
    assert "Host: Ali" in await read.more(table, room.ali)


async def test_the_host_gives_a_table_its_own_clock_and_hints(room, app, read, game):
    table = await room.lobby(room.sara, room.ali, game=game, clock="1d", hints=True)
    assert "A day a turn · hints on" in await read.table(table)
    assert "Friendly, unrated" in await read.table(table)

    await app.lobby.choose_hints(room.sara, table, False)
    await app.lobby.choose_clock(room.sara, table, "30s")
    assert "30 seconds a turn · no hints" in await read.table(table)
    assert "Rated" in await read.table(table)

    await app.lobby.choose_hints(room.sara, table, True)
    await room.restart()
    await app.lobby.start(room.sara, table)
    assert await room.time_left(table) == 30
    assert "Friendly, unrated" in await read.table(table)
    assert "hints always" in await read.rules(table)
    assert "Hint" in (await read.panel(table, await room.on_turn(table))).buttons


async def test_a_server_that_allows_no_hints_has_no_friendlies(room, app, read):
    await room.house_rules("table", hints="never")
    with refused(Why.NO_FRIENDLIES):
        await room.lobby(room.sara, hints=True)
    table = await room.lobby(room.sara)
    assert "Turn hints on" not in (await read.table(table)).buttons
    with refused(Why.NO_FRIENDLIES):
        await app.lobby.choose_hints(room.sara, table, True)


async def test_a_server_has_a_limit_of_open_tables_and_no_thread_is_left_empty(room, app):
    await room.restart(satti_tables_per_server=1)
    await room.lobby(room.sara)
    with refused(Why.TOO_MANY_TABLES, most=1):
        await room.lobby(room.inside(room.ali, room.new_channel()))
    with refused(Why.TOO_MANY_TABLES, most=1):
        await app.opening.in_thread(room.ali, NewTable(SATTI))
    assert room.threads == []


def in_channels(room, actor, count):
    return [room.inside(actor, room.new_channel()) for _ in range(count)]


async def fill_up(room, actor):
    """Returns the last of their tables."""
    return [await room.lobby(each) for each in in_channels(room, actor, MOST_TABLES_EACH)][-1]


async def test_a_rush_of_lobbies_stops_at_one_persons_limit_and_shuts_nobody_else_out(room):
    rush = in_channels(room, room.sara, MOST_TABLES_EACH + 5)
    answers = await room.at_once(*map(room.lobby, rush))
    assert room.sql("SELECT COUNT(*) FROM matches") == [(MOST_TABLES_EACH,)]
    refusals = [(each.why, each.facts) for each in answers if not isinstance(each, int)]
    assert refusals == [(Why.TOO_MANY_SEATS, {"most": MOST_TABLES_EACH})] * 5
    assert (await room.seen(await room.lobby(room.ali))).roster.host.name == "Ali"


async def test_that_limit_holds_for_joining_and_for_threads_until_a_seat_is_given_up(room, app):
    latest, table = await fill_up(room, room.sara), await room.lobby(room.ali)
    with refused(Why.TOO_MANY_SEATS, "`/games` lists them"):
        await app.seating.join(room.sara, table)

    await room.leave(latest, room.sara)

    assert (await app.seating.join(room.sara, table)).seat
    with refused(Why.TOO_MANY_SEATS):
        await app.opening.in_thread(room.sara, NewTable(SATTI))
    assert room.threads == []


async def test_it_keeps_nobody_from_a_tournament_or_a_solo_match(room, club):
    await fill_up(room, room.sara)
    await club.start(2)
    assert await club.table_of(room.sara)
    assert await room.hand(await room.solo(room.sara), room.sara)


async def test_players_are_called_once_in_thirty_minutes_by_those_at_a_table(room, app):
    table = await room.lobby(room.sara)
    with refused(Why.NOBODY_TO_CALL):
        await app.calling.to_table(room.sara, table, has_role=True)
    await app.server_settings.change(room.admin, role=5)
    with refused(Why.NOT_YOUR_CALL, "**Join** first"):
        await app.calling.to_table(room.watcher, table, has_role=True)
    await app.calling.to_table(room.sara, table, has_role=True)

    again_at = room.now + 1800
    await room.wait(1700)
    await room.restart()
    other = await room.lobby(room.inside(room.dev, room.new_channel(CHANNEL.id)))
    with refused(Why.CALLED_LATELY, f"<t:{int(again_at)}:", at=again_at):
        await app.calling.to_table(room.dev, other, has_role=True)
    await room.wait(101)
    called_to = (await app.calling.to_table(room.dev, other, has_role=True)).setup
    assert called_to.channel == room.threads[0].id


async def test_nobody_is_called_to_a_table_that_is_full_or_has_started(room, app):
    await app.server_settings.change(room.admin, role=5)
    table = await room.lobby(room.sara, game="satamataks", computers=7)
    with refused(Why.FULL):
        await app.calling.to_table(room.sara, table, has_role=True)
    await app.lobby.start(room.sara, table)
    with refused(Why.ALREADY_STARTED):
        await app.calling.to_table(room.sara, table, has_role=True)


async def test_everyone_sees_five_controls_and_the_hosts_choices_are_in_settings(room, app, read):
    table = await room.lobby(room.sara, room.ali, computers=1)
    lobby = await read.table(table)
    assert lobby.buttons == ["Join", "Leave", "Start", "Add computer", "Settings"]
    assert lobby.choices("") is None
    settings = await read.settings(table, room.sara)
    assert all(settings.choices(menu) for menu in ("Rules", "Clock", "Computers"))
    assert settings.choices("Invite someone") == ()
    assert {"Remove computer", "Make it invited only"} <= set(settings.buttons)
    for actor in room.ali, room.watcher:
        with refused(Why.HOST_ONLY):
            await app.lobby.settings(actor, table)
    await app.lobby.start(room.sara, table)
    with refused(Why.ALREADY_STARTED):
        await app.lobby.settings(room.sara, table)


async def test_call_players_is_offered_only_if_someone_could_hear_it_and_join(room, app, read):
    table = await room.lobby(room.sara, game="satamataks", computers=6)
    assert "Call players" not in (await read.table(table)).buttons
    assert "Call players" in (await read.table(table, can_call=True)).buttons
    await app.lobby.choose_invited_only(room.sara, table, True)
    assert "Call players" not in (await read.table(table, can_call=True)).buttons
    await app.lobby.choose_invited_only(room.sara, table, False)
    await app.lobby.add_computer(room.sara, table)
    assert not {"Call players", "Add computer"} & set((await read.table(table, True)).buttons)


async def test_only_two_at_satti_are_told_that_each_will_know_the_others_hand(
    room, app, read, game
):
    async def warned():
        return "each will know the other's hand" in await read.table(table)

    table = await room.lobby(room.sara, game=game)
    assert not await warned()
    await app.seating.join(room.ali, table)
    assert await warned() is (game == "satti")
    await app.lobby.add_computer(room.sara, table)
    assert not await warned()


async def test_a_presets_line_is_what_it_would_give_a_table_of_one_deal(room, app, read):
    table = await room.lobby(room.sara, rules={"deals": 1})
    for choice in (await read.settings(table, room.sara)).choices("Rules")[1:]:
        await app.lobby.choose_preset(room.sara, table, choice.value)
        assert choice.description.startswith("1 deal ·")
        assert "deal" not in choice.label
        assert choice.description in await read.table(table)
