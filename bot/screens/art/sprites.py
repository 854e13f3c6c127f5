"""Cards and the table that they lie on, each drawn once, when first needed."""

from functools import cache, lru_cache
from string import ascii_letters, digits
from typing import NamedTuple, Self

from bot.games.cards import JOKER, Card, Suit, rank_name
from bot.screens.art import stencils
from bot.screens.art.canvas import SEAT_INKS, SUIT_INKS, Canvas, Ink, Point, Sprite, Stencil

RIM = 4
TAG_HEIGHT, STRIPE_HEIGHT = 28, 16
TEXT = 19
"""The height of a capital in a name or a label."""

_TAG_MARGIN = 3
_TABLE_RADIUS = 9
_POINTER, _POINTER_INSIDE = (32, 20), (24, 15)


class Cut(NamedTuple):
    """A size of card. The rank sits over one pip, both as large as fits, for a phone's sake."""

    width: int
    height: int
    radius: int
    rank: int
    pip: int
    covered: int = 0
    """How much of its right side the next card may lie over, and so has no print."""

    @property
    def gap(self) -> int:
        """The space between the rank and the pip."""
        return self.height // 16

    def outline(self, grown: int = 0) -> Stencil:
        size = (self.width + 2 * grown, self.height + 2 * grown)
        return stencils.slab(size, self.radius + grown)

    def with_smaller_print(self) -> Self:
        """Return this size with its print shrunk, to keep clear of a border."""
        return self._replace(rank=self.rank - 2, pip=self.pip - 2)


_Layers = tuple[tuple[int, Ink], ...]
"""A blank card, from the bottom up: how far each layer reaches beyond the cut, and its ink."""

_EDGE: _Layers = ((1, Ink.BLACK), (0, Ink.PAPER))
# In no suit's colour, so that it is never taken for a face.
_BACK: _Layers = ((0, Ink.PAPER), (-3, Ink.SKY))
_HOLLOW: _Layers = ((0, Ink.SHADE),)
_JOKER_GROUND = (0, Ink.LILAC)

TINY = Cut(width=30, height=46, radius=4, rank=17, pip=19)
SMALL = Cut(width=40, height=60, radius=5, rank=22, pip=25)
LARGE = Cut(width=52, height=78, radius=7, rank=29, pip=33)
HELD = Cut(width=80, height=106, radius=9, rank=38, pip=43, covered=27)


