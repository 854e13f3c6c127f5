"""Who gets in, what they reach, and what one page can cost the others."""

import asyncio
import json
import logging
import re
import socket
from itertools import cycle

import pytest
from aiohttp import WSCloseCode, WSServerHandshakeError

from bot.app.browser import LINK_LASTS, SESSION_LASTS
from bot.config import BadSettings
from bot.tables.refusals import Denied, Why
from bot.web.server import MOST_PAGES, WebTable
from tests.app.room import CHANNEL, Channels
from tests.decks import SARA_WINS
from tests.web.site import Browser, settle

PUBLIC = "https://cards.example.org"


@pytest.fixture
async def table(room):
    return await room.start(room.sara, room.ali, deck=SARA_WINS, clock="off")


def is_shut_out(page, why):
    return why in (page.shut or "") and "scene" not in page.latest


# Links and sessions


async def test_a_spent_an_expired_or_a_made_up_link_says_how_to_get_another(room, site, table):
    spent, expired = [await room.link(room.sara, table) for _ in range(2)]
    await Browser(site).sign_in(spent)
    answers = [await Browser(site).sign_in(secret) for secret in (spent, "", expired[:-1], "é\0")]
    await room.wait(LINK_LASTS + 1)
    for answer in *answers, await Browser(site).sign_in(expired):
        assert (answer.status, "Set-Cookie" in answer.headers) == (410, False)
        assert "Open in browser" in json.loads(answer.body)["text"]


async def test_signing_out_everywhere_shuts_out_whoever_stole_my_link(room, app, site, table):
    thief, ali = await site.page(room.sara, table), await site.page(room.ali, table)
    await app.browser.sign_out_everywhere(room.sara)
    await thief.read(), await thief.read()
    assert "signed out" in thief.shut
    assert is_shut_out(await thief.browser.open(table), "signed out")
    await ali.read()
    assert not ali.socket.closed


async def test_signing_out_ends_this_browsers_session_alone(room, site, table):
    page, phone = [await site.page(room.sara, table) for _ in range(2)]
    answer = await page.browser.sign_out()
    await page.read(), await page.read()
    assert "Max-Age=0" in answer.headers["Set-Cookie"]
    assert "signed out" in page.shut
    assert is_shut_out(await page.browser.open(table), "signed out")
    assert "refused" not in await phone.move("7H")
    assert (await Browser(site).sign_out()).status == 204


async def test_an_open_page_is_shut_out_when_its_session_lapses(room, site, table):
    page = await site.page(room.sara, table)
    room.sql("UPDATE sessions SET expires_at = expires_at - ? + 20", SESSION_LASTS)
    await page.stay(15)
    assert not page.shut
    await page.stay(15)
    assert "signed out" in page.shut


async def test_forgetme_shuts_my_page_and_leaves_nothing_of_me(room, site):
    table = await room.start(room.sara, room.ali, room.khala, clock="off")
    page, other = await site.page(room.ali, table), await site.page(room.sara, table)
    await page.send("here")
    await room.forget(room.ali)
    await page.read(), await other.stay(1)
    assert "signed out" in page.shut
    assert str(room.ali.id) not in room.everything_stored
    assert "Ali" not in json.dumps(other.scene)


async def test_only_a_session_opens_a_socket(room, site, table):
    link = await room.link(room.sara, table)
    await site.browser(room.sara, table)
    [(digest,)] = room.sql("SELECT digest FROM sessions")
    for cookie in None, "satti=", f"satti={link}", f"satti={digest}", 'satti="; =;\t$é':
        assert is_shut_out(await Browser(site, cookie).open(table), "signed out")


@pytest.mark.parametrize("origin", [None, "null", "https://evil.example", "http://127.0.0.1:1"])
async def test_another_origin_can_neither_sign_in_or_out_nor_open_a_socket(
    room, site, table, origin
):
    browser, link = await site.browser(room.sara, table), await room.link(room.ali, table)
    with pytest.raises(WSServerHandshakeError, match="403"):
        await browser.connect(table, {"Origin": origin})
    assert (await browser.sign_in(link, Origin=origin)).status == 403
    assert (await browser.sign_out(Origin=origin)).status == 403
    assert (await browser.open(table)).moves == ["7H"]
    assert (await browser.sign_in(link)).status == 204


