"""Cards and the table that they lie on, each drawn once, when first needed."""

from functools import cache, lru_cache
from typing import NamedTuple

from bot.games.cards import Card, rank_name
from bot.screens.art import stencils
from bot.screens.art.canvas import Canvas, Size, Sprite
from bot.screens.art.palette import SEAT_INKS, Ink

RIM = 5
TAG_HEIGHT = 26
_TAG_TEXT = 18
_TABLE_RADIUS = 14
_MARGIN = 4
"""Room around a card for its edge and shadow."""


class Cut(NamedTuple):
    """A size of card. The rank sits over one pip, both as large as fits, for a phone's sake."""

    width: int
    height: int
    radius: int
    rank: int
    pip: int

    def size(self, grown: int = 0) -> Size:
        return self.width + 2 * grown, self.height + 2 * grown


SMALL = Cut(width=44, height=68, radius=6, rank=25, pip=28)
LARGE = Cut(width=54, height=84, radius=7, rank=30, pip=35)


@lru_cache(maxsize=16)
def felt(size: Size, cloth: Ink = Ink.FELT) -> Canvas:
    """An empty table, to be copied. Its rim sets it off from dark and light themes alike."""
    width, height = size
    table = Canvas.blank(size, Ink.WOOD)
    for inset, ink in ((RIM - 2, Ink.SHADE), (RIM, cloth)):
        inside = (width - 2 * inset, height - 2 * inset)
        table.paint(stencils.slab(inside, _TABLE_RADIUS - inset), ink)
    return table


@cache
def face(card: Card, cut: Cut, ink: Ink, paper: Ink = Ink.PAPER, ring: Ink | None = None) -> Sprite:
    canvas = _blank_card(cut, paper, ring).copy()
    _print(canvas, card, cut, ink)
    return canvas.cut_out()


@cache
def back(cut: Cut, count: int) -> Sprite:
    """A face-down pile, with how many cards it holds."""
    canvas = _blank_card(cut, Ink.PAPER, None).copy()
    canvas.paint(stencils.slab(cut.size(-3), cut.radius - 2), Ink.RED)
    x, y = canvas.centre
    for side in (-1, 1):
        point = stencils.arrowhead((cut.width // 3, cut.height // 8), up=side < 0)
        canvas.paint(point, Ink.PAPER, (x, y + side * cut.height // 3))
    canvas.paint(stencils.lettering(str(count), cut.rank - 2, cut.width - 14), Ink.PAPER)
    return canvas.cut_out()


@cache
def hollow(cut: Cut, card: Card | None = None, *, dashed: bool = False) -> Sprite:
    """An empty place, which may name the card that belongs there."""
    canvas = Canvas.blank(cut.size())
    canvas.paint(stencils.slab(cut.size(), cut.radius), Ink.SHADE)
    if dashed:
        canvas.paint(stencils.dashed_frame(cut.size(), cut.radius, 2), Ink.CHALK)
    if card:
        _print(canvas, card, cut._replace(rank=cut.rank - 3, pip=cut.pip - 4), Ink.CHALK)
    return canvas.cut_out()


@cache
def pointer(ink: Ink, *, up: bool) -> Sprite:
    """An arrowhead, outlined so that it shows over a card as well as on the felt."""
    canvas = Canvas.blank((34, 20))
    x, y = canvas.centre
    canvas.paint(stencils.arrowhead((34, 20), up=up), Ink.BLACK)
    canvas.paint(stencils.arrowhead((24, 14), up=up), ink, (x, y + (1 if up else -1)))
    return canvas.cut_out()


@cache
def seat_tag(seat: int, width: int) -> Sprite:
    """A band in a seat's colour. The figure on it says that the number is a player's."""
    canvas = Canvas.blank((width, TAG_HEIGHT), Ink.SHADE)
    canvas.paint(stencils.slab((width, TAG_HEIGHT), SMALL.radius), SEAT_INKS[seat])
    figure, number = stencils.person(_TAG_TEXT), stencils.lettering(str(seat + 1), _TAG_TEXT)
    x, y = canvas.centre
    canvas.paint(figure, Ink.BLACK, (x - number.width // 2 - 2, y))
    canvas.paint(number, Ink.BLACK, (x + figure.width // 2, y))
    return canvas.cut_out(Ink.SHADE)


@cache
def _blank_card(cut: Cut, paper: Ink, ring: Ink | None) -> Canvas:
    canvas = Canvas.blank(cut.size(_MARGIN))
    x, y = canvas.centre
    if ring:
        canvas.paint(stencils.slab(cut.size(_MARGIN), cut.radius + _MARGIN), ring)
        canvas.paint(stencils.slab(cut.size(1), cut.radius + 1), Ink.BLACK)
    else:
        canvas.paint(stencils.slab(cut.size(1), cut.radius + 1), Ink.SHADE, (x, y + 2))
    canvas.paint(stencils.slab(cut.size(), cut.radius), paper)
    return canvas


def _print(canvas: Canvas, card: Card, cut: Cut, ink: Ink) -> None:
    x, y = canvas.centre
    gap = cut.height // 16
    rank = stencils.lettering(rank_name(card.rank), cut.rank, cut.rank * 7 // 5)
    canvas.paint(rank, ink, (x, y - (cut.pip + gap) // 2))
    canvas.paint(stencils.pip(card.suit, cut.pip), ink, (x, y + (cut.rank + gap + 1) // 2))
