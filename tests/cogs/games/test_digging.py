"""The deep pickup, played through the real cogs."""

import pytest

from bot.games.record import read_record, referee
from tests.decks import stacked
from tests.night import buttons, controls, hand_in, message_of, refused, text

DECK = stacked(
    "8S 8D 2C 5H 10S JH AD 6C 4S 9D",
    "3C 5S 7D 9C JS KH 2D 4H 6D 10C",
    size=10,
    then="8H KC 3S QD AS",
)


@pytest.fixture
async def buried(night):
    """Sara's panel. She is to draw and holds 8♠ 8♦, and the pile is 8♥ K♣ 3♠."""
    await night.run(night.admin, "houserules satamataks", pile="any")
    await night.start(night.sara, night.ali, game="satamataks", deck=DECK)
    for person, card in ((night.sara, "KC"), (night.ali, "3S")):
        await night.run(person, "draw", source="stock")
        await night.run(person, "discard", card=card)
    return await night.run(night.sara, "hand")


async def test_a_dig_by_taps_from_the_spread_pile_to_the_discard(night, buried):
    assert "Discards, top last: 8♥ K♣ 3♠" in text(night.table)
    assert "8♥ K♣ 3♠" in night.table.attachments[0].description
    await night.tap(night.sara, "Dig for 8♥…", buried)
    assert "8♥ comes with K♣ 3♠" in text(buried)
    assert len(night.moves) == 4

    await night.tap(night.sara, "Take 3 cards", buried)
    await night.restart()
    assert "Sara took 8♥ K♣ 3♠" in text(night.table)
    await night.tap(night.sara, "Meld 8♠ 8♥ 8♦ (+24)", buried)
    await night.tap(night.sara, "3♠", buried)
    assert night.moves[4:] == ["draw discard 8H", "meld 8S 8H 8D", "discard 3S"]


async def test_a_dig_by_typing_with_autocomplete(night, buried):
    offered = await night.sara.autocomplete(night.channel, "draw", "card", "")
    assert [(each["name"], each["value"]) for each in offered] == [("8♥ K♣ 3♠", "8H")]
    assert await night.ali.autocomplete(night.channel, "draw", "card", "") == []
    said = refused(await night.run(night.sara, "draw", source="discard", card="KC"))
    assert "You couldn't table K♣ at once. You can dig for 8♥." in said

    panel = await night.run(night.sara, "draw", source="discard", card="eight of hearts")
    assert len(hand_in(panel)) == 13
    assert "must table it" in refused(await night.run(night.sara, "discard", card="KC"))
    assert await night.sara.autocomplete(night.channel, "discard", "card", "") == []


async def test_a_match_of_500_rum_by_taps_replays_from_its_record(night):
    await night.lobby(night.sara, game="satamataks", computers=1, target=150)
    await night.pick(night.sara, "Rules", "500-rum", shown=await night.settings(night.sara))
    assert "dig into the discards · 13 cards for two" in text(night.table)
    panel = await night.tap(night.sara, "Start")
    assert len(hand_in(panel)) == 13
    while "Match over" not in text(night.table):
        digs = [label for label in buttons(panel) if label.startswith("Dig for")]
        first = controls(panel)[0]
        if hasattr(first, "options"):
            await night.pick(night.sara, first.placeholder, first.options[0].value, shown=panel)
        else:
            chosen = digs[0] if digs and "Cancel" not in buttons(panel) else buttons(panel)[0]
            await night.tap(night.sara, chosen, panel)

    assert any(move.startswith("draw discard ") for move in night.moves)
    export = message_of(await night.run(night.sara, "satamataks export"))
    assert referee(read_record(await export.attachments[0].read())).winners
