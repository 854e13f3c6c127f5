"""Small pieces of Discord's markdown, and cards in text."""

import re
import unicodedata
from collections.abc import Iterable

from bot.games.cards import Card

# Suits and jokers count too, as they would become emojis on the way to Discord.
_MARKUP = re.compile(r"([\\*_~|`<>#\[\]:@♠♥♣♦🃏])")
_CARD = re.compile("(?:10|[2-9AJQK])[♠♥♣♦]|🃏")
_RIGHT_TO_LEFT = ("R", "AL", "AN")
# Line breaks, and the controls that could turn the rest of a line around.
_LAYOUT_CONTROLS = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")

# In widths of a card's emoji: a phone's line, a marked card's brackets, and the dot between groups.
_LINE, _MARK, _DOT = 11.5, 0.9, 0.4


def literal(text: str) -> str:
    """Escape text from a person, so that it shows as typed and disturbs nothing around it."""
    text = _MARKUP.sub(r"\\\1", _LAYOUT_CONTROLS.sub(" ", text).strip())
    if any(unicodedata.bidirectional(letter) in _RIGHT_TO_LEFT for letter in text):
        return f"\u2068{text}\u2069"
    return text


def paragraphs(*parts: str) -> str:
    return "\n\n".join(filter(None, parts))


def lines(*parts: str) -> str:
    return "\n".join(filter(None, parts))


def bulleted(*parts: str) -> str:
    return lines(*(f"- {part}" for part in parts if part))


def dotted(*parts: str) -> str:
    return " · ".join(filter(None, parts))


def unbroken(words: str) -> str:
    """Keep words on one line."""
    return words.replace(" ", "\u00a0")


def aside(line: str) -> str:
    return f"*{line}*"


def under(line: str) -> str:
    """Mark a line as a detail of the one above."""
    return f"↳ {line}"


def time_of_day(moment: float) -> str:
    """Show a time in each reader's zone. Never "in 2 minutes": phones do not keep that ticking."""
    return f"<t:{int(moment)}:T>"


def weekday_and_time(moment: float) -> str:
    return f"<t:{int(moment)}:F>"


def hour_and_minute(moment: float) -> str:
    return f"<t:{int(moment)}:t>"


def date_and_time(moment: float) -> str:
    return f"<t:{int(moment)}:f>"


def channel_link(channel: int) -> str:
    return f"<#{channel}>"


def mention(user: int) -> str:
    return f"<@{user}>"


def shortened(text: str, most: int) -> str:
    """Cut text to a length. What is `dotted` loses whole parts."""
    return text if len(text) <= most else text[: most - 1].rsplit(" · ", 1)[0] + "…"


def first_card(text: str) -> str:
    return found[0] if (found := _CARD.search(text)) else ""


def without_cards(text: str) -> str:
    """Cut "2 cards left: 4♠ 9♥" down to its words."""
    return _CARD.sub("", text).rstrip(": ")


def spaced(cards: Iterable[object]) -> str:
    """Join cards as in "4♠ 5♠ 6♠"."""
    return " ".join(map(str, cards))


def in_groups(groups: Iterable[Iterable[Card]], marked: Iterable[Card | None]) -> str:
    """Write a hand, breaking lines between groups. Wrapping can part a card from its bracket."""
    rows: list[list[str]] = []
    room, to_mark = 0.0, set(marked)
    for group in map(tuple, groups):
        width = len(group) + _MARK * len(to_mark.intersection(group))
        if width > room:
            rows.append([])
            room = _LINE
        # Of twins, only the first is marked.
        first = {group.index(card) for card in group if card in to_mark}
        rows[-1].append(spaced(f"**{c}**" if at in first else c for at, c in enumerate(group)))
        room -= width + _DOT
    return lines(*(dotted(*row) for row in rows))
