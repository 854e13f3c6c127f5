"""The page's buttons, and where the end of a match leads."""

import re

import pytest

from bot.tables.roster import Status
from tests.decks import SARA_WINS
from tests.price_list import DECK

HINDI = re.compile("[\u0900-\u097f]")


async def finished(room, site, table, *actors):
    pages = [await site.page(actor, table) for actor in actors]
    await room.finish_match(table)
    for page in pages:
        await page.read()
    return pages


async def follow(page, answer):
    return await page.browser.open(answer["go"]["table"])


async def test_a_hint_names_a_move_for_this_turn_where_hints_are_allowed(room, site, advice):
    table = await room.start(room.sara, room.ali, deck=SARA_WINS)
    assert "refused" in await (await site.page(room.sara, table)).tap(f"hint:{table}")
    await room.end(table, room.sara)

    page = await site.page(
        room.sara, await room.start(room.sara, room.ali, deck=SARA_WINS, hints=True)
    )
    hint = (await page.press("Hint"))["hint"]
    assert ("7♥" in hint["text"], hint["stamp"]) == (True, page.you["stamp"])
    assert room.sql("SELECT user_id FROM hints") == [(room.sara.id,)]


async def test_the_rules_the_score_sheet_and_the_last_deal_are_there(room, site):
    await room.house_rules("satti", opening="7S")
    table = await room.start(room.sara, room.ali)
    page = await site.page(room.watcher, table)
    assert "7♠" in (await page.press("Rules"))["sheet"]["text"]
    assert (await page.press("Score sheet"))["sheet"]["grid"] is None

    await room.finish_deal(table)
    ended = (await page.read())["scene"]["result"]
    [scores] = (await room.seen(table)).scores
    grid = (await page.press("Score sheet"))["sheet"]["grid"]
    assert [row[1] for row in grid[1:]] == [*map(str, scores)]
    assert (await page.press("Last deal"))["result"]["rows"] == ended["rows"]


async def test_auto_play_makes_my_only_move_at_once(room, site):
    page = await site.page(room.sara, await room.start(room.sara, room.ali, deck=SARA_WINS))
    assert (await page.tap("prefer:auto_play:true"))["hello"]["preferences"]["auto_play"]
    assert room.moves == ["7H"]
    assert page.scene["table"]["turn"] == 1


async def test_only_the_pages_own_preferences_can_be_set(room, app, site):
    page = await site.page(room.sara, await room.solo(room.sara))
    before = await app.people.profile(room.sara.id)
    for action in "prefer:dm:false", "prefer:language:xx", "prefer:sort":
        assert list(await page.tap(action)) == ["refused"]
    assert await app.people.profile(room.sara.id) == before


async def test_my_language_changes_my_page_and_nobody_elses(room, site):
    table = await room.start(room.sara, room.ali)
    sara, ali = [await site.page(actor, table) for actor in (room.sara, room.ali)]
    again = await sara.tap("prefer:language:hi")
    assert again["hello"]["language"] == "hi"
    assert HINDI.search(again["scene"]["table"]["title"])

    await room.move(table)
    titles = [(await page.read())["scene"]["table"]["title"] for page in (sara, ali)]
    assert [bool(HINDI.search(title)) for title in titles] == [True, False]

    await room.prefer(room.sara, language="en")
    assert (await sara.send("here"))["hello"]["language"] == "en"


async def test_i_can_take_back_my_seat_and_resume_my_pause(room, app, site):
    table = await room.miss_two_turns(await room.start(room.sara, room.ali), room.ali)
    sara, ali = [await site.page(actor, table) for actor in (room.sara, room.ali)]
    assert await room.status(table, room.ali) is Status.AWAY
    await ali.press("I'm back")
    assert await room.status(table, room.ali) is Status.PRESENT

    await app.play.pause(room.sara, table)
    await sara.read(), await ali.read()
    assert sara.moves == ali.moves == []
    assert "refused" in await ali.press("Resume")
    await sara.press("Resume")
    assert (await room.seen(table)).running


async def test_a_rematch_takes_each_of_us_to_the_next_match(room, app, site):
    table = await room.start(room.sara, room.ali, rules={"deals": 1})
    sara, ali, watcher = await finished(room, site, table, room.sara, room.ali, room.watcher)
    assert "Rematch" not in [each["label"] for each in watcher.latest["standings"]["buttons"]]

    hosting = await follow(sara, await sara.press("Rematch", sara.latest["standings"]))
    assert hosting.you["hand"] is None
    # They may be in chat, where the button is Join, or on a page, where it is Rematch.
    assert hosting.scene["table"]["notice"] == "Waiting for Ali. It starts when they accept."
    told = (await ali.stay(11))["standings"]
    assert "Sara" in told["invitation"]
    joining = await follow(ali, await ali.press("Rematch", told))

    await hosting.read()
    assert hosting.scene["table"]["id"] == joining.scene["table"]["id"] != str(table)
    assert len(hosting.you["hand"]["cards"]) == len(joining.you["hand"]["cards"]) == 26
    assert app.presence.has(await room.seen(table + 1), room.ali.id)


async def test_the_page_of_a_rematch_that_ends_is_where_the_next_is_offered(room, app, site):
    first = await room.start(room.sara, room.ali, rules={"deals": 1})
    await room.finish_match(first)
    for actor in room.sara, room.ali:
        second = (await app.opening.rematch(actor, first)).view.table.id
    ali = await site.page(room.ali, second)
    await ali.send("here")
    await room.finish_match(second)
    await ali.read()

    third = (await app.opening.rematch(room.sara, second)).view.table
    assert app.presence.is_offered(third, room.ali.id)
    assert not app.presence.has(third, room.ali.id)