# What a session reaches


async def test_a_session_reaches_my_own_seats_and_no_other_table(room, site, table):
    elsewhere = room.new_channel()
    theirs = await room.start(*(room.inside(a, elsewhere) for a in (room.khala, room.dev)))
    my_solo, their_solo = await room.solo(room.sara), await room.solo(room.ali)
    sara, watcher = await site.browser(room.sara, table), await site.browser(room.watcher, table)

    assert (await sara.open(my_solo)).you["hand"]
    for browser in sara, watcher:
        pages = [await browser.open(each) for each in (theirs, their_solo, 999, 0)]
        assert all(is_shut_out(page, "no seat") for page in pages)
        assert len({page.shut for page in pages}) == 1


async def test_a_tap_acts_at_the_pages_own_table_whichever_it_names(room, site, table):
    theirs = await room.finish_deal(await room.solo(room.khala))
    page = await site.page(room.sara, table)
    assert list(await page.tap(f"deal_result:{theirs}:1")) == ["refused"]


async def test_a_watcher_sees_no_hand_and_changes_nothing(room, site, game, advice):
    table = await room.start(room.sara, room.ali, game=game, hints=True)
    player = await site.page(await room.on_turn(table), table)
    page, before = await site.page(room.watcher, table), room.everything_stored

    answers = [await page.move(player.moves[0], stamp=player.you["stamp"])]
    answers += [await page.tap(f"{verb}:{table}") for verb in ("hint", "resume", "rematch")]
    answers += [await page.send("pick", question=0, cards=["7H"])]
    await page.stay(1)

    assert [list(each) for each in answers] == [["refused"]] * 5
    assert (page.you["hand"], page.you["turn"], page.you["buttons"]) == (None, None, [])
    assert [seat["hand"] for seat in page.scene["table"]["seats"]] == [None, None]
    assert room.everything_stored == before


async def test_a_watcher_who_loses_sight_of_the_channel_gets_no_more(room, site, table):
    page = await site.page(room.watcher, table)
    room.hide(CHANNEL, room.watcher)
    await page.stay(61)
    await room.move(table)
    assert list(await page.read()) == ["shut"]
    assert is_shut_out(await page.browser.open(table), "no seat")


async def test_one_watchers_sight_says_nothing_of_anothers(room, site, table):
    browser = await site.browser(room.khala, table)
    room.hide(CHANNEL, room.khala)
    assert (await site.page(room.watcher, table)).scene
    assert is_shut_out(await browser.open(table), "no seat")


async def test_a_watchers_sight_is_not_asked_at_each_move_nor_lost_by_a_doubt(
    room, site, table, monkeypatch
):
    asked = []

    async def unsure(_channels, _server, channels):
        asked.append(channels)
        raise Denied(Why.SIGHT_UNKNOWN)

    page = await site.page(room.watcher, table)
    with monkeypatch.context() as outage:
        outage.setattr(Channels, "visible", unsure)
        await room.move(table)
        assert (list(await page.read()), asked) == (["scene"], [])
        await page.stay(61)
        await room.move(table)
        await page.read()
        for each in page, await page.browser.open(table):
            assert (each.closed_with, each.shut) == (WSCloseCode.TRY_AGAIN_LATER, None)
    assert (await page.browser.open(table)).scene


async def test_someone_who_is_kicked_loses_the_hand_and_the_move(room, site):
    table = await room.start(room.sara, room.ali, room.khala, room.dev)
    page = await site.page(room.ali, await room.play_up_to(table, room.ali))
    move, stamp = page.moves[0], page.you["stamp"]
    await room.kick(table, room.sara, room.ali)
    assert "refused" in await page.move(move, stamp=stamp)
    assert (page.you["hand"], page.you["turn"]) == (None, None)


# What one page can cost


