"""Cards in text."""

from collections.abc import Iterable


def spaced(cards: Iterable[object]) -> str:
    """4♠ 5♠ 6♠"""
    return " ".join(map(str, cards))
