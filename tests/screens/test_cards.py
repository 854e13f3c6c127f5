"""A hand in text."""

from bot.games.cards import BY_CODE
from bot.screens.text import in_groups


def test_a_hand_too_wide_for_a_phone_is_broken_between_its_suits():
    suits = [
        [BY_CODE[code] for code in suit.split()]
        for suit in ("AS 9S JS QS", "2H 8H", "5C 7C 10C", "8D JD")
    ]
    marked = [BY_CODE[code] for code in ("8H", "7C", "8D")]
    assert in_groups(suits[:2], marked) == "A♠ 9♠ J♠ Q♠ · 2♥ **8♥**"
    assert in_groups(suits, marked) == "A♠ 9♠ J♠ Q♠ · 2♥ **8♥**\n5♣ **7♣** 10♣ · **8♦** J♦"
