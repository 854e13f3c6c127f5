"""A client can send anything. No error is logged, and only what is allowed is stored."""

import asyncio
import json
import logging
import sqlite3
from contextlib import closing, suppress

import pytest
from aiohttp import WSCloseCode
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st

from bot.games.cards import BY_CODE
from bot.games.game import Refusal
from bot.screens.page.buttons import ON_THE_PAGE
from bot.screens.screen import Verb
from bot.storage.schema import TABLES
from bot.tables.views import view_on_turn
from bot.web.requests import LONGEST_MESSAGE
from tests.app.room import NOON
from tests.web.site import settle

CODES = st.sampled_from(sorted(BY_CODE))
ODD_WORDS = ["", "0", "1", "2", "-1", "²", "٣", "9" * 30, str(2**63), "1e3", "{x}", "\0"]
ODD = st.sampled_from(ODD_WORDS)
VERBS = st.sampled_from(["pass", "draw stock", "draw discard", "meld", "layoff", "discard"])
WORDS = CODES | VERBS | ODD | st.builds("{}={}".format, CODES, CODES) | st.text(max_size=4)
MOVES = st.builds(
    lambda first, rest: " ".join([first, *rest]), VERBS | WORDS, st.lists(WORDS, max_size=4)
)
ARGUMENTS = ODD | st.sampled_from(["language", "sort", "dm", "rank", "hi", "on", "steady", "easy"])
ACTIONS = st.builds(
    lambda verb, arguments: ":".join([verb, *arguments]),
    st.sampled_from(ON_THE_PAGE) | st.sampled_from(Verb),
    st.lists(ARGUMENTS, max_size=3),
)
ANYTHING = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=5),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.text(max_size=2), inner),
    max_leaves=3,
)


def request(do, **fields):
    return st.fixed_dictionaries({"do": st.just(do)} | fields)


REQUESTS = st.one_of(
    request("move", stamp=st.just("mine") | ODD, move=MOVES, at=st.just(NOON) | st.floats()),
    request("move", stamp=st.just("mine"), move=MOVES, at=st.just(NOON)),
    request("pick", question=st.just(0), cards=st.lists(CODES | st.just("JK"), max_size=30)),
    request("preview", question=st.integers(), move=MOVES),
    request("tap", action=ACTIONS),
    request("tap", action=ACTIONS | st.text(max_size=20)),
)
FIELDS = st.sampled_from(["do", "stamp", "move", "at", "cards", "question", "action", "user"])
SPOILT = st.builds(lambda asked, name, value: asked | {name: value}, REQUESTS, FIELDS, ANYTHING)


def stored(room):
    """All but preferences, and the rows that change with time."""
    kept = (name for name in TABLES if name not in ("people", "presence", "shards"))
    with closing(sqlite3.connect(room.database)) as database:
        return [database.execute(f"SELECT * FROM {name}").fetchall() for name in kept]


def is_legal(table, written):
    game, view = table.setup.game, view_on_turn(table)
    with suppress(Refusal):
        return game.as_listed(view, game.read_move(written)) in game.legal(view)
    return False


def complaints(caplog):
    return [record.getMessage() for record in caplog.records if record.levelno >= logging.WARNING]


@pytest.fixture(params=["satti", "drawing", "laying", "over"])
async def pages(request, room, site):
    """The table, and the one page of whoever was on turn, which each example passes on."""
    await room.house_rules("satamataks", pile="any", jokers=True)
    game = "satti" if request.param == "satti" else "satamataks"
    table = await room.start(room.sara, room.ali, game=game, clock="off")
    for _ in range(8):
        await room.move(table)
    while game != "satti" and (await room.seen(table)).public.has_drawn != (
        request.param == "laying"
    ):
        await room.move(table)
    page = await site.page(await room.on_turn(table), table)
    if request.param == "over":
        await room.end(table, room.sara)
        await room.app.opening.rematch(room.sara, table)
        await room.app.opening.rematch(room.ali, table)
    await page.read()
    return table, [page]


