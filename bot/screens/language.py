"""Translation. The language is ambient: whoever builds a screen first says who will read it."""

import gettext
import io
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from datetime import date
from functools import cache
from importlib.resources import files
from typing import get_args

from babel import Locale
from babel.dates import parse_pattern
from babel.lists import format_list
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po

from bot.tables.options import Language

ENGLISH = "en"
_language = ContextVar("language", default=ENGLISH)


@cache
def language_for(locale: str) -> str:
    """Return the language to use with someone whose Discord app is set to `locale`."""
    return next((code for code in get_args(Language) if locale.split("-")[0] == code), ENGLISH)


@contextmanager
def speaking(language: str) -> Iterator[None]:
    token = _language.set(language)
    try:
        yield
    finally:
        _language.reset(token)


def spoken() -> str:
    """Return the language that screens are being built in."""
    return _language.get()


def _(message: str) -> str:
    return _catalogue(_language.get()).gettext(message)


def ngettext(singular: str, plural: str, count: int) -> str:
    return _catalogue(_language.get()).ngettext(singular, plural, count)


def N_(message: str) -> str:
    """Mark a message for the catalogues. It is translated later, where it is shown."""
    return message


def all_of(items: Iterable[object]) -> str:
    """Join words as in "6♣, 7♦ and 8♥"."""
    return format_list([*map(str, items)], "standard", _locale(_language.get()))


def any_of(items: Iterable[object]) -> str:
    """Join words as in "6♣, 7♦ or 8♥"."""
    return format_list([*map(str, items)], "or", _locale(_language.get()))


def from_to(span: range) -> str:
    """Word a span as "2 to 4", or just "4"."""
    return _("{low} to {high}").format(low=span[0], high=span[-1]) if span[1:] else str(span[0])


def written(moment: date, pattern: str) -> str:
    """Write a date, or a time in its own zone, by a CLDR pattern such as "EEEE d MMMM"."""
    return str(parse_pattern(pattern).apply(moment, _locale(_language.get())))


def prepare() -> None:
    """Load Babel's data now, as that would hold up the first request to join a list."""
    all_of("ab")


@cache
def _locale(language: str) -> Locale:
    # British English puts no comma before the last word.
    return Locale.parse("en_GB" if language == ENGLISH else language)


@cache
def _catalogue(language: str) -> gettext.NullTranslations:
    """Compile a catalogue in memory, so that no binary one can fall out of date."""
    if language == ENGLISH:
        return gettext.NullTranslations()
    compiled = io.BytesIO()
    with (files("bot") / "locale" / f"{language}.po").open("rb") as source:
        write_mo(compiled, read_po(source))
    compiled.seek(0)
    return gettext.GNUTranslations(compiled)
