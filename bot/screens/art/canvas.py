"""A surface to paint on, and its encoding as a PNG."""

from functools import cache
from io import BytesIO
from typing import NamedTuple, Self

from PIL import Image

from bot.screens.art.palette import INKS, Ink, colours, mix, pure

Point = tuple[int, int]
Size = tuple[int, int]
Stencil = Image.Image
"""A shape in greyscale: the lighter a pixel, the more of it the shape covers."""

# Encoding is most of a picture's cost. Level 3 takes a third longer to save a tenth.
_ZLIB_LEVEL = 2
_PIXEL_VALUES = range(256)


class Sprite(NamedTuple):
    """A finished piece of art, which costs one paste to use."""

    pixels: Image.Image
    mask: Image.Image


class Canvas:
    """Everything is positioned by its centre."""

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

    def paint(self, stencil: Stencil, ink: Ink, at: Point | None = None) -> None:
        """Many times slower than `place`: what every picture needs belongs in a cached sprite."""
        box = _box(stencil.size, at or self.centre)
        under = self._pixels.crop(box)
        for covered, inked in _coats(ink):
            self._pixels.paste(under.point(inked), box, stencil.point(covered, "1"))

    def place(self, sprite: Sprite, at: Point) -> None:
        self._pixels.paste(sprite.pixels, _box(sprite.pixels.size, at), sprite.mask)

    def cut_out(self, ground: Ink = Ink.FELT) -> Sprite:
        """What has been painted, without the bare ground around it."""
        bare = pure(ground)
        painted = [255 * (value != bare) for value in _PIXEL_VALUES]
        return Sprite(self._pixels, self._pixels.point(painted, "1"))

    def png(self) -> bytes:
        picture = self._pixels.copy()
        picture.putpalette(colours())
        file = BytesIO()
        picture.save(file, "PNG", compress_level=_ZLIB_LEVEL)
        return file.getvalue()


def _box(size: Size, centre: Point) -> tuple[int, int, int, int]:
    width, height = size
    left, top = centre[0] - width // 2, centre[1] - height // 2
    return left, top, left + width, top + height


@cache
def _coats(ink: Ink) -> list[tuple[list[int], list[int]]]:
    """Lookup tables for a third, two thirds and all of a pixel: where, and what it becomes."""
    grounds = [major for major in INKS for _minor in INKS]
    coats = (
        [mix(ground, ink) for ground in grounds],
        [mix(ink, ground) for ground in grounds],
        [pure(ink)] * len(grounds),
    )
    return [
        ([255 * (round(3 * cover / 255) == thirds) for cover in _PIXEL_VALUES], inked)
        for thirds, inked in enumerate(coats, start=1)
    ]
