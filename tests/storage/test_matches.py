"""Tables go into the database and come back the same, whoever else is writing."""

import asyncio
from functools import partial
from uuid import uuid4

import pytest

from bot.games.game import Level
from bot.storage.sight import Sight
from bot.tables import lobby, play, seats
from bot.tables.refusals import Denied, Why
from bot.tables.roster import RequestKey
from bot.tables.store import Conflict, Shard
from tests.storage.club import (
    ASHA,
    BILAL,
    CHANDA,
    GUILD,
    OTHER_GUILD,
    Club,
    one_move,
    rest_of_deal,
)

FIRST, SECOND = Shard(0, 2), Shard(1, 2)


@pytest.fixture
async def rival(connect, location, club):
    """A second process on the same database."""
    return Club(await connect(location))


async def test_a_table_comes_back_as_it_was_after_each_kind_of_change(club, game):
    length = {"satti": {"deals": 3}, "satamataks": {"target": 2000}}[game]
    table = await club.lobby(game, **length)
    assert await club.matches.load(table.id) == table

    for request, step in enumerate(
        (
            partial(seats.join, person=BILAL),
            partial(seats.join, person=CHANDA),
            partial(lobby.add_computer, by=ASHA),
            partial(lobby.arrange, by=ASHA, change=lambda setup: setup.with_level(Level.EXPERT)),
            partial(lobby.arrange, by=ASHA, change=lambda setup: setup.with_preset("quick")),
            partial(lobby.start, by=ASHA),
            one_move,
            play.remind,
            partial(seats.leave, person=BILAL),
            partial(seats.join, person=BILAL),
            rest_of_deal,
            partial(seats.kick, by=ASHA, user=CHANDA.id),
            play.lose_access,
            partial(play.end, by=ASHA),
        ),
    ):
        club.now += 0.25
        key = RequestKey(f"any text @ all, {request}", club.now)
        table = await club.tables.change(table.id, step, key)
        assert await club.matches.load(table.id) == table


async def test_each_deal_is_stored_with_its_scores_and_running_totals(club):
    table = await club.finished(deals=2)
    first, second = table.match.scores
    assert await club.rows("scores") == {
        *((table.id, 1, seat, first[seat], first[seat]) for seat in range(3)),
        *((table.id, 2, seat, second[seat], first[seat] + second[seat]) for seat in range(3)),
    }


async def test_a_writer_that_is_behind_is_refused(club, rival):
    table = await club.dealt()
    await club.tables.change(table.id, play.remind)
    before = await club.everything()
    with pytest.raises(Conflict):
        await rival.matches.save(table, one_move(table, club.now), club.now)
    assert await club.everything() == before


async def test_a_request_that_reaches_two_processes_is_carried_out_once(club, rival, game):
    table = await club.dealt(game)
    await rival.tables.get(table.id)
    request = RequestKey("twice", club.now)
    ours, theirs = await asyncio.gather(
        *(each.tables.change(table.id, one_move, request) for each in (club, rival))
    )
    assert ours == theirs
    assert len(await club.rows("moves")) == 1


async def test_a_process_that_lags_far_behind_does_not_repeat_an_old_request(club, rival):
    table = await club.dealt()
    first, *later = (RequestKey(str(uuid4()), club.now + number) for number in range(20))
    for request in first, *later:
        await club.tables.change(table.id, one_move, request)
    with pytest.raises(Denied) as refusal:
        await rival.tables.change(table.id, one_move, first)
    assert refusal.value.why is Why.STALE
    assert len(await club.rows("moves")) == 20


async def test_two_processes_cannot_both_open_a_table_in_one_channel(club, rival):
    outcomes = await asyncio.gather(
        club.lobby(channel=7), rival.lobby(channel=7), return_exceptions=True
    )
    assert [each.why for each in outcomes if isinstance(each, Denied)] == [Why.ALREADY_SEATED]
    assert await club.matches.count_open(GUILD) == 1


