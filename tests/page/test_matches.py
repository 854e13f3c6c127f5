"""Whole matches in Chromium: against someone in chat, and by the keyboard alone."""

from functools import partial

import pytest
from playwright.async_api import expect

from bot.games.cards import codes
from bot.games.satti.views import legal
from bot.tables.views import Views
from tests.page.tab import DESKTOP
from tests.process.host import TIMEOUT, Host, eventually, patient_discord
from tests.standin.page import ask_for_link
from tests.standin.player import Party, text_of

SHORT = {"satti": {"deals": 1}, "satamataks": {"target": 50}}

pytestmark = pytest.mark.slow


async def check_hand(tab, table, user):
    await tab.catch_up(table)
    own = Views(table).of(user).seat.own
    assert sorted(await tab.hand()) == sorted(codes(own.hand))
    if table.setup.game.name == "satti":
        moves = map(table.setup.game.write_move, legal(own)) if table.awaited == user else ()
        assert set(await tab.hand(":enabled")) == set(moves) - {"pass"}
    return own


async def tap_a_move(tab, own):
    """A card that fits, or else the first button, or else a discard."""
    if await (playable := tab(".on-turn [data-card]:enabled")).count():
        await playable.first.click()
    elif await (offers := tab("#offers .main")).count():
        await offers.first.click()
    else:
        await tab.card(own.discardable[0].code).first.click()
        await tab.button("Discard").click()
        if await (confirm := tab("#offers .danger")).count():
            await confirm.click()


async def key_a_move(tab, own):
    """The same, starting from wherever the page has put the focus."""
    press = tab.page.keyboard.press
    if not await tab(":is(.on-turn [data-card], #offers .main):focus").count():
        if not await tab("#offers .main").count():
            while await tab(":focus").get_attribute("data-card") != own.discardable[0].code:
                await press("ArrowRight")
            await press("Space")
        await press("Tab")
    await press("Enter")
    if await tab("#offers .danger:focus").count():
        await press("Enter")


async def next_choice(load, after=None):
    """Wait until the table has moved on to a person's turn, or to its end."""

    async def waiting():
        table = await load()
        assert table.awaited or table.ending
        assert not after or table.version > after.version
        return table

    return await eventually(waiting)


async def check_standings(tab, table):
    await expect(tab("#panel.standings")).to_be_visible()
    totals = await tab("#panel .sum").all_inner_texts()
    assert totals == [str(table.totals[each.player.seat]) for each in table.result]


async def test_a_match_between_a_phone_and_chat_outlives_a_restart(follow, tmp_path, game):
    async with patient_discord() as discord:
        host = Host(discord, tmp_path, forked=True)
        async with host.satti("run", **host.web_settings()) as bot:
            server = discord.add_guild()
            channel, people = server.add_channel(), [*map(server.add_person, ("Asha", "Ravi"))]
            party = await Party.open(channel, game, people, computers=2, **SHORT[game])
            await party.open_panels()
            ravi = people.pop()
            link = await ask_for_link(ravi, party.panels.pop(ravi), TIMEOUT)
            tab = await follow(link)
            load = partial(host.table_in, channel)
            table, made = await next_choice(load), 0
            while not table.ending:
                if (made := made + 1) == 4:
                    await bot.kill()
                    await expect(tab("#offline")).to_contain_text("Reconnecting")
                    await expect(tab(".on-turn")).to_have_count(0)
                    bot.start()
                    await bot.ready()
                    await expect(tab("#offline")).to_be_empty()
                    await party.open_panels()
                    table = await load()
                own = await check_hand(tab, table, ravi.id)
                await (tap_a_move(tab, own) if table.awaited == ravi.id else party.move())
                table = await next_choice(load, table)

            await expect(tab("#panel.result .card").first).to_be_visible()
            await tab.button("Standings").click()
            await check_standings(tab, Views(table).table)
            [asha] = people
            await channel.until(lambda: "Match over" in text_of(party.panels[asha]), TIMEOUT)
            await tab.button("Rematch").click()
            await expect(tab("#notice")).to_contain_text("Waiting for Asha")
        assert "Traceback" not in bot.output
        assert discord.breaches == []


async def test_a_match_by_keyboard_alone_is_spoken_and_ends_in_a_new_one(room, sit, game):
    await room.house_rules(game, **SHORT[game])
    table_id = await room.solo(room.sara, game, computers=1)
    tab = await sit(room.sara, table_id, DESKTOP)
    press, table = tab.page.keyboard.press, await room.table(table_id)
    while not await tab(":is([data-card], #offers button):focus").count():
        await press("Tab")
    while not table.ending:
        own = await check_hand(tab, table, room.sara.id)
        if await tab("#panel:visible").count():
            await press("Enter")
        await key_a_move(tab, own)
        table = await next_choice(partial(room.table, table_id), table)

    await expect(tab.button("Standings")).to_be_focused()
    said = await tab.page.get_by_role("log").inner_text()
    assert all(words in said for words in ("Your turn.", "You ", " Bot ", " of ", "Total"))
    assert not set(said) & set("♠♥♣♦*")
    await press("Enter")
    await check_standings(tab, Views(table).table)
    await expect(tab.button("New match")).to_be_focused()
    await press("Enter")
    await expect(tab.page).not_to_have_url(f"{tab.page.url.rpartition('/')[0]}/{table_id}")
    await expect(tab("[data-card]").first).to_be_visible()
