"""Moves at a table, what they show, and how they meet the clock."""

import re
from contextlib import contextmanager

import pytest

from bot.games.game import Refusal
from bot.games.satti import SATTI
from bot.screens.refusals import worded
from bot.tables.refusals import Why
from bot.tables.roster import Status
from tests.app.room import refused
from tests.decks import stacked


@contextmanager
def illegal(lesson):
    with pytest.raises(Refusal) as refusal:
        yield
    assert lesson in worded(refusal.value, SATTI)


@pytest.fixture
async def clubs(room):
    """Lanes 7♥ and 7♣ 8♣, with Sara on turn and holding 6♥ 6♣ 10♣ 7♦."""
    deck = stacked("7H 6C 10C 7D 6H", "7C 8H 9C", "8C 7S")
    table = await room.start(room.sara, room.ali, room.khala, deck=deck)
    return await room.play(table, "7H", "7C", "8C")


async def test_the_table_shows_lanes_turn_counts_moves_and_progress(room, read, clubs):
    shown = await read.table(clubs)
    for part in ("Deal 1 of 5", "**7♣ to 8♣** · next 6♣ or 9♣", "Ace low", "**Sara** to play"):
        assert part in shown
    assert "Khala played 8♣" in shown
    assert "Ali · 16 cards\n" in shown
    assert "Sevens to come: 7♠ 7♦" in shown
    assert "This turn ends at" in shown
    assert "7♣ to 8♣" in shown.screen.picture.description
    totals = (await room.seen(await room.finish_deal(clubs))).totals
    assert re.search(rf"Ali\S* · \d+ cards · total {totals[1]}\n", await read.table(clubs))


@pytest.mark.parametrize(
    ("move", "lesson"),
    [
        ("10C", "10♣ is waiting for 9♣. You can play 6♥, 6♣ or 7♦."),
        ("9C", "You don't hold 9♣."),
        ("7H", "7♥ is already on the table."),
        ("pass", "You can't pass while 6♥, 6♣ and 7♦ fit."),
    ],
)
async def test_an_illegal_move_teaches_and_changes_nothing(room, clubs, move, lesson):
    with illegal(lesson):
        await room.play(clubs, move)
    assert room.moves == ["7H", "7C", "8C"]


async def test_only_the_player_on_turn_can_move(room, clubs):
    with refused(Why.NOT_YOUR_TURN, "waiting for **Sara**"):
        await room.play(clubs, "6H", by=room.ali)
    with refused(Why.NOT_SEATED):
        await room.play(clubs, "6H", by=room.watcher)
    assert len(room.moves) == 3


async def test_a_move_from_an_earlier_turns_panel_is_not_made(room, app, clubs):
    stamp = (await app.play.hand(room.sara, clubs)).seat.stamp
    await room.play(clubs, "6H", "8H", "7S")
    with refused(Why.STALE):
        await app.play.move(room.sara, clubs, lambda _seat: SATTI.read_move("6C"), stamp=stamp)
    assert len(room.moves) == 6


async def test_a_hand_of_26_cards_is_shown_whole(room, read):
    table = await room.start(room.sara, room.ali)
    hands = [(await read.panel(table, actor)).hand for actor in (room.sara, room.ali)]
    assert [len(hand) for hand in hands] == [26, 26]
    assert len({*hands[0], *hands[1]}) == 52


async def test_the_gate_shows_on_the_table_and_in_refusals(room, read):
    await room.house_rules("satti", gate="six_and_eight")
    table = await room.start(room.sara, room.ali, deck=stacked("7H 9H KH 7D", "8H 6H"))
    await room.play(table, "7H", "8H")
    assert "**7♥ to 8♥** · next 6♥, before the 5 or 9" in await read.table(table)
    with illegal("9♥ is waiting for 6♥."):
        await room.play(table, "9H")
    with illegal("K♥ is waiting for 6♥ and 9♥ to Q♥."):
        await room.play(table, "KH")
    assert "wait until both its 6 and its 8" in await read.rules(table)


@pytest.fixture
async def at_the_ace(room):
    """Sara is on turn, and A♥ and 8♥ fit."""
    await room.house_rules("satti", end_bonus=True)
    deck = stacked("7H 5H 3H AH 8H", "6H 4H 2H 7S 7C 7D")
    table = await room.start(room.sara, room.ali, deck=deck)
    return await room.play(table, "7H", "6H", "5H", "4H", "3H", "2H")


