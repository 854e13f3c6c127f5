"""A server's remedies for a cheat or a pest: voiding a result, and barring a member."""

import pytest

from bot.app.tournaments import NewTournament
from bot.games.satti import SATTI
from bot.screens import rulings
from bot.tables.refusals import Why
from tests.app.reader import Shown, question
from tests.app.room import refused
from tests.decks import SARA_WINS


@pytest.fixture
async def won(room):
    """A match in which Sara beat Ali."""
    table = await room.start(room.sara, room.ali, rules={"deals": 1}, deck=SARA_WINS)
    return await room.finish_match(table)


async def listing(room):
    found, more = await room.app.referee.rulings(room.admin, range(10))
    return Shown(rulings.listing(0, found, more=more))


async def test_a_void_match_stays_in_the_history_and_counts_for_nothing_until_undone(
    room, app, read, won
):
    stats = await read.stats(room.sara)
    asked = await question(rulings.confirm_void_match, app.referee.void_match, room.admin, won)
    assert "you can undo this" in asked
    assert await read.stats(room.sara) == stats

    await app.referee.void_match(room.admin, won)

    sheet = await read.sheet(won, room.admin)
    assert "Void." in sheet
    assert "🥇" not in sheet
    assert "🚫" in await read.history()
    assert "No finished matches" in await read.stats(room.sara)
    for by in "rating", "tonight":
        assert "Nobody" in await read.leaderboard(by)
    assert [each.value for each in (await listing(room)).choices("Open a match")] == [str(won)]

    await app.referee.restore_match(room.admin, won)
    assert await read.winners(won) == ["Sara"]
    assert await read.stats(room.sara) == stats
    assert "nothing is void" in await listing(room)


async def test_only_a_referee_rules_and_only_on_what_has_a_result(room, app, read, won):
    assert "Void" not in (await read.sheet(won, room.moderator)).buttons
    for use_case, about in (
        (app.referee.void_match, won),
        (app.referee.restore_match, won),
        (app.referee.rulings, range(10)),
        (app.referee.bar, room.ali.id),
        (app.referee.unbar, room.ali.id),
    ):
        with refused(Why.REFEREES_ONLY, "Manage Server"):
            await use_case(room.moderator, about)

    table = await room.finish_deal(await room.start(room.sara, room.ali))
    assert "Void" not in (await read.sheet(table, room.admin)).buttons
    with refused(Why.NOT_VOIDABLE):
        await app.referee.void_match(room.admin, table)


async def test_a_void_tournament_loses_its_title_and_all_of_its_matches(room, app, read, club):
    [table] = await club.start(2, rounds=1)
    await club.finish()
    [champion] = [room.actors[e.user] for e in (await club.stored()).entrants if e.champion]

    await app.referee.void_tournament(room.admin, club.id)

    assert "🥇" not in await club.standings(room.admin)
    assert "🏆" not in await read.history()
    assert "No finished matches" in await read.stats(champion)
    assert room.ratings == {}
    with refused(Why.VOID_WITH_ITS_TOURNAMENT):
        await app.referee.restore_match(room.admin, table)
    assert (await listing(room)).choices("Open a tournament")

    await app.referee.restore_tournament(room.admin, club.id)
    assert "1 tournament title" in await read.stats(champion)
    assert next(iter(room.ratings)) == champion.person.name


async def test_a_ruling_on_a_match_or_a_tournament_leaves_the_other_void(room, app, club, won):
    await club.start(2, rounds=1)
    await club.finish()
    await app.referee.void_tournament(room.admin, club.id)

    await app.referee.void_match(room.admin, won)
    assert room.ratings == {}
    for ruling in app.referee.restore_tournament, app.referee.void_tournament:
        await ruling(room.admin, club.id)
    assert room.ratings == {}


async def test_voiding_one_of_its_tables_works_out_the_points_and_the_title_again(
    room, app, read, club
):
    first, second = await club.start(4, seats=2, rounds=1)
    others = await club.seated_at(second)
    await club.finish()
    before = await read.history()

    await app.referee.void_match(room.admin, first)

    points = await club.points()
    assert sorted(points.values()) == [0, 0, 0, 12]
    [leader] = [actor for actor in others if points[actor.person.name]]
    assert [actor for actor in club.people if "title" in await read.stats(actor)] == [leader]
    await app.referee.restore_match(room.admin, first)
    assert await read.history() == before


async def test_a_barred_member_is_taken_from_tables_tournaments_and_boards(
    room, app, read, club, won
):
    table = await room.start(room.ali, room.sara, room.khala)
    club.people = [room.ali, room.sara]
    await club.open(2)

    await app.referee.bar(room.admin, room.sara.id)

    assert "Computer for Sara" in await read.table(table)
    assert "Sara" not in await club.message()
    for by in "rating", "tonight":
        assert "Sara" not in await read.leaderboard(by)
    assert f"<@{room.sara.id}> is barred" in await listing(room)
    side = room.new_channel()
    sara = room.inside(room.sara, side)
    for use_case, *arguments in (
        (club.do, "join", room.sara),
        (app.opening.rematch, room.sara, won),
        (room.lobby, sara),
        (app.tournaments.open, sara, NewTournament(SATTI)),
        (room.lobby, room.inside(room.dev, side), sara),
    ):
        with refused(Why.BARRED):
            await use_case(*arguments)
    assert room.threads == []
    assert await room.hand(await room.solo(room.sara), room.sara)

    assert await app.referee.unbar(room.admin, room.sara.id)
    assert "Sara" in await read.leaderboard()
    assert (await club.do("join", room.sara)).tournament.is_playing(room.sara.id)


async def test_forgetting_does_not_lift_a_bar(room, app):
    await app.referee.bar(room.admin, room.ali.id)
    assert (await room.forget(room.ali)).barred
    with refused(Why.BARRED):
        await room.lobby(room.ali)


async def test_a_mistaken_ruling_changes_nothing(room, app):
    with refused(Why.NOT_BARRABLE):
        await app.referee.bar(room.admin, room.admin.id)
    with refused(Why.NOT_BARRABLE):
        await app.referee.bar(room.admin, room.dev.id, is_bot=True)
    assert not await app.referee.unbar(room.admin, room.ali.id)
    assert room.sql("SELECT * FROM bars") == []


async def test_a_bar_reaches_nothing_in_another_server(room, app, club):
    club.people = [room.in_another_server(each) for each in (room.sara, room.ali)]
    table = await room.start(*club.people)
    await club.open(2)
    await app.referee.bar(room.admin, room.ali.id)
    assert (await room.view(table, room.ali)).seat
    assert (await club.stored()).is_playing(room.ali.id)
