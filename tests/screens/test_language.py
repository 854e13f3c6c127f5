"""Every sentence has a translation that fits it. `make catalogues` brings the files up to date."""

import re
from pathlib import Path
from typing import get_args

import pytest
from babel.messages.extract import extract_from_dir
from babel.messages.pofile import read_po

from bot.screens import refusals
from bot.screens.language import ENGLISH, ngettext, speaking
from bot.tables.options import Language
from bot.tables.refusals import Why

ROOT = Path(__file__).parents[2]
# Placeholders, and whatever is to be typed as it stands.
FIXED_PARTS = re.compile(r"\{\w*\}|`[^`]+`|[0-9AJQK]+[♠♥♣♦]")


@pytest.fixture(params=sorted(set(get_args(Language)) - {ENGLISH}))
def messages(request):
    with (ROOT / "bot" / "locale" / f"{request.param}.po").open("rb") as file:
        return [message for message in read_po(file) if message.id]


def forms(text):
    return [text] if isinstance(text, str) else list(text)


def test_the_catalogue_holds_exactly_the_strings_in_the_source(messages):
    in_source = {
        found[2] for folder in ("bot", "cogs") for found in extract_from_dir(ROOT / folder)
    }
    assert {message.id for message in messages} == in_source


def test_each_translation_keeps_its_placeholders_commands_and_markup(messages):
    for message in messages:
        english = forms(message.id)[-1]
        assert not message.fuzzy, english
        for translation in forms(message.string):
            assert translation, english
            assert sorted(FIXED_PARTS.findall(translation)) == sorted(
                FIXED_PARTS.findall(english)
            ), english
            assert translation.count("**") == english.count("**"), english


def test_plurals_follow_the_language():
    """Hindi takes the singular for nought, and English the plural."""

    def of(count):
        return ngettext("{count} card", "{count} cards", count)

    assert of(0) == of(2) != of(1)
    with speaking("hi"):
        assert of(0) == of(1) != of(2)


def test_every_way_for_a_table_to_say_no_has_its_sentence():
    assert set(refusals._DENIALS) == set(Why)


@pytest.mark.parametrize("label", ["STOCK", "DISCARDS", "MELD", "YOU", "RIVAL"])
def test_a_pictures_labels_are_in_the_only_letters_that_it_can_draw(messages, label):
    [translation] = (message.string for message in messages if message.id == label)
    assert re.fullmatch("[A-Za-z ]+", translation)
