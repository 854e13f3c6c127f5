"""Typed cards that need the hand to be understood, or that make several moves."""

import pytest

from tests.decks import stacked
from tests.night import buttons, refused, text

# Sara draws 2♦. Once she has melded 4-6♠ and her sevens, 7♠ fits both.
RUMMY = stacked("4S 5S 6S 7S 8S 3S 7H 7C 7D KH", "QH QS QD 3C", size=10, then="9H 2D")
# After 7♥, Ali can play 6♥ or 8♥, and holds one ace, one ten and no other six.
SATTI = stacked("7H 7S 7C 7D 6S 6C 6D 10H AS AC AD 8D", "6H 8H AH 8C 10S", "10C 10D 8S")


async def drawn(night, *melds):
    await night.start(night.sara, night.ali, game="satamataks", deck=RUMMY)
    await night.run(night.sara, "draw", source="stock")
    for meld in melds:
        await night.run(night.sara, "meld", cards=meld)


def version(night):
    return night.sql("SELECT version FROM matches")[0][0]


async def test_several_cards_are_laid_off_in_one_commit_or_not_at_all(night):
    await drawn(night, "4 5 6")
    before = version(night)

    said = refused(await night.run(night.sara, "layoff", card="7S KH"))
    assert "K♥ fits no meld on the table. So nothing was laid off." in said
    assert version(night) == before

    offered = await night.sara.autocomplete(night.channel, "layoff", "card", "8s 7s")
    assert [choice["value"] for choice in offered] == ["8S 7S"]
    said = refused(await night.run(night.sara, "layoff", card="8S 7S"))
    assert "You laid off 8♠ on meld 1." in said
    assert night.moves[2:] == ["layoff 7S 1", "layoff 8S 1"]
    assert version(night) == before + 1


async def test_when_one_of_several_cards_fits_twice_a_tap_lays_them_all(night):
    await drawn(night, "4’s–6’s.", "7h 7c 7d")
    question = await night.run(night.sara, "layoff", card="3s 7s")
    assert "Lay off 3♠ on meld 1" in refused(question)
    assert buttons(question) == ["Lay off 7♠ on meld 1", "Lay off 7♠ on meld 2"]
    assert len(night.moves) == 3

    await night.tap(night.sara, "Lay off 7♠ on meld 2", question)

    assert night.moves[3:] == ["layoff 3S 1", "layoff 7S 2"]


async def test_a_question_too_long_for_its_buttons_says_what_to_type_instead(night):
    await night.run(night.admin, "houserules satamataks", layoff="anytime")
    deck = stacked("2S 3S 7S 8S 9S 10S JS QS KS 2H", "4S 5S 6S KH KC KD 3C", size=10, then="9H 2D")
    await night.start(night.sara, night.ali, game="satamataks", deck=deck)
    for person, command, options in (
        (night.sara, "draw", {"source": "stock"}),
        (night.sara, "discard", {"card": "2D"}),
        (night.ali, "draw", {"source": "stock"}),
        (night.ali, "meld", {"cards": "4-6S"}),
        (night.ali, "meld", {"cards": "KH KC KD"}),
        (night.ali, "discard", {"card": "3C"}),
        (night.sara, "draw", {"source": "stock"}),
    ):
        await night.run(person, command, **options)
    answer = await night.run(night.sara, "layoff", card="2-3S 7-KS")
    assert "fewer cards at a time" in refused(answer)
    assert buttons(answer) == []


async def test_a_rank_is_enough_when_the_hand_settles_it_and_is_asked_about_otherwise(night):
    await drawn(night)
    offered = await night.sara.autocomplete(night.channel, "meld", "cards", "4–6’s")
    assert offered[0]["value"] == "4S 5S 6S"
    question = await night.run(night.sara, "meld", cards="777")
    assert len(buttons(question)) == 4
    assert "no meld like that" in refused(await night.run(night.sara, "meld", cards="QQQ"))
    assert "more than one card" in refused(await night.run(night.sara, "discard", card="KH 2D"))
    assert night.moves == ["draw stock"]

    await night.tap(night.sara, "Meld 7♥ 7♣ 7♦", question)
    assert "You discarded K♥" in text(await night.run(night.sara, "discard", card="K!"))


async def test_a_satti_card_is_settled_by_the_hand_and_never_by_what_fits(night):
    await night.start(night.sara, night.ali, night.khala, deck=SATTI)
    await night.run(night.sara, "play", card="7H")
    for typed, said in (
        ("1h", "A♥ is waiting for 6♥ to 2♥."),
        ("1d", "You don't hold A♦ or 10♦."),
        ("1", "You can't play 10♠ or A♥ now. You can play 6♥"),
        ("6h 8h", "more than one card"),
    ):
        assert said in refused(await night.run(night.ali, "play", card=typed))
    question = await night.run(night.ali, "play", card="8")
    assert buttons(question) == ["Play 8♥"]
    assert night.moves == ["7H"]

    for typed in ("6’h", "six of :hearts:", "６", "पान ६।", "6 hea"):
        offered = await night.ali.autocomplete(night.channel, "play", "card", typed)
        assert [choice["value"] for choice in offered] == ["6H"]
    assert "You played 6♥" in text(await night.run(night.ali, "play", card="6"))


async def test_several_cards_typed_in_a_dm_follow_the_player_to_the_table_they_pick(night):
    await drawn(night, "4-6S")
    night.channel = night.thread()
    await drawn(night, "4-6S")
    question = await night.sara.user.slash("layoff", card="7S 8S")
    await night.tap(night.sara, "B · Satamataks", question)
    assert night.moves[4:] == ["layoff 7S 1", "layoff 8S 1"]


@pytest.mark.parametrize("typed", ["7S on meld 2", "7S 2", "Lay off 7♠ on meld 2"])
async def test_a_lay_off_may_name_its_meld_as_the_button_does(night, typed):
    await drawn(night, "4-6S", "7h 7c 7d")
    offered = await night.sara.autocomplete(night.channel, "layoff", "card", typed)
    assert [choice["value"] for choice in offered] == [typed]
    assert "You laid off 7♠ on meld 2" in refused(await night.run(night.sara, "layoff", card=typed))
    assert night.moves[3:] == ["layoff 7S 2"]
