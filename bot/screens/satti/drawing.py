"""The picture of a Satti table: four lanes in which every card has its own place."""

from collections.abc import Collection, Sequence
from functools import cache

from bot.games.cards import KING, PACK, Card, Suit, card_at
from bot.games.satti.rules import GATE, SEVEN
from bot.games.satti.views import PublicView
from bot.screens.art import hand as hands
from bot.screens.art import sprites, stencils
from bot.screens.art.canvas import WIDTH, Canvas, Ink, Point, Sprite
from bot.screens.art.sprites import SMALL

_COLUMN, _ROW = 44, 68
_SIDE, _TOP, _BOTTOM = (WIDTH - KING * _COLUMN) // 2, 14, 8
_HEIGHT = len(Suit) * _ROW + _TOP + _BOTTOM
_LOCK, _BONUS = 26, 16


def draw_lanes(
    table: PublicView,
    *,
    hand: Sequence[Card] = (),
    lit: Collection[Card] = (),
    filled: bool = False,
) -> bytes:
    """Draw a PNG of the lanes, with a `hand` beneath them.

    The latest card is under a pointer, and open ends are dashed. A card that is `lit` is gold in
    the hand, and so is its place. A padlock marks a place behind a shut gate, and +1 a place that
    earns an extra turn.
    """
    canvas = _empty_lanes().copy()
    for suit in Suit:
        open_ends = table.open_ends(suit)
        locked = (GATE[0] - 1, GATE[1] + 1) if table.shut_by(suit) else ()
        for column, height in enumerate(table.rules.heights):
            card = card_at(suit, height)
            if table.on_table(card):
                sprite = sprites.face(card, SMALL, filled=filled, lit=False)
            elif card in open_ends:
                sprite = sprites.hollow(SMALL, card, frame=Ink.GOLD if card in lit else Ink.CHALK)
            elif height == SEVEN:
                # A seven is named even before it may be played, to show whose lane this is.
                sprite = sprites.hollow(SMALL, card)
            elif height in locked:
                sprite = _marked_place(locked=True)
            elif table.rules.earns_bonus(card):
                sprite = _marked_place(locked=False)
            else:
                continue
            canvas.place(sprite, _centre(suit, column))
    if last := table.last_card:
        sprites.point_at(canvas, SMALL, _place_of(last, table))
    return hands.with_hand(canvas, hand, lit=lit, filled=filled).png()


@cache
def prepare() -> None:
    """Draw the common sprites now, so that the first picture does not hold up the event loop."""
    for card in PACK:
        sprites.face(card, SMALL, filled=False, lit=False)
    hands.prepare()
    _empty_lanes().png()


@cache
def _empty_lanes() -> Canvas:
    canvas = Canvas.blank((WIDTH, _HEIGHT), Ink.WOOD)
    sprites.lay_cloth(canvas, Ink.FELT, 0, _HEIGHT)
    for suit in Suit:
        for column in range(KING):
            canvas.place(sprites.hollow(SMALL), _centre(suit, column))
    return canvas


@cache
def _marked_place(*, locked: bool) -> Sprite:
    canvas = Canvas.blank((SMALL.width, SMALL.height), Ink.SHADE)
    canvas.paint(stencils.padlock(_LOCK) if locked else stencils.lettering("+1", _BONUS), Ink.CHALK)
    return canvas.cut_out(Ink.SHADE)


def _place_of(card: Card, table: PublicView) -> Point:
    return _centre(card.suit, table.rules.heights.index(table.rules.height(card)))


def _centre(suit: Suit, column: int) -> Point:
    return _SIDE + column * _COLUMN + _COLUMN // 2, _TOP + suit * _ROW + _ROW // 2
