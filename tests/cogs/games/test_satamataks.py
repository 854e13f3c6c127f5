"""Satamataks, played through the real cogs."""

import pytest

from tests.decks import stacked
from tests.night import buttons, hand_in, message_of, refused, text

# Sara can meld twice, and then 7♠ fits both melds. 9♥ starts the discards, and 2♦ tops the stock.
DECK = stacked("4S 5S 6S 8S 9S 10S 7S KH AH 2H", "QH QS QD 3C", size=10, then="9H 2D")


@pytest.fixture
async def drawn(night):
    """Sara's panel, just after she has drawn from the stock."""
    panel = await night.start(night.sara, night.ali, game="satamataks", deck=DECK)
    await night.tap(night.sara, "Draw from the stock", panel)
    return panel


async def test_a_whole_match_by_taps_with_a_restart_between_draw_and_discard(night):
    sara, restarted = night.sara, False
    panel = await night.start(sara, game="satamataks", computers=1, target=50)
    while "Match over" not in text(night.table):
        if "Tap a card below to discard" in text(panel) and not restarted:
            await night.restart()
            restarted = True
        await night.tap(sara, buttons(panel)[0], panel)
    assert restarted
    assert "🏆" in text(panel)


@pytest.mark.parametrize("typed", ["4s 5s 6s", "4,5,6 of spades", "4-6S"])
async def test_a_meld_is_read_as_typed_and_shown_with_its_scorer(night, drawn, typed):
    await night.run(night.sara, "meld", cards=typed)
    assert "**Meld 1** · 4♠ 5♠ 6♠ · Sara" in text(night.table)


async def test_someone_who_asks_to_be_asked_is_asked_about_a_typed_discard_too(night, drawn):
    await night.run(night.sara, "preferences", confirm_discard=True)
    assert "don't hold" in refused(await night.run(night.sara, "discard", card="3D"))
    question = await night.run(night.sara, "discard", card="KH")
    assert night.moves == ["draw stock"]
    await night.tap(night.sara, "Discard K♥", question)
    assert night.moves == ["draw stock", "discard KH"]


async def test_cards_are_three_to_a_row_for_as_long_as_they_can_be(night, drawn):
    assert [len(row.children) for row in message_of(drawn).components[1:-1]] == [3, 3, 5]


async def test_a_lay_off_that_fits_two_melds_is_asked_about(night, drawn):
    await night.run(night.sara, "meld", cards="4-6S")
    await night.run(night.sara, "meld", cards="8-10S")
    question = await night.run(night.sara, "layoff", card="7S")
    assert "Which do you mean?" in refused(question)
    assert len(night.moves) == 3
    await night.tap(night.sara, buttons(question)[1], question)
    assert night.moves[-1] == "layoff 7S 2"


async def test_autocomplete_offers_what_is_possible_now(night, drawn):
    async def offered(person, command, option):
        return [c["value"] for c in await person.autocomplete(night.channel, command, option, "")]

    assert "4S 5S 6S" in await offered(night.sara, "meld", "cards")
    assert await offered(night.sara, "layoff", "card") == []
    assert len(await offered(night.sara, "discard", "card")) == 11
    assert await offered(night.ali, "discard", "card") == []


async def test_a_selection_survives_a_refresh_and_cancelling_changes_nothing_public(night, drawn):
    sent = len(night.requests())
    await night.tap(night.sara, "More melds", drawn)
    await night.pick(night.sara, "to meld", "4S", "5S", "6S", shown=drawn)
    fresh = await night.tap(night.sara, "My hand")
    assert "Meld 4♠ 5♠ 6♠ (+15)" in buttons(fresh)

    await night.tap(night.sara, "Cancel", fresh)

    assert "You picked" not in text(fresh)
    assert (night.moves, len(night.requests())) == (["draw stock"], sent)


async def test_a_discard_is_one_tap_and_asks_only_about_a_card_that_could_score(night, drawn):
    await night.tap(night.sara, "4♠", drawn)
    assert "Discard 4♠" in buttons(drawn)
    await night.tap(night.sara, "Cancel", drawn)
    await night.tap(night.sara, "K♥", drawn)
    assert night.moves == ["draw stock", "discard KH"]


async def test_the_released_menu_of_discards_still_works(night, drawn):
    await night.tap_id(night.sara, "draft:1:1.1:discard:KH", drawn)
    await night.tap(night.sara, "Discard K♥", drawn)
    assert night.on_turn is night.ali


async def test_the_hand_sorts_by_suit_or_by_rank(night, drawn):
    assert hand_in(drawn)[:2] == ["4♠", "5♠"]
    await night.tap(night.sara, "Sort", drawn)
    assert hand_in(await night.run(night.sara, "hand"))[:3] == ["A♥", "2♥", "2♦"]


async def test_a_refusal_teaches_and_changes_nothing(night, drawn):
    for command, options, lesson in (
        ("meld", {"cards": "K-A-2 hearts"}, "K-A-2 turns the corner"),
        ("layoff", {"card": "7S"}, "Lay a meld of your own first"),
        ("draw", {"source": "stock"}, "already drawn"),
        ("discard", {"card": "QH"}, "don't hold Q♥"),
    ):
        assert lesson in refused(await night.run(night.sara, command, **options))
    assert night.moves == ["draw stock"]
