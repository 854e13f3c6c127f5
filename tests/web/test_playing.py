"""Playing over the socket: whole matches, and moves that are made once and in time."""

import asyncio
from random import Random

import pytest
from aiohttp import WSCloseCode

from bot.games.cards import codes
from bot.games.game import Level
from bot.tables.store import Unavailable
from bot.tables.views import view_on_turn
from bot.web.visit import LATE_AFTER
from tests.app.room import SHARD
from tests.decks import SARA_WINS, stacked


async def test_a_link_leads_to_my_hand_and_my_move_reaches_everyone(room, site):
    table = await room.start(room.sara, room.ali, deck=SARA_WINS)
    sara, ali, watcher = [await site.page(a, table) for a in (room.sara, room.ali, room.watcher)]
    assert set(sara.you["hand"]["cards"]) == {c.code for c in await room.hand(table, room.sara)}
    assert (sara.moves, ali.moves, watcher.you["hand"]) == (["7H"], [], None)

    await sara.move("7H")

    assert room.moves == ["7H"]
    for page in ali, watcher:
        [played] = (await page.read())["scene"]["played"]
        assert (played["seat"], played["flights"][0]["card"]) == (0, "7H")
    assert (sara.moves, bool(ali.moves)) == ([], True)


@pytest.mark.parametrize(
    ("game", "computers", "practice", "rules"),
    [
        ("satti", 0, False, {"deals": 2}),
        (
            "satti",
            4,
            True,
            {"ace": "high", "opening": "any", "passing": "three", "finish": "places"},
        ),
        ("satti", 1, False, {"end_bonus": True, "gate": "six_and_eight", "sevens_first": True}),
        ("satamataks", 0, False, {}),
        ("satamataks", 1, True, {"pile": "any", "layoff": "anytime", "go_out": "any"}),
        ("satamataks", 3, False, {"pile": "any", "jokers": True}),
    ],
)
async def test_a_whole_match_is_played_by_what_the_page_offers(
    room, site, game, computers, practice, rules
):
    await room.house_rules(game, **({"deals": 1} if game == "satti" else {"target": 50}) | rules)
    table = await room.start(room.sara, room.ali, game=game, computers=computers, practice=practice)
    pages = {actor.id: await site.page(actor, table) for actor in (room.sara, room.ali)}
    rng, before = Random(1), len(room.moves)
    assert all(
        bool(seat["hand"]) is practice for seat in pages[room.ali.id].scene["table"]["seats"]
    )

    while not (now := await room.parts.tables.get(table)).ending:
        page, rulebook, view = pages[now.awaited], now.setup.game, view_on_turn(now)
        await page.ping()
        legal = {rulebook.write_move(move) for move in rulebook.legal(view)}
        offered = {rulebook.as_listed(view, rulebook.read_move(move)) for move in page.moves}
        assert offered
        assert set(map(rulebook.write_move, offered)) <= legal
        assert game != "satti" or set(page.moves) == legal
        steady = rulebook.write_move(rulebook.computers[Level.STEADY](view, rng))
        move = rng.choice(page.moves) if rng.random() < 0.2 else steady
        assert "refused" not in await page.move(move)

    for page in pages.values():
        await page.read()
        scenes = page.all_of("scene")
        assert sum(len(each["played"]) for each in scenes) == len(room.moves) - before
        results = [each["result"] for each in scenes if each["result"]]
        assert [[row["score"] for row in each["rows"]] for each in results] == [
            list(deal) for deal in now.match.scores
        ]
        assert page.scene["over"]
        totals = [row["total"] for row in page.latest["standings"]["rows"]]
        assert sorted(totals) == sorted(now.match.totals)


