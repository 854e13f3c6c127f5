"""What Discord takes, and what holds for every control."""

import re

from bot.screens.screen import Menu, Style
from tests.night import CARD


def buttons_of(screen):
    return [button for row in screen.rows if not isinstance(row, Menu) for button in row]


def menus_of(screen):
    return [row for row in screen.rows if isinstance(row, Menu)]


def assert_fits(screen):
    assert len(screen.words(pictured=False)) <= (4096 if screen.title else 2000)
    assert len(screen.title) <= 256
    assert len(screen.rows) <= 5
    assert all(1 <= len(row) <= 5 for row in screen.rows if not isinstance(row, Menu))
    assert all(1 <= len(button.label) <= 80 for button in buttons_of(screen))
    for menu in menus_of(screen):
        assert menu.most <= len(menu.choices) <= 25 or menu.filled_with
        assert len(menu.placeholder) <= 150
        assert len({choice.value for choice in menu.choices}) == len(menu.choices)
        for choice in menu.choices:
            assert 1 <= len(choice.label) <= 100
            assert 1 <= len(choice.value) <= 100
            assert len(choice.description or "") <= 100
    actions = [control.action for control in (*buttons_of(screen), *menus_of(screen))]
    assert len(set(actions)) == len(actions)
    assert all(len(action) <= 100 for action in actions)


def assert_cards_are_borne(screen):
    """A control that names a card bears its emoji, and is blue, as ♠ and ♣ vanish on grey."""
    choices = [choice for menu in menus_of(screen) for choice in menu.choices]
    for control in (*buttons_of(screen), *choices):
        assert control.card == next(iter(re.findall(CARD, control.label)), "")
    assert {button.style for button in buttons_of(screen) if button.card} <= {Style.PRIMARY}
