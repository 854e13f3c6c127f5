"""Someone else's record shows our score against each other."""

from tests.decks import SARA_WINS, SEATS_SWAPPED


async def won_by(room, winner, loser):
    table = await room.start(winner, loser, rules={"deals": 1}, deck=SARA_WINS)
    return await room.finish_match(table)


async def score(room, one, other):
    return (await room.app.records.record_of(one, other.person)).against


async def test_it_counts_who_finished_ahead_in_this_servers_matches(room, read):
    for pair in (room.sara, room.ali), (room.sara, room.ali), (room.ali, room.sara):
        await won_by(room, *pair)
    await won_by(room, room.sara, room.khala)
    await won_by(room, *map(room.in_another_server, (room.ali, room.sara)))

    assert await score(room, room.sara, room.ali) == {"satti": (2, 1, 0)}
    assert "Who finished ahead: Ali **1**, Sara **2**" in await read.stats(room.sara, room.ali)
    assert "Ali and Khala have yet to finish a match" in await read.stats(room.khala, room.ali)
    assert await score(room, room.sara, room.sara) == {}
    assert "finished ahead" not in await read.stats(room.sara)


async def test_a_tie_is_level(room, read):
    room.rng.decks += [SARA_WINS, SARA_WINS]
    await room.finish_match(await room.start(room.sara, room.ali, rules={"deals": 2}))
    assert room.places == {"Sara": 1, "Ali": 1}
    assert "Sara **0**, Ali **0** · level **1**" in await read.stats(room.ali, room.sara)


async def test_a_void_match_is_left_out_until_it_is_restored(room, app):
    table = await won_by(room, room.sara, room.ali)
    await app.referee.void_match(room.admin, table)
    assert await score(room, room.sara, room.ali) == {}
    await app.referee.restore_match(room.admin, table)
    assert await score(room, room.sara, room.ali) == {"satti": (1, 0, 0)}


async def test_walking_out_is_finishing_behind(room):
    table = await room.finish_deal(await room.start(room.sara, room.ali, deck=SEATS_SWAPPED))
    await room.end(await room.leave(table, room.ali), room.sara)
    assert await score(room, room.sara, room.ali) == {"satti": (1, 0, 0)}


async def test_a_walkover_is_no_contest(room, club):
    [table] = await club.start(2)
    await room.finish_match(await room.leave(table, room.ali))
    assert await score(room, room.sara, room.ali) == await score(room, room.ali, room.sara) == {}
