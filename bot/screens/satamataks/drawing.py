"""The picture of a Satamataks table: the piles, the melds and, in private, a hand."""

from collections.abc import Collection, Sequence
from functools import cache
from itertools import groupby

from bot.games.cards import Card
from bot.screens.art import sprites, stencils
from bot.screens.art.canvas import Canvas, Point, Sprite
from bot.screens.art.palette import Ink, suit_ink
from bot.screens.art.sprites import LARGE, SMALL, TAG_HEIGHT

Meld = Sequence[tuple[Card, int]]
"""Cards, each with the seat that scored it."""

_WIDTH, _MARGIN, _GAP = 680, 14, 8
_ROW = 104
_PILE_STEP = LARGE.width + 12
_PILES_WIDTH = 2 * _PILE_STEP + 6
_MELD_STEP = SMALL.width + 1
_NUMBER_WIDTH, _NUMBER_HEIGHT = 30, 22
_HAND_STEP = LARGE.width + 5
_LIFT = 18
_HAND_HEIGHT = LARGE.height + _LIFT + 22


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
    table_bottom = (corners[-1][1] if corners else _MARGIN) + _ROW
    height = table_bottom + (_HAND_HEIGHT if hand else 0) + _MARGIN
    canvas = sprites.felt((_WIDTH, height)).copy()
    _draw_piles(canvas, top_discard, stock, four_colour)
    for number, (meld, corner) in enumerate(zip(melds, corners, strict=True), start=1):
        _draw_meld(canvas, meld, number, corner, four_colour)
    if hand:
        canvas.place(_divider(), (_WIDTH // 2, table_bottom + _GAP))
        _draw_hand(canvas, hand, picked, drawn, height - _MARGIN, four_colour)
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
    empty = sprites.hollow(LARGE, dashed=True)
    canvas.place(sprites.back(LARGE, stock), (x, y))
    discard = empty
    if top_discard:
        discard = sprites.face(top_discard, LARGE, suit_ink(top_discard.suit, four_colour))
    canvas.place(discard, (x + _PILE_STEP, y))


def _draw_meld(canvas: Canvas, meld: Meld, number: int, corner: Point, four_colour: bool) -> None:
    left, top = corner
    card_y, tag_y = top + 4 + SMALL.height // 2, top + _ROW - 4 - TAG_HEIGHT // 2
    canvas.place(_tray(len(meld)), (left + _tray_width(len(meld)) // 2, top + _ROW // 2))
    canvas.place(_meld_number(number), (left + _NUMBER_WIDTH // 2 + 1, card_y))
    left += _NUMBER_WIDTH
    for seat, scored in groupby(meld, key=lambda entry: entry[1]):
        cards = [card for card, _ in scored]
        width = len(cards) * _MELD_STEP
        canvas.place(sprites.seat_tag(seat, width - 1), (left + width // 2, tag_y))
        for card in cards:
            face = sprites.face(card, SMALL, suit_ink(card.suit, four_colour))
            canvas.place(face, (left + _MELD_STEP // 2, card_y))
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
        x, y = first + index * _HAND_STEP, bottom - LARGE.height // 2
        ink = suit_ink(card.suit, four_colour)
        if card in picked:
            y -= _LIFT
            canvas.place(sprites.face(card, LARGE, ink, Ink.GOLD, ring=Ink.GOLD), (x, y))
        else:
            canvas.place(sprites.face(card, LARGE, ink), (x, y))
        if card == drawn:
            canvas.place(sprites.pointer(Ink.CORAL, up=False), (x, y - LARGE.height // 2 - 6))


def _tray_width(cards: int) -> int:
    return _NUMBER_WIDTH + cards * _MELD_STEP + 4


@cache
def _tray(cards: int) -> Sprite:
    size = (_tray_width(cards), _ROW)
    canvas = Canvas.blank(size)
    canvas.paint(stencils.slab(size, SMALL.radius + 3), Ink.SHADE)
    return canvas.cut_out()


@cache
def _meld_number(number: int) -> Sprite:
    canvas = Canvas.blank((_NUMBER_WIDTH, _ROW), Ink.SHADE)
    canvas.paint(stencils.lettering(str(number), _NUMBER_HEIGHT, _NUMBER_WIDTH - 6), Ink.PAPER)
    return canvas.cut_out(Ink.SHADE)


@cache
def _divider() -> Sprite:
    return Canvas.blank((_WIDTH - 2 * sprites.RIM, 3), Ink.SHADE).cut_out()
