"""Five to eight players, two packs and jokers, played through the real cogs."""

import pytest

from bot.games.record import read_record, referee
from bot.games.satamataks.moves import Dig
from bot.games.satamataks.rules import Rules, cards_for
from cogs.games.satamataks import suggestions
from tests.decks import stacked
from tests.games.satamataks.positions import digging
from tests.night import buttons, controls, hand_in, menu, message_of, refused, text

DECK = stacked(
    "5H 7H JK JK 9C 9C KD",
    "2S 4S 6S 8S 10S QS 2D",
    *[""] * 3,
    size=7,
    then="QC 3D",
    pack=cards_for(Rules(jokers=True), 5),
)


@pytest.fixture
async def five(night):
    """Sara's panel, after her draw. She holds 5♥ 7♥ 9♣ 9♣ 3♦ K♦ and two jokers."""
    await night.run(night.admin, "houserules satamataks", jokers=True)
    others = night.ali, night.khala, night.dev, night.watcher
    await night.start(night.sara, *others, game="satamataks", deck=DECK)
    return await night.run(night.sara, "draw", source="stock")


async def test_jokers_by_taps_ready_made_and_built_by_hand(night, five):
    assert hand_in(five) == ["5♥", "7♥", "9♣", "9♣", "3♦", "K♦", "🃏", "🃏"]
    assert buttons(five)[:2] == ["Meld 5♥ 🃏=6♥ 7♥ (+27)", "More melds"]
    assert "Meld, or tap a card" in text(five)
    await night.tap(night.sara, "Meld 5♥ 🃏=6♥ 7♥ (+27)", five)
    assert "Lay off, or tap a card" in text(five)
    await night.restart()
    assert "5♥ 🃏=6♥ 7♥" in night.table.attachments[0].description

    await night.tap(night.sara, "More melds", five)
    await night.pick(night.sara, "Pick cards", "JK", shown=five)
    await night.tap(night.sara, "Lay off 🃏=4♥ on meld 1 (+15)", five)
    await night.tap(night.sara, "9♣ ×2", five)
    assert night.moves[1:] == ["meld 5H JK=6H 7H", "layoff JK 1 low", "discard 9C"]


async def test_the_hand_for_two_is_named_only_at_a_table_of_two(night):
    await night.run(night.admin, "houserules satamataks", hand_for_two=13)
    await night.lobby(night.sara, night.ali, game="satamataks")
    assert "13 cards for two" in text(night.table)
    await night.tap(night.khala, "Join")
    assert "for two" not in text(night.table)
    await night.tap(night.sara, "Start")
    assert "for two" not in text(night.table)


async def test_a_preset_that_is_too_long_to_describe_is_cut_between_rules(night):
    await night.lobby(night.sara, game="satamataks")
    family = menu(await night.settings(night.sara), "Rules").options[-1]
    assert family.description.endswith("jokers…")


async def test_jokers_by_typing_with_autocomplete(night, five):
    offered = await night.sara.autocomplete(night.channel, "meld", "cards", "5h joker 7h")
    assert [each["value"] for each in offered] == ["5H JK=6H 7H"]
    assert "two of 9♣" in refused(await night.run(night.sara, "meld", cards="9c 9c joker"))

    asked = await night.run(night.sara, "meld", cards="KD जोकर 🃏")
    assert night.moves == ["draw stock"]
    await night.tap(night.sara, "Meld 🃏=J♦ 🃏=Q♦ K♦", asked)
    assert night.moves[1:] == ["meld JK=JD JK=QD KD"]


async def test_a_turn_that_times_out_keeps_its_jokers_or_tables_them(night, five):
    await night.wait(night.deadline - night.now + 1)
    assert night.on_turn is night.ali
    assert night.moves[-1].startswith("discard")
    assert night.moves[-1] != "discard JK"


@pytest.mark.parametrize("text_only", [False, True])
async def test_a_family_match_for_eight_by_taps_replays_from_its_record(night, text_only):
    await night.run(night.sara, "preferences", text_only=text_only)
    await night.lobby(night.sara, game="satamataks", computers=7, target=50)
    await night.pick(night.sara, "Rules", "family", shown=await night.settings(night.sara))
    assert "jokers" in text(night.table)
    panel = await night.tap(night.sara, "Start")
    while "Match over" not in text(night.table):
        first = controls(panel)[0]
        if hasattr(first, "options"):
            await night.pick(night.sara, first.placeholder, first.options[0].value, shown=panel)
        else:
            plain = [
                label for label in buttons(panel) if label not in ("More melds", "Build a meld")
            ]
            await night.tap(night.sara, plain[0], panel)

    assert any("JK=" in move for move in night.moves)
    export = message_of(await night.run(night.sara, "satamataks export"))
    match = referee(read_record(await export.attachments[0].read()))
    assert (match.seats, len(match.cards), bool(match.winners)) == (8, 108, True)


async def test_a_question_about_jokers_names_each_of_them(night):
    deck = stacked("9S 9H 9D 4C 5C 6C JK JK KD", "", size=10, pack=cards_for(Rules(jokers=True), 2))
    await night.run(night.admin, "houserules satamataks", jokers=True)
    await night.start(night.sara, night.ali, game="satamataks", deck=deck)
    await night.run(night.sara, "draw", source="stock")
    for meld in "999", "4-6c":
        await night.run(night.sara, "meld", cards=meld)
    asked = await night.run(night.sara, "layoff", card="joker joker")
    assert "also: Lay off 🃏=7♣ on meld 2" in text(asked)
    assert buttons(asked) == ["Lay off 🃏=9 on meld 1", "Lay off 🃏=8♣ on meld 2"]
    await night.tap(night.sara, "Lay off 🃏=8♣ on meld 2", asked)
    assert "laid off 🃏=8♣ on meld 2" in text(night.table)


@pytest.mark.parametrize(
    ("pile", "typed", "first"),
    [
        ("4C 8H 2C 8H 9S", "8h 2", "8H 2"),
        ("4C 8H 2C 8H 9S", "second 8h", "8H 2"),
        ("4C 8H 2C 8H 9S", "8h 1", "8H"),
        ("4C 8H 2C 8H", "8h", "8H"),
    ],
)
def test_the_first_dig_suggested_is_the_one_that_was_typed(pile, typed, first):
    view = digging("8S 8D 5C 6C", pile, seats=5).view(0)
    assert suggestions(Dig, typed, view)[0][1] == first


async def test_a_solo_match_against_four_has_the_servers_jokers_and_a_hint_for_them(night):
    night.rng.decks.append(DECK)
    await night.run(night.admin, "houserules satamataks", jokers=True)
    await night.run(night.sara, "solo", game="satamataks", computers=4)
    panel = await night.run(night.sara, "draw", source="stock")
    assert hand_in(panel).count("🃏") == 2
    assert "💡" in text(await night.run(night.sara, "hint"))
