"""Several processes, and one daily."""

import asyncio
from random import Random

import pytest

from bot.competitions.daily.deals import SEAT, Daily
from bot.competitions.daily.service import DailyService
from bot.games.registry import GAMES
from bot.storage.competitions.dailies import Dailies
from bot.storage.people.profiles import Names, People
from bot.storage.records.attempts import Attempts
from bot.storage.servers import Servers
from bot.tables.computer_pool import ComputerPool
from bot.tables.roster import Person
from tests.storage.club import ASHA, BILAL, GUILD, NOW, TODAY, Club

RUMMY = GAMES["satamataks"]


@pytest.fixture
async def clubs(connect, location):
    return [Club(await connect(location), Random(seed)) for seed in range(2)]


async def test_processes_asked_at_once_agree_on_the_decks_and_one_works_out_par(clubs, studies):
    dealers = [
        DailyService(
            Dailies(club.database), ComputerPool(Random()), lambda: clubs[0].now, Random(seed)
        )
        for seed, club in enumerate(clubs)
    ]
    one, other = await asyncio.gather(*(dealer.daily(TODAY, RUMMY) for dealer in dealers))
    assert one.decks == other.decks

    for _ in range(2000):
        if expert := (await dealers[1].daily(TODAY, RUMMY)).expert:
            break
        await asyncio.sleep(0.01)
    for dealer in dealers:
        await dealer.close()

    assert len(studies) == 1
    assert tuple(deal.deck for deal in expert.log) == one.decks.given
    [(par,)] = await clubs[0].database.fetch("SELECT par FROM dailies")
    assert par == expert.totals[SEAT] - expert.totals[1]


async def test_two_processes_give_a_person_one_attempt(clubs):
    daily = await Dailies(clubs[0].database).agree_on(Daily.shuffled(TODAY, RUMMY, Random(0)))
    opened = await asyncio.gather(*(club.tables.open(daily.setup, [ASHA], 1) for club in clubs))
    assert opened[0].id == opened[1].id == await clubs[1].matches.private_of(ASHA.id, RUMMY.name)
    assert (await clubs[1].matches.load(opened[0].id)).setup == daily.setup


async def test_a_board_follows_new_names_and_loses_the_forgotten_and_a_deleted_server(club):
    attempts, names = Attempts(club.database), Names(club.database)
    tables = [await club.daily(person) for person in (ASHA, BILAL)]
    lead = GAMES["satti"].lead(tables[0].match.totals, SEAT)
    renamed = Person(ASHA.id, "Ashi", handle=ASHA.handle)
    assert await names.is_behind(GUILD, renamed)
    await names.bring_up_to_date(GUILD, renamed)
    assert await People(club.database, lambda: 0).forget(BILAL.id, NOW)
    await attempts.join_board(GUILD, BILAL)

    [line] = await attempts.board(GUILD, TODAY, GAMES["satti"])
    assert (line.name, line.score) == ("Ashi", lead)
    assert str(BILAL.id) not in repr(await club.everything())
    assert await club.matches.latest_scored_by(ASHA.id, GUILD) == tables[0].id
    await attempts.drop_marks_before(TODAY)
    assert await attempts.is_used(BILAL.id, TODAY, GAMES["satti"])

    assert await Servers(club.database).with_data() == {GUILD}
    await Servers(club.database).delete(GUILD)
    assert await club.rows("daily_players") == set()
    assert [attempt.lead for attempt in await attempts.of(ASHA.id)] == [lead]
