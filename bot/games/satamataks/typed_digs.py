"""A dig whose text says which twin is meant, as in `8H 2` or `the second 8H`."""

import re
from contextlib import suppress

from bot.games.reading import Typed, Unreadable, card_words, plain, read

_ORDINALS = {
    plain(word): nth
    for nth, words in enumerate(
        ("first 1st पहला", "second 2nd दूसरा", "third 3rd तीसरा", "fourth 4th चौथा"), 1
    )
    for word in words.split()
}
_ORDINAL = re.compile(rf"(?<!\S)({'|'.join(_ORDINALS)})(?!\S)")
_LAST_NUMBER = re.compile(r"\s([1-4])\s*$")


def read_dig(text: str) -> tuple[Typed, int]:
    """Read a card, and which of its copies it is from the top. Raises Unreadable or TooLong."""
    words = card_words(text, "draw")
    if which := _ORDINAL.search(words) or _LAST_NUMBER.search(words):
        with suppress(Unreadable):
            # In `hearts 2` and `2nd of hearts`, it is the card's rank instead.
            if (card := read(words[: which.start()] + words[which.end() :])).whole:
                return card, _ORDINALS.get(which[1]) or int(which[1])
    return read(text, "draw"), 1
