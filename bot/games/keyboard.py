"""Undoing what keyboards, autocorrection and Discord do to typed text."""

import re
import unicodedata

_CUSTOM_EMOJI = re.compile(r"<a?:(\w+):\d+>")
_SHORT_CODE_PARTS = re.compile(r"regional_indicator_|keycap_|_suit\b")
_PICTURED = re.compile(
    r"(?:PLAYING CARD|REGIONAL INDICATOR SYMBOL LETTER|NEGATIVE SQUARED LATIN CAPITAL LETTER) (.+)"
)
# Apostrophes, as in the 6’s that 6s is corrected to; accents; and what styles an emoji.
_DROPPED = re.compile("['‘’‛ʼ′´\u0300-\u036f\ufe0e\ufe0f\u20e3]")
_DASH = re.compile(r"[−~]|\.{2,}")
_SPACING = ("P", "Z", "Sm", "Sk", "Cc")


def plain(text: str) -> str:
    """In lower case with ASCII digits. Any dash or ellipsis is `-`, and other marks are spaces."""
    text = _CUSTOM_EMOJI.sub(r" \1 ", _DROPPED.sub("", text)).replace("🔟", "10")
    text = _DROPPED.sub("", unicodedata.normalize("NFKD", text).casefold())
    text = _DASH.sub("-", _SHORT_CODE_PARTS.sub("", text))
    return "".join(map(_plain_letter, text))


def _plain_letter(letter: str) -> str:
    category = unicodedata.category(letter)
    if category == "Cf":
        return ""
    if category == "Pd":
        return "-"
    if category.startswith(_SPACING):
        return " "
    if pictured := _PICTURED.fullmatch(unicodedata.name(letter, "")):
        return f" {pictured[1].casefold()} "
    return str(unicodedata.decimal(letter, letter))