async def test_an_extra_turn_has_a_clock_of_its_own_and_may_be_passed(room, read, at_the_ace):
    await room.wait(110)
    assert (await room.seen(at_the_ace)).clock.reminders == 1
    table = await room.play(at_the_ace, "AH")
    panel = await read.panel(table, room.sara)
    assert "A♥ earned you an extra turn. Play a card, or pass" in panel
    assert panel.moves == ["8♥", "Pass"]
    assert "Sara played A♥ for an extra turn" in await read.table(table)
    assert (await room.time_left(table), (await room.seen(table)).clock.reminders) == (120, 0)

    await room.restart()
    assert await room.on_turn(await room.play(table, "pass")) is room.ali


async def test_a_timeout_plays_the_extra_turn_too_and_counts_once(room, at_the_ace):
    table = await room.play(at_the_ace, "AH")
    await room.wait(121)
    assert (room.moves[-1], await room.on_turn(table)) == ("8H", room.ali)
    assert await room.status(table, room.sara) is Status.PRESENT


async def test_a_match_to_a_limit_ends_when_it_is_reached_whatever_deals_says(room, read):
    await room.house_rules("satti", limit=10, deals=1)
    table = await room.start(room.sara, room.ali, room.khala)
    assert "Deal 1 · limit 10" in await read.table(table)
    await room.finish_match(table)
    highest = [top for (top,) in room.sql("SELECT MAX(total) FROM scores GROUP BY deal")]
    assert highest[-2] < 10 <= highest[-1]


@pytest.fixture
async def rummy(room):
    """Sara is to draw. 9♥ starts the discards, and 2♦ tops the stock."""
    deck = stacked("4S 5S 6S 8S 9S 10S 7S KH AH 2H", "QH QS QD 3C", size=10, then="9H 2D")
    return await room.start(room.sara, room.ali, game="satamataks", deck=deck)


async def test_a_card_drawn_from_the_stock_is_never_public(room, read, rummy):
    await room.play(rummy, "draw stock")
    assert "You drew 2♦" in await read.panel(rummy, room.sara)
    public = await read.table(rummy)
    assert "Sara drew from the stock" in public
    assert "2♦" not in public + public.screen.picture.description + await read.panel(
        rummy, room.ali
    )


async def test_a_rummy_match_goes_to_the_highest_total_past_its_target(room, read):
    table = await room.start(room.sara, room.ali, game="satamataks", rules={"target": 50})
    await room.finish_match(table)
    totals = dict(room.sql("SELECT seat, SUM(points) FROM scores GROUP BY seat"))
    winner = max(totals, key=totals.get)
    assert totals[winner] >= 50
    assert f"🏆 **{('Sara', 'Ali')[winner]}** wins" in await read.table(table)
    assert "tabled" in await read.result(table, 1)


async def test_a_rummy_turn_runs_on_one_clock_and_a_timeout_finishes_it(room, rummy):
    await room.wait(100)
    await room.play(rummy, "draw discard")
    await room.wait(21)
    assert await room.on_turn(rummy) is room.ali
    assert room.moves[-1].startswith("discard")
    assert room.moves[-1] != "discard 9H"


@pytest.fixture
async def buried(room):
    """Sara is to draw and holds 8♠ 8♦, and the pile is 8♥ K♣ 3♠."""
    await room.house_rules("satamataks", pile="any")
    hands = "8S 8D 2C 5H 10S JH AD 6C 4S 9D", "3C 5S 7D 9C JS KH 2D 4H 6D 10C"
    deck = stacked(*hands, size=10, then="8H KC 3S QD AS")
    table = await room.start(room.sara, room.ali, game="satamataks", deck=deck)
    return await room.play(table, "draw stock", "discard KC", "draw stock", "discard 3S")


async def test_a_clock_that_runs_out_after_a_dig_finishes_the_turn_legally(room, buried):
    await room.play(buried, "draw discard 8H")
    await room.wait(121)
    assert room.moves[5] == "meld 8S 8H 8D"
    assert room.moves[-1].startswith("discard")
    assert await room.on_turn(buried) is room.ali


async def test_a_dig_that_auto_play_settles_is_still_the_same_turn(room, read, buried):
    await room.prefer(room.sara, auto_play=True)
    shown = await read.panel(await room.play(buried, "draw discard 8H"), room.sara)
    assert "Ali discarded 3♠" in shown
    assert shown.count("melded 8♠ 8♥ 8♦") == 1
