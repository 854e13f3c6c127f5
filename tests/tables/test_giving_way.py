"""Work that is many moves long leaves the event loop to other tables as it goes."""

import asyncio
import threading
from dataclasses import replace
from functools import partial
from itertools import pairwise
from random import Random
from unittest.mock import Mock

from bot.games.game import Level
from bot.games.satamataks import SATAMATAKS
from bot.games.satamataks.deal import Deal
from bot.games.satamataks.moves import Discard, Draw
from bot.tables import lobby, play
from bot.tables.setup import Channel, Setup
from bot.tables.views import past_position, view_on_turn
from tests.games.satamataks.positions import stall
from tests.storage.club import ASHA, BILAL, one_move, rest_of_deal

SETUP = Setup(SATAMATAKS, SATAMATAKS.rules()).in_channel(Channel(1, 1))


async def dealt(club):
    table = await club.tables.open(SETUP, [ASHA, BILAL])
    return await club.tables.change(table.id, partial(lobby.start, by=ASHA))


async def rounds_of_steadys_choices(change, monkeypatch):
    """For each choice, how many turns another task had had by then."""
    rounds, choices, steady = 0, [], SATAMATAKS.computers[Level.STEADY]

    def noting(view, rng):
        choices.append(rounds)
        return steady(view, rng)

    monkeypatch.setitem(SATAMATAKS.computers, Level.STEADY, noting)
    task = asyncio.create_task(change)
    while not task.done():
        rounds += 1
        await asyncio.sleep(0)
    return choices, task.result()


async def test_other_tasks_get_a_turn_between_the_replies_in_a_solo_match(club, monkeypatch):
    table = await club.tables.open(SETUP.for_one(), [ASHA], computers=3)

    def my_turn(table, now):
        while table.awaited:
            table = play.make_move(table, now, stall(view_on_turn(table), Random(0)))
        return table

    choices, _table = await rounds_of_steadys_choices(
        club.tables.change(table.id, my_turn), monkeypatch
    )

    assert len(choices) >= 6
    assert all(earlier < later for earlier, later in pairwise(choices))


async def test_a_turn_that_timed_out_is_one_change_that_gives_way_between_moves(club, monkeypatch):
    before = await dealt(club)
    change = club.tables.change(before.id, partial(play.time_out, rng=Random(0)))

    choices, table = await rounds_of_steadys_choices(change, monkeypatch)

    assert len(choices) == len(set(choices)) == len(table.made_for) >= 2
    assert (table.turn, table.version) == (1 - before.turn, before.version + 1)
    assert await club.matches.load(table.id) == table


def stalling(table, now):
    rng = Random(0)
    while table.match.deal.stock:
        table = play.make_move(table, now, stall(view_on_turn(table), rng))
    return table


async def test_only_a_long_deal_is_played_again_in_another_thread(club, monkeypatch):
    table, threads, after = await dealt(club), set(), Deal.after

    def noting(deal, move):
        threads.add(threading.current_thread())
        return after(deal, move)

    monkeypatch.setattr(Deal, "after", noting)
    for step, on_the_loop in (one_move, True), (stalling, False):
        table = await club.tables.change(table.id, step)
        threads.clear()
        assert await club.matches.load(table.id) == table
        assert [thread is threading.current_thread() for thread in threads] == [on_the_loop]


async def test_a_deal_that_has_just_ended_is_shown_without_playing_it_again(club, monkeypatch):
    table = await dealt(club)
    while not table.deals_finished:
        table = await club.tables.change(table.id, one_move)
    played_again = past_position(await club.matches.load(table.id), 1)
    monkeypatch.setattr(Deal, "after", Mock(side_effect=AssertionError))
    assert past_position(table, 1) == played_again


async def test_a_long_deal_that_ended_before_a_load_is_played_again_only_then(club, monkeypatch):
    table = await club.tables.change((await dealt(club)).id, stalling)
    table = await club.tables.change(table.id, rest_of_deal)
    loaded = await club.matches.load(table.id)
    monkeypatch.setattr(Deal, "after", Mock(side_effect=AssertionError))
    assert past_position(loaded, 1) == past_position(table, 1)


async def test_only_a_draw_from_a_deep_pile_is_chosen_in_another_thread(club, monkeypatch):
    steady, in_a_thread = SATAMATAKS.computers[Level.STEADY], []

    def noting(view, rng):
        in_a_thread.append(threading.current_thread() is not threading.main_thread())
        return steady(view, rng)

    def piling_up(table, now):
        while len(table.match.deal.stock) > 5 or table.turn != 1:
            table = play.make_move(table, now, Draw.STOCK)
            table = play.make_move(table, now, Discard(view_on_turn(table).drawn))
        return table

    def running_out_of_time(table, now):
        return play.time_out(piling_up(table, now), now, Random(0))

    setup = replace(SETUP, rules=SATAMATAKS.rules(pile="any"))
    shared = await club.tables.open(setup, [ASHA, BILAL])
    await club.tables.change(shared.id, partial(lobby.start, by=ASHA))
    solo = await club.tables.open(setup.for_one(), [ASHA], computers=1)
    monkeypatch.setitem(SATAMATAKS.computers, Level.STEADY, noting)
    for table, step in (shared, running_out_of_time), (solo, piling_up):
        in_a_thread.clear()
        await club.tables.change(table.id, step)
        draw, *later = in_a_thread
        assert (draw, set(later)) == (True, {False})
