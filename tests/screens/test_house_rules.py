"""The sheet of house rules is whole, even as plain text, however the rules are set."""

from typing import get_args

import pytest

from bot.games.options import options_of
from bot.games.registry import GAMES
from bot.screens.language import speaking
from bot.screens.screen import Menu
from bot.screens.settings import house_rules
from bot.screens.settings.house_rules import Section, one_rule, sheet
from bot.tables.options import Language

SUBJECTS = [*map(house_rules.of_game, GAMES.values()), house_rules.of_table("table")]
pytestmark = pytest.mark.parametrize("language", get_args(Language))


def at_their_longest(subject):
    rules = subject.model()
    for option in options_of(subject.model):
        values = (
            option.choices or (option.span and (option.default, option.span[-1])) or (True, False)
        )
        tried = [rules.but({option.name: value}) for value in values]
        rules = max(tried, key=lambda each: len(sheet([Section(subject, each)]).text))
    return Section(subject, rules)


def test_the_whole_sheet_fits_one_plain_message(language):
    with speaking(language):
        screen = sheet([at_their_longest(subject) for subject in SUBJECTS])
    assert len(f"**{screen.title}**\n{screen.text}") <= 2000


def test_every_menu_fits_discord(language):
    with speaking(language):
        sections = [Section(subject, subject.model()) for subject in SUBJECTS]
        screens = [one_rule(s, option) for s in sections for option in options_of(type(s.rules))]
        rows = [row for screen in (sheet(sections), *screens) for row in screen.rows]
    for menu in (row for row in rows if isinstance(row, Menu)):
        assert 2 <= len(menu.choices) <= 25
        assert all(len(c.label) <= 100 and len(c.description) <= 100 for c in menu.choices)
