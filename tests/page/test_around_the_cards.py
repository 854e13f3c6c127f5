"""The rest of the page: its link, its menu, a lost connection, and what follows a match."""

import pytest
from playwright.async_api import expect

from bot.games.cards import Suit
from bot.screens.art.canvas import SUIT_INKS
from tests.decks import SARA_WINS
from tests.process.host import eventually

pytestmark = pytest.mark.slow


async def test_a_spent_link_shows_no_hand_and_signing_out_takes_it_away(room, site, follow):
    table = await room.start(room.sara, room.ali, deck=SARA_WINS)
    _, link = await room.app.browser.link(room.sara, table)
    tab = await follow(link)
    await expect(tab.card("7H")).to_be_visible()
    assert "#" not in tab.page.url

    other = await follow(link, locale="hi")
    await expect(other("#splash")).to_contain_text("ब्राउज़र में खोलें")
    assert await other.barriers() == []
    await tab.page.goto(link)
    await expect(tab.button("Continue as Sara")).to_be_visible()
    assert await tab.hand() == await other.hand() == []

    await tab.button("Continue as Sara").click()
    await tab.button("Menu").click()
    await tab.button("Sign out").click()
    await expect(tab("#splash")).to_contain_text("signed out")
    assert await tab.hand() == []


async def test_a_link_is_tried_again_when_a_proxy_turns_it_away(room, site, follow):
    table = await room.start(room.sara, room.ali, deck=SARA_WINS)
    tab = await follow(str(site.url))
    await tab.page.route("**/session", lambda route: route.fulfill(status=429), times=1)
    await tab.page.goto((await room.app.browser.link(room.sara, table))[1])
    await expect(tab.card("7H")).to_be_visible()


async def test_the_menu_has_the_rules_the_scores_and_my_preferences(room, sit, advice):
    table = await room.start(room.sara, room.ali, deck=SARA_WINS, hints=True, rated=False)
    tab = await sit(room.sara, table)
    await tab.button("Hint").click()
    await tab.says("💡")
    await room.finish_deal(table)
    await tab.button("Next deal").click()
    for label, shown in ("Rules", "lowest total"), ("Score sheet", "Ali"):
        await tab.button("Menu").click()
        await tab.button(label).click()
        await expect(tab("dialog")).to_contain_text(shown)
        await tab.button("Close").click()

    club = tab(".card.suit-C").first
    await expect(club).to_have_css("color", "rgb(27, 30, 35)")
    await tab.switch("Four colours")
    for suit in Suit.CLUBS, Suit.DIAMONDS:
        in_chat = tuple(bytes.fromhex(SUIT_INKS[suit].value))
        await expect(tab(f".card.suit-{suit.name[0]}").first).to_have_css("color", f"rgb{in_chat}")
    await tab.switch("Dark theme")
    await expect(tab("body")).to_have_css("background-color", "rgb(18, 23, 26)")
    await tab.switch("Auto-play")
    await tab.button("Menu").click()
    await tab.button("हिन्दी").click()
    await expect(tab("#title")).to_contain_text("सत्ती")
    await expect(tab("html")).to_have_attribute("lang", "hi")
    chosen = (await room.app.people.profile(room.sara.id)).preferences
    assert (chosen.four_colour, chosen.auto_play, chosen.language) == (True, True, "hi")


async def test_a_move_into_a_dead_connection_is_noticed_and_never_sent_again(room, site, sit):
    table = await room.start(room.sara, room.ali, deck=SARA_WINS)
    tab = await sit(room.sara, table)
    [visit] = site.visits_of(room.sara)
    line = visit.connection._request.transport
    line.pause_reading()
    await tab.card("7H").click()
    await expect(tab.page.get_by_role("log")).to_contain_text("Connected again")
    await expect(tab.card("7H")).to_be_enabled()

    room.set_clock(6)
    line.resume_reading()

    async def old_socket_is_done():
        assert visit not in site.visits_of(room.sara)

    await eventually(old_socket_is_done)
    assert (room.moves, tab.moves_sent) == ([], ["7H"])


async def test_a_watcher_sees_no_hand_and_names_are_text(room, sit):
    name = "<img src=x> **7♥** <t:1:T>"
    table = await room.start(room.sara, room.person(name), deck=SARA_WINS)
    tab = await sit(room.watcher, table)
    await room.play(table, "7H")
    await tab.says(f"You are watching · 👉 {name} to play")
    await expect(tab(".name")).to_have_text(["Sara", name])
    await expect(tab("[data-code]")).to_have_count(1)
    await expect(tab("main button")).to_have_count(0)


async def test_a_rematch_takes_both_players_to_its_table(room, sit):
    table = await room.start(room.sara, room.ali, rules={"deals": 1})
    await room.finish_match(table)
    first, second = await sit(room.sara, table), await sit(room.ali, table)
    await first.button("Rematch").click()
    await expect(first("#title")).to_contain_text("Who's in?")
    await expect(first("#offers a")).to_contain_text("Discord")
    await expect(second("#panel")).to_contain_text("Sara would like a rematch")
    await second.button("Rematch").click()
    for tab in first, second:
        await expect(tab("[data-card]")).to_have_count(26)


async def test_a_tournament_takes_me_to_my_next_table(room, sit, club):
    await club.start(4, seats=2, rounds=2)

    async def seated_anew():
        assert len(tables := await club.in_play()) == 2
        assert not set(tables) & {*played}
        return await club.table_of(room.sara)

    played = []
    tab = await sit(room.sara, await eventually(seated_anew))
    played = await club.in_play()
    await club.finish_round()
    await tab.button("Standings").click()
    await expect(tab("#panel.standings")).to_contain_text("round")
    await room.wait(61)
    following = await eventually(seated_anew)
    await expect(tab.page).to_have_url(f"{room.app.browser.address}/table/{following}")
    await expect(tab("[data-card]").first).to_be_visible()