async def test_a_flood_is_cut_off_and_holds_up_nobody_else(room, site, table, monkeypatch):
    monkeypatch.setattr("bot.web.server.MOST_FRAMES", 40)
    await site.restart()
    flood, sara = await site.page(room.ali, table), await site.page(room.sara, table)
    for _ in range(40):
        await flood.ping()
    assert flood.closed_with == WSCloseCode.POLICY_VIOLATION
    again = await flood.browser.open(table)
    assert (again.closed_with, again.frames) == (WSCloseCode.TRY_AGAIN_LATER, [])

    await sara.move("7H")
    await room.wait(11)
    assert (await flood.browser.open(table)).moves


async def test_taps_and_moves_count_towards_the_limit_that_chat_has(room, site, table):
    await site.restart(satti_user_rate=3)
    page = await site.page(room.sara, table)
    answers = [await page.press("Rules") for _ in range(4)] + [await page.move("7H")]
    assert [[*each] for each in answers] == [["sheet"]] * 3 + [["refused"]] * 2


async def test_a_page_with_too_many_requests_unanswered_is_closed(room, site, monkeypatch):
    thinking, asked = asyncio.Event(), []

    async def advise(_pool, game, view):
        asked.append(view)
        await thinking.wait()
        raise Denied(Why.COACH_BUSY)

    monkeypatch.setattr("bot.tables.computer_pool.ComputerPool.advise", advise)
    table = await room.solo(room.sara)
    page = await site.page(room.sara, table)
    for _ in range(30):
        await page.socket.send_json({"do": "tap", "action": f"hint:{table}"})
    await page.ping()
    thinking.set()
    await settle()
    assert (page.closed_with, len(asked)) == (WSCloseCode.POLICY_VIOLATION, 8)


async def test_one_page_too_many_takes_the_place_of_my_oldest(room, site, table):
    browser = await site.browser(room.sara, table)
    pages = [await browser.open(table) for _ in range(MOST_PAGES + 1)]
    for page in pages:
        await page.read()
    assert [page.socket.closed for page in pages] == [True] + [False] * MOST_PAGES
    assert "pages open" in pages[0].shut


async def test_a_reader_that_never_reads_is_cut_off_and_holds_up_nobody(room, site, table):
    deaf, sara = await site.page(room.ali, table), await site.page(room.sara, table)
    [visit] = site.visits_of(room.ali)
    # Small buffers, or the system would take megabytes.
    visit.connection.socket.get_extra_info("socket").setsockopt(
        socket.SOL_SOCKET, socket.SO_SNDBUF, 1
    )
    deaf.socket.get_extra_info("socket").setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1)
    deaf.socket._conn.transport.pause_reading()
    languages = cycle(["hi", "en"])

    for _ in range(400):
        if not site.visits_of(room.ali):
            break
        # Each is answered with all of the page's words.
        language = next(languages)
        await deaf.socket.send_json({"do": "tap", "action": f"prefer:language:{language}"})
        async with asyncio.timeout(30):
            assert await sara.read() == {}

    assert not site.visits_of(room.ali)
    assert (await sara.move("7H"))["scene"]["played"]


async def test_a_silent_page_is_closed(room, app, site, table):
    page = await site.page(room.sara, table)
    await room.wait(95)
    await page.read()
    assert page.socket.closed
    assert not app.feed.followed


# The port itself


async def test_every_answer_has_a_strict_policy_and_there_are_no_metrics(site, table):
    statuses = {f"table/{table}": 200, "": 200, "metrics": 404, "healthz": 404, "socket": 400}
    statuses |= {"static/x/index.html": 404, "static/x/server.py": 404, "static/x/..": 404}
    for path, status in statuses.items():
        answer = await site.ask("GET", path)
        policy = answer.headers["Content-Security-Policy"]
        assert (path, answer.status) == (path, status)
        assert {"default-src 'none'", "frame-ancestors 'none'"} <= set(policy.split("; "))
        assert not re.search(r"unsafe|\*|data:", policy)
        assert answer.headers["X-Content-Type-Options"] == "nosniff"
        assert answer.headers["Cache-Control"] == "no-store"


