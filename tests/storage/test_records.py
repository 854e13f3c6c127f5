"""What is kept beside the tables: standings, posts, people and servers."""

import time
from functools import partial

from bot.competitions.standings import Standing, ranked
from bot.games.satti import SATTI
from bot.storage.engines.sqlite import SQLite
from bot.storage.messages.posts import Posts
from bot.storage.people.profiles import People, Profile
from bot.storage.records.standings import Standings
from bot.storage.servers import Calls, Servers
from bot.tables import play
from bot.tables.options import TABLE, Preferences, TableRules
from bot.tables.posts import Post, PostKey, Shown
from bot.tables.store import Shard
from bot.tables.views import table_view
from tests.storage.club import ASHA, BILAL, GUILD, NOW, OTHER_GUILD, PEOPLE

BOARD, HAND = PostKey("table"), PostKey("hand", ASHA.id)
POST = Post(2**60, 2**60 + 1, deal=2, embeds=True, files=False)


async def test_stats_add_up_a_persons_matches_in_one_server(club, database):
    satti = [await club.finished(), await club.finished(deals=2)]
    await club.finished("satamataks")
    await club.finished(guild=OTHER_GUILD)
    await club.finished(practice=True)

    sevens, rummy = await Standings(database).stats(GUILD, ASHA.id)

    assert (sevens.game, sevens.matches, sevens.deals) == ("satti", 2, 3)
    assert sevens.wins == sum(0 in table.match.winners for table in satti)
    assert sevens.points == sum(table.match.totals[0] for table in satti)
    assert sevens.rating.matches == 2
    assert (rummy.game, rummy.matches, rummy.rating.matches) == ("satamataks", 1, 1)


async def test_head_to_head_compares_two_peoples_places_in_each_game_of_one_server(club, database):
    tables = [await club.finished(game) for game in ("satti", "satti", "satti", "satamataks")]
    await club.finished(guild=OTHER_GUILD)
    await club.finished(practice=True)
    expected = {"satti": [0, 0, 0], "satamataks": [0, 0, 0]}
    for table in tables:
        places = {each.player.user: each.place for each in table_view(table).result}
        gap = places[ASHA.id] - places[BILAL.id]
        expected[table.setup.game.name][2 if gap == 0 else gap > 0] += 1

    found = await Standings(database).head_to_head(GUILD, ASHA.id, BILAL.id)

    assert {game: list(score) for game, score in found.items()} == expected
    assert await Standings(database).head_to_head(GUILD, ASHA.id, 1) == {}


async def test_leaderboards_go_by_rating_or_by_wins_since_a_date(club, database):
    table, standings = await club.finished(), Standings(database)
    winner = PEOPLE[table.match.winners[0]]

    (_, first), _, (_, last) = ranked(await standings.by_rating(GUILD, "satti"))
    assert (first.user, first.name) == (winner.id, winner.name)
    assert first.score.points > 1000 > last.score.points

    by_wins = partial(standings.by_wins, GUILD, "satti")
    assert await by_wins(since=club.now) == [Standing(winner.id, winner.name, winner.handle, 1)]
    assert await by_wins(since=club.now + 1) == []


async def test_the_version_shown_is_saved_later_and_outlasts_a_short_stop(club, database):
    table, posts, shard = await club.dealt(), Posts(database), Shard(0, 2)
    posts.note_shown(table.id, table.version)
    assert await posts.shown(table.id) == Shown(table.version)
    assert await Posts(database).shown(table.id) is None
    await posts.save_shown()
    assert [each.behind for each in await posts.to_keep_up(shard)] == [False]

    await club.matches.mark_alive(shard, club.now)
    await club.matches.give_back_downtime(shard, club.now + 60)
    assert await posts.shown(table.id) == Shown(table.version + 1, clock_moved=True)
    assert [each.behind for each in await posts.to_keep_up(shard)] == [True]

    posts.note_shown(table.id, None)
    await posts.save_shown()
    assert await posts.shown(table.id) is None


async def test_posts_are_kept_until_a_finished_match_has_been_shown(club, database):
    table, posts = await club.dealt(), Posts(database)
    await posts.save(table.id, BOARD, Post())
    await posts.save(table.id, BOARD, POST)
    await posts.save(table.id, HAND, Post())
    assert await posts.of(table.id) == {BOARD: POST, HAND: Post()}
    channel = table.setup.channel
    assert await posts.to_keep_up(Shard(0, 2)) == [
        (table.id, table.setup.server, channel, table.version, True)
    ]

    table = await club.tables.change(table.id, partial(play.end, by=ASHA))
    assert await posts.to_keep_up(Shard(0, 2)) == [
        (table.id, table.setup.server, channel, table.version, True)
    ]
    assert await posts.to_keep_up(Shard(1, 2)) == []
    await posts.clear(table.id)
    assert await posts.to_keep_up(Shard(0, 2)) == []


