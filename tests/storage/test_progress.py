"""Seasons, grades and mistakes, on both engines."""

from datetime import date

from bot.competitions.progress import Graded, PastMistake, SoloRecord
from bot.games.game import Level
from bot.games.registry import GAMES
from bot.storage import schema
from bot.storage.records.ladders import LadderKey
from bot.storage.records.progress import Grades, Mistakes
from bot.storage.records.seasons import Seasons
from bot.storage.records.standings import Standings
from bot.tables.setup import Setup
from bot.tables.store import Shard
from tests.storage.club import ASHA, BILAL, GUILD, NOW, OTHER_GUILD, Club, rest_of_deal

KEY, JANUARY = LadderKey(GUILD, "satti"), date(2027, 1, 1)


async def test_a_seasons_points_are_what_its_matches_added(database):
    club, added = Club(database), {}
    for _ in range(6):
        for user, gain in (await club.finished()).aftermath.season.items():
            added[user] = added.get(user, 0) + gain.points
        club.now += 8 * 3600
    seasons = Seasons(database)
    assert await seasons.before(KEY, date(2027, 4, 1)) == {JANUARY: added}
    board = await Standings(database).with_names(GUILD, added | {-5: 1})
    assert {each.user: each.score for each in board if each.name} == added


async def test_the_upgrade_gives_old_matches_the_points_that_new_ones_get(database):
    club = Club(database)
    for _ in range(5):
        await club.finished()
        club.now += 10 * 3600
    stored = await club.rows("season_points")
    await club.execute("DELETE FROM season_points")
    await club.execute(next(sql for sql in schema.statements(12) if "INSERT" in sql))
    assert await club.rows("season_points") == stored != set()


async def test_a_grade_is_stored_once_and_not_for_someone_forgotten(database):
    club, grades = Club(database), Grades(database)
    table = await club.finished()
    assert len(await grades.pending(Shard(0, 2), 9)) == 3
    assert await grades.pending(Shard(1, 2), 9) == []
    await grades.note_hint(table.id, ASHA.id)
    await club.people.forget(BILAL.id, NOW)
    for user, accuracy in (ASHA.id, 0.5), (ASHA.id, 0.9), (BILAL.id, 0.7):
        await grades.note_hint(table.id, user)
        await grades.save(table.id, user, accuracy, 1, {PastMistake(table.id, 1, 0): 2})
    assert await grades.trend(ASHA.id, "satti") == [Graded(0.5, hinted=True)]
    assert str(BILAL.id) not in repr(await club.everything())


async def test_mistakes_come_in_turn_and_only_where_their_match_can_be_seen(database):
    table, mistakes = await Club(database).finished(), Mistakes(database)
    worst, other = PastMistake(table.id, 1, 4), PastMistake(table.id, 1, 2)
    await Grades(database).save(table.id, ASHA.id, 0.5, 2, {other: 1, worst: 3})
    assert [await mistakes.count(ASHA.id, at) for at in (0, GUILD, OTHER_GUILD)] == [2, 2, 0]
    for expected in worst, other, worst:
        assert await mistakes.next(ASHA.id, GUILD) == expected
        await mistakes.note_dealt(ASHA.id, expected)
    await mistakes.note_missed(ASHA.id, worst)
    assert [await mistakes.note_solved(ASHA.id, each) for each in (worst, other)] == [False, True]


async def test_the_solo_record_leaves_out_dailies_and_shared_tables(database):
    club, game = Club(database), GAMES["satti"]
    await club.finished()
    await club.daily(ASHA)
    solo = await club.tables.open(Setup(game, game.rules(deals=1)).for_one(), [ASHA], 1)
    won = (await club.tables.change(solo.id, rest_of_deal)).roster.at(0).placing.won
    assert await Grades(database).solo_record(ASHA.id) == [
        SoloRecord("satti", Level.STEADY, 1, won, 0)
    ]
