"""Sixteen inks, and the 256 colours that they mix to.

A pixel is two inks in one byte: two parts of the first to one part of the second. So any ink has
two soft steps into any other, and edges are smooth although no picture is ever quantized.
"""

from enum import Enum
from functools import cache

from bot.games.cards import Suit


class Ink(Enum):
    """The colours that pictures are painted in."""

    FELT = "17603f"
    SHADE = "0f452e"
    CHALK = "9fd3b6"
    WOOD = "c08f5c"
    PAPER = "fdfbf5"
    BLACK = "15181d"
    RED = "c8142b"
    GREEN = "0a7a32"
    BLUE = "1c56c9"
    GOLD = "ffc629"
    SKY = "7cc8ff"
    CORAL = "ff9166"
    LILAC = "c3a0ff"
    LIME = "b9e655"
    PINK = "ff8fc7"
    AQUA = "2fdccb"


INKS = tuple(Ink)
SEAT_INKS = (
    Ink.SKY,
    Ink.CORAL,
    Ink.LILAC,
    Ink.LIME,
    Ink.PINK,
    Ink.AQUA,
    Ink.GOLD,
    Ink.PAPER,
    Ink.WOOD,
    Ink.CHALK,
)
_TWO_COLOURS = (Ink.BLACK, Ink.RED, Ink.BLACK, Ink.RED)
_FOUR_COLOURS = (Ink.BLACK, Ink.RED, Ink.GREEN, Ink.BLUE)


def suit_ink(suit: Suit, four_colour: bool) -> Ink:
    return (_FOUR_COLOURS if four_colour else _TWO_COLOURS)[suit]


def mix(major: Ink, minor: Ink) -> int:
    """Return the pixel that is two parts `major` to one part `minor`."""
    return INKS.index(major) * len(INKS) + INKS.index(minor)


def pure(ink: Ink) -> int:
    return mix(ink, ink)


@cache
def colours() -> bytes:
    """Return the red, green and blue of every pixel value."""
    inks = [bytes.fromhex(ink.value) for ink in INKS]
    return bytes(
        (2 * major[channel] + minor[channel]) // 3
        for major in inks
        for minor in inks
        for channel in range(3)
    )
