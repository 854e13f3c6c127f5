"""What each part of a setup does to a table that nobody opened by a command."""

from dataclasses import replace
from functools import partial
from random import Random

import pytest

from bot.games.cards import shuffled
from bot.games.game import Level
from bot.games.registry import GAMES
from bot.storage.servers import Servers
from bot.tables import seats
from bot.tables.clock import Deadline, Timing
from bot.tables.refusals import Denied, Why
from bot.tables.setup import Channel, Decks, Setup, Stakes
from bot.tables.store import Shard
from bot.tables.views import player_view, table_view
from tests.storage.club import ASHA, BILAL, CHANDA, GUILD, OTHER_GUILD, Club, rest_of_deal

SATTI = GAMES["satti"]
DEALT = Setup(SATTI, SATTI.rules(deals=1), timing=Timing(lobby_lapse=None)).in_channel(
    Channel(GUILD, 7)
)
GIVEN = Decks(tuple(shuffled(Random(number)) for number in range(2)), seed=5)


async def test_private_tables_take_no_channel_and_belong_to_no_server(club):
    setup = Setup(SATTI, DEALT.rules, timing=DEALT.timing)
    tables = [await club.tables.open(setup, [person], computers=1) for person in (ASHA, BILAL)]

    assert list(club.tables) == tables
    assert await Servers(club.database).with_data() == set()
    with pytest.raises(Denied) as refusal:
        await club.tables.change(tables[0].id, partial(seats.join, person=BILAL))
    assert refusal.value.why is Why.NO_TABLE


async def test_a_table_without_a_lobby_is_dealt_at_once_and_keeps_its_own_time(club):
    timing = Timing(turn="off", lobby_lapse=None, lapse=100_000)
    table = await club.tables.open(replace(DEALT, timing=timing), [ASHA, BILAL])
    assert table.deal_number == 1
    waits = {name: due - club.now for name, due in table.deadlines.items()}
    assert waits == {Deadline.LAPSE: 100_000, Deadline.AUTOMATIC: 0, Deadline.REMINDER: 45}


@pytest.mark.parametrize("counts", [True, False])
async def test_the_stakes_say_whether_a_match_is_recorded_and_rated(club, counts):
    table = await club.tables.open(
        replace(DEALT, stakes=Stakes(server=GUILD * counts)), [ASHA, BILAL]
    )
    await club.tables.change(table.id, rest_of_deal)
    assert [len(await club.rows(name)) for name in ("results", "ratings")] == [2 * counts] * 2


async def test_where_it_is_posted_who_sees_it_whose_ratings_and_which_process_are_apart(club):
    setup = replace(DEALT, channel=0, seen_from=8, stakes=Stakes(server=OTHER_GUILD))
    table = await club.tables.open(setup, [ASHA, BILAL])
    assert (await club.matches.load(table.id)).setup == setup
    assert table.is_visible(CHANDA.id, GUILD)
    assert Deadline.REMINDER not in table.deadlines
    due = [await club.matches.next_deadlines(Shard(n, 2), club.now, 600) for n in range(2)]
    assert list(map(list, due)) == [[table.id], []]

    await club.tables.change(table.id, rest_of_deal)
    for name in "results", "ratings":
        ((server,),) = await club.database.fetch(f"SELECT DISTINCT guild_id FROM {name}")
        assert server == OTHER_GUILD


async def test_given_decks_and_a_seed_give_the_same_match_whatever_else_is_by_chance(club):
    setup = Setup(
        SATTI,
        SATTI.rules(deals=2),
        GIVEN,
        timing=Timing(lobby_lapse=None),
        level=Level.RANDOM,
    )
    logs = []
    for chance in range(2):
        process = Club(club.database, Random(chance))
        table = await process.tables.open(setup, [ASHA], computers=3)
        while not table.ending:
            process.now = table.turn_ends_at or process.now
            await process.scheduler.serve(table)
            table = await process.tables.change(table.id, partial(seats.come_back, person=ASHA))
        logs.append(table.match.log)
    assert logs[0] == logs[1]
    assert tuple(deal.deck for deal in logs[0]) == GIVEN.given


async def test_no_view_holds_the_given_decks(club):
    table = await club.tables.open(replace(DEALT, decks=GIVEN), [ASHA, BILAL])
    for view in table_view(table), player_view(table, ASHA.id).table:
        assert view.setup.decks == Decks()
