"""Pips, lettering and marks, drawn large and shrunk so that their edges are smooth."""

import cmath
import math
from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import pairwise, product
from string import digits

from PIL import Image, ImageDraw, ImageFont

from bot.games.cards import Suit
from bot.screens.art.canvas import Point, Size, Stencil

_ZOOM = 3
_LINE_ZOOM = 2
"""Coarser, because a chart's lines are large and cannot be cached."""
_SOLID = 255
_CURVE_STEPS = 12
_DASH_WEIGHT = 2

# The built-in font, in shares of its size. It has no bold, so a stroke thickens it.
_CAPITAL_HEIGHT = 0.78
_STROKE = 0.036
_LETTER_GAP = 1
_MOST_SQUEEZE = 1.25

# A figure is symmetrical, so only its right half is given, in a square of 100 whose axis is x = 0.
# An edge is a chain of Bézier curves: a start, then two handles and an end for each.
_Edge = tuple[Point, ...]
_Disc = tuple[int, int, int]
_STEM: _Edge = ((0, 40), (3, 70), (4, 88), (21, 100), (14, 100), (7, 100), (0, 100))
_EDGES: dict[Suit, tuple[_Edge, ...]] = {
    Suit.SPADES: (
        ((0, 0), (14, 24), (45, 37), (45, 60), (45, 84), (12, 88), (0, 62)),
        _STEM,
    ),
    Suit.HEARTS: (((0, 26), (8, -4), (49, -2), (49, 32), (49, 58), (16, 72), (0, 99)),),
    Suit.CLUBS: (_STEM,),
    Suit.DIAMONDS: (((0, -2), (12, 18), (26, 35), (42, 50), (26, 65), (12, 82), (0, 102)),),
}
_CLUB_LEAVES: tuple[_Disc, ...] = ((0, 22, 22), (28, 60, 22), (0, 52, 12))
_CAP: _Edge = (
    *((0, 12), (7, 24), (11, 36), (11, 50)),
    *((18, 22), (46, 26), (43, 66)),
    *((38, 46), (22, 52), (25, 96)),
    *((16, 96), (8, 96), (0, 96)),
)
_BELLS: tuple[_Disc, ...] = ((0, 10, 9), (41, 69, 9))


@cache
def pip(suit: Suit, side: int) -> Stencil:
    return _figure(side, _EDGES[suit], _CLUB_LEAVES if suit is Suit.CLUBS else ())


@cache
def cap(side: int) -> Stencil:
    """Draw a jester's cap, which is the joker's mark."""
    return _figure(side, (_CAP,), _BELLS)


@cache
def star(side: int) -> Stencil:
    sheet, pen = _sheet((side, side))
    radius = sheet.width / 2
    corners = (cmath.rect(radius * (0.45 if n % 2 else 1), n * math.pi / 5) for n in range(10))
    pen.polygon([(radius + each.imag, 1.1 * radius - each.real) for each in corners], _SOLID)
    return sheet.reduce(_ZOOM)


