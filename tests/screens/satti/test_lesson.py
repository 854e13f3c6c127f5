"""Every page of the Satti lesson, by every path."""

import re

import pytest

from bot.screens.game import Look
from bot.screens.satti import SCREENS


def page(step):
    return SCREENS.lesson(step, Look())


def pages(step=""):
    """This page and, through its buttons, all that follow. A refusal leads nowhere new."""
    shown = page(step)
    yield shown
    if "❌" not in shown.text:
        for button in (button for row in shown.rows for button in row):
            yield from pages(button.action.removeprefix("lesson:satti:"))


def test_the_seven_of_hearts_has_opened_and_the_lesson_says_that_it_must():
    assert "Whoever holds 7♥ opens" in page("").text
    assert not any("♥ opens with" in each.text for each in pages())


def test_what_the_rival_is_said_to_have_played_is_the_top_of_the_hearts():
    told = [(re.search(r"rival played (\w+♥)", each.text), each) for each in pages()]
    assert {said[1] for said, _each in told if said} == {"8♥", "9♥", "10♥"}
    for said, each in told:
        if said:
            assert f"**7♥ to {said[1]}**" in each.words(pictured=False)
            assert f"7♥ to {said[1]}" in each.picture.description


def test_the_words_hold_with_or_without_the_picture():
    for each in pages():
        assert not re.search("picture|gold|blue", each.text + each.unpictured)
    assert "A marked card in your hand fits" in page("6C").text
    assert "**7♦**" in page("6C").text


def test_the_last_page_alone_has_no_buttons_and_leaves_the_invitation_to_others():
    for each in pages():
        assert (each.rows == ()) is each.title.endswith("4 of 4")
        assert "/satti new" not in each.text


@pytest.mark.parametrize(
    ("step", "number", "words"),
    [
        ("10C", 1, "10♣ is waiting for 9♣"),
        ("6C", 2, "You played 6♣"),
        ("7D pass", 2, "can't pass while 6♣ fits"),
        ("6C 7D 10C", 3, "Nothing fits"),
        ("7D 6C pass", 4, "You passed"),
        ("7D 6C pass pass", 4, "You passed"),
        ("7D joker", 2, "You played 7♦"),
    ],
)
def test_any_step_on_an_old_button_gives_a_page(step, number, words):
    assert page(step).title.endswith(f"{number} of 4")
    assert words in page(step).text