@settings(
    max_examples=40,
    phases=[Phase.generate],
    suppress_health_check=[HealthCheck.function_scoped_fixture, HealthCheck.too_slow],
)
@given(requests=st.lists(REQUESTS | REQUESTS.map(dict) | SPOILT, min_size=4, max_size=4))
async def test_no_request_logs_an_error_or_stores_more_than_a_legal_move(
    room, pages, caplog, requests
):
    table, kept = pages
    before, was = await room.table(table), stored(room)
    for asked in requests:
        if kept[0].socket.closed:
            kept[0] = await kept[0].browser.open(table)
        page, mine = kept[0], asked.get("stamp") == "mine"
        await page.socket.send_str(
            json.dumps(asked | {"stamp": page.you["stamp"]} if mine else asked)
        )
        answers = await page.read()
        if any(each["played"] for each in answers.values() if each["type"] == "scene"):
            assert is_legal(before, asked["move"])
            before, was = await room.table(table), stored(room)
    assert stored(room) == was
    assert complaints(caplog) == []


async def test_a_tap_with_an_odd_argument_is_refused(room, site, caplog):
    table = await room.finish_deal(await room.solo(room.sara))
    page, was = await site.page(room.sara, table), stored(room)
    forms = "deal_result:1:{}", "standings:{}", "standings:1:{}", "new_match:1:{}:steady"
    for word in set(ODD_WORDS) - {"1", "2"}:
        for form in *forms, "new_match:1:2:{}", "prefer:sort:{}", "prefer:{}:on":
            assert list(await page.tap(form.format(word))) == ["refused"]
    assert (stored(room), complaints(caplog)) == (was, [])


async def test_what_is_no_request_closes_the_socket(room, site, caplog):
    table = await room.start(room.sara, room.ali)
    browser = await site.browser(room.sara, table)
    long = json.dumps({"do": "here"}) + " " * LONGEST_MESSAGE
    surrogate, nested = '{"do":"tap","action":"\\ud800"}', "[" * 1000
    for frame in "", "null", "{}", '{"do":"here","as":1}', long, surrogate, nested, b"{}":
        page = await browser.open(table)
        await (page.socket.send_bytes if frame == b"{}" else page.socket.send_str)(frame)
        assert await page.read() == {}
        assert page.closed_with in (WSCloseCode.POLICY_VIOLATION, WSCloseCode.MESSAGE_TOO_BIG)
    assert complaints(caplog) == []


UPGRADE = (
    "Upgrade: websocket\r\nConnection: upgrade\r\nSec-WebSocket-Version: 13\r\n"
    "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n"
)


@pytest.mark.parametrize(
    ("line", "rest"),
    [
        ("\0\xff", "\r\n"),
        ("GET /" + "a" * 9000, "\r\n"),
        ("GET http://[/", "\r\n"),
        ("GET /static/%ff/%00", "\r\n"),
        ("GET /socket?table=-1", f"{UPGRADE}\r\n"),
        (f"GET /socket?table={2**63}", f"{UPGRADE}\r\n"),
        ("GET /socket?table=1&version=%ff", f"{UPGRADE}\r\n"),
        ("GET /socket?table=1", "\r\n"),
        ("GET /socket?table=1", f"{UPGRADE}Sec-WebSocket-Protocol: chat\r\n\r\n"),
        ("GET /socket?table=1", f"{UPGRADE}Cookie: satti=\xff; a b=c; $=,\r\n\r\n\xff\xff\xff"),
        ("GET /", "Accept-Language: \xff\xfe\r\n\r\n"),
        ("POST /session", "Content-Length: 2\r\n\r\n\xff{"),
        ("POST /session", f"Content-Length: 2000\r\n\r\n{' ' * 2000}"),
        ("POST /session", "Content-Length: 20\r\n\r\n{"),
        ("POST /session", "Content-Encoding: gzip\r\nContent-Length: 12\r\n\r\nnot any gzip"),
        ("POST /session", "Content-Encoding: br\r\nContent-Length: 2\r\n\r\n{}"),
        ("POST /session", "Transfer-Encoding: chunked\r\n\r\n1\r\n{\r\nzz\r\n"),
        ("POST /session", "Expect: \xff\r\nContent-Length: 2\r\n\r\n{}"),
        ("POST /nowhere", "Content-Encoding: gzip\r\nContent-Length: 12\r\n\r\nnot any gzip"),
    ],
    ids=lambda text: ascii(text[-30:]),
)
async def test_a_stranger_cannot_write_to_the_log(site, caplog, line, rest):
    _reader, writer = await asyncio.open_connection(site.url.host, site.url.port)
    head = f"{line} HTTP/1.1\r\nHost: here\r\nOrigin: {site.origin}\r\n"
    writer.write(f"{head}{rest}".encode("latin-1"))
    assert (await site.ask("GET", "")).status == 200
    writer.close()
    await settle()
    assert complaints(caplog) == []
