from random import Random

import pytest

from bot.games.satti import SATTI
from bot.games.satti.steady import play_steady
from tests.games.satti.sampling import favourites, staged


@pytest.fixture(scope="module")
def view():
    """9♥, 4♥, 8♠, 7♣ and 7♦ fit."""
    hands = ["7H 6S 9H 4H 8S 9S 10S 7C AC 7D 9D 10D JD", "8H 5H", "7S 5S", "6H 4S"]
    return staged(hands, "7H 8H 7S 6H 6S 5H 5S 4S").view(0)


@pytest.mark.parametrize(
    ("style", "cards"),
    [
        ("shedder", "9H"),
        ("hoarder", "4H"),
        ("blocker", "4H 8S"),
        ("long-suit", "7D"),
        ("pathfinder", "7C"),
        ("runner", "8S"),
        ("follower", "8S"),
    ],
)
def test_each_style_plays_as_its_name_says(view, style, cards):
    assert {card.code for card in favourites(SATTI.sparring[style], view)} == set(cards.split())


def test_a_careless_player_is_steady_with_lapses(view):
    usual, rng = play_steady(view, Random(0)), Random(0)
    moves = [SATTI.sparring["careless"](view, rng) for _ in range(200)]
    assert set(moves) == set(view.playable)
    assert moves.count(usual) / len(moves) == pytest.approx(0.8, abs=0.08)
