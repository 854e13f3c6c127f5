"""Tournaments and calls, on both databases."""

import asyncio
from functools import partial

import pytest

from bot.competitions.tournaments import steps
from bot.storage.competitions.tournaments import Tournaments
from bot.storage.people.profiles import People
from bot.storage.servers import CALL_EVERY, Calls
from bot.tables.refusals import Denied, Why
from bot.tables.roster import Person
from tests.storage.club import BILAL, GUILD, NOW, Club


async def test_a_tournament_comes_back_as_it_was_saved(club):
    tournament = await club.tournament()
    [fixture] = tournament.unreported
    report = partial(steps.report, fixture=fixture, places=(1, 1, 3), gone=(2,))
    saved = await club.tournaments.change(tournament.id, report)
    assert await club.tournaments.get(tournament.id) == saved
    (table,) = club.tables
    assert saved.rounds[0].sittings[0].venue == (table.id, table.setup.channel)
    assert await club.matches.load(table.id) == table


async def test_no_table_is_opened_twice_even_in_another_thread(club):
    tournament = await club.tournament()
    with pytest.raises(Denied):
        await club.seat(tournament)
    assert len(await club.rows("matches")) == len(await club.rows("fixtures")) == 1


async def test_two_processes_that_take_entries_at_once_lose_none(club, database):
    tournament, clubs = await club.tournament(), (club, Club(database))
    entries = (
        clubs[user % 2].tournaments.change(
            tournament.id, partial(steps.join, person=Person(user, "P"))
        )
        for user in range(1, 11)
    )
    await asyncio.gather(*entries)
    assert len((await club.tournaments.get(tournament.id)).playing) == 13


async def test_forgetting_reaches_entrants(club, database):
    await club.tournament()
    await People(database, lambda: club.now).forget(BILAL.id, NOW)
    stored = repr(await club.everything())
    assert not [trace for trace in (BILAL.name, BILAL.handle, str(BILAL.id)) if trace in stored]


async def test_a_damaged_tournament_is_set_aside_and_frees_its_channel(club):
    tournament = await club.tournament()
    await club.execute("UPDATE tournaments SET rounds = '[{'")
    with pytest.raises(Denied) as refusal:
        await club.tournaments.get(tournament.id)
    assert refusal.value.why is Why.TOURNAMENT_PARKED
    another = await club.tournaments.open(tournament.setup, tournament.plan, BILAL)
    assert await Tournaments(club.database).latest_in(tournament.setup.channel) == another.id


async def test_of_those_who_call_together_only_one_may(club, database):
    calls = Calls(database)
    await calls.set_role(GUILD, 1)
    claims = (calls.claim(GUILD, club.now) for _ in range(5))
    assert (await asyncio.gather(*claims, return_exceptions=True)).count(None) == 1
    await calls.set_role(GUILD, 2)
    with pytest.raises(Denied):
        await calls.claim(GUILD, club.now + CALL_EVERY - 1)
    await calls.claim(GUILD, club.now + CALL_EVERY)
