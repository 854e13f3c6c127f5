"""Cards and the table that they lie on, each drawn once, when first needed."""

from functools import cache
from typing import NamedTuple, Self

from bot.games.cards import Card, rank_name
from bot.screens.art import stencils
from bot.screens.art.canvas import SEAT_INKS, Canvas, Ink, Point, Sprite, Stencil, suit_ink

RIM = 4
TAG_HEIGHT = 24
_TAG_TEXT = 17
_TABLE_RADIUS = 9
_HALO = 4
_PATCH_MARGIN = 3
_POINTER, _POINTER_INSIDE = (32, 20), (24, 15)


class Cut(NamedTuple):
    """A size of card. The rank sits over one pip, both as large as fits, for a phone's sake."""

    width: int
    height: int
    radius: int
    rank: int
    pip: int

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

_PLAIN: _Layers = ((0, Ink.PAPER),)
_LIT: _Layers = ((_HALO, Ink.GOLD), (1, Ink.BLACK), (0, Ink.GOLD))
# Blue is about as dark as the felt, so without colour only the pale edge would show the card.
_WAITING: _Layers = ((0, Ink.SKY), (-2, Ink.BLUE))
_BACK: _Layers = ((0, Ink.PAPER), (-2, Ink.RED), (-5, Ink.GOLD), (-6, Ink.RED))
_HOLLOW: _Layers = ((0, Ink.SHADE),)

SMALL = Cut(width=40, height=60, radius=5, rank=22, pip=25)
LARGE = Cut(width=52, height=78, radius=7, rank=29, pip=33)


def lay_cloth(canvas: Canvas, ink: Ink, top: int, bottom: int) -> None:
    """Cover a band of a wooden canvas but for a rim, which sets it off from any theme."""
    x, _ = canvas.centre
    cloth = stencils.slab((2 * (x - RIM), bottom - top - 2 * RIM), _TABLE_RADIUS)
    canvas.paint(cloth, ink, (x, (top + bottom) // 2))


@cache
def face(card: Card, cut: Cut, four_colour: bool, *, lit: bool) -> Sprite:
    """Draw a white card, or a gold one in a halo."""
    canvas = _blank(cut, _LIT if lit else _PLAIN).copy()
    _print(canvas, card, cut, suit_ink(card.suit, four_colour))
    return canvas.cut_out()


@cache
def waiting(card: Card, cut: Cut, four_colour: bool) -> Sprite:
    """Draw a blue card, printed light on dark."""
    canvas, cut = _blank(cut, _WAITING).copy(), cut.with_smaller_print()
    _print(canvas, card, cut, Ink.PAPER)
    if four_colour:
        # No suit's own ink shows on blue, least of all the diamond's, so the pip gets a patch.
        x, y = _pip_centre(canvas, cut)
        at, height = (x, y + 1), cut.pip + _PATCH_MARGIN
        canvas.paint(stencils.slab((height + _PATCH_MARGIN, height), cut.radius), Ink.PAPER, at)
        canvas.paint(stencils.pip(card.suit, cut.pip - 2), suit_ink(card.suit, four_colour), at)
    return canvas.cut_out()


@cache
def back(cut: Cut, count: int) -> Sprite:
    """Draw a face-down pile, with how many cards it holds. An empty one is only its place."""
    canvas = _blank(cut, _BACK if count else _HOLLOW).copy()
    number = stencils.lettering(str(count), cut.with_smaller_print().rank, cut.width * 5 // 8)
    canvas.paint(number, Ink.PAPER)
    return canvas.cut_out()


@cache
def hollow(cut: Cut, card: Card | None = None, *, dashed: bool = False) -> Sprite:
    """Draw an empty place, which may name the card that belongs there."""
    canvas = _blank(cut, _HOLLOW).copy()
    if dashed:
        canvas.paint(stencils.dashed_frame((cut.width, cut.height), cut.radius), Ink.CHALK)
    if card:
        _print(canvas, card, cut.with_smaller_print(), Ink.CHALK)
    return canvas.cut_out()


@cache
def seat_tag(seat: int, width: int) -> Sprite:
    """Draw a band in a seat's colour. The figure on it says that the number is a player's."""
    canvas = Canvas.blank((width, TAG_HEIGHT), Ink.SHADE)
    canvas.paint(stencils.slab((width, TAG_HEIGHT), SMALL.radius), SEAT_INKS[seat])
    figure, number = stencils.person(_TAG_TEXT), stencils.lettering(str(seat + 1), _TAG_TEXT)
    x, y = canvas.centre
    canvas.paint(figure, Ink.BLACK, (x - number.width // 2 - 2, y))
    canvas.paint(number, Ink.BLACK, (x + figure.width // 2, y))
    return canvas.cut_out(Ink.SHADE)


def point_at(canvas: Canvas, cut: Cut, card_centre: Point) -> None:
    """Mark the card that has just arrived."""
    x, y = card_centre
    canvas.place(_pointer(), (x, y - cut.height // 2 - _POINTER[1] // 5))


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
    canvas = Canvas.blank(cut.outline(_HALO).size)
    for grown, ink in layers:
        canvas.paint(cut.outline(grown), ink)
    return canvas


def _print(canvas: Canvas, card: Card, cut: Cut, ink: Ink) -> None:
    x, y = canvas.centre
    rank = stencils.lettering(rank_name(card.rank), cut.rank, cut.rank * 7 // 5)
    canvas.paint(rank, ink, (x, y - (cut.pip + cut.gap) // 2))
    canvas.paint(stencils.pip(card.suit, cut.pip), ink, _pip_centre(canvas, cut))


def _pip_centre(canvas: Canvas, cut: Cut) -> Point:
    x, y = canvas.centre
    return x, y + (cut.rank + cut.gap + 1) // 2
