"""Open in browser, and how chat keeps quiet for someone who is playing on the page."""

import asyncio
from unittest.mock import AsyncMock

import aiohttp
import pytest
from yarl import URL

from bot.tables.refusals import Why
from bot.web import taps
from tests.app.room import refused
from tests.club_night import ClubNight
from tests.decks import SARA_WINS, stacked
from tests.night import buttons, controls, hand_in, message_of, text

OPEN = "Open in browser"
FOLDED = "in your browser"
SERVED = {"satti_web": "127.0.0.1:0"}


@pytest.fixture
async def served(night, monkeypatch):
    """The simulator waits out any timer of five seconds or less, so these are made longer."""
    monkeypatch.setattr("bot.web.server._CHECK_EVERY", 3600)
    monkeypatch.setattr("bot.app.presence._SYNC_EVERY", 15)
    monkeypatch.setattr("bot.app.presence._SYNC_SOON", 0)
    await night.restart(**SERVED)


def url_in(answer):
    [url] = [URL(each.url) for each in controls(answer) if each.url]
    return url


class Page:
    """Asks of the application what a socket would, as the simulator cannot wait beside one."""

    def __init__(self, night, person):
        self._night, self._person = night, person

    async def open(self, shown=None):
        url = url_in(await self._night.tap(self._person, OPEN, shown))
        self.table = int(url.name)
        self._secret = await self.ask(lambda app: app.browser.sign_in(url.fragment, None))
        await self.use()
        return self

    async def ask(self, request):
        env = self._night.env
        with env._bot_scope():
            answer = await request(env.bot.services.app)
        await env.settle()
        return answer

    async def do(self, request):
        """`request` is given the application, the actor and their view."""

        async def as_a_visit(app):
            session = await app.browser.session(self._secret)
            channels = self._night.env.bot._channels_for(self._person.id)
            actor = await app.browser.actor_at(session, self.table, channels)
            with await app.feed.subscribe(actor, self.table) as updates:
                view = (await anext(updates)).view
            answer = request(app, actor, view)
            return await answer if asyncio.iscoroutine(answer) else answer

        return await self.ask(as_a_visit)

    async def use(self):
        await self._presence("arrive")

    async def close(self):
        await self._presence("lose")
        await self._night.wait(15)

    async def read_for(self, seconds):
        for _ in range(seconds // 15):
            await self._night.wait(15)
            await self._presence("stay")

    async def move(self, written):
        def meaning(seat):
            return seat.table.setup.game.read_move(written)

        await self.use()
        await self.do(lambda app, actor, _view: app.play.move(actor, self.table, meaning))

    async def _presence(self, name):
        await self.do(lambda app, actor, view: getattr(app.presence, name)(view.table, actor.id))


def sent_to(night, person, panel):
    """How many requests have been about their DM or their panel."""
    places = f"/channels/{person.user.dm_channel.id}/", panel._interaction.token
    return sum(any(place in r.path for place in places) for r in night.env.http_requests)


async def test_without_the_setting_no_port_opens_and_nothing_offers_it(night, monkeypatch):
    listen = AsyncMock()
    monkeypatch.setattr(asyncio.get_running_loop(), "create_server", listen)
    await night.restart()
    panel = await night.start(night.sara, night.ali)
    assert not listen.called
    assert not [
        each for each in (panel, night.table, *night.dms(night.ali)) if OPEN in buttons(each)
    ]
    assert "/hand" in text(await night.tap_id(night.sara, "browser:1"))


async def test_the_table_the_panel_and_the_dm_each_give_a_private_link(night, served, game):
    await night.lobby(night.sara, night.ali, game=game)
    assert OPEN not in buttons(night.table)
    panel, [dm] = await night.run(night.sara, f"{game} start"), night.dms(night.ali)

    asked = (night.sara, panel), (night.ali, dm), (night.ali, None), (night.watcher, None)
    answers = [await night.tap(person, OPEN, shown) for person, shown in asked]

    secrets = {url_in(answer).fragment for answer in answers}
    assert len(secrets) == 4
    assert all(message_of(answer).flags.ephemeral for answer in answers)
    assert not [each for each in secrets for answer in answers if each in text(answer)]
    assert ["watch" in text(answer) for answer in answers] == [False, False, False, True]
    assert hand_in(panel) != hand_in(night.dms(night.ali)[0])

    await night.tap(night.ali, "Sign out everywhere", answers[1])
    left = {user for (user,) in night.sql("SELECT user_id FROM links")}
    assert left == {night.sara.id, night.watcher.id}


@pytest.mark.parametrize("command", ["solo", "daily"])
async def test_a_private_match_offers_it_and_is_folded(night, served, command, quick_expert):
    panel = await night.run(night.sara, command, game="satti")
    page = await Page(night, night.sara).open(panel)
    assert FOLDED in text(panel)
    await page.close()
    assert hand_in(panel)


async def test_i_draw_on_the_page_meld_in_my_dm_and_discard_in_the_channel(night, served):
    deck = stacked("4S 5S 6S KD", "", size=10, then="2D 9H")
    panel = await night.start(night.sara, night.ali, game="satamataks", deck=deck)
    url = url_in(await night.tap(night.sara, OPEN, panel))

    async def on_the_page(http, move=None):
        query = {"table": url.name}
        async with http.ws_connect(url.with_path("socket"), params=query) as socket:
            you = [await socket.receive_json() for _ in range(2)][1]["you"]
            if move:
                now = night.env.bot.services.app.now()
                await socket.send_json(
                    {"do": "move", "stamp": you["stamp"], "move": move, "at": now}
                )
                you = (await socket.receive_json())["you"]
        return you

    async with aiohttp.ClientSession(
        headers={"Origin": str(url.origin())},
        cookie_jar=aiohttp.CookieJar(unsafe=True),
        connector=aiohttp.TCPConnector(force_close=True),
    ) as http:
        await http.post(url.with_path("session"), json={"link": url.fragment})
        assert "9H" in (await on_the_page(http, "draw stock"))["hand"]["cards"]
        await night.env.settle()
        assert "Sara drew" in text(night.table)
        assert [FOLDED in text(each) for each in (panel, *night.dms(night.sara))] == [True, True]

        await night.tap(night.sara, "My hand", night.dms(night.sara)[0])
        [dm] = night.dms(night.sara)
        await night.tap(night.sara, next(each for each in buttons(dm) if "4♠ 5♠" in each), dm)
        assert hand_in(panel) == hand_in(night.dms(night.sara)[0])
        hand = hand_in(await night.run(night.sara, "discard", card="9H"))

        you = await on_the_page(http)
    assert (len(you["hand"]["cards"]), you["turn"], len(night.moves)) == (len(hand), None, 3)


async def test_on_the_page_i_get_one_fold_and_then_nothing_until_the_match_ends(night, served):
    panel = await night.start(night.sara, night.ali, deck=SARA_WINS, deals=3)
    page = await Page(night, night.sara).open()
    assert [FOLDED in text(each) for each in (panel, *night.dms(night.sara))] == [True, True]
    sent, pinged = sent_to(night, night.sara, panel), night.notified().count(night.sara.id)

    await page.read_for(night.deadline - night.now - 1)
    await page.move("7H")
    await night.move()
    await night.skip_deal()
    await night.skip_deal()

    assert sent_to(night, night.sara, panel) == sent > 0
    assert night.notified().count(night.sara.id) == pinged
    assert (len(night.dms(night.sara)), len(night.dms(night.ali))) == (1, 3)

    await night.skip_match()
    assert not [each for each in (panel, *night.dms(night.sara)) if FOLDED in text(each)]


async def test_chat_takes_over_when_the_page_closes(night, served):
    panel = await night.start(night.sara, night.ali, deck=SARA_WINS, clock="10m")
    page = await Page(night, night.sara).open()
    await page.read_for(6 * 60)
    assert night.pings == []

    await page.close()
    assert hand_in(panel) == hand_in(night.dms(night.sara)[0])
    assert len(night.pings) == 1

    await page.use()
    assert (FOLDED in text(panel), night.pings) == (True, [])


async def test_a_deal_that_began_while_i_was_on_the_page_comes_by_dm_afterwards(night, served):
    await night.start(night.sara, night.ali)
    page = await Page(night, night.sara).open()
    await night.skip_deal()
    await page.close()
    first, second = night.dms(night.sara)
    assert ("Result" in text(first), len(hand_in(second))) == (True, 26)


async def test_chat_takes_over_at_a_table_that_has_gone_idle(night, served, monkeypatch):
    monkeypatch.setattr("bot.tables.service.IDLE_AFTER", 30)
    await night.restart(**SERVED)
    await night.start(night.sara, night.ali, clock="1d")
    page = await Page(night, night.sara).open()
    view = await page.do(lambda _app, _actor, view: view)
    presence = night.env.bot.services.app.presence
    for _ in range(10):
        await night.wait(15)
        presence.stay(view.table, view.user)
    assert not night.env.bot.services.app.feed.is_in_use(page.table)
    assert FOLDED in text(night.dms(night.sara)[0])
    await night.wait(60)
    assert hand_in(night.dms(night.sara)[0])


@pytest.mark.parametrize("settings", [SERVED, {}], ids=["served", "no longer served"])
async def test_chat_takes_over_after_a_restart(night, served, settings):
    await night.start(night.sara, night.ali, clock="1d")
    await Page(night, night.sara).open()
    await night.restart(**settings)
    assert (FOLDED in text(night.dms(night.sara)[0])) is bool(settings)
    await night.wait(60)
    [dm] = night.dms(night.sara)
    assert (len(hand_in(dm)), OPEN in buttons(dm)) == (26, bool(settings))


async def test_a_tournament_calls_only_the_others_to_my_next_table(night, served):
    club = ClubNight(night)
    await club.start(rounds=2)
    with night.inside(club.thread_of(night.sara)):
        page = await Page(night, night.sara).open()
    await club.finish_round()
    before = night.notified()
    await page.read_for(75)

    [second] = club.in_play
    more = [night.notified().count(p.id) - before.count(p.id) for p in (night.sara, night.ali)]
    assert (more, len(night.dms(night.sara)), len(night.dms(night.ali))) == ([0, 1], 1, 2)
    await page.close()
    assert hand_in(night.dms(night.sara)[1])
    with night.inside(second):
        assert OPEN in buttons(night.table)


async def test_a_rematch_from_the_page_opens_in_the_channel(night, served):
    await night.start(night.sara, night.ali, deals=1)
    page = await Page(night, night.sara).open()
    await night.skip_match()
    await page.do(lambda *asked: taps.follow(*asked, "rematch:1"))
    assert "Waiting for Ali" in text(night.table)

    await night.tap(night.ali, "Join")
    assert text(night.table).count("26 cards") == 2
    assert (len(night.dms(night.sara)), len(night.dms(night.ali))) == (1, 2)


async def test_a_rematch_that_i_join_on_the_page_sends_me_no_dm(night, served):
    await night.start(night.sara, night.ali, deals=1)
    page = await Page(night, night.sara).open()
    await night.skip_match()
    await night.tap(night.ali, "Rematch")
    await page.do(lambda *asked: taps.follow(*asked, "rematch:1"))
    assert (len(night.dms(night.sara)), len(night.dms(night.ali))) == (1, 2)


@pytest.mark.parametrize("reading", [True, False])
async def test_a_rematch_pings_me_only_if_my_page_is_not_there_to_offer_it(night, served, reading):
    await night.start(night.sara, night.ali, deals=1)
    page = await Page(night, night.sara).open()
    await night.skip_match()
    if not reading:
        await page.close()
    before = night.notified().count(night.sara.id)
    await night.tap(night.ali, "Rematch")
    assert night.notified().count(night.sara.id) - before == (0 if reading else 1)


async def test_a_watchers_page_sees_the_table_only_while_they_see_its_channel(night, served):
    await night.start(night.sara, night.ali)
    page = await Page(night, night.watcher).open()
    night.hide(night.channel, night.watcher)
    await night.env.settle()
    with refused(Why.OUT_OF_SIGHT):
        await page.use()
