"""The picture of a Satamataks table: the piles, the melds and, in private, a hand."""

from collections.abc import Collection, Sequence
from functools import cache
from itertools import groupby, product
from typing import NamedTuple

from bot.games.cards import PACK, Card
from bot.screens.art import hand as hands
from bot.screens.art import sprites, stencils
from bot.screens.art.canvas import WIDTH, Canvas, Ink, Point, Sprite
from bot.screens.art.sprites import LARGE, SMALL, TAG_HEIGHT, TEXT

Meld = Sequence[tuple[Card, int]]
"""Cards, each with the seat that scored it."""

_MARGIN, _GAP, _PADDING = 12, 6, 4
_HEADING = TEXT + 14
_ROW = _HEADING + SMALL.height + TAG_HEIGHT + 2 * _PADDING
_PILE_WIDTH = 140
_STEP = SMALL.width + 2
_LIFT = 4


class Labels(NamedTuple):
    """The words in the picture, in Latin letters."""

    stock: str
    discards: str
    meld: str
    """It is followed by the meld's number."""
    names: Sequence[str]
    """For each seat."""


def draw_table(
    melds: Sequence[Meld],
    discards: Sequence[Card],
    stock: int,
    labels: Labels,
    *,
    hand: Sequence[Card] = (),
    picked: Collection[Card] = (),
    drawn: Card | None = None,
    filled: bool = False,
) -> bytes:
    """Draw a PNG of the table, which grows taller as melds are laid.

    The `discards` lie in order after the stock, the top one last and largest. Under a meld's cards
    is the name of whoever scored them. `picked` cards are raised in gold, and in the hand the
    `drawn` card is under a pointer.
    """
    pile = [_STEP + 2] * len(discards[:-1]) + [LARGE.width + 12] if discards[1:] else [_PILE_WIDTH]
    corners = _arrange([_PILE_WIDTH, *pile], [_tray_width(len(meld)) for meld in melds])
    canvas = _empty_table(corners[-1][1] + _ROW + _MARGIN).copy()

    places = [
        (left + width // 2, top + _HEADING + LARGE.height // 2 + _PADDING)
        for (left, top), width in zip(corners, (_PILE_WIDTH, *pile), strict=False)
    ]
    _draw_heading(canvas, labels.stock, corners[0], _PILE_WIDTH)
    canvas.place(sprites.back(LARGE, stock), places[0])
    _draw_heading(canvas, labels.discards, corners[1], max(_PILE_WIDTH, sum(pile[:3])))
    _draw_discards(canvas, discards, places[1:], picked, filled)
    for number, (meld, corner) in enumerate(zip(melds, corners[len(places) :], strict=True), 1):
        _draw_meld(canvas, meld, corner, labels.names, filled)
        _draw_heading(canvas, f"{labels.meld} {number}", corner, _tray_width(len(meld)), Ink.SHADE)
    return hands.with_hand(canvas, hand, lit=picked, drawn=drawn, filled=filled).png()


@cache
def prepare() -> None:
    """Draw the common sprites now, so that the first picture does not hold up the event loop."""
    for card, cut, filled in product(PACK, (SMALL, LARGE), (False, True)):
        sprites.face(card, cut, filled=filled, lit=False)
    sprites.prepare_letters()
    hands.prepare()


def _arrange(piles: Sequence[int], melds: Sequence[int]) -> list[Point]:
    """Find the top left corner of each thing of these widths. They wrap like words."""
    corners = []
    left, top = _MARGIN, _MARGIN
    for gap, width in (*((0, each) for each in piles), *((_GAP, each) for each in melds)):
        left += gap
        if left + width > WIDTH - _MARGIN:
            left, top = _MARGIN, top + _ROW + _GAP
        corners.append((left, top))
        left += width
    return corners


def _draw_heading(
    canvas: Canvas, text: str, corner: Point, width: int, ground: Ink = Ink.FELT
) -> None:
    left, top = corner
    heading = _heading(text, min(width - 2 * _PADDING, _PILE_WIDTH), ground)
    canvas.place(heading, (left + width // 2, top + _HEADING // 2))


@cache
def _heading(text: str, widest: int, ground: Ink) -> Sprite:
    letters = stencils.words(text, TEXT, widest)
    canvas = Canvas.blank(letters.size, ground)
    canvas.paint(letters, Ink.PAPER)
    return canvas.cut_out(ground)


def _draw_discards(
    canvas: Canvas,
    discards: Sequence[Card],
    places: Sequence[Point],
    picked: Collection[Card],
    filled: bool,
) -> None:
    if not discards:
        canvas.place(sprites.hollow(LARGE, frame=Ink.CHALK), places[0])
    # Those that are picked come last, as their halos lie over their neighbours.
    for card, (x, y) in sorted(zip(discards, places, strict=False), key=lambda at: at[0] in picked):
        cut, lit = LARGE if card == discards[-1] else SMALL, card in picked
        canvas.place(sprites.face(card, cut, filled=filled, lit=lit), (x, y - _LIFT if lit else y))


def _draw_meld(
    canvas: Canvas, meld: Meld, corner: Point, names: Sequence[str], filled: bool
) -> None:
    left, top = corner
    card_y, tag_y = top + _HEADING + SMALL.height // 2, top + _ROW - _PADDING - TAG_HEIGHT // 2
    canvas.place(_tray(len(meld)), (left + _tray_width(len(meld)) // 2, top + _ROW // 2))
    left += _PADDING
    for seat, scored in groupby(meld, key=lambda entry: entry[1]):
        cards = [card for card, _ in scored]
        width = len(cards) * _STEP
        canvas.place(sprites.name_tag(seat, names[seat], width - 2), (left + width // 2, tag_y))
        for card in cards:
            face = sprites.face(card, SMALL, filled=filled, lit=False)
            canvas.place(face, (left + _STEP // 2, card_y))
            left += _STEP


def _tray_width(cards: int) -> int:
    return cards * _STEP + 2 * _PADDING


@cache
def _tray(cards: int) -> Sprite:
    size = (_tray_width(cards), _ROW)
    canvas = Canvas.blank(size)
    canvas.paint(stencils.slab(size, SMALL.radius + _PADDING), Ink.SHADE)
    return canvas.cut_out()


@cache
def _empty_table(height: int) -> Canvas:
    canvas = Canvas.blank((WIDTH, height), Ink.WOOD)
    sprites.lay_cloth(canvas, Ink.FELT, 0, height)
    return canvas
