"""Handling cards on the page: tapping, picking, dragging and arranging them."""

import pytest
from playwright.async_api import expect

from tests.decks import SARA_WINS, stacked
from tests.page.tab import DESKTOP

RUMMY = stacked("4S 5S 6S 7S 9H 9C KD 2H QC 3D", "", size=10, then="9D JH")

pytestmark = pytest.mark.slow


async def rummy(room, sit, **rules):
    """Sara is to draw. The 9♦ is face up, and the J♥ tops the stock."""
    await room.house_rules("satamataks", **rules)
    table = await room.start(room.sara, room.ali, game="satamataks", deck=RUMMY)
    return table, await sit(room.sara, table, DESKTOP)


async def test_a_satti_card_is_tapped_or_dragged_once_and_flies_to_its_lane(room, sit):
    table = await room.start(room.sara, room.ali, deck=SARA_WINS)
    tab = await sit(room.sara, table, reduced_motion="no-preference", has_touch=True)
    await tab.page.evaluate("""() => {
        window.flown = [];
        const note = ([{addedNodes}]) => addedNodes.forEach(card => flown.push(card.dataset.code));
        new MutationObserver(note).observe(flights, {childList: true});
    }""")
    await expect(tab.page).to_have_title("🔔 Your turn · Satti · Deal 1 of 5")
    await expect(tab.card("7H")).to_have_accessible_name("7 of hearts")
    await tab.card("7H").dblclick()
    await expect(tab('#felt [data-code="7H"]')).to_be_visible()
    await expect(tab.page).to_have_title("Satti · Deal 1 of 5")

    await room.play(table, "7C")
    await expect(tab("#top")).to_contain_text("played 7")
    await expect(tab.card("6H")).to_be_enabled()
    notes = await tab.page.evaluate("notes")
    await tab.drag("6H", tab.card("2S"))
    await tab.button("Sound").click()
    await tab.drag_by_finger("8H", tab("#felt"))
    await expect(tab.card("8H")).to_have_count(0)
    assert tab.moves_sent == ["7H", "8H"]
    assert await tab.page.evaluate("flown") == ["7H", "7C", "8H"]

    await tab.switch("Moving cards")
    await room.play(table, "8C")
    await expect(tab.card("9H")).to_be_enabled()
    assert await tab.page.evaluate("flown.length") == 3
    assert await tab.page.evaluate("notes") == notes > 0
    await tab.card("9H").tap()
    await expect(tab('#felt [data-code="9H"]')).to_be_visible()


async def test_a_rummy_turn_by_picking_and_dragging(room, sit):
    _table, tab = await rummy(room, sit)
    for card in "4S", "5S", "9H":
        await tab.card(card).click()
    await expect(tab("#prompt")).not_to_contain_text("Your turn")
    for card in "9H", "6S":
        await tab.card(card).click()
    await tab.says("would score 15 points")

    await tab(".pile button").click()
    await expect(tab.button("Meld")).to_contain_text("(+15)")
    await tab.drag("5S", tab(".melds"))
    await expect(tab.page.get_by_role("group", name="Meld 1").locator(".card")).to_have_count(3)
    await tab.drag("9D", tab(".pile"))
    await tab.says("just took")

    await tab.drag("7S", tab(".pile"))
    await tab.says("could go on the table. Discard it anyway?")
    await tab.button("Cancel").click()
    await tab.drag("7S", tab(".meld"))
    await expect(tab(".meld .card")).to_have_count(4)

    await tab.card("KD").click()
    await tab(".pile").click()
    await tab.drag("KD", tab(".stock"))
    await tab.drag("QC", tab(".pile"))
    await tab.says("Ali to play")
    assert room.moves == ["draw discard", "meld 4S 5S 6S", "layoff 7S 1", "discard QC"]
    assert len(tab.moves_sent) == 4


async def test_an_arranged_hand_stays_so_through_a_draw_and_a_reload(room, sit):
    table, tab = await rummy(room, sit)
    first, second, *middle, last = by_suit = await tab.hand()
    await tab.drag(last, tab.card(first))
    await tab.card(first).press("Shift+ArrowRight")
    arranged = [last, second, first, *middle]
    assert await tab.hand() == arranged
    assert await tab.hand("[aria-pressed=true]") == []

    await room.play(table, "draw stock", "discard 2H")
    await tab.page.reload()
    await tab.says("Ali to play")
    assert await tab.hand() == [*(card for card in arranged if card != "2H"), "JH"]

    await tab.button("Sort").click()
    assert (await tab.hand())[:4] == by_suit[:4]
    await tab.button("Sort").click()
    await expect(tab("[data-card]").first).to_have_attribute("data-card", "3D")


