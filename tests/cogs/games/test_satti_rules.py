"""Satti's gate, end bonus and limit, played through the real cogs."""

import pytest

from tests.decks import stacked
from tests.night import moves_offered, refused, text


async def play(night, moves):
    for card in moves.split():
        answer = await night.run(night.on_turn, "play", card=card)
    return answer


async def test_the_gate_shows_on_the_table_and_in_refusals(night):
    await night.run(night.admin, "houserules satti", gate="six_and_eight")
    await night.start(night.sara, night.ali, deck=stacked("7H 9H KH 7D", "8H 6H"))
    await play(night, "7H 8H")
    assert "**7♥ to 8♥** · next 6♥, before the 5 or 9" in text(night.table)
    assert "9♥ is waiting for 6♥." in refused(await night.run(night.sara, "play", card="9H"))
    said = refused(await night.run(night.sara, "play", card="KH"))
    assert "K♥ is waiting for 6♥ and 9♥ to Q♥." in said
    assert "wait until both its 6 and its 8" in text(await night.run(night.ali, "rules"))


@pytest.fixture
async def at_the_ace(night):
    """Sara is on turn, and A♥ and 8♥ fit."""
    await night.run(night.admin, "houserules satti", end_bonus=True)
    deck = stacked("7H 5H 3H AH 8H", "6H 4H 2H 7S 7C 7D")
    await night.start(night.sara, night.ali, deck=deck)
    await play(night, "7H 6H 5H 4H 3H 2H")
    return night


async def test_an_extra_turn_has_a_clock_of_its_own_and_may_be_passed(at_the_ace):
    night = at_the_ace
    await night.wait(110)
    panel = await play(night, "AH")
    assert "A♥ earned you an extra turn. Play a card, or pass" in text(panel)
    assert moves_offered(panel) == ["8♥", "Pass"]
    assert "Sara played A♥ for an extra turn" in text(night.table)
    assert night.deadline == pytest.approx(night.now + 120, abs=2)
    assert night.pings == []

    await night.restart()
    await night.tap(night.sara, "Pass", panel)
    assert night.on_turn is night.ali


async def test_a_timeout_plays_the_extra_turn_too_and_counts_once(at_the_ace):
    night = at_the_ace
    await night.run(night.sara, "play", card="AH")
    await night.wait(121)
    assert (night.moves[-1], night.on_turn) == ("8H", night.ali)
    assert "away" not in text(night.table)


async def test_a_match_to_a_limit_ends_when_it_is_reached_whatever_deals_says(night):
    await night.run(night.admin, "houserules satti", limit=10, deals=1)
    await night.start(night.sara, night.ali, night.khala)
    assert "Deal 1 · limit 10" in text(night.table)
    await night.skip_match()
    highest = [top for (top,) in night.sql("SELECT MAX(total) FROM scores GROUP BY deal")]
    assert highest[-2] < 10 <= highest[-1]


async def test_a_preset_or_new_that_sets_deals_turns_the_limit_off(night):
    await night.run(night.admin, "houserules satti", limit=100)
    await night.lobby(night.sara)
    for preset, length in (("quick", "1 deal"), ("fan-tan", "until a total reaches 100")):
        await night.pick(night.sara, "Rules", preset)
        assert f"{length} · " in text(night.table)
    await night.run(night.sara, "satti end")

    await night.lobby(night.sara, deals=2)
    for preset in ("quick", "house"):
        await night.pick(night.sara, "Rules", preset)
        assert "2 deals · " in text(night.table)
    assert night.sql("SELECT rules, asked FROM matches")[-1] == ('{"deals":2}', '{"deals": 2}')