async def test_a_profile_is_the_default_until_one_is_saved(database):
    people = People(database, time.time)
    assert await people.profile(ASHA.id) == Profile()
    await people.prefer(ASHA.id, {"dm": False})
    await people.note_app_language(ASHA.id, "hi")
    await people.prefer(ASHA.id, {"sort": "rank"})
    assert await people.profile(ASHA.id) == Profile(Preferences(dm=False, sort="rank"), "hi")


async def test_a_dm_channel_is_kept_only_for_someone_who_has_played(club, database):
    people = People(database, time.time)
    await people.note_dm_channel(ASHA.id, 2**60)
    assert await people.profile(ASHA.id) == Profile()
    await club.finished()
    for channel in (2**60, None):
        await people.note_dm_channel(ASHA.id, channel)
        assert await people.profile(ASHA.id) == Profile(dm_channel=channel)


async def test_another_process_sees_a_new_preference_within_a_minute_and_never_undoes_it(database):
    now = 0
    assert database.is_shared == (not isinstance(database, SQLite))
    database.is_shared = True
    here, there = People(database, lambda: now), People(database, lambda: now)
    await here.profile(ASHA.id)
    await there.prefer(ASHA.id, {"dm": False})
    assert not (await here.prefer(ASHA.id, {"pings": False})).preferences.dm
    await here.profile(ASHA.id)
    await there.prefer(ASHA.id, {"dm": True})
    now = 61
    assert (await here.preferences(ASHA.id)).dm


async def test_forgetting_leaves_no_trace_of_a_person_and_the_match_whole(club, database):
    table, people, posts = await club.finished(), People(database, time.time), Posts(database)
    await people.note_app_language(ASHA.id, "hi")
    await Calls(database).notify(GUILD, ASHA.id)
    await posts.save(table.id, HAND, POST)

    await people.forget(ASHA.id, NOW)
    await posts.save(table.id, HAND, POST)  # a DM that was on its way

    everything = repr(await club.everything())
    assert str(ASHA.id) not in everything
    assert ASHA.name not in everything
    assert ASHA.handle not in everything
    assert (await club.matches.load(table.id)).match == table.match
    assert len(await Standings(database).stats(GUILD, BILAL.id)) == 1


async def test_house_rules_are_kept_by_server_and_subject(database):
    servers, slow = Servers(database), TableRules(clock="1d")
    await servers.set_house_rules(GUILD, TABLE, TableRules(clock="30s"))
    await servers.set_house_rules(GUILD, TABLE, slow)
    await servers.set_house_rules(GUILD, "satti", SATTI.rules(deals=7))
    await servers.reset_house_rules(GUILD, ["satti"])

    assert await servers.house_rules(GUILD, TABLE, TableRules) == slow
    assert await servers.house_rules(GUILD, "satti", SATTI.rules) == SATTI.rules()
    assert await servers.house_rules(OTHER_GUILD, TABLE, TableRules) == TableRules()


async def test_a_departure_keeps_its_first_date_until_the_bot_returns(database):
    servers = Servers(database)
    await servers.note_departure(GUILD, 100.5)
    await servers.note_departure(GUILD, 200.5)
    assert await servers.departures() == {GUILD: 100.5}
    await servers.note_return(GUILD)
    assert await servers.departures() == {}


async def test_deleting_a_server_takes_all_of_its_rows_and_no_others(club, database):
    servers = Servers(database)
    await club.finished(guild=OTHER_GUILD)
    before = await club.everything()
    await Posts(database).save((await club.finished()).id, BOARD, POST)
    await servers.set_house_rules(GUILD, TABLE, TableRules())
    await servers.note_departure(GUILD, club.now)
    await Calls(database).set_role(GUILD, 1)
    await Calls(database).notify(GUILD, ASHA.id)
    await servers.claim_welcome(GUILD, club.now, club.now)
    await club.tournament()
    assert await servers.with_data() == {GUILD, OTHER_GUILD}

    await servers.delete(GUILD)

    counters = {("matches", 3), ("tournaments", 1), ("deleted matches", 2)}
    assert await club.everything() == before | {"counters": counters}