def padlock(side: int) -> Stencil:
    sheet, pen = _sheet((side, side))
    unit = sheet.width // 13
    shackle, body = (3 * unit, 0, 10 * unit, 10 * unit), (unit, 5 * unit, 12 * unit, 13 * unit)
    pen.rounded_rectangle(shackle, 4 * unit, outline=_SOLID, width=3 * unit // 2)
    pen.rounded_rectangle(body, unit, _SOLID)
    pen.circle((6.5 * unit, 9 * unit), 1.3 * unit, 0)
    return sheet.reduce(_ZOOM)


def arrowhead(size: Size) -> Stencil:
    """Draw an arrowhead that points down."""
    sheet, pen = _sheet(size)
    right, bottom = sheet.width - 1, sheet.height - 1
    pen.polygon([(0, 0), (right, 0), (right / 2, bottom)], _SOLID)
    return sheet.reduce(_ZOOM)


def slab(size: Size, radius: int) -> Stencil:
    """Draw a rectangle with round corners."""
    side = radius + 1
    if min(size) <= 2 * side:
        return _drawn_slab(size, radius)
    # Only the corners need drawing large, and a whole table takes milliseconds at that size.
    corners, whole = _drawn_slab((2 * side, 2 * side), radius), Image.new("L", size, _SOLID)
    for x, y in product((0, 1), repeat=2):
        corner = corners.crop((x * side, y * side, (x + 1) * side, (y + 1) * side))
        whole.paste(corner, (x * (size[0] - side), y * (size[1] - side)))
    return whole


def _drawn_slab(size: Size, radius: int) -> Stencil:
    sheet, pen = _sheet(size)
    pen.rounded_rectangle((0, 0, sheet.width - 1, sheet.height - 1), radius * _ZOOM, _SOLID)
    return sheet.reduce(_ZOOM)


@cache
def dashed_frame(size: Size, radius: int) -> Stencil:
    """Outline a slab, with two gaps in each long side and one in each short side."""
    sheet, pen = _sheet(size)
    width, height = sheet.size
    box = (0, 0, width - 1, height - 1)
    pen.rounded_rectangle(box, radius * _ZOOM, outline=_SOLID, width=_DASH_WEIGHT * _ZOOM)
    gap = width // 5
    pen.line([(width / 2, 0), (width / 2, height)], 0, gap)
    for y in (height / 3, 2 * height / 3):
        pen.line([(0, y), (width, y)], 0, gap)
    return sheet.reduce(_ZOOM)


def line(size: Size, points: Sequence[Point], weight: int) -> Stencil:
    sheet, pen = _sheet(size, _LINE_ZOOM)
    zoomed = [(x * _LINE_ZOOM, y * _LINE_ZOOM) for x, y in points]
    pen.line(zoomed, _SOLID, weight * _LINE_ZOOM, joint="curve")
    return sheet.reduce(_LINE_ZOOM)


@lru_cache(maxsize=256)
def lettering(text: str, height: int, widest: int | None = None) -> Stencil:
    """Draw bold text whose capitals are `height` tall and centred, squeezed to fit `widest`."""
    font = _font(height)
    stroke = round(font.size * _STROKE)
    # Half a capital spare on every side holds the stroke and the tail of a Q.
    sheet, pen = _sheet((round(font.getlength(text) / _ZOOM) + height, 2 * height))
    baseline = (sheet.width / 2, sheet.height * 3 / 4 - stroke)
    pen.text(baseline, text, _SOLID, font, anchor="ms", stroke_width=stroke)
    left, _, right, _ = sheet.getbbox() or (0, 0, *sheet.size)
    width = round((right - left) / _ZOOM)
    size = (min(width, widest or width), 2 * height)
    return sheet.resize(size, Image.Resampling.BOX, (left, 0, right, sheet.height))


def words(text: str, height: int, widest: int) -> Stencil:
    """Draw a name or a label, without as many letters as it takes to fit `widest`.

    It is set from cached letters, as most names are new. A number at its end is always kept.
    """
    name = text.rstrip(digits)
    letters, number = _letters(name.rstrip(), height), _letters(text[len(name) :], height)
    if name.endswith(" ") and number:
        number.insert(0, _letter(" ", height))
    while len(letters) > 1 and _span(letters + number) > widest * _MOST_SQUEEZE:
        letters.pop()
    line, left = Image.new("L", (max(1, _span(letters + number)), 2 * height)), 0
    for letter in letters + number:
        line.paste(letter, (left, 0))
        left += letter.width + _LETTER_GAP
    return line.resize((widest, line.height), Image.Resampling.BOX) if line.width > widest else line


def _letters(text: str, height: int) -> list[Stencil]:
    return [_letter(letter, height) for letter in text]


@cache
def _letter(letter: str, height: int) -> Stencil:
    return Image.new("L", (height // 4, 2 * height)) if letter == " " else lettering(letter, height)


def _span(letters: Sequence[Stencil]) -> int:
    return sum(letter.width + _LETTER_GAP for letter in letters) - _LETTER_GAP


@cache
def _font(height: int) -> ImageFont.FreeTypeFont:
    font = ImageFont.load_default(height * _ZOOM / _CAPITAL_HEIGHT)
    if not isinstance(font, ImageFont.FreeTypeFont):
        raise RuntimeError("pictures need a Pillow built with FreeType")
    return font


def _sheet(size: Size, zoom: int = _ZOOM) -> tuple[Image.Image, ImageDraw.ImageDraw]:
    sheet = Image.new("L", (size[0] * zoom, size[1] * zoom))
    return sheet, ImageDraw.Draw(sheet)


def _figure(side: int, edges: Sequence[_Edge], discs: Sequence[_Disc]) -> Stencil:
    sheet, pen = _sheet((side, side))
    axis, unit = (sheet.width - 1) / 2, (sheet.width - 1) / 100
    for edge in edges:
        pen.polygon([(axis + p.real * unit, p.imag * unit) for p in _trace(edge)], _SOLID)
    for x, y, radius in discs:
        pen.circle((axis + x * unit, y * unit), radius * unit, _SOLID)
    right = sheet.crop((sheet.width // 2, 0, *sheet.size))
    sheet.paste(right.transpose(Image.Transpose.FLIP_LEFT_RIGHT))
    return sheet.reduce(_ZOOM)


def _trace(edge: _Edge) -> list[complex]:
    """Find points along an edge, by de Casteljau's construction."""
    traced = []
    for start in range(0, len(edge) - 1, 3):
        for step in range(_CURVE_STEPS + 1):
            points = [complex(*point) for point in edge[start : start + 4]]
            while len(points) > 1:
                points = [a + (b - a) * step / _CURVE_STEPS for a, b in pairwise(points)]
            traced.append(points[0])
    return traced