async def test_every_page_follows_a_table_through_its_whole_life(room, app, site, game):
    sara, ali, khala, dev = people = room.sara, room.ali, room.khala, room.dev
    table = await room.lobby(sara, ali, khala, game=game, invite=room.guest(dev))
    pages = {actor.id: await site.page(actor, table) for actor in (*people, room.watcher)}
    for step in (
        lambda: app.lobby.start(sara, table),
        lambda: room.leave(table, khala),
        lambda: app.seating.join(room.watcher, table),
        lambda: app.play.pause(sara, table),
        lambda: app.play.resume(sara, table),
        lambda: room.finish_deal(table),
        lambda: room.kick(table, sara, ali),
        lambda: app.play.stop(sara, table),
        lambda: room.end(table, room.moderator),
    ):
        await step()
        await room.settle()
        for user, page in pages.items():
            await page.read()
            view = await room.view(table, room.actors[user])
            if page.shut:
                assert user == dev.id
                continue
            held = view.seat.own.hand if view.seat and view.seat.own else ()
            assert page.scene["version"] == view.table.version
            assert sorted((page.you["hand"] or {"cards": ()})["cards"]) == sorted(codes(held))
    assert all("standings" in page.latest for page in pages.values() if not page.shut)


async def test_a_move_that_is_sent_twice_is_made_once(room, site):
    await room.house_rules("satti", passing="three")
    table = await room.start(room.sara, room.ali, deck=SARA_WINS)
    await room.play(table, "7H", "7C")
    page, other_tab = [await site.page(room.sara, table) for _ in range(2)]
    move = {"do": "move", "stamp": page.you["stamp"], "move": "pass", "at": room.now}

    await asyncio.gather(*(each.socket.send_json(move) for each in (page, page, other_tab)))
    await page.read(), await other_tab.read()
    assert len(page.all_of("refused") + other_tab.all_of("refused")) == 2

    await room.play(table, "7D")
    assert "refused" in await page.send(**move)
    assert room.moves == ["7H", "7C", "pass", "7D"]


async def test_a_move_that_was_held_up_is_not_made(room, site):
    table = await room.start(room.sara, room.ali, deck=SARA_WINS)
    page, tapped_at = await site.page(room.sara, table), room.now
    await room.wait(LATE_AFTER + 1)
    assert "held up" in (await page.move("7H", at=tapped_at))["refused"]["text"]
    assert room.moves == []
    await page.move("7H")
    assert room.moves == ["7H"]


async def test_a_move_is_made_even_if_its_page_closes_at_once(room, site):
    page = await site.page(room.sara, await room.start(room.sara, room.ali, deck=SARA_WINS))
    await page.socket.send_json({"do": "move", "stamp": "1.0", "move": "7H", "at": room.now})
    await page.close()
    assert room.moves == ["7H"]


async def test_only_a_legal_move_on_my_turn_is_made_and_only_i_hear_why_not(room, site):
    table = await room.start(room.sara, room.ali, deck=SARA_WINS)
    sara, ali = [await site.page(actor, table) for actor in (room.sara, room.ali)]
    assert "7♥" in (await sara.move("6H"))["refused"]["text"]
    assert await ali.read() == {}
    assert "Sara" in (await ali.move("7H"))["refused"]["text"]
    assert room.moves == []


async def test_a_page_that_reconnects_is_told_what_it_missed(room, site):
    table = await room.start(room.sara, room.ali, deck=SARA_WINS)
    page = await site.page(room.sara, table)
    had = {"version": page.scene["version"], "results": page.scene["results"]}
    await page.close()
    await room.play(table, "7H", "7C")

    again = await page.browser.open(table, **had)
    assert [each["flights"][0]["card"] for each in again.scene["played"]] == ["7H", "7C"]
    assert again.scene["result"] is None

    await room.finish_deal(table)
    assert (await page.browser.open(table, **had)).scene["result"]["deal"] == 1
    afresh = await page.browser.open(table, version=10**9)
    assert (afresh.scene["played"], afresh.scene["result"]) == ([], None)


async def test_a_restart_loses_neither_my_session_nor_my_turn(room, site):
    table = await room.start(room.sara, room.ali, deck=SARA_WINS)
    page = await site.page(room.sara, table)
    closing = asyncio.ensure_future(page.socket.receive())
    await site.restart()
    assert (await closing).data == WSCloseCode.SERVICE_RESTART

    again = await page.browser.open(table, version=page.scene["version"])
    assert again.you == page.you
    await again.move("7H")
    assert room.moves == ["7H"]


