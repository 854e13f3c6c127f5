"""One live panel: it follows every move, stays in view, and shows how deals and matches end."""

import asyncio
import re
from unittest.mock import AsyncMock

import pytest

from cogs.delivery.transport.answer import Answer
from cogs.delivery.transport.pressure import Pressure
from tests.decks import stacked
from tests.night import buttons, hand_in, message_of, text

DECK = stacked("7H 7S", "6H 4H", "5H")
# Sara opens, and can go out in her first turn.
OUT_AT_ONCE = stacked("AS 2S 3S 4S 5S 6S 7S 8S 9S 10S", "", size=10, then="2D KH")
PACE = 30


async def go_out(night):
    await night.run(night.sara, "draw", source="stock")
    await night.run(night.sara, "meld", cards="A-10S")
    return await night.run(night.sara, "discard", card="KH")


async def test_a_waiting_panel_follows_each_move_at_no_counted_request(night):
    for person in night.sara, night.ali, night.khala:
        await night.run(person, "preferences", dm=False)
    await night.start(night.sara, night.ali, night.khala, deck=DECK)
    panel = await night.run(night.sara, "play", card="7H")
    sent = len(night.requests())

    await night.run(night.ali, "play", card="6H")

    assert text(panel).splitlines()[1:4] == [
        "You played 7♥ · 17 cards",
        "Ali played 6♥ · 16 cards",
        "👉 **Khala** to play · 17 cards",
    ]
    assert "6♥ to 7♥" in message_of(panel).attachments[0].description
    assert "6♥ to 7♥" not in text(panel)
    assert len(night.requests()) == sent


async def test_a_panel_says_the_lanes_when_its_picture_is_left_out(night, monkeypatch):
    await night.start(night.sara, night.ali, night.khala, deck=DECK)
    monkeypatch.setattr(Pressure, "is_high", AsyncMock(return_value=True))
    assert "7♥ · next 6♥ or 8♥" in text(await night.run(night.sara, "play", card="7H"))


async def test_only_one_panel_is_open_and_a_folded_one_opens_again(night):
    panels = [await night.start(night.sara, night.ali, night.khala, deck=DECK)]
    panels.append(await night.run(night.sara, "play", card="7H"))
    panels.append(await night.tap(night.sara, "My hand"))
    await night.tap(night.sara, "Refresh", panels[2])
    assert ["Your hand" in text(panel) for panel in panels] == [False, False, True]

    await night.tap(night.sara, "My hand", panels[0])
    await night.run(night.ali, "play", card="6H")

    assert "Ali played 6♥" in text(panels[0])
    assert {text(panel) for panel in panels[1:]} == {"*This goes on in another message.*"}


async def test_a_panel_that_waits_for_a_hand_says_when_it_has_stopped(night):
    await night.lobby(night.sara, clock="1d")
    panel = await night.run(night.ali, "satti join")
    await night.wait(16 * 60)
    await night.tap(night.sara, "Start")
    assert "stopped following" in text(panel)
    await night.tap(night.ali, "Refresh", panel)
    assert len(hand_in(panel)) == 26


async def test_a_substitutes_panel_says_so_too(night):
    await night.start(night.sara, night.ali, night.khala, clock="off")
    await night.run(night.khala, "satti leave")
    panel = await night.run(night.dev, "satti join")
    await night.wait(16 * 60)
    assert "stopped following" in text(panel)
    await night.tap(night.dev, "Refresh", panel)
    assert "at the next deal" in text(panel)


async def test_nothing_names_who_is_up_unless_it_will_follow(night):
    await night.start(night.sara, night.ali, night.khala, deck=DECK, clock="off")
    panel = await night.run(night.sara, "play", card="7H")
    await night.tap(night.khala, "Refresh", night.dms(night.khala)[-1])
    await night.run(night.ali, "hand")
    assert "👉" not in text(night.dms(night.sara)[-1])
    assert "👉 **Ali**" in text(night.dms(night.khala)[-1])

    await night.wait(15 * 60)

    assert "stopped following" in text(panel)
    assert "👉" not in text(panel) + text(night.dms(night.khala)[-1])