async def test_a_new_deal_is_sorted_however_the_last_was_arranged(room, sit):
    table, tab = await rummy(room, sit)
    by_suit = await tab.hand()
    await tab.card(by_suit[0]).press("Shift+End")
    assert await tab.hand() != by_suit
    await tab.page.goto("about:blank")
    room.rng.decks.append(stacked("", " ".join(by_suit), size=10))
    await room.finish_deal(table)

    await tab.page.go_back()
    await expect(tab("#title")).to_contain_text("Deal 2")
    assert await tab.hand() == by_suit


async def test_a_dig_shows_what_it_brings_before_it_is_made(room, sit):
    table, tab = await rummy(room, sit, pile="any")
    await room.play(table, "draw stock", "discard KD", "draw stock")
    await room.play(table, f"discard {(await room.hand(table, room.ali))[0].code}")

    await tab.button("Dig for 9 of diamonds").click()
    await tab.says("Then you must table")
    await expect(tab(".pile .dug")).to_have_count(3)
    assert tab.moves_sent == []
    await tab.button("Take 3 cards").click()
    await tab.says("Now table")
    assert {"9D", "KD"} < set(await tab.hand())


async def test_more_lists_the_moves_of_now_and_a_double_click_makes_none(room, sit):
    deck = stacked("4S 5S 6S 9H 9C 9S QH QC QD 2D", "", size=10, then="KC JH")
    table = await room.start(room.sara, room.ali, game="satamataks", deck=deck)
    await room.play(table, "draw stock")
    tab = await sit(room.sara, table)
    await tab.button("Meld queen").click()
    await expect(tab(".meld")).to_have_count(1)
    await tab.button("More").dblclick()
    await expect(tab(".more button")).to_have_text(["Meld 9 9 9 (+27)", "Meld 4 5 6 (+15)"])
    assert len(tab.moves_sent) == 1


async def test_a_card_dragged_past_others_to_the_table_leaves_the_hand_sorted(room, sit):
    table, tab = await rummy(room, sit)
    await tab.card("4S").hover()
    await tab.page.mouse.down()
    for passed in tab.card("QC"), tab(".melds"):
        await passed.hover(force=True)
    await tab.page.mouse.up()
    await room.play(table, "draw stock")
    await tab.says("You drew")
    assert (await tab.hand())[:7] == ["4S", "5S", "6S", "7S", "2H", "9H", "JH"]


async def test_what_is_picked_outlasts_a_break_and_a_pause_and_hides_no_button(room, site, sit):
    table = await room.start(room.ali, room.sara, game="satamataks", deck=RUMMY)
    await room.play(table, "draw stock")
    tab = await sit(room.ali, table)
    await site.stop()
    await expect(tab("#offline")).to_contain_text("Connection lost")
    for card in "4S", "5S", "6S":
        await tab.card(card).click()
    await site.start()
    await tab.says("would score 15 points")

    await room.app.play.pause(room.ali, table)
    await tab.button("Resume").click()
    await expect(tab.button("Meld")).to_be_visible()


async def test_a_refusal_goes_once_it_is_no_longer_true(room, sit):
    table = await room.start(room.sara, room.ali, deck=SARA_WINS)
    await room.app.play.pause(room.sara, table)
    tab = await sit(room.ali, table)
    await tab.button("Resume").click()
    await tab.says("Only the host")
    await room.app.play.resume(room.sara, table)
    await tab.says("Sara to play")


async def test_no_move_is_made_onto_a_felt_that_cannot_be_seen(room, sit):
    room.rng.decks += [RUMMY, RUMMY]
    table = await room.start(room.sara, room.ali, game="satamataks")
    tab = await sit(room.ali, table, DESKTOP, reduced_motion="no-preference")
    await tab.page.clock.install(time=0)
    await tab.page.clock.pause_at(1)
    await tab.page.keyboard.press("Tab")
    await tab.card((await tab.hand())[0]).focus()
    await tab.catch_up(await room.table(await room.finish_deal(table)))
    assert (await room.table(table)).awaited == room.ali.id
    await expect(tab("#title")).to_contain_text("Deal 1")
    await expect(tab("#offers button")).to_have_count(0)

    await tab.page.clock.run_for(1100)
    await expect(tab.button("Next deal")).to_be_focused()
    await room.play(table, "draw stock")
    await tab.says("You drew")
    await tab.drag("2H", tab(".pile"))
    await tab.page.keyboard.press("Escape")
    await expect(tab(".pile")).to_be_visible()
    assert tab.moves_sent == []