async def test_the_page_speaks_the_browsers_language_and_its_files_can_be_kept(site):
    page = await site.ask("GET", "table/1", headers={"Accept-Language": "hi-IN,en"})
    files = re.findall(r'"/(static/[^"]+)"', page.body.decode())
    assert b'lang="hi"' in page.body
    assert files
    for path in files:
        kept, other = [await site.ask("GET", p) for p in (path, path.replace("/", "/x", 1))]
        assert (kept.status, kept.headers["Content-Encoding"]) == (200, "gzip")
        assert "immutable" in kept.headers["Cache-Control"]
        assert (other.body, other.headers["Cache-Control"]) == (kept.body, "no-store")


@pytest.mark.parametrize("address", [None, PUBLIC])
async def test_the_cookie_is_kept_from_scripts_and_other_sites(room, app, site, table, address):
    await site.restart(address)
    browser = Browser(site)
    assert (await app.browser.link(room.sara, table))[1].startswith(address or str(site.url))
    answer = await browser.sign_in(await room.link(room.sara, table))
    cookie, *flags = answer.headers["Set-Cookie"].split("; ")
    assert {"HttpOnly", "SameSite=Strict", "Path=/", f"Max-Age={SESSION_LASTS}"} <= set(flags)
    assert ("Secure" in flags, cookie.startswith("__Host-")) == (bool(address), bool(address))
    assert (await browser.open(table)).moves


async def test_a_port_that_is_taken_is_a_bad_setting(room, site):
    second = WebTable(room.app, None, lambda: 0)
    with pytest.raises(BadSettings, match="SATTI_WEB"):
        await second.start("127.0.0.1", site.url.port, None)
    await second.close()


async def test_a_fault_of_ours_is_logged_and_the_page_may_try_again(
    room, site, table, monkeypatch, caplog
):
    browser = await site.browser(room.sara, table)
    monkeypatch.setattr(room.parts.stored.sessions, "_find", None)
    assert (await browser.sign_in("a link")).status == 503
    assert (await browser.open(table)).closed_with == WSCloseCode.TRY_AGAIN_LATER
    assert [record.exc_info[0] for record in caplog.records] == [TypeError, TypeError]
    caplog.clear()


async def test_a_fault_in_wording_a_refusal_is_logged_and_the_refusal_is_not(
    room, site, table, monkeypatch, caplog
):
    page = await site.page(room.sara, table)
    monkeypatch.setattr("bot.screens.satti.reasons._cause", None)
    assert "Sorry" in (await page.move("9H"))["refused"]["text"]
    [fault] = [record.exc_info[1] for record in caplog.records]
    assert (type(fault), fault.__context__) == (TypeError, None)
    caplog.clear()


async def test_no_secret_is_logged(room, site, table, caplog):
    caplog.set_level(logging.DEBUG, "bot")
    caplog.set_level(logging.DEBUG, "aiohttp")
    browser, link = Browser(site), await room.link(room.sara, table)
    await browser.sign_in(link)
    await (await browser.open(table)).move("7H")
    assert "7H" in caplog.text
    assert link not in caplog.text
    assert browser.cookie.partition("=")[2] not in caplog.text


async def test_a_name_with_markup_is_escaped_wherever_it_is_sent(room, site):
    name = "**<img src=x>** <#1> [a](b) `c`"
    actor = room.person(name)
    table = await room.start(actor, room.ali, rules={"deals": 1}, deck=SARA_WINS)
    page, ali = await site.page(actor, table), await site.page(room.ali, table)
    await ali.move("7C")
    await room.finish_match(table)
    await page.tap(f"rematch:{table}")
    await ali.stay(11), await ali.tap(f"scores:{table}")

    for kind in "hello", "scene", "refused", "standings", "sheet":
        sent = json.dumps(page.all_of(kind) + ali.all_of(kind)).replace("\\\\", "\\")
        assert "img" in sent
        assert not re.search(r"\*\*\\?<img|(?<!\\)(<#1>|\[a\]|`c)", sent)
    assert re.sub(r"\\(.)", r"\1", page.latest["hello"]["name"]) == name
