"""The sheet of house rules is whole, even as plain text, however the rules are set."""

import re
from typing import get_args

import pytest

from bot.games.options import options_of
from bot.games.registry import GAMES
from bot.screens.language import speaking
from bot.screens.settings import house_rules
from bot.screens.settings.house_rules import Section, one_rule, sheet
from bot.tables.options import Language
from tests.screens.limits import assert_fits, menus_of

SUBJECTS = [*map(house_rules.of_game, GAMES.values()), house_rules.of_table("table")]
pytestmark = pytest.mark.parametrize("language", get_args(Language))


def at_their_longest(subject):
    rules = subject.model()
    for option in options_of(subject.model):
        values = (
            option.choices or (option.span and (option.default, option.span[-1])) or (True, False)
        )
        tried = [rules.but({option.name: value}) for value in values]
        rules = max(tried, key=lambda each: len(sheet(Section(subject, each), ()).text))
    return Section(subject, rules)


def every_screen():
    """Each sheet and each rule's page, under the standard rules, each preset and the longest."""
    for subject in SUBJECTS:
        presets = (Section(subject, subject.model(**each)) for each in subject.presets.values())
        for section in (Section(subject, subject.model()), at_their_longest(subject), *presets):
            yield sheet(section, [other for other in SUBJECTS if other is not subject])
            yield from (one_rule(section, option) for option in options_of(subject.model))


def test_each_sheet_fits_one_plain_message(language):
    with speaking(language):
        for screen in every_screen():
            assert len(f"**{screen.title}**\n{screen.text}\n{screen.footer}") <= 2000


def test_every_menu_fits_discord(language):
    with speaking(language):
        for screen in every_screen():
            assert_fits(screen)
            assert all(len(menu.choices) >= 2 for menu in menus_of(screen))


def test_rules_are_in_words_and_never_as_they_are_stored(language):
    options = [option for subject in SUBJECTS for option in options_of(subject.model)]
    stored = {str(word) for option in options for word in (option.name, *(option.choices or ()))}
    stored |= {"True", "False"}
    with speaking(language):
        for screen in every_screen():
            choices = [choice for menu in menus_of(screen) for choice in menu.choices]
            words = " ".join([screen.text, *(f"{c.label} {c.description or ''}" for c in choices)])
            assert not stored & {choice.label for choice in choices if not choice.label.isdigit()}
            assert not re.search(r"_|`|True|False", re.sub("`/[^`]+`", "", words))
