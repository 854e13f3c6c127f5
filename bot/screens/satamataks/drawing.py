"""The picture of a Satamataks table: the piles, the melds and, in private, a hand."""

from collections.abc import Collection, Sequence
from functools import cache
from itertools import groupby, product
from math import ceil

from bot.games.cards import PACK, Card, Suit
from bot.screens.art import sprites, stencils
from bot.screens.art.canvas import Canvas, Ink, Point, Sprite
from bot.screens.art.sprites import LARGE, SMALL, TAG_HEIGHT

Meld = Sequence[tuple[Card, int]]
"""Cards, each with the seat that scored it."""

_WIDTH, _MARGIN, _GAP = 680, 14, 6
_PADDING = 4
_ROW = SMALL.height + TAG_HEIGHT + 3 * _PADDING
_PILE_STEP = LARGE.width + 10
_MELD_STEP = SMALL.width + 1
_NUMBER_WIDTH, _NUMBER_HEIGHT = 31, 20
_BURIED_STEP = SMALL.width + 4
_HAND_STEP = LARGE.width + 6
_HAND_ACROSS = 11
_LIFT = 14
_HAND_ROW = LARGE.height + _LIFT + _MARGIN
_EMBLEM = 48


def draw_table(
    melds: Sequence[Meld],
    discards: Sequence[Card],
    stock: int,
    *,
    hand: Sequence[Card] = (),
    picked: Collection[Card] = (),
    drawn: Card | None = None,
    four_colour: bool = False,
) -> bytes:
    """Draw a PNG of the table, which grows taller as melds are laid.

    The `discards` lie in order after the stock, the top one last and largest. A meld has its number
    on its left, and under its cards a band for the seat that scored them. `picked` cards are gold
    and lifted, and in the hand the `drawn` card is under a pointer.
    """
    piles = [_PILE_STEP, *[_BURIED_STEP] * len(discards[:-1]), _PILE_STEP]
    corners = _arrange(piles, [_tray_width(len(meld)) for meld in melds])
    table_height = corners[-1][1] + _ROW + _MARGIN
    hand_rows = _hand_rows(hand)
    canvas = _empty_table(table_height, len(hand_rows)).copy()
    centres = [(x + w // 2, y + _ROW // 2) for (x, y), w in zip(corners, piles, strict=False)]
    _draw_piles(canvas, discards, stock, centres, picked, four_colour)
    for number, (meld, corner) in enumerate(zip(melds, corners[len(piles) :], strict=True), 1):
        _draw_meld(canvas, meld, number, corner, four_colour)
    if not melds and len(discards) <= 1:
        canvas.place(_emblem(), ((sum(piles) + _GAP + _WIDTH) // 2, table_height // 2))
    for number, cards in enumerate(hand_rows, 1):
        _draw_hand(canvas, cards, picked, drawn, table_height + number * _HAND_ROW, four_colour)
    return canvas.png()


@cache
def prepare() -> None:
    """Draw the common sprites now, so that the first picture does not hold up the event loop."""
    for card, cut, four_colour in product(PACK, (SMALL, LARGE), (False, True)):
        sprites.face(card, cut, four_colour, lit=False)
    draw_table([], (), 0)


def _arrange(piles: Sequence[int], melds: Sequence[int]) -> list[Point]:
    """Find the top left corner of each thing of these widths. They wrap like words."""
    corners = []
    left, top = _MARGIN, _MARGIN
    for gap, width in (*((0, each) for each in piles), *((_GAP, each) for each in melds)):
        left += gap
        if left + width > _WIDTH - _MARGIN:
            left, top = _MARGIN, top + _ROW + _GAP
        corners.append((left, top))
        left += width
    return corners


def _hand_rows(hand: Sequence[Card]) -> list[Sequence[Card]]:
    """Return the rows of a hand, as even as they can be."""
    rows = ceil(len(hand) / _HAND_ACROSS)
    return [hand[len(hand) * row // rows : len(hand) * (row + 1) // rows] for row in range(rows)]


def _draw_piles(
    canvas: Canvas,
    discards: Sequence[Card],
    stock: int,
    centres: Sequence[Point],
    picked: Collection[Card],
    four_colour: bool,
) -> None:
    canvas.place(sprites.back(LARGE, stock), centres[0])
    if not discards:
        canvas.place(sprites.hollow(LARGE, dashed=True), centres[1])
    for card, (x, y) in zip(discards, centres[1:], strict=False):
        cut, lit = LARGE if card == discards[-1] else SMALL, card in picked
        canvas.place(sprites.face(card, cut, four_colour, lit=lit), (x, y - _GAP if lit else y))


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
            canvas.place(
                sprites.face(card, SMALL, four_colour, lit=False), (left + _MELD_STEP // 2, card_y)
            )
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
    """Draw the four suits, woven into the felt where the first melds will go."""
    step = _EMBLEM * 3 // 2
    canvas = Canvas.blank((len(Suit) * step, _EMBLEM))
    for suit in Suit:
        canvas.paint(
            stencils.pip(suit, _EMBLEM), Ink.SHADE, (suit * step + step // 2, _EMBLEM // 2)
        )
    return canvas.cut_out()


@cache
def _empty_table(height: int, hand_rows: int) -> Canvas:
    """Draw the cloth, with a dark shelf for the hand so that it is never taken for a meld."""
    shelf = hand_rows * _HAND_ROW + _MARGIN if hand_rows else 0
    canvas = Canvas.blank((_WIDTH, height + shelf), Ink.WOOD)
    sprites.lay_cloth(canvas, Ink.FELT, 0, height)
    if shelf:
        sprites.lay_cloth(canvas, Ink.BLACK, height - sprites.RIM, height + shelf)
    return canvas