def lay_cloth(canvas: Canvas, ink: Ink, top: int, bottom: int) -> None:
    """Cover a band of a wooden canvas but for a rim, which sets it off from any theme."""
    x, _ = canvas.centre
    cloth = stencils.slab((2 * (x - RIM), bottom - top - 2 * RIM), _TABLE_RADIUS)
    canvas.paint(cloth, ink, (x, (top + bottom) // 2))


@cache
def face(card: Card, cut: Cut, *, filled: bool, lit: bool) -> Sprite:
    """Draw a card, printed or `filled` in its suit's colour. One that is `lit` has a halo."""
    ink, edge = SUIT_INKS[card.suit], ((cut.radius, Ink.GOLD), *_EDGE) if lit else _EDGE
    if card == JOKER:
        return _joker(cut, edge)
    canvas = _blank(cut, (*edge, (-2, ink)) if filled else edge).copy()
    _print(canvas, card, cut.with_smaller_print() if filled else cut, Ink.PAPER if filled else ink)
    return canvas.cut_out()


@cache
def wild(rank: int, suit: Suit | None, cut: Cut) -> Sprite:
    """Draw a tabled joker: its cap, over the card or the rank that it stands for."""
    canvas = _blank(cut, (*_EDGE, _JOKER_GROUND)).copy()
    x, y = canvas.centre
    mark = cut.height * 2 // 5
    canvas.paint(stencils.cap(mark), Ink.BLACK, (x, y - cut.height // 4))
    y, room = y + cut.height // 4 - 1, cut.width - 4
    if suit is None:
        canvas.paint(stencils.lettering(rank_name(rank), cut.rank, room), Ink.BLACK, (x, y))
    else:
        half = room // 2
        letters = stencils.lettering(rank_name(rank), cut.rank * 6 // 7, half)
        canvas.paint(letters, Ink.BLACK, (x - half // 2, y))
        canvas.paint(stencils.pip(suit, half), Ink.BLACK, (x + half // 2 + 1, y))
    return canvas.cut_out()


def _joker(cut: Cut, edge: _Layers) -> Sprite:
    canvas = _blank(cut, (*edge, _JOKER_GROUND)).copy()
    x, y = canvas.centre
    x, step = x - cut.covered // 2, (cut.pip + cut.gap) // 2 - 1
    canvas.paint(stencils.cap(cut.pip), Ink.BLACK, (x, y - step))
    canvas.paint(stencils.star(cut.pip - cut.gap), Ink.BLACK, (x, y + step))
    return canvas.cut_out()


@cache
def back(cut: Cut, count: int) -> Sprite:
    """Draw a face-down pile, with how many cards it holds. An empty one is only its place."""
    canvas = _blank(cut, _BACK if count else _HOLLOW).copy()
    number = stencils.lettering(str(count), cut.with_smaller_print().rank, cut.width * 5 // 8)
    canvas.paint(number, Ink.BLACK if count else Ink.PAPER)
    return canvas.cut_out()


@cache
def hollow(cut: Cut, card: Card | None = None, *, frame: Ink | None = None) -> Sprite:
    """Draw an empty place, which may have a dashed `frame` and name the card that belongs there."""
    canvas = _blank(cut, _HOLLOW).copy()
    if frame:
        canvas.paint(stencils.dashed_frame((cut.width, cut.height), cut.radius), frame)
    if card:
        _print(canvas, card, cut.with_smaller_print(), Ink.CHALK)
    return canvas.cut_out()


@lru_cache(maxsize=512)
def name_tag(seat: int, name: str, width: int) -> Sprite:
    """Draw a band in a seat's colour, with as much of its player's name as fits."""
    canvas = _band(seat, width, TAG_HEIGHT).copy()
    canvas.paint(stencils.words(name, TEXT, width - 2 * _TAG_MARGIN), Ink.BLACK)
    return canvas.cut_out(Ink.SHADE)


@cache
def stripe(seat: int, width: int) -> Sprite:
    """Draw a band in a seat's colour that is too thin for a name, and has its number instead."""
    canvas = _band(seat, width, STRIPE_HEIGHT).copy()
    canvas.paint(stencils.lettering(str(seat + 1), STRIPE_HEIGHT - 4), Ink.BLACK)
    return canvas.cut_out(Ink.SHADE)


@cache
def _band(seat: int, width: int, height: int) -> Canvas:
    canvas = Canvas.blank((width, height), Ink.SHADE)
    canvas.paint(stencils.slab((width, height), SMALL.radius), SEAT_INKS[seat])
    return canvas


@cache
def prepare_letters() -> None:
    """Draw the letters of most names now, so that no first picture has to."""
    stencils.words(ascii_letters + digits, TEXT, 1)


def point_at(canvas: Canvas, cut: Cut, card_centre: Point) -> None:
    """Mark the card that has just arrived."""
    x, y = card_centre
    canvas.place(_pointer(), (x - cut.covered // 2, y - cut.height // 2 - _POINTER[1] // 5))


@cache
def _pointer() -> Sprite:
    """Draw the pointer, outlined so that it shows over a card as well as on the felt."""
    canvas = Canvas.blank(_POINTER)
    x, y = canvas.centre
    canvas.paint(stencils.arrowhead(_POINTER), Ink.BLACK)
    canvas.paint(stencils.arrowhead(_POINTER_INSIDE), Ink.CORAL, (x, y - 1))
    return canvas.cut_out()


@cache
def _blank(cut: Cut, layers: _Layers) -> Canvas:
    canvas = Canvas.blank(cut.outline(cut.radius).size)
    for grown, ink in layers:
        canvas.paint(cut.outline(grown), ink)
    return canvas


def _print(canvas: Canvas, card: Card, cut: Cut, ink: Ink) -> None:
    x, y = canvas.centre
    x -= cut.covered // 2
    widest = min(cut.rank * 7 // 5, cut.width - cut.covered - 8)
    rank = stencils.lettering(rank_name(card.rank), cut.rank, widest)
    canvas.paint(rank, ink, (x, y - (cut.pip + cut.gap) // 2))
    canvas.paint(stencils.pip(card.suit, cut.pip), ink, (x, y + (cut.rank + cut.gap + 1) // 2))
