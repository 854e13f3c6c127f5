"""The colours of a picture, and a canvas to draw it on.

Sixteen inks mix to 256 colours. A pixel is two inks in one byte: two parts of the first to one of
the second. So any ink has two soft steps into any other, and edges are smooth without quantizing.
"""

from enum import Enum
from functools import cache
from typing import NamedTuple, Self

from PIL import Image

from bot.games.cards import Suit
from bot.screens.art.png import indexed_png


class Ink(Enum):
    """The colours that pictures are painted in."""

    FELT = "17603f"
    SHADE = "0f452e"
    CHALK = "9fd3b6"
    WOOD = "c08f5c"
    PAPER = "fdfbf5"
    BLACK = "15181d"
    RED = "c8142b"
    GREEN = "08632b"
    ORANGE = "c94a00"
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
SUIT_INKS = {
    Suit.SPADES: Ink.BLACK,
    Suit.HEARTS: Ink.RED,
    Suit.CLUBS: Ink.GREEN,
    Suit.DIAMONDS: Ink.ORANGE,
}
"""In pictures and emojis alike. Emojis are uploaded once, so these cannot change.

Each suit has a colour of its own, but still passes for black or red.
"""

WIDTH = 596
"""Of every picture, so that its print is one size on a phone."""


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


Point = tuple[int, int]
Size = tuple[int, int]
Stencil = Image.Image
"""A shape in greyscale: the lighter a pixel, the more of it the shape covers."""

# Pillow would hand each picture's memory back, and faulting it in again is a fifth of the cost.
Image.core.set_blocks_max(8)  # type: ignore[attr-defined]

# Tables are for bytes.translate, since Image.point spends most of its time checking its table.
_THIRDS = bytes(round(3 * cover / 255) for cover in range(256))
"""How many thirds of a pixel a stencil covers."""
_MAJOR_INK = bytes(pixel - pixel % len(INKS) for pixel in range(256))
"""A pixel without its minor ink, which leaves its low bits free."""


class Sprite(NamedTuple):
    """A finished piece of art, which costs one paste to use."""

    pixels: Image.Image
    mask: Image.Image


class Canvas:
    """A picture being painted, on which everything is positioned by its centre."""

    def __init__(self, pixels: Image.Image) -> None:
        self._pixels = pixels

    @classmethod
    def blank(cls, size: Size, ground: Ink = Ink.FELT) -> Self:
        return cls(Image.new("L", size, pure(ground)))

    @property
    def centre(self) -> Point:
        return self._pixels.width // 2, self._pixels.height // 2

    def copy(self) -> Self:
        return type(self)(self._pixels.copy())

    def above(self, other: "Canvas") -> Self:
        """Return a canvas with this one at the top, and another as wide beneath it."""
        width, height = self._pixels.size
        both = Image.new("L", (width, height + other._pixels.height))
        both.paste(self._pixels)
        both.paste(other._pixels, (0, height))
        return type(self)(both)

    def paint(self, stencil: Stencil, ink: Ink, at: Point | None = None) -> None:
        """Paint a stencil. It is much slower than `place`, so cache common art as a sprite."""
        box = _box(stencil.size, at or self.centre)
        grounds = self._pixels.crop(box).tobytes().translate(_MAJOR_INK)
        thirds = stencil.tobytes().translate(_THIRDS)
        # With both in one byte, a single table gives every new pixel.
        both = (int.from_bytes(grounds) | int.from_bytes(thirds)).to_bytes(len(thirds))
        coat = Image.frombytes("L", stencil.size, both.translate(_coats(ink)))
        self._pixels.paste(coat, box, _mask(stencil.size, thirds))

    def place(self, sprite: Sprite, at: Point) -> None:
        self._pixels.paste(sprite.pixels, _box(sprite.pixels.size, at), sprite.mask)

    def cut_out(self, ground: Ink = Ink.FELT) -> Sprite:
        """Return what has been painted, without the bare ground around it."""
        bare = pure(ground)
        painted = b"\xff" * bare + b"\0" + b"\xff" * (255 - bare)
        return Sprite(
            self._pixels, _mask(self._pixels.size, self._pixels.tobytes().translate(painted))
        )

    def png(self) -> bytes:
        return indexed_png(self._pixels, colours())


def _box(size: Size, centre: Point) -> tuple[int, int, int, int]:
    width, height = size
    left, top = centre[0] - width // 2, centre[1] - height // 2
    return left, top, left + width, top + height


def _mask(size: Size, pixels: bytes) -> Image.Image:
    """Make a mask that lets through each pixel whose byte is not zero."""
    return Image.frombytes("1", size, pixels, "raw", "1;8")


@cache
def _coats(ink: Ink) -> bytes:
    """Return what a pixel becomes, by its major ink plus the thirds of it that `ink` covers."""
    coats = ((pure(ground), mix(ground, ink), mix(ink, ground), pure(ink)) for ground in INKS)
    return b"".join(bytes(coat).ljust(len(INKS), b"\0") for coat in coats)
