"""A use case refuses what no button or command would have offered, and changes nothing."""

import pytest

from bot.app.opening import NewTable
from bot.app.tournaments import NewTournament
from bot.competitions.standings import Ranking
from bot.games.game import Level
from bot.games.satti import SATTI
from bot.tables.refusals import Why
from tests.app.room import refused


async def changes_nothing(room, why, asked):
    before = room.everything_stored
    with refused(why):
        await asked
    assert room.everything_stored == before


@pytest.mark.parametrize(
    ("choose", "value"),
    [("choose_preset", "no such preset"), ("choose_clock", "5s"), ("choose_level", "genius")],
)
async def test_a_lobby_takes_only_the_choices_that_there_are(room, app, choose, value):
    table = await room.lobby(room.sara)
    await changes_nothing(room, Why.RULE_GONE, getattr(app.lobby, choose)(room.sara, table, value))


@pytest.mark.parametrize(
    ("why", "asked"),
    [
        (Why.FULL, {"computers": -1}),
        (Why.FULL, {"computers": 10**9}),
        (Why.RULE_GONE, {"rules": {"deals": 10**9}}),
        (Why.RULE_GONE, {"rules": {"jokers": 2}}),
        (Why.RULE_GONE, {"clock": "5s"}),
    ],
)
async def test_a_new_table_must_be_within_bounds(room, app, why, asked):
    await changes_nothing(room, why, app.opening.here(room.sara, NewTable(SATTI, **asked)))


@pytest.mark.parametrize(
    "asked", [{"rounds": 0}, {"rounds": 11}, {"clock": "off"}, {"starts_in": -1}]
)
async def test_so_must_a_new_tournament(room, app, asked):
    opening = app.tournaments.open(room.sara, NewTournament(SATTI, **asked))
    await changes_nothing(room, Why.RULE_GONE, opening)


async def test_what_belongs_to_a_server_is_refused_in_a_dm(room, app):
    sara, admin = room.in_dm(room.sara), room.in_dm(room.admin)
    for asked in (
        app.opening.here(sara, NewTable(SATTI)),
        app.tournaments.open(sara, NewTournament(SATTI)),
        app.records.history(sara, range(10)),
        app.boards.leaderboard(sara, SATTI, Ranking.RATING),
        app.calling.notify(sara),
        app.house_rules.for_the_menu(admin),
    ):
        await changes_nothing(room, Why.NEEDS_A_SERVER, asked)
    await changes_nothing(room, Why.MANAGERS_ONLY, app.house_rules.reset(admin))


async def test_a_rematch_is_only_of_a_shared_match_that_is_over(room, app):
    in_play = await room.start(room.sara, room.ali)
    await changes_nothing(room, Why.STALE, app.opening.rematch(room.sara, in_play))
    solo = await room.finish_match((await app.solo.play(room.sara, SATTI)).view.table.id)
    await changes_nothing(room, Why.STALE, app.opening.rematch(room.sara, solo))


async def test_giving_up_is_only_of_a_solo_match_and_for_another_that_can_be_dealt(
    room, app, studies
):
    shared = await room.start(room.sara, room.ali)
    daily = (await app.daily.begin(room.sara, SATTI)).view.table.id
    solo = (await app.solo.play(room.sara, SATTI)).view.table.id
    await room.settle()
    for table in shared, daily:
        await changes_nothing(room, Why.STALE, app.solo.give_up(room.sara, table, 3, Level.STEADY))
    for rivals in 0, 10:
        asked = app.solo.give_up(room.sara, solo, rivals, Level.STEADY)
        await changes_nothing(room, Why.NOT_ITS_RIVALS, asked)


async def test_a_page_must_be_one_that_a_list_could_have(room, app):
    for places in range(-10, 0), range(10**30, 10**30 + 10):
        await changes_nothing(room, Why.STALE, app.records.history(room.sara, places))


async def test_a_preference_or_a_house_rule_must_be_one_that_there_is(room, app):
    await changes_nothing(room, Why.STALE, app.people.prefer(room.sara, {"sort": "colour"}))
    for asked in (
        app.house_rules.change(room.admin, "rung", {}),
        app.house_rules.change(room.admin, "satti", {"ace": "both"}),
        app.house_rules.apply_preset(room.admin, "satti", "500-rum"),
    ):
        await changes_nothing(room, Why.RULE_GONE, asked)


async def test_a_member_chooses_the_length_of_a_match_and_no_other_rule(room, app):
    other = {"ace": "high"}
    await changes_nothing(
        room, Why.RULE_GONE, app.opening.here(room.sara, NewTable(SATTI, rules=other))
    )
    await changes_nothing(
        room,
        Why.NOT_ITS_LENGTH,
        app.tournaments.open(room.sara, NewTournament(SATTI, length=other)),
    )


async def test_an_id_too_large_for_the_database_names_nothing(room, app):
    await changes_nothing(room, Why.NO_TABLE, app.find.view(room.sara, 2**70))
    await changes_nothing(room, Why.NO_TOURNAMENT, app.tournaments.get(room.sara, -(2**70)))
