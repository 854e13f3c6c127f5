"""Every page of the Satamataks lesson, by every path."""

import re

import pytest

from bot.screens.game import Look
from bot.screens.satamataks import SCREENS
from tests.night import CARD


def page(step):
    return SCREENS.lesson(step, Look())


def pages(step=""):
    """This page and, through its buttons, all that follow. A refusal leads nowhere new."""
    shown = page(step)
    yield shown
    if "❌" not in shown.text:
        for button in (button for row in shown.rows for button in row):
            yield from pages(button.action.removeprefix("lesson:satamataks:"))


def hand_on(shown):
    return re.findall(CARD, shown.text.split("**Your hand:**")[1])


@pytest.mark.parametrize(
    ("step", "number", "words"),
    [
        ("0", 1, "A turn starts with a draw"),
        ("1", 2, "You took 6♠"),
        ("10", 2, "turns the corner"),
        ("11", 2, "Lay a meld of your own first"),
        ("12", 3, "You melded 4♠ 5♠ 6♠"),
        ("120", 3, "2♥ doesn't fit meld 2"),
        ("121", 4, "You laid off 10♦"),
        ("1210", 5, "You discarded A♥"),
        ("12129", 5, "You discarded K♥"),
        ("9x", 1, "What comes first?"),
    ],
)
def test_any_step_on_an_old_button_gives_a_page(step, number, words):
    assert page(step).title.endswith(f"{number} of 5")
    assert words in page(step).text


@pytest.mark.parametrize(
    "rule",
    [
        "keep one card to discard",
        "1 at the low end of a run",
        "draws from an empty stock",
        "leads alone with 500 or more at the end of a deal",
    ],
)
def test_a_learner_who_makes_no_mistake_still_meets_each_rule(rule):
    assert any(rule in each.text for each in pages() if "❌" not in each.text)


def test_the_learner_has_the_ten_cards_of_a_deal_for_two():
    assert len(hand_on(page(""))) == 10


def test_every_page_says_whose_each_meld_is_with_or_without_its_picture():
    for each in pages():
        assert re.search(r"\*\*Meld 1\*\* · .+ · Rival", each.words(pictured=False))
        assert "Meld 1, laid by RIVAL" in each.picture.description
    assert "**Meld 2** · 4♠ 5♠ 6♠ · You" in page("12").words(pictured=False)


@pytest.mark.parametrize("step", ["1210", "1211", "1212"])
def test_the_sum_at_the_end_is_of_the_cards_shown(step):
    held = sum(int({"A": 15, "K": 10}.get(card[:-1], card[:-1])) for card in hand_on(page(step)))
    assert f"25 less {held}, which is {25 - held}" in page(step).text


def test_the_last_page_alone_has_no_buttons_and_leaves_the_invitation_to_others():
    for each in pages():
        assert (each.rows == ()) is each.title.endswith("5 of 5")
        assert "/satamataks new" not in each.text


@pytest.mark.parametrize(
    ("step", "number", "words"),
    [
        ("j0", 1, "a joker fills only one"),
        ("j1", 2, "You melded 5♥ 🃏=6♥ 7♥"),
        ("j10", 2, "9♥ doesn't fit meld 2"),
        ("j11", 3, "So you have tabled 42"),
    ],
)
def test_the_lesson_on_jokers(step, number, words):
    assert page(step).title == f"Learn jokers · {number} of 3"
    assert words in page(step).text