async def test_a_table_of_another_process_is_played_and_followed(room, site):
    table = await room.start(room.sara, room.ali, deck=SARA_WINS, clock="off")
    await site.restart(satti_shard_count=2, satti_shard_ids=(1,))
    await room.parts.scheduler.stop(SHARD)
    sara, ali = [await site.page(actor, table) for actor in (room.sara, room.ali)]
    await sara.move("7H")
    assert (await ali.read())["scene"]["you"]["turn"]

    room.sql("UPDATE players SET name = 'Alia' WHERE name = 'Ali'")
    room.sql("UPDATE matches SET version = version + 1")
    assert (await sara.stay(6))["scene"]["table"]["seats"][1]["name"] == "Alia"


async def test_picked_cards_are_priced_at_any_time_and_offered_on_my_turn(room, site):
    deck = stacked("4S 5S 6S", "9H 9C 9D", size=10)
    table = await room.start(room.sara, room.ali, game="satamataks", deck=deck)
    sara, ali = [await site.page(actor, table) for actor in (room.sara, room.ali)]
    await room.play(table, "draw stock")

    waiting = (await ali.send("pick", question=7, cards=["9H", "9C", "9D"]))["considered"]
    assert (waiting["question"], "27" in waiting["prompt"], waiting["offers"]) == (7, True, [])
    not_mine = await sara.send("pick", question=1, cards=["9H", "9C", "9D"])
    assert not_mine["considered"]["offers"] == []
    [meld] = (await sara.send("pick", question=2, cards=["6S", "4S", "5S"]))["considered"]["offers"]
    assert len(room.moves) == 1

    await sara.move(meld["move"])
    assert sara.scene["table"]["felt"]["melds"][0]["cards"] == ["4S", "5S", "6S"]


async def test_picked_cards_are_offered_no_move_during_a_pause(room, app, site):
    deck = stacked("4S 5S 6S", "", size=10)
    table = await room.start(room.sara, room.ali, game="satamataks", deck=deck)
    await room.play(table, "draw stock")
    await app.play.pause(room.sara, table)
    page = await site.page(room.sara, table)
    answer = (await page.send("pick", question=1, cards=["4S", "5S", "6S"]))["considered"]
    assert ("15" in answer["prompt"], answer["offers"]) == (True, [])


async def test_a_dig_is_previewed_before_it_is_made(room, site):
    await room.house_rules("satamataks", pile="any")
    deck = stacked("KD", "9H 9C", size=10, then="9D 2C")
    table = await room.start(room.sara, room.ali, game="satamataks", deck=deck)
    page = await site.page(room.ali, await room.play(table, "draw stock", "discard KD"))
    [dig] = page.you["turn"]["digs"]
    assert "tap a buried gold card" in page.you["turn"]["prompt"]

    preview = (await page.send("preview", question=1, move=dig["move"]))["considered"]
    assert ("K♦" in preview["prompt"], len(room.moves)) == (True, 2)
    await page.move(preview["offers"][0]["move"])
    assert {"9D", "KD"} <= set(page.you["hand"]["cards"])


async def test_a_move_in_an_outage_is_refused_and_can_be_made_afterwards(
    room, site, monkeypatch, caplog
):
    async def down(*_arguments):
        raise Unavailable("the disk is full")

    table = await room.start(room.sara, room.ali, deck=SARA_WINS)
    page, link = await site.page(room.sara, table), await room.link(room.sara, table)
    with monkeypatch.context() as outage:
        outage.setattr(room.parts.stored.matches, "save", down)
        outage.setattr(room.parts.stored.sessions, "_find", down)
        assert "database" in (await page.move("7H"))["refused"]["text"]
        assert (await page.browser.sign_in(link)).status == 503
        unserved = await page.browser.open(table)
        assert (unserved.closed_with, unserved.shut) == (WSCloseCode.TRY_AGAIN_LATER, None)
    caplog.clear()
    await page.move("7H")
    assert (room.moves, (await page.browser.sign_in(link)).status) == (["7H"], 204)


async def test_a_page_leaves_it_noted_that_i_play_from_my_dm(room, site):
    table = await room.start(room.sara, room.ali, deck=SARA_WINS)
    page = await site.page(room.in_dm(room.sara), table)
    await page.move("7H")
    assert room.sara.id in (await room.table(table)).in_dm
