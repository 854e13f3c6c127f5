"""Playing over the socket: whole matches, and moves that are made once and in time."""

from random import Random

import pytest

from bot.games.game import Level
from bot.tables.views import view_on_turn
from tests.decks import SARA_WINS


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
    rng = Random(1)
    assert all(
        bool(seat["hand"]) is practice for seat in pages[room.ali.id].scene["table"]["seats"]
    )

    while not (now := await room.parts.tables.get(table)).ending:
        page, rulebook, view = pages[now.awaited], now.setup.game, view_on_turn(now)
        await page.ping()
        legal = {rulebook.write_move(move) for move in rulebook.legal(view)}
        offered = {rulebook.as_listed(view, rulebook.read_move(move)) for move in page.moves}
        assert offered and set(map(rulebook.write_move, offered)) <= legal
        assert game != "satti" or set(page.moves) == legal
        steady = rulebook.write_move(rulebook.computers[Level.STEADY](view, rng))
        move = rng.choice(page.moves) if rng.random() < 0.2 else steady
        assert "refused" not in await page.move(move)

    for page in pages.values():
        await page.read()
        scenes = page.all_of("scene")
        assert sum(len(each["played"]) for each in scenes) <= len(room.moves)
        results = [each["result"] for each in scenes if each["result"]]
        assert [[row["score"] for row in each["rows"]] for each in results] == [
            list(deal) for deal in now.match.scores
        ]
        assert page.scene["over"]
        totals = [row["total"] for row in page.latest["standings"]["rows"]]
        assert sorted(totals) == sorted(now.match.totals)
