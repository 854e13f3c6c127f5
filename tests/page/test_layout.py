"""The fullest tables fit every screen, and an automatic check finds no barrier in them."""

import pytest
from playwright.async_api import expect

from bot.games.satamataks.legality import diggable

pytestmark = pytest.mark.slow


def crowd(room, seats):
    others = (room.person(f"A player with a long name, {n}") for n in range(seats - 1))
    return room.sara, *others


async def test_ten_seats_of_satti_and_their_result(room, sit):
    table = await room.start(*crowd(room, 10), rules={"deals": 2})
    await room.finish_deal(table)
    for _ in range(30):
        await room.move(table)
    tab = await sit(room.sara, await room.play_up_to(table, room.sara))
    assert await tab.out_of_reach() == []
    assert await tab.barriers() == []

    await room.finish_match(table)
    await expect(tab("#panel.result tr")).to_have_count(11)
    assert await tab.barriers() == []
    await tab.button("Standings").click()
    assert await tab.barriers() == []
    await tab.button("Last deal").click()
    await expect(tab("#panel.result")).to_be_visible()
    assert await tab.out_of_reach() == []


async def test_a_long_pile_a_hand_of_thirty_and_many_melds_at_eight_seats(room, sit):
    await room.house_rules("satamataks", pile="any", jokers=True)
    table = await room.start(*crowd(room, 8), game="satamataks")
    for _ in range(24):
        await room.play(table, "draw stock")
        drawn = (await room.view(table, await room.on_turn(table))).seat.own.drawn
        await room.play(table, f"discard {drawn.code}")
    own = (await room.view(table, room.sara)).seat.own
    assert max(len(own.public.down_to(dig)) for dig in diggable(own)) >= 23
    tab = await sit(room.sara, table, color_scheme="dark")
    assert await tab.out_of_reach() == []

    await tab.button("Dig for").click()
    await tab.button(r"Take \d+ cards").click()
    await tab.says("Now table")
    assert len(await tab.hand()) >= 30
    assert await tab.out_of_reach() == []
    assert await tab.barriers() == []
    await tab.button("More").click()
    assert await tab.barriers() == []
    await tab("dialog .more button").last.click()
    await expect(tab(".meld")).to_have_count(1)

    while len((await room.seen(table)).public.melds) < 10:
        await room.move(table)
    await tab.catch_up(await room.table(table))
    assert await tab.out_of_reach() == []
    await tab.button("Menu").click()
    assert await tab.barriers() == []
