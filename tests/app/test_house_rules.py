"""A server's house rules, and the tables that they shape."""

from functools import partial

import pytest

from bot.games.satti import SATTI
from bot.screens.settings import house_rules
from bot.tables.options import TABLE
from bot.tables.refusals import Why
from tests.app.reader import Shown
from tests.app.room import SERVER, refused


def stored(room):
    return room.sql("SELECT subject FROM house_rules ORDER BY subject")


async def test_they_are_kept_for_their_server_and_start_its_lobbies(room, app, read):
    await room.house_rules("satti", ace="high")
    await room.house_rules("satti", opening="7D", sevens_first=True)
    await room.house_rules("satamataks", target=300)
    await room.restart()

    in_force = await app.house_rules.to_manage(room.admin)
    assert (in_force["satti"].ace, in_force["satamataks"].target) == ("high", 300)
    assert in_force[TABLE].clock == "2m"
    assert (await app.house_rules.of_games(room.sara))["satti"] == in_force["satti"]
    here, there = await room.lobby(room.sara), await room.lobby(room.in_another_server(room.sara))
    assert "7♦ opens · ace high · a point a card · sevens first" in await read.table(here)
    assert "7♥ opens · ace low" in await read.table(there)


async def test_a_reset_can_be_of_one_subject_or_of_all(room, app):
    await room.house_rules("satti", ace="high")
    await room.house_rules(TABLE, clock="off")
    await app.house_rules.reset(room.admin, "satti")
    assert stored(room) == [(TABLE,)]
    await app.house_rules.reset(room.admin)
    assert stored(room) == []


async def test_only_someone_who_manages_the_server_sets_them(room, app):
    rules = app.house_rules
    for use_case, *arguments in (
        (rules.to_manage,),
        (rules.change, "satamataks", {"target": 300}),
        (rules.change, TABLE, {"clock": "off"}),
        (rules.pick, "satti", "ace", "high"),
        (rules.apply_preset, "satti", "quick"),
        (rules.reset,),
        (partial(app.server_settings.change, role=5),),
        (partial(app.server_settings.change, channel=1, zone="UTC"),),
        (app.server_settings.calendar,),
        (app.server_settings.stop_news,),
        (app.server_settings.clear_role,),
    ):
        with refused(Why.MANAGERS_ONLY, "Manage Server"):
            await use_case(room.moderator, *arguments)
    assert stored(room) == room.sql("SELECT * FROM calls") == []


async def test_a_limit_below_ten_is_refused_and_changes_nothing(room):
    with refused(Why.OUT_OF_SPAN, "`limit` is from 10 to 500, or 0 for none"):
        await room.house_rules("satti", limit=5, ace="high")
    assert stored(room) == []


@pytest.mark.parametrize(
    ("use_case", "arguments"),
    [
        ("pick", ("satti", "ace", "middle")),
        ("pick", ("satti", "deals", "x")),
        ("apply_preset", ("satti", "rung")),
        ("to_manage", ("rung",)),
    ],
)
async def test_a_choice_from_another_release_changes_nothing(room, app, use_case, arguments):
    with refused(Why.RULE_GONE, "out of date"):
        await getattr(app.house_rules, use_case)(room.admin, *arguments)
    assert stored(room) == []


async def test_everyone_is_not_a_role_to_call(room, app):
    with refused(Why.NOT_EVERYONE, "never call everyone"):
        await app.server_settings.change(room.admin, role=SERVER)
    assert room.sql("SELECT * FROM calls") == []


async def test_a_preset_with_a_number_of_deals_turns_the_servers_limit_off(room, app):
    async def sheet():
        rules = (await app.house_rules.to_manage(room.admin))["satti"]
        return Shown(house_rules.sheet(house_rules.Section(house_rules.of_game(SATTI), rules), ()))

    await room.house_rules("satti", limit=100, deals=3)
    assert "The limit ends the match, and not a number of deals. ✏️" in await sheet()
    await app.house_rules.apply_preset(room.admin, "satti", "quick")
    assert "After 1 deal the lowest total wins." in await sheet()


async def test_a_match_keeps_the_rules_it_started_with(room, read):
    table = await room.start(room.sara, room.ali)
    await room.house_rules("satti", ace="high")
    await room.house_rules(TABLE, clock="off")
    await room.restart()
    assert "from the ace up to the king" in await read.rules(table)
    assert "2 minutes a turn" in await read.rules(table)


async def test_an_open_lobby_keeps_the_house_rules_that_it_opened_with(room, app, read):
    await room.house_rules("satti", deals=9)
    table = await room.lobby(room.sara)
    opened_with = await read.table(table)
    await room.house_rules("satti", ace="high", deals=2)
    await app.lobby.choose_preset(room.sara, table, "badam-satti")
    assert "7 deals · 7♥ opens · ace low" in await read.table(table)
    await room.restart()
    await app.lobby.choose_preset(room.sara, table, None)
    assert await read.table(table) == opened_with


async def test_a_preset_lies_over_the_house_rules_and_under_the_options_given(room, app, read):
    await room.house_rules("satti", ace="high", deals=9)
    table = await room.lobby(room.sara, rules={"deals": 2})
    for preset, scoring in ("badam-satti", "pips count"), (None, "a point a card"):
        await app.lobby.choose_preset(room.sara, table, preset)
        assert f"2 deals · 7♥ opens · ace high · {scoring}" in await read.table(table)


async def test_a_preset_or_an_option_that_sets_deals_turns_the_limit_off(room, app, read):
    await room.house_rules("satti", limit=100)
    table = await room.lobby(room.sara)
    for preset, length in ("quick", "1 deal"), ("fan-tan", "until a total reaches 100"):
        await app.lobby.choose_preset(room.sara, table, preset)
        assert f"{length} · " in await read.table(table)
    await room.end(table, room.sara)

    table = await room.lobby(room.sara, rules={"deals": 2})
    for preset in "quick", None:
        await app.lobby.choose_preset(room.sara, table, preset)
        assert "2 deals · " in await read.table(table)
    assert room.sql("SELECT rules, asked FROM matches")[-1] == ('{"deals":2}', '{"deals": 2}')