async def test_a_match_that_two_processes_end_counts_once(club, rival):
    table = await club.dealt()
    await rival.tables.get(table.id)
    request = RequestKey("twice", club.now)
    await asyncio.gather(
        *(each.tables.change(table.id, rest_of_deal, request) for each in (club, rival))
    )
    assert len(await club.rows("results")) == 3
    assert [matches for *_, matches, _opponents in await club.rows("ratings")] == [1, 1, 1]


async def test_matches_that_end_at_once_both_count_towards_a_rating(club, rival):
    ours, theirs = await club.dealt(), await rival.dealt()
    await asyncio.gather(
        club.tables.change(ours.id, rest_of_deal), rival.tables.change(theirs.id, rest_of_deal)
    )
    assert [matches for *_, matches, _opponents in await club.rows("ratings")] == [2, 2, 2]


async def test_tables_are_found_by_channel_person_server_and_shard(club):
    older, newer = await club.finished(channel=7), await club.finished(channel=7)
    await club.finished(practice=True)
    waiting = await club.lobby(channel=7)
    elsewhere = await club.dealt(guild=OTHER_GUILD)
    matches = club.matches

    assert await matches.latest_in(7) == waiting.id
    assert await matches.latest_dealt_in(7) == newer.id
    assert await matches.latest_in(8) is None
    assert await matches.open_for(ASHA.id) == [waiting.id, elsewhere.id]
    assert await matches.open_for(BILAL.id) == [elsewhere.id]
    watcher = Sight(GUILD, 1, frozenset(await matches.past_channels(GUILD)))
    assert list(await matches.history(watcher, limit=5, offset=0)) == [newer.id, older.id]
    assert await matches.history(watcher, limit=1, offset=1) == {older.id: club.now}
    assert await matches.place_in_history(watcher, older.id) == 1
    assert await matches.history(watcher._replace(channels=frozenset()), 5, 0) == {}
    assert len(await matches.history(Sight(GUILD, ASHA.id, frozenset()), 5, 0)) == 2
    assert await matches.count_open(GUILD) == 1
    assert await matches.open_in_server(GUILD) == [waiting.id]
    assert await matches.versions([elsewhere.id, 0]) == {elsewhere.id: elsewhere.version}
    assert list(await matches.next_deadlines(FIRST, club.now, 3600)) == [waiting.id]
    assert list(await matches.next_deadlines(SECOND, club.now, 3600)) == [elsewhere.id]
    assert await matches.next_deadlines(FIRST, club.now, 60) == {}


async def test_downtime_is_given_back_to_the_shards_own_tables(club):
    began = club.now
    early, elsewhere = await club.dealt(), await club.dealt(guild=OTHER_GUILD)
    await club.matches.mark_alive(FIRST, began + 20)
    club.now = began + 30
    after_the_heartbeat = await club.dealt()

    back = began + 3600
    await club.matches.give_back_downtime(FIRST, back)

    assert (await club.tables.get(early.id)).clock.turn_began == back - 20
    assert (await club.tables.get(early.id)).clock.active_at == back - 20
    assert (await club.tables.get(after_the_heartbeat.id)).clock.turn_began == back
    assert await club.tables.get(elsewhere.id) == elsewhere


async def test_a_routine_reconnection_changes_no_table(club):
    table = await club.dealt()
    await club.matches.mark_alive(FIRST, club.now)
    await club.matches.give_back_downtime(FIRST, club.now + 1)
    assert await club.tables.get(table.id) == table


async def test_adding_a_shard_during_downtime_costs_nobody_a_turn(club):
    table = await club.dealt(guild=OTHER_GUILD)
    await club.matches.mark_alive(Shard(0, 1), club.now)
    back = club.now + 3600
    for shard in FIRST, SECOND:
        await club.matches.give_back_downtime(shard, back)
    assert (await club.tables.get(table.id)).turn_ends_at > back
