"""The move that typed cards mean, given the hand and the table."""

from functools import partial

import pytest

from bot.games.game import Refusal, WhichMove, moves_in
from bot.games.reading import read
from bot.games.satamataks import SATAMATAKS
from bot.games.satamataks.moves import End, write_move
from bot.games.satamataks.typed import discard_meant, lay_offs_meant, meld_meant
from bot.games.satamataks.typed_lay_offs import lay_off_meant, read_lay_off
from bot.screens.refusals import worded
from tests.games.satamataks.positions import after, position


def written(meant):
    return ", ".join(map(write_move, moves_in(meant)))


def outcome(meaning, deal, text, reader=read, **options):
    """The moves made, a list of those asked about, or the refusal in words."""
    try:
        meant = meaning(deal.view(0), reader(text), **options)
        after(deal, *map(write_move, moves_in(meant)))
    except WhichMove as which:
        for choice in which.moves:
            after(deal, *map(write_move, moves_in(choice)))
        return list(map(written, which.moves))
    except Refusal as refusal:
        return worded(refusal, SATAMATAKS).split(". ")[0]
    return written(meant)


@pytest.mark.parametrize(
    ("text", "hand", "expected"),
    [
        ("A-8S", "AS 2S 3S 4S 5S 6S 7S 8S KH", "meld AS 2S 3S 4S 5S 6S 7S 8S"),
        ("A-8S", "8S 9S 10S JS QS KS AS KH", "meld 8S 9S 10S JS QS KS AS"),
        ("A-8S", "AS 2S 3S 4S 5S 6S 8S KH", "You don't hold 7♠"),
        ("7-A s", "7S 8S 9S 10S JS QS KS AS KH", "meld 7S 8S 9S 10S JS QS KS AS"),
        ("1s 2s 3s", "AS 2S 3S 10S", "meld AS 2S 3S"),
        ("1s 2s 3s", "2S 3S 10S KH", "You don't hold A♠"),
        ("1s 1h 1d", "AS AH AD 10S 10H 10D", ["meld AS AH AD", "meld 10S 10H 10D"]),
        ("4 5 6", "4S 5S 6S 4H 5D", "meld 4S 5S 6S"),
        ("4 5 6", "4S 5S 6S 4H 5H 6H", ["meld 4S 5S 6S", "meld 4H 5H 6H"]),
        ("4 5 6", "4S 5S 6H KH", "Your hand has no meld like that"),
        ("QQQ", "QS QH QD 2C", "meld QS QH QD"),
        ("QQQ", "QS QH QD", "Keep one card to discard"),
        ("queens", "QS QH QD 2C", "meld QS QH QD"),
        ("three 4s", "3S 4S 4H 4D", "meld 4S 4H 4D"),
        ("3 4s", "4S 4H 4D 2C", "meld 4S 4H 4D"),
        ("three 10s", "10S 10H 10D 2C", "meld 10S 10H 10D"),
        ("four Qs", "QS QH QC QD 2C", "meld QS QH QC QD"),
        ("3 4 5s", "3S 4S 5S 4H 4D", "meld 3S 4S 5S"),
        ("three 4s", "3S 4S 4H 2C", "Your hand has no meld like that"),
        ("Meld 4♠ 5♠ 6♠ (+15)", "4S 5S 6S 2C", "meld 4S 5S 6S"),
        ("6’s", "6S 6H 6D 2C", ["meld 6S 6H 6D"]),
        ("6h", "6S 6H 6D 2C", "A meld needs at least three cards"),
        ("4 5", "4S 5S 6S 2C", "A meld needs at least three cards"),
        ("spades", "4S 5S 6S 7S", ["meld 4S 5S 6S", "meld 5S 6S 7S"]),
    ],
)
def test_a_meld(text, hand, expected):
    assert outcome(meld_meant, position(hand), text, partial(read, command="meld")) == expected


TABLE = ["4S 5S 6S", "8H 8C 8D"]
LONG_RUN = ["2S 3S 4S 5S 6S 7S 8S 9S 10S JS QS"]


@pytest.mark.parametrize(
    ("text", "hand", "melds", "options", "expected"),
    [
        ("9S 8S 7S", "7S 8S 9S 2C", TABLE, {}, "layoff 7S 1, layoff 8S 1, layoff 9S 1"),
        ("7S 8S", "7S 8S 2C", TABLE, {}, ["layoff 7S 1, layoff 8S 1", "layoff 7S 1, layoff 8S 2"]),
        ("7-8S", "7S 8S 2C", TABLE, {"meld": 1}, "layoff 7S 1, layoff 8S 1"),
        ("7S 8S", "7S 8S 2C", TABLE, {"meld": 2}, "7♠ doesn't fit meld 2"),
        ("7S 9S", "7S 9S 2C", TABLE, {}, "9♠ fits no meld on the table"),
        ("7S 8S", "7S 8S", TABLE, {}, "Keep one card to discard"),
        ("7S 7S", "7S 8S 2C", TABLE, {}, "You named 7♠ more than once"),
        ("7S 3S", "7S 8S 2C", TABLE, {}, "You don't hold 3♠"),
        ("7S 8S", "7S 8S 2C", [], {}, "Lay a meld of your own first"),
        ("7", "7S 2C", TABLE, {}, "layoff 7S 1"),
        ("7", "7S 7H", TABLE, {}, ["layoff 7S 1"]),
        ("2", "2S 2H", TABLE, {}, "You have no lay-off like that"),
        ("3S 2", "3S 2S KH", TABLE, {}, ["layoff 3S 1, layoff 2S 1"]),
        ("AS KS", "AS KS 2C", LONG_RUN, {}, "layoff KS 1, layoff AS 1"),
        ("AS KS", "AS KS 2C", LONG_RUN, {"end": End.LOW}, "layoff KS 1, layoff AS 1 low"),
    ],
)
def test_lay_offs(text, hand, melds, options, expected):
    assert outcome(lay_offs_meant, position(hand, mine=melds), text, **options) == expected


