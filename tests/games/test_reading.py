"""Cards as people type them."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.games.cards import PACK
from bot.games.game import Refusal
from bot.games.reading import Unreadable, read
from tests.decks import cards


def read_cards(text):
    """Of the readings, the shortest."""
    return min(read(text).whole, key=len)


def read_card(text):
    [(card,)] = read(text).held_in(PACK)
    return card


def test_every_card_is_read_as_it_is_written_either_way_round():
    for card in PACK:
        for text in (
            str(card),
            card.code,
            card.code.lower(),
            f" {card.code[-1]} {card.code[:-1]} ",
        ):
            assert read_card(text) == card


@pytest.mark.parametrize(
    ("code", "forms"),
    [
        (
            "6H",
            [
                "six of hearts",
                "Hearts 6",
                "6♥️",
                "❤️6",
                "6 :hearts:",
                "6-h",
                "６Ｈ",
                "6️⃣♡",
                "sixofhearts",
            ],
        ),
        ("6H", ["paan 6", "६ पान", "badam ka 6", "बादाम का छक्का", "\u200b6h\u00a0"]),
        ("6S", ["6’s", "6's", "6´s", "“6s”", "‘6S’", "6s!", "6s?", "6s…", "6s...", "«6s»", "6ś"]),
        (
            "6S",
            ["हुकुम का छक्का।", "6s॥", "6\u202fs", "6\u2060s", "6—s", "6−s", "６ｓ！", "6s。", "🂦"],
        ),
        ("6S", ["6th of spades", ":six::spades:", "6 :spade_suit:", "<:6S:123>", "6 spade’s"]),
        ("6H", ["6th", "6Th.", "6 <:hearts:1234>", "6️⃣🇭", ":six: :regional_indicator_h:"]),
        ("2D", ["2nd", "2 💎", "deuces of diamonds"]),
        (
            "10S",
            [
                ":keycap_ten: :spades:",
                "10’s",
                "ts",
                "ST",
                "ten spades",
                "१० हुकुम",
                "🔟♠",
                "hukum 10",
            ],
        ),
        ("AS", ["as", "SA", "ace of spades", "the Ace of Spades."]),
        ("QC", ["queen clubs", "chidi ki begum", "चिड़ी Q"]),
        ("KD", ["king diamond", "eent K", "ईंट का बादशाह"]),
    ],
)
def test_a_card_is_read_in_any_form(code, forms):
    assert {read_card(form).code for form in forms} == {code}


@pytest.mark.parametrize(
    "names",
    [
        "ace two three four five six seven eight nine ten jack queen king",
        "ikka dukki tikki chauka panja chhakka satti attha nahla dahla gulam begum badshah",
        "इक्का दुक्की तिक्की चौका पंजा छक्का सत्ती अट्ठा नहला दहला गुलाम बेगम बादशाह",
    ],
)
def test_every_rank_is_read_by_name(names):
    assert [read_card(f"ईंट की {name}").rank for name in names.split()] == list(range(1, 14))


@pytest.mark.parametrize(
    ("text", "codes"),
    [
        ("4s 5s 6s", "4S 5S 6S"),
        ("4,5,6 of spades", "4S 5S 6S"),
        ("4-6S", "4S 5S 6S"),
        ("4s-6s", "4S 5S 6S"),
        ("4 to 6 of spades", "4S 5S 6S"),
        ("spades 4 5 6", "4S 5S 6S"),
        ("4♠5♠6♠", "4S 5S 6S"),
        ("s4 5s s6", "4S 5S 6S"),
        ("QH QS QD", "QH QS QD"),
        ("queens of hearts, spades and diamonds", "QH QS QD"),
        ("Q-A hearts", "QH KH AH"),
        ("A-3h", "AH 2H 3H"),
        ("K-A-2 s", "KS AS 2S"),
        ("4’s, 5’s & 6’s.", "4S 5S 6S"),
        ("s4 5’s s6", "4S 5S 6S"),
        ("4s − 6s", "4S 5S 6S"),
        ("4s -6s", "4S 5S 6S"),
        ("4s--6s…", "4S 5S 6S"),
        ("4…6s", "4S 5S 6S"),
        ("4s-6", "4S 5S 6S"),
        ("4s… 5s… 6s…", "4S 5S 6S"),
        ("6-h 8h", "6H 8H"),
        ("6h 8h…", "6H 8H"),
        ("4th 5th 6th", "4H 5H 6H"),
        ("4th, 5th and 6th of clubs", "4C 5C 6C"),
        ("89th", "8H 9H 10H"),
        ("3-5s 8-9h", "3S 4S 5S 8H 9H"),
        ("8910d", "8D 9D 10D"),
    ],
)
def test_a_list_is_read_in_any_form(text, codes):
    assert read_cards(text) == cards(codes)


@pytest.mark.parametrize(
    ("text", "hand", "meanings"),
    [
        ("6", "6S 6H 7H", ["6S", "6H"]),
        ("kings", "KH QS", ["KH"]),
        ("hearts", "KH QS", ["KH"]),
        ("1h", "AH 10H AS", ["AH", "10H"]),
        ("1st", "AS AH", ["AS"]),
        ("123s", "AS 2S 3S", ["AS 2S 3S"]),
        ("QQQ", "QS QH QD", ["QS QH QD"]),
        ("three queens", "3S QS QH QD", ["QS QH QD"]),
        ("4-6", "4S 5S 6S 6H", ["4S 5S 6S", "4S 5S 6H"]),
        ("Q QS Q", "QS QH", []),
    ],
)
def test_a_hand_fills_in_what_was_left_out(text, hand, meanings):
    assert read(text).held_in(cards(hand)) == list(map(cards, meanings))


@pytest.mark.parametrize("text", ["", "  ", "-", "?!", "knight", "11h", "0s", "6x", "h s", "h6s"])
def test_nonsense_is_refused(text):
    with pytest.raises(Unreadable):
        read_card(text)


@given(
    st.text()
    | st.lists(st.sampled_from([*"0123456789AJQKTSHCD♠♥-, ६’…", "of", "ace", "पान"])).map("".join)
)
def test_any_text_gives_real_cards_or_a_refusal(text):
    try:
        readings = read(text).readings
    except Refusal:
        return
    assert all(readings)
    assert all(any(map(named.matches, PACK)) for reading in readings for named in reading)
