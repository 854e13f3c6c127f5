"""Cards as people type them."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.games.cards import PACK
from bot.games.game import Refusal
from bot.games.reading import Ambiguous, Unreadable, read_card, read_cards
from tests.decks import cards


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
        ("10S", ["ts", "ST", "ten spades", "१० हुकुम", "🔟♠", "hukum 10"]),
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
        ("8910d", "8D 9D 10D"),
    ],
)
def test_a_list_is_read_in_any_form(text, codes):
    assert read_cards(text) == cards(codes)


@pytest.mark.parametrize(
    ("text", "codes"),
    [("6", "6S 6H 6C 6D"), ("kings", "KS KH KC KD"), ("1h", "AH 10H"), ("6h 7h", "6H 7H")],
)
def test_what_is_ambiguous_is_asked_about(text, codes):
    with pytest.raises(Ambiguous) as asked:
        read_card(text)
    assert asked.value.cards == cards(codes)


@pytest.mark.parametrize("text", ["", "  ", "-", "joker", "11h", "0s", "6x", "6 7", "6h7"])
def test_nonsense_is_refused(text):
    with pytest.raises(Unreadable):
        read_card(text)


@given(
    st.text()
    | st.lists(st.sampled_from([*"0123456789AJQKTSHCD♠♥-, ६", "of", "ace", "पान"])).map("".join)
)
def test_any_text_gives_real_cards_or_a_refusal(text):
    try:
        read = read_cards(text)
    except Refusal:
        return
    assert read
    assert set(read) <= set(PACK)
