"""The computers' names."""

import pytest

from bot.games.registry import GAMES
from bot.screens.kit.names import alone, computer_name
from bot.screens.language import speaking
from bot.tables.roster import Person

SEATS = range(max(game.seats[-1] for game in GAMES.values()))


def test_each_seats_computer_has_its_own_emoji_and_initial():
    assert len({computer_name(seat)[0] for seat in SEATS}) == len(SEATS)
    assert len({computer_name(seat, badge=False)[0] for seat in SEATS}) == len(SEATS)


@pytest.mark.parametrize("language", ["en", "hi"])
@pytest.mark.parametrize("badge", [True, False])
def test_a_person_under_a_computers_name_is_shown_with_their_username(language, badge):
    with speaking(language):
        for name in (computer_name(seat, badge=badge).upper() for seat in SEATS):
            assert alone(Person(1, name, handle="joker")) == f"{name} (@joker)"
