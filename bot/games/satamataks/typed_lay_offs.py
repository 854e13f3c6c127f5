"""A lay-off whose text names its meld too, as in `8H 5` or `8H high on meld 5`."""

import re
from contextlib import suppress
from typing import NamedTuple

from bot.games.game import Refusal, Several, WhichMove
from bot.games.reading import Typed, Unreadable, card_words, read
from bot.games.satamataks.moves import End, LayOff
from bot.games.satamataks.typed import lay_offs_meant
from bot.games.satamataks.views import SeatView

_ENDS = {"low": End.LOW, "high": End.HIGH, "नीचे": End.LOW, "ऊपर": End.HIGH}
_END = re.compile(rf"(?<!\S)({'|'.join(_ENDS)})(?!\S)")
_MELD = r"(?:(?:on|onto|in|to)\s+)?(?:meld|मेल|on|onto)\s*(\d{1,2})(?:\s+में)?"
_NAMED_MELD = re.compile(rf"\s{_MELD}\s*$|^\s*{_MELD}\s")
_LAST_NUMBER = re.compile(r"\s(\d{1,2})\s*$")


class TypedLayOff(NamedTuple):
    """One way to read a lay-off."""

    cards: Typed
    meld: int | None
    end: End | None

    @property
    def says_where(self) -> bool:
        return self.meld is not None or self.end is not None or bool(self.cards.stand_for)


def read_lay_off(text: str, meld: int | None = None, end: End | None = None) -> list[TypedLayOff]:
    """Read cards, and any meld or end that is named with them. Raises Unreadable or TooLong.

    A bare number may be a meld's or a card's, so it gives both readings, the meld first.
    """
    words = card_words(text, "layoff")
    if named_end := _END.search(words):
        words, end = _END.sub(" ", words), end or _ENDS[named_end[1]]
    readings: list[TypedLayOff] = []
    if named := _NAMED_MELD.search(words):
        with suppress(Unreadable):
            cards, numbers = read(words.replace(named[0], " ")), {int(named[1] or named[2]), meld}
            readings += (TypedLayOff(cards, n, end) for n in numbers if n is not None)
    elif meld is None and (number := _LAST_NUMBER.search(words)):
        with suppress(Unreadable):
            if (cards := read(words[: number.start()])).whole:
                readings.append(TypedLayOff(cards, int(number[1]), end))
    with suppress(Unreadable):
        readings.append(TypedLayOff(read(words), meld, end))
    if not readings:
        raise Unreadable(text)
    return readings


def lay_off_meant(view: SeatView, readings: list[TypedLayOff]) -> Several[LayOff]:
    """Return the one reading that can be played, or ask. With none, refuse the likeliest."""
    ways: list[Several[LayOff]] = []
    refusals, certain = [], True
    for reading in readings:
        try:
            ways.append(lay_offs_meant(view, *reading))
        except WhichMove as which:
            ways, certain = [*ways, *which.moves], False
        except Refusal as refusal:
            refusals.append(refusal)
    if not ways:
        raise refusals[0]
    if len(ways) == 1 and certain:
        return ways[0]
    raise WhichMove(tuple(ways))