FIVE_MELDS = ["AC 2C 3C", "2D 3D 4D", "JS QS KS", "8S 8C 8D", "9H 10H JH"]
NO_ACE = ["2S 3S 4S 5S 6S 7S 8S 9S 10S JS QS KS"]


@pytest.mark.parametrize(
    ("text", "hand", "melds", "expected"),
    [
        ("8H 5", "8H KD", FIVE_MELDS, "layoff 8H 5"),
        ("8h 4", "8H KD", FIVE_MELDS, "layoff 8H 4"),
        ("8H on meld 5", "8H 5D KD", FIVE_MELDS, "layoff 8H 5"),
        ("eight of hearts onto 5", "8H KD", FIVE_MELDS, "layoff 8H 5"),
        ("Lay off 8♥ on meld 5 (+8)", "8H KD", FIVE_MELDS, "layoff 8H 5"),
        ("8♥ मेल 5 में जोड़ें (+8)", "8H KD", FIVE_MELDS, "layoff 8H 5"),
        ("8H in meld 5", "8H KD", FIVE_MELDS, "layoff 8H 5"),
        ("meld 5 8H", "8H 5D 5H KD", FIVE_MELDS, "layoff 8H 5"),
        ("meld 3", "3S KD", TABLE, "I can't read “meld 3”"),
        ("discard 8H", "8H KD", FIVE_MELDS, "I can't read “discard 8H”"),
        ("8H 7H 5", "8H 7H KD", FIVE_MELDS, "layoff 8H 5, layoff 7H 5"),
        ("8H", "8H KD", FIVE_MELDS, ["layoff 8H 4", "layoff 8H 5"]),
        ("hearts 8", "8H KD", FIVE_MELDS, ["layoff 8H 4", "layoff 8H 5"]),
        ("8H 1", "8H KD", FIVE_MELDS, "8♥ doesn't fit meld 1"),
        ("8H on meld 9", "8H KD", FIVE_MELDS, "There is no meld 9"),
        ("7S 3", "7S 3S KD", TABLE, ["layoff 7S 1, layoff 3S 1"]),
        ("AS low", "AS KD", NO_ACE, "layoff AS 1 low"),
        ("AS high on meld 1", "AS KD", NO_ACE, "layoff AS 1 high"),
        ("AS 1 low", "AS KD", NO_ACE, "layoff AS 1 low"),
    ],
)
def test_a_lay_off_may_name_its_meld_and_end(text, hand, melds, expected):
    assert outcome(lay_off_meant, position(hand, mine=melds), text, read_lay_off) == expected


def test_a_number_that_could_be_a_meld_or_a_card_is_asked_about():
    deal = position("8H 5D KD", mine=FIVE_MELDS)
    meld, *cards = outcome(lay_off_meant, deal, "8H 5", read_lay_off)
    assert meld == "layoff 8H 5"
    assert cards
    assert all("layoff 5D 2" in each for each in cards)


def test_a_meld_in_the_text_and_another_in_the_option_are_asked_about():
    deal, reader = position("8H KD", mine=FIVE_MELDS), partial(read_lay_off, meld=4)
    assert sorted(outcome(lay_off_meant, deal, "8H on meld 5", reader)) == [
        "layoff 8H 4",
        "layoff 8H 5",
    ]
    assert outcome(lay_off_meant, deal, "8H on meld 4", reader) == "layoff 8H 4"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("K", "discard KH"),
        ("Q", ["discard QS"]),
        ("J", "You don't hold J♠, J♥, J♣ or J♦"),
        ("clubs", "You hold no card like that"),
        ("KH QS", "That's more than one card"),
    ],
)
def test_a_discard_after_taking_a_queen(text, expected):
    deal = after(position("QS KH", pile="QD", drawn=False), "draw discard")
    assert outcome(discard_meant, deal, text) == expected


@pytest.mark.parametrize("meaning", [meld_meant, lay_offs_meant, discard_meant])
def test_nothing_is_asked_before_the_draw(meaning):
    deal = position("7S 7H 7C 7D", mine=TABLE, drawn=False)
    assert outcome(meaning, deal, "7") == "A turn starts with a draw"


@pytest.mark.parametrize("text", ["meld 2", "lay off 2C", "2♣ जोड़ें"])
def test_the_words_of_another_move_discard_nothing(text):
    reader = partial(read, command="discard")
    assert outcome(discard_meant, position("2C KD"), text, reader).startswith("I can't read")