async def test_a_rematch_in_a_thread_is_offered_on_the_page(room, app, site):
    table = await room.start(room.sara, room.ali, rules={"deals": 1})
    [ali] = await finished(room, site, table, room.ali)
    await room.lobby(room.watcher)
    await app.opening.rematch(room.sara, table)
    assert "Sara" in (await ali.stay(11))["standings"]["invitation"]


async def test_a_rematch_with_computers_alone_is_played_without_chat(room, site):
    table = await room.start(room.sara, computers=2, rules={"deals": 1})
    [page] = await finished(room, site, table, room.sara)
    again = await follow(page, await page.press("Rematch", page.latest["standings"]))
    if not again.you["hand"]:
        await again.press("Start")
    assert (len(again.scene["table"]["seats"]), bool(again.moves)) == (3, True)


async def test_a_new_solo_match_has_the_same_rivals_and_my_servers_rules(room, site):
    await room.house_rules("satti", deals=1, opening="any")
    table = await room.solo(room.sara, computers=2)
    [page] = await finished(room, site, table, room.sara)
    new, twice = [await page.press("New match", page.latest["standings"]) for _ in range(2)]

    assert new["go"] == twice["go"]
    assert (await follow(page, new)).moves
    assert (await room.table(int(new["go"]["table"]))).setup == (await room.table(table)).setup
    assert (await page.tap(f"new_match:{table}:3:steady"))["go"] == new["go"]


async def test_a_tournament_shows_its_standings_and_takes_me_to_my_next_table(room, site, club):
    await club.start(12, rounds=2)
    table = await club.table_of(room.sara)
    page = await site.page(room.sara, table)
    first = (await page.press("Standings"))["sheet"]
    assert "Sara" in first["text"]
    assert (await page.press("Next", first))["sheet"]["text"] != first["text"]

    await club.finish_round()
    assert (await page.read())["standings"]["next"] is None
    following = (await page.stay(75))["standings"]["next"]
    assert int(following) == await club.table_of(room.sara) != table
    assert (await page.browser.open(following)).you["hand"]


@pytest.mark.parametrize("how", ["left", "kicked", "over"])
async def test_a_tournament_that_has_no_more_for_me_leads_nowhere(room, site, club, how):
    [table] = await club.start(rounds=1 if how == "over" else 2)
    page = await site.page(room.ali, table)
    if how == "left":
        await club.do("leave", room.ali)
    elif how == "kicked":
        await club.do("kick", room.moderator, room.ali.id)
    await club.finish_round()
    await page.stay(75)
    assert (page.socket.closed, page.latest["standings"]["next"]) == (False, None)
    assert "sheet" in await page.press("Standings")


async def test_a_tournament_that_i_am_not_in_keeps_its_standings(room, site, club):
    page = await site.page(room.watcher, await room.solo(room.in_another_server(room.watcher)))
    await club.start()
    room.hide(room.sara.here, room.watcher)
    assert list(await page.tap(f"standings:{club.id}")) == ["refused"]


async def test_the_daily_ends_in_its_result_and_its_servers_board(room, site, quick_expert):
    await room.finish_match(await room.daily(room.ali))
    table = await room.daily(room.sara)
    [page] = await finished(room, site, table, room.sara)
    assert all(word in page.latest["standings"]["text"] for word in ("expert", "Ali", "Sara"))
    assert "refused" in await page.tap(f"new_match:{table}:2:steady")


async def test_my_accuracy_follows_the_standings(room, site, graded):
    table = await room.start(room.sara, room.ali, room.khala, rules={"deals": 1}, deck=DECK)
    [page] = await finished(room, site, table, room.sara)
    assert "0%" in page.latest["standings"]["text"]


@pytest.mark.parametrize("kind", ["shared", "lobby", "solo", "daily", "tournament"])
async def test_every_button_at_the_end_of_a_match_is_answered(
    room, site, club, game, kind, quick_expert
):
    opening = {
        "shared": lambda: room.start(room.sara, room.ali, game=game),
        "lobby": lambda: room.lobby(room.sara, room.ali, game=game),
        "solo": lambda: room.solo(room.sara, game),
        "daily": lambda: room.daily(room.sara, game),
        "tournament": lambda: club.start(game=game),
    }
    await room.house_rules(game, **{"deals": 1} if game == "satti" else {"target": 50})
    table = await opening[kind]()
    table = await club.table_of(room.sara) if kind == "tournament" else table
    page = await site.page(room.sara, table)
    await (room.end(table, room.sara) if kind == "lobby" else room.finish_match(table))
    offered = (await page.read())["standings"]["buttons"] + page.buttons
    assert offered
    for button in offered:
        assert (await page.tap(button["action"])).keys() & {"sheet", "result", "go"}, button


async def test_a_page_whose_table_is_parked_is_told_so(room, app, site, caplog):
    table = await room.start(room.sara, room.ali, clock="off")
    page = await site.page(room.sara, table)
    room.sql("UPDATE matches SET rules = 'x', version = version + 1")
    await page.stay(6)
    caplog.clear()
    assert page.shut or page.scene["over"]
    assert (await page.browser.open(table)).shut
