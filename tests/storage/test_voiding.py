"""Ratings follow from the stored results alone, so voiding can work them out again."""

import asyncio
from functools import partial
from random import Random

import pytest

from bot.games.registry import GAMES
from bot.storage.competitions.voiding import Voiding
from bot.storage.people.profiles import People
from bot.storage.records import ladders
from bot.storage.records.ladders import LadderKey
from bot.storage.records.voids import Kind, Voidable
from bot.tables import seats
from bot.tables.clock import Timing
from bot.tables.roster import Person
from bot.tables.setup import Channel, Setup
from tests.storage.club import GUILD, NOW, Club, rest_of_deal

SATTI = GAMES["satti"]
SETUP = Setup(SATTI, SATTI.rules(deals=2), timing=Timing(lobby_lapse=None)).in_channel(
    Channel(GUILD, 7)
)
MEMBERS = [Person(2**61 + number, f"Member {number}") for number in range(6)]


async def play(club, seed):
    """The same match for the same seed, from which someone may walk out."""
    rng = Random(seed)
    club = Club(club.database, rng)
    people = rng.sample(MEMBERS, rng.randint(2, 4))
    table, leaves_in = await club.tables.open(SETUP, people), rng.randint(1, 5)
    while not table.ending:
        if table.deal_number == leaves_in:
            await club.tables.change(table.id, partial(seats.leave, person=people[0]))
        table = await club.tables.change(table.id, rest_of_deal)
    return table


async def rule(club, table, void=True):
    what = Voidable(Kind.MATCH, table.id)
    await Voiding(club.database).set_void(LadderKey(GUILD, "satti"), what, void, club.now)


async def ratings(club):
    rows = await club.rows("ratings")
    return {user: (round(rating, 6), *record) for _, _, user, rating, *record in rows}


@pytest.fixture
async def ratings_after(connect, tmp_path):
    """Those of a server that played only the matches with these seeds."""

    async def ratings_after(seeds):
        club = Club(await connect(tmp_path / f"{seeds}.db"))
        for seed in seeds:
            await play(club, seed)
        return await ratings(club)

    return ratings_after


async def test_it_is_as_if_the_match_had_never_been_played(club, ratings_after, monkeypatch):
    monkeypatch.setattr(ladders, "_MATCHES_AT_ONCE", 3)
    tables = [await play(club, seed) for seed in range(8)]
    await rule(club, tables[1])
    assert (await club.matches.load(tables[5].id)).aftermath.ratings == {}
    for seed in 8, 9:
        assert (await play(club, seed)).aftermath.ratings

    assert await ratings(club) == await ratings_after([0, *range(2, 10)])
    await rule(club, tables[1], void=False)
    assert await ratings(club) == await ratings_after(list(range(10)))


async def test_someone_who_is_forgotten_still_counts_for_the_others(club):
    tables = [await play(club, seed) for seed in range(6)]
    expected = await ratings(club)
    await People(club.database, lambda: 0).forget(MEMBERS[0].id, NOW)
    del expected[MEMBERS[0].id]
    for void in True, False:
        await rule(club, tables[0], void)
    assert await ratings(club) == expected


@pytest.mark.parametrize("meanwhile", ["a match ends", "another is voided", "one is forgotten"])
async def test_play_goes_on_while_it_is_worked_out(club, ratings_after, monkeypatch, meanwhile):
    tables, replay = [await play(club, seed) for seed in range(4)], ladders.replay
    interruption, seeds = {
        "a match ends": (partial(play, club, 4), [1, 2, 3, 4]),
        "another is voided": (partial(rule, club, tables[2]), [1, 3]),
        "one is forgotten": (
            partial(People(club.database, lambda: 0).forget, MEMBERS[0].id, NOW),
            [1, 2, 3],
        ),
    }[meanwhile]

    async def interrupted(*arguments):
        monkeypatch.setattr(ladders, "replay", replay)
        await replay(*arguments)
        await asyncio.wait_for(interruption(), 30)

    monkeypatch.setattr(ladders, "replay", interrupted)
    await rule(club, tables[0])

    expected = await ratings_after(seeds)
    if meanwhile == "one is forgotten":
        del expected[MEMBERS[0].id]
    assert await ratings(club) == expected
