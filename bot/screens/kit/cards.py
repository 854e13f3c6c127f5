"""Cards in text."""

from collections.abc import Container, Iterable

from bot.games.cards import Card
from bot.screens.text import dotted, lines

# In widths of a card's emoji: a phone's line, a marked card's brackets, and the dot between groups.
_LINE, _MARK, _DOT = 11.5, 0.9, 0.4


def spaced(cards: Iterable[object]) -> str:
    """Join cards as in "4♠ 5♠ 6♠"."""
    return " ".join(map(str, cards))


def in_groups(groups: Iterable[Iterable[Card]], marked: Container[Card | None]) -> str:
    """Write a hand, breaking lines between groups. Wrapping can part a card from its bracket."""
    rows: list[list[str]] = []
    room = 0.0
    for group in map(tuple, groups):
        width = len(group) + _MARK * sum(card in marked for card in group)
        if width > room:
            rows.append([])
            room = _LINE
        rows[-1].append(spaced(f"**{card}**" if card in marked else card for card in group))
        room -= width + _DOT
    return lines(*(dotted(*row) for row in rows))
