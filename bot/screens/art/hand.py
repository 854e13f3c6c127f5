"""A player's hand: large cards on a dark shelf of their own, beneath the table."""

from collections.abc import Collection, Sequence
from functools import cache
from itertools import product
from math import ceil

from bot.games.cards import KINDS, Card
from bot.screens.art import sprites
from bot.screens.art.canvas import WIDTH, Canvas, Ink
from bot.screens.art.sprites import HELD, LARGE, Cut

_MARGIN, _LIFT, _GAP = 12, 14, 8
_MOST_ROWS = 3


def with_hand(
    table: Canvas,
    hand: Sequence[Card],
    *,
    lit: Collection[Card] = (),
    drawn: Card | None = None,
    filled: bool = False,
) -> Canvas:
    """Add a hand beneath a table, with `lit` cards raised in gold and `drawn` under a pointer.

    Of twins, only as many are marked as are given.
    """
    if not hand:
        return table
    # Only a hand that has dug is too many for the largest cards.
    cut = HELD if len(hand) <= _MOST_ROWS * _across(HELD) else LARGE
    count = ceil(len(hand) / _across(cut))
    shelf = _shelf(count * _row_height(cut) + _MARGIN + _GAP).copy()
    to_light = list(lit)
    for number in range(count):
        row = hand[ceil(len(hand) * number / count) : ceil(len(hand) * (number + 1) / count)]
        room = WIDTH - 2 * _MARGIN - cut.width
        step = min(cut.width + _GAP, room // max(1, len(row) - 1))
        left, bottom = (WIDTH - (len(row) - 1) * step) // 2, _GAP + (number + 1) * _row_height(cut)
        for index, card in enumerate(row):
            if is_lit := card in to_light:
                to_light.remove(card)
            centre = left + index * step, bottom - cut.height // 2 - _LIFT * is_lit
            shelf.place(sprites.face(card, cut, filled=filled, lit=is_lit), centre)
            if card == drawn:
                sprites.point_at(shelf, cut, centre)
                drawn = None
    return table.above(shelf)


@cache
def prepare() -> None:
    """Draw the common cards now, so that the first hand does not hold up the event loop."""
    for card, filled in product(KINDS, (False, True)):
        sprites.face(card, HELD, filled=filled, lit=False)


def _across(cut: Cut) -> int:
    """Count the cards that fit in a row with all of their print showing, even beside a halo."""
    return (WIDTH - 2 * _MARGIN - cut.width) // (cut.width - cut.covered + cut.radius - 1) + 1


def _row_height(cut: Cut) -> int:
    return cut.height + _LIFT + _GAP


@cache
def _shelf(height: int) -> Canvas:
    canvas = Canvas.blank((WIDTH, height), Ink.WOOD)
    sprites.lay_cloth(canvas, Ink.BLACK, 0, height)
    return canvas
