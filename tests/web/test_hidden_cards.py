"""The swap test, on every byte: two matches that differ only in unseen cards are sent alike."""

import json
import re
import shutil
from collections import Counter
from contextlib import suppress
from itertools import chain
from random import Random

import pytest

from bot.games.cards import shuffled
from bot.games.game import Level, Refusal
from bot.games.match import Match
from bot.games.registry import GAMES
from tests.app.room import DAY
from tests.positions import ALL_CARDS

MOVES = 24


def hidden_in(deal, seat):
    others = (hand for each, hand in enumerate(deal.hands) if each != seat)
    return Counter(chain(*others, getattr(deal, "stock", ())))


def seen_from(seat, game, match, moves):
    """Every card that is ever in that hand or on the table."""
    deals = [match.deal]
    for move in moves:
        deals.append(deals[-1].after(move))
    return {
        card for deal in deals for card in Counter(ALL_CARDS[game](deal)) - hidden_in(deal, seat)
    }


def twin_decks(game, rules, seats, viewer, rng):
    """Two decks that look the same to `viewer` throughout some moves, and those moves."""
    empty = Match(GAMES[game], GAMES[game].rules(**rules), seats)
    deck = list(shuffled(rng, empty.cards))
    # It is the second deal, for which the deal has moved on to the first seat.
    match = dealt = empty.dealt(0, tuple(deck))
    while len(match.log[0].moves) < MOVES:
        match = match.after(match.game.computers[Level.RANDOM](match.deal.view(match.turn), rng))
    moves, twin = match.log[0].moves, deck
    seen = seen_from(viewer, game, dealt, moves)
    unseen = [place for place, card in enumerate(deck) if card not in seen]
    for _ in range(60):
        (one, other), tried = rng.sample(unseen, 2), [*twin]
        tried[one], tried[other] = tried[other], tried[one]
        # A pass that was forced must still be.
        with suppress(Refusal):
            if seen_from(viewer, game, empty.dealt(0, tuple(tried)), moves) == seen:
                twin = tried
    return tuple(deck), tuple(twin), [*map(match.game.write_move, moves)]


async def ask_everything(page, table, cards):
    """Whatever could be answered differently by where these cards are."""
    requests = [{"do": "tap", "action": f"{verb}:{table}"} for verb in ("rules", "scores", "hand")]
    requests += [{"do": "tap", "action": f"deal_result:{table}:{deal}"} for deal in (1, 2)]
    requests += [{"do": "pick", "question": 0, "cards": cards}]
    for written in (
        cards[0],
        f"discard {cards[0]}",
        f"draw discard {cards[1]}",
        f"meld {' '.join(cards)}",
    ):
        requests += [{"do": "preview", "question": 0, "move": written}]
        if written not in page.moves:
            now = page.browser.site.room.now
            requests += [{"do": "move", "stamp": page.you["stamp"], "move": written, "at": now}]
    for request in requests:
        await page.send(**request)


@pytest.mark.parametrize("viewer", [0, None], ids=["player", "watcher"])
@pytest.mark.parametrize(
    ("game", "seats", "rules"),
    [
        ("satti", 3, {"passing": "three", "scoring": "pips"}),
        ("satamataks", 2, {}),
        ("satamataks", 5, {"pile": "any", "jokers": True, "layoff": "anytime"}),
    ],
)
async def test_no_byte_depends_on_a_card_that_i_cannot_see(room, site, game, seats, rules, viewer):
    *decks, moves = twin_decks(game, rules, seats, viewer, Random(seats))
    people = [room.sara, room.ali, room.khala, room.dev, room.admin][:seats]
    await room.house_rules(game, **rules)
    table = await room.start(*people, game=game, clock="off")
    await site.stop()
    await room.close()
    before = shutil.copy(room.database, room.database.with_name("before.db"))

    async def sent(deck):
        room.database = shutil.copy(before, before.with_name(f"{decks.index(deck)}.db"))
        await room.open()
        await site.start()
        page = await site.page(room.watcher if viewer is None else people[viewer], table)
        rival, version = await site.page(people[1], table), page.scene["version"]
        room.rng.decks.append(deck)
        await room.finish_deal(table)
        for number, move in enumerate(moves):
            await page.read()
            if number % 6 == 0:
                await ask_everything(page, table, [card.code for card in decks[0][number:][:3]])
            await room.play(table, move)
        again = await page.browser.open(table, version=version, results=0)
        await room.end(table, room.sara)
        await ask_everything(page, table, ["7H", "8H", "9H"])
        for each in page, again, rival:
            await each.read()
            await each.close()
        await site.stop()
        await room.close()
        return page.frames + again.frames, rival.frames

    (mine, rivals), (mine_swapped, rivals_swapped) = [await sent(deck) for deck in decks]
    assert mine == mine_swapped
    assert rivals != rivals_swapped
    kinds = {json.loads(frame)["type"] for frame in mine}
    assert kinds >= {"hello", "scene", "result", "sheet", "refused", "standings"}


async def test_a_dailys_other_hands_stay_sealed_until_nobody_can_play_them(
    room, site, game, quick_expert
):
    table = await room.daily(room.sara, game)
    page = await site.page(room.sara, table)
    await room.finish_match(table)
    await page.read()
    match = (await room.table(table)).match
    last = len(match.log)

    for number, log in enumerate(match.log):
        ended = match.position(number, len(log.moves))
        dealt = Match(match.game, match.rules, match.seats).dealt(log.dealer, log.deck)
        sealed = set(hidden_in(ended, 0)) - seen_from(0, game, dealt, log.moves)
        shown = [(await page.tap(f"deal_result:{table}:{number + 1}"))["result"]]
        shown += [page.scene["result"], page.latest["standings"]] if number + 1 == last else []
        # Satti's lanes name every card, as a place.
        words = json.dumps([each | {"felt": 0} for each in shown], ensure_ascii=False)
        assert sealed
        assert not [card for card in sealed if re.search(f'"{card.code}"|\\b{card}', words)]
        assert [row["hand"] is None for row in shown[0]["rows"]] == [
            False,
            *[True] * (match.seats - 1),
        ]

    await page.close()
    await site.restart(down_for=2 * DAY)
    rows = (await page.browser.open(table)).scene["result"]["rows"]
    assert [sorted(row["hand"]) for row in rows] == [
        sorted(card.code for card in hand) for hand in ended.hands
    ]
