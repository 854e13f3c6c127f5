"""The picture of a Satamataks table: the piles, the melds and, in private, a hand."""

from collections.abc import Collection, Sequence
from functools import cache
from itertools import groupby

from bot.games.cards import Card, Suit
from bot.screens.art import sprites, stencils
from bot.screens.art.canvas import Canvas, Point, Sprite
from bot.screens.art.palette import Ink
from bot.screens.art.sprites import LARGE, SMALL, TAG_HEIGHT

Meld = Sequence[tuple[Card, int]]
"""Cards, each with the seat that scored it."""

_WIDTH, _MARGIN, _GAP = 680, 14, 6
_PADDING = 4
_ROW = SMALL.height + TAG_HEIGHT + 3 * _PADDING
_PILE_STEP = LARGE.width + 10
_PILES_WIDTH = 2 * _PILE_STEP + _GAP
_MELD_STEP = SMALL.width + 1
_NUMBER_WIDTH, _NUMBER_HEIGHT = 31, 20
_HAND_STEP = LARGE.width + 6
_LIFT = 14
_SHELF = LARGE.height + _LIFT + 2 * _MARGIN
_EMBLEM = 48


def draw_table(
    melds: Sequence[Meld],
    top_discard: Card | None,
    stock: int,
    *,
    hand: Sequence[Card] | None = None,
    picked: Collection[Card] = (),
    drawn: Card | None = None,
    four_colour: bool = False,
) -> bytes:
    """A PNG of the table, which grows taller as melds are laid.

    A meld has its number on its left, and under its cards a band for the seat that scored them.
    In the hand, `picked` cards are gold and lifted, and the `drawn` card is under a pointer.
    """
    corners = _arrange(melds)
    table_height = (corners[-1][1] if corners else _MARGIN) + _ROW + _MARGIN
    canvas = _empty_table(table_height, with_shelf=bool(hand)).copy()
    _draw_piles(canvas, top_discard, stock, four_colour)
    for number, (meld, corner) in enumerate(zip(melds, corners, strict=True), start=1):
        _draw_meld(canvas, meld, number, corner, four_colour)
    if not melds:
        canvas.place(_emblem(), ((_PILES_WIDTH + _WIDTH) // 2, table_height // 2))
    if hand:
        _draw_hand(canvas, hand, picked, drawn, table_height + _SHELF - _MARGIN, four_colour)
    return canvas.png()


def _arrange(melds: Sequence[Meld]) -> list[Point]:
    """The top left corner of each meld. They follow the piles and wrap like words."""
    corners = []
    left, top = _MARGIN + _PILES_WIDTH, _MARGIN
    for meld in melds:
        width = _tray_width(len(meld))
        if left + width > _WIDTH - _MARGIN:
            left, top = _MARGIN, top + _ROW + _GAP
        corners.append((left, top))
        left += width + _GAP
    return corners


def _draw_piles(canvas: Canvas, top_discard: Card | None, stock: int, four_colour: bool) -> None:
    x, y = _MARGIN + _PILE_STEP // 2, _MARGIN + _ROW // 2
    canvas.place(sprites.back(LARGE, stock), (x, y))
    discard = (
        sprites.face(top_discard, LARGE, four_colour)
        if top_discard
        else sprites.hollow(LARGE, dashed=True)
    )
    canvas.place(discard, (x + _PILE_STEP, y))


def _draw_meld(canvas: Canvas, meld: Meld, number: int, corner: Point, four_colour: bool) -> None:
    left, top = corner
    card_y, tag_y = top + _PADDING + SMALL.height // 2, top + _ROW - _PADDING - TAG_HEIGHT // 2
    canvas.place(_tray(len(meld)), (left + _tray_width(len(meld)) // 2, top + _ROW // 2))
    canvas.place(_meld_number(number), (left + _NUMBER_WIDTH // 2, card_y))
    left += _NUMBER_WIDTH
    for seat, scored in groupby(meld, key=lambda entry: entry[1]):
        cards = [card for card, _ in scored]
        width = len(cards) * _MELD_STEP
        canvas.place(sprites.seat_tag(seat, width - 1), (left + width // 2, tag_y))
        for card in cards:
            canvas.place(sprites.face(card, SMALL, four_colour), (left + _MELD_STEP // 2, card_y))
            left += _MELD_STEP


def _draw_hand(
    canvas: Canvas,
    hand: Sequence[Card],
    picked: Collection[Card],
    drawn: Card | None,
    bottom: int,
    four_colour: bool,
) -> None:
    first = (_WIDTH - (len(hand) - 1) * _HAND_STEP) // 2
    for index, card in enumerate(hand):
        lit = card in picked
        centre = (first + index * _HAND_STEP, bottom - LARGE.height // 2 - (_LIFT if lit else 0))
        canvas.place(sprites.face(card, LARGE, four_colour, lit=lit), centre)
        if card == drawn:
            sprites.point_at(canvas, LARGE, centre)


def _tray_width(cards: int) -> int:
    return _NUMBER_WIDTH + cards * _MELD_STEP + _PADDING


@cache
def _tray(cards: int) -> Sprite:
    size = (_tray_width(cards), _ROW)
    canvas = Canvas.blank(size)
    canvas.paint(stencils.slab(size, SMALL.radius + _PADDING), Ink.SHADE)
    return canvas.cut_out()


@cache
def _meld_number(number: int) -> Sprite:
    canvas = Canvas.blank((_NUMBER_WIDTH, 2 * _NUMBER_HEIGHT), Ink.SHADE)
    canvas.paint(
        stencils.lettering(str(number), _NUMBER_HEIGHT, _NUMBER_WIDTH - 2 * _PADDING), Ink.PAPER
    )
    return canvas.cut_out(Ink.SHADE)


@cache
def _emblem() -> Sprite:
    """The four suits, woven into the felt where the first melds will go."""
    step = _EMBLEM * 3 // 2
    canvas = Canvas.blank((len(Suit) * step, _EMBLEM))
    for suit in Suit:
        canvas.paint(
            stencils.pip(suit, _EMBLEM), Ink.SHADE, (suit * step + step // 2, _EMBLEM // 2)
        )
    return canvas.cut_out()


@cache
def _empty_table(height: int, *, with_shelf: bool) -> Canvas:
    """The hand has a dark shelf of its own, so that it is never taken for a meld."""
    canvas = Canvas.blank((_WIDTH, height + (_SHELF if with_shelf else 0)), Ink.WOOD)
    sprites.lay_cloth(canvas, Ink.FELT, 0, height)
    if with_shelf:
        sprites.lay_cloth(canvas, Ink.BLACK, height - sprites.RIM, height + _SHELF)
    return canvas