@pytest.mark.parametrize("tapped", [0, 1])
async def test_a_panel_comes_down_beneath_the_next_deal_with_the_result(night, tapped):
    await night.start(night.sara, night.ali, game="satamataks", deck=OUT_AT_ONCE)
    opened = await night.run(night.ali, "hand")

    await go_out(night)

    both = opened.response, *opened.followups
    assert [message_of(each).id > night.table.id for each in both] == [False, True]
    for panel in both:
        assert "Deal 1 is over:** Sara discarded K♥ and went out." in text(panel)
        assert "Points in deal 1 · You: **-72** · Sara: **55**" in text(panel)
        assert len(hand_in(panel)) == 10
    await night.tap(night.ali, "Draw from the stock", both[tapped])
    assert "is over" not in text(both[tapped])
    assert len(hand_in(both[tapped])) == 11
    assert buttons(both[1 - tapped]) == ["My hand"]


async def test_between_deals_a_computer_waits_ten_paces(night):
    await night.restart(satti_pace=PACE)
    await night.start(night.sara, computers=1, game="satamataks", deck=OUT_AT_ONCE)
    panel = await go_out(night)
    assert f"Play starts at <t:{night.now + 10 * PACE}:T>" in text(panel)
    await night.wait(10 * PACE - 1)
    assert len(night.moves) == 3
    await night.wait(2)
    assert len(night.moves) == 4
    assert "Deal 1 is over" in text(panel)


async def test_between_deals_the_clock_waits_too_until_a_person_moves(night):
    await night.restart(satti_pace=PACE)
    await night.start(night.sara, night.ali, game="satamataks", deck=OUT_AT_ONCE)
    await go_out(night)
    assert night.deadline == night.now + 10 * PACE + 120
    await night.run(night.ali, "draw", source="stock")
    assert night.deadline == night.now + 120


async def test_a_match_ends_on_my_panel_with_my_place_my_rating_and_the_tally(night):
    await night.start(night.sara, night.ali, game="satamataks", deck=OUT_AT_ONCE, target=50)
    loser = await night.run(night.ali, "hand")
    winner = await go_out(night)

    assert "You win!" in text(winner)
    assert "Sara discarded K♥" in text(night.table)
    assert "You discarded K♥" in text(night.dms(night.sara)[-1])
    assert "You took place **2** of 2" in text(loser)
    change = re.search(r"1000 → \*\*(\d+)\*\* \(-(\d+)\)", text(loser))
    assert int(change[1]) + int(change[2]) == 1000
    assert f"**{change[1]}**" in text(await night.run(night.ali, "stats"))
    assert "Wins in" not in text(winner)
    assert "Scores" in text(await night.tap(night.sara, "Score sheet", winner))

    night.rng.decks.append(OUT_AT_ONCE)
    await night.tap(night.sara, "Rematch", winner)
    await night.tap(night.ali, "Rematch", loser)
    await night.restart()
    winner = await go_out(night)
    assert "Wins in 2 matches: Sara **2** · Ali **0**" in text(winner)
    assert f"{change[1]} → " in text(night.dms(night.ali)[-1])

    await night.tap(night.sara, "Forget me", await night.run(night.sara, "forgetme"))
    assert str(night.sara.id) not in night.everything_stored


async def test_a_panel_in_the_dm_is_not_copied_when_the_table_is_posted_anew(night):
    await night.start(night.sara, night.ali, game="satamataks", deck=OUT_AT_ONCE)
    opened = await night.ali.user.slash("hand")
    await go_out(night)
    assert "Deal 1 is over" in text(opened.response)
    assert not opened.followups


async def test_a_slow_redraw_that_lands_after_my_move_is_put_right(night, monkeypatch):
    await night.start(night.sara, night.ali, night.khala, deck=DECK)
    panel = await night.run(night.ali, "hand")
    edit = Answer.edit

    async def slowly(answer, message):
        if answer.interaction.user.id == night.ali.id:
            await asyncio.sleep(10)
        return await edit(answer, message)

    with monkeypatch.context() as slow:
        slow.setattr(Answer, "edit", slowly)
        await night.run(night.sara, "play", card="7H")
    for label in "Refresh", "6♥":
        await night.tap(night.ali, label, panel)
    await night.wait(11)

    assert "6♥" not in hand_in(panel)


async def test_a_new_deals_dm_needs_no_edit_though_the_last_one_was_tapped(night):
    await night.start(night.sara, night.ali, game="satamataks", deck=OUT_AT_ONCE)
    await night.tap(night.sara, "Draw from the stock", night.dms(night.sara)[-1])
    await night.run(night.sara, "meld", cards="A-10S")
    await night.run(night.sara, "discard", card="KH")
    _result, new = night.dms(night.sara)
    assert "👉" not in text(new)
    assert not [request for request in night.requests() if str(new.id) in request.path]
