"""What brings people to a table: welcomes, calls and open seats, on both databases."""

import asyncio
from dataclasses import replace
from functools import partial

import pytest

from bot.storage.servers import CALL_EVERY, Bars, Calls, Servers
from bot.tables import lobby, play, seats
from bot.tables.refusals import Denied
from bot.tables.setup import Channel
from tests.storage.club import ASHA, BILAL, GUILD, OTHER_GUILD


async def test_each_server_has_its_own_people_to_call_less_those_that_it_bars(database):
    calls = Calls(database)
    added = [await calls.notify(GUILD, person.id) for person in (BILAL, ASHA, ASHA)]
    await calls.notify(OTHER_GUILD, ASHA.id)
    assert added == [True, True, False]
    assert await calls.notified(GUILD) == [ASHA.id, BILAL.id]
    assert await Servers(database).with_data() == {GUILD, OTHER_GUILD}
    await Bars(database).bar(GUILD, ASHA.id, 0)
    await calls.stop_notifying(GUILD, BILAL.id)
    assert (await calls.notified(GUILD), await calls.notified(OTHER_GUILD)) == ([], [ASHA.id])


async def test_of_the_first_calls_in_a_server_with_no_role_only_one_is_granted(club, database):
    calls = Calls(database)
    claims = (calls.claim(GUILD, club.now) for _ in range(5))
    answers = await asyncio.gather(*claims, return_exceptions=True)
    assert (answers.count(None), sum(isinstance(each, Denied) for each in answers)) == (1, 4)
    assert await calls.role(GUILD) is None
    await calls.claim(OTHER_GUILD, club.now)
    with pytest.raises(Denied):
        await calls.claim(GUILD, club.now + CALL_EVERY - 1)
    await calls.give_back(GUILD)
    await calls.claim(GUILD, club.now + 1)


async def test_one_welcome_is_granted_for_each_joining_even_if_our_clock_is_behind(club, database):
    servers, joined = Servers(database), club.now + 5
    claims = (servers.claim_welcome(GUILD, joined, club.now) for _ in range(5))
    assert sum(await asyncio.gather(*claims)) == 1
    assert await servers.with_data() == {GUILD}
    assert not await servers.claim_welcome(GUILD, joined, club.now + 60)
    assert await servers.claim_welcome(GUILD, joined + 60, club.now + 60)
    await servers.give_back_welcome(GUILD)
    assert await servers.claim_welcome(GUILD, joined + 60, club.now + 60)


async def test_vacancies_are_lobbies_and_ordinary_matches_that_someone_has_left(club):
    await club.tournament()
    [drawn] = club.tables
    waiting, left, _full = await club.lobby(), await club.dealt(), await club.dealt()
    thread = await club.tables.open(waiting.setup.in_channel(Channel(GUILD, 8, 7)), [BILAL])
    for table in left, drawn:
        await club.tables.change(table.id, partial(seats.leave, person=BILAL))
    await club.tables.change((await club.lobby()).id, play.lose_channel)
    await club.lobby(guild=OTHER_GUILD)

    assert list((await club.matches.with_vacancies(GUILD)).items()) == [
        (thread.id, 7),
        (left.id, left.setup.channel),
        (waiting.id, waiting.setup.channel),
    ]


async def test_people_gather_in_the_channels_of_lobbies_and_open_tournaments(club):
    waiting, tournament = await club.lobby(), await club.tournament()
    await club.dealt()
    await club.tables.change((await club.lobby()).id, play.lose_channel)
    await club.lobby(guild=OTHER_GUILD)
    expected = [waiting.setup.channel, tournament.setup.channel]
    assert sorted(await club.matches.gathering_in(GUILD)) == expected


async def test_a_lobby_for_the_invited_comes_back_as_it_was_saved(club):
    table = await club.lobby()
    only = partial(lobby.arrange, by=ASHA, change=partial(replace, invited_only=True))
    await club.tables.change(table.id, only)
    saved = await club.tables.change(table.id, partial(lobby.invite, by=ASHA, guest=BILAL))
    assert await club.matches.load(table.id) == saved
    assert (saved.setup.invited_only, saved.roster.invited[0].newcomer) == (True, True)
