"""Cards and suits as emojis: white tiles, which read alike on any theme at 22 pixels."""

from functools import cache
from io import BytesIO

from PIL import Image

from bot.games.cards import BY_CODE, JOKER, Card, Suit, rank_name
from bot.screens.art import stencils
from bot.screens.art.canvas import SUIT_INKS, Ink, Point, Stencil

_SUITS = {suit.name.lower(): suit for suit in Suit}
WRITTEN = {code: str(card) for code, card in BY_CODE.items()} | {
    name: suit.symbol for name, suit in _SUITS.items()
}
"""Each emoji's name, and the text that it stands for."""

_EDGE = "#80848e"
_SIDE = 128
_CENTRE = (_SIDE // 2, _SIDE // 2)


@cache
def draw_emoji(name: str) -> bytes:
    """Draw a card or a suit as a PNG."""
    tile = _blank().copy()
    if name in _SUITS:
        suit = _SUITS[name]
        _paint(tile, stencils.pip(suit, 88), SUIT_INKS[suit], _CENTRE)
    elif name == JOKER.code:
        _paint(tile, stencils.slab((_SIDE - 8, _SIDE - 8), 16), Ink.LILAC, _CENTRE)
        _paint(tile, stencils.cap(96), Ink.BLACK, _CENTRE)
    else:
        _print(tile, BY_CODE[name])
    file = BytesIO()
    tile.save(file, "PNG", compress_level=1)
    return file.getvalue()


def _print(tile: Image.Image, card: Card) -> None:
    """Print the rank and the pip in opposite corners, where both can be largest."""
    ink = SUIT_INKS[card.suit]
    _paint(tile, stencils.lettering(rank_name(card.rank), 66, 58), ink, (39, 46))
    _paint(tile, stencils.pip(card.suit, 60), ink, (91, 88))


@cache
def _blank() -> Image.Image:
    """Draw an empty tile, whose edge sets it off from the light theme."""
    tile = Image.new("RGB", (_SIDE, _SIDE), _EDGE)
    _paint(tile, stencils.slab((_SIDE - 8, _SIDE - 8), 16), Ink.PAPER, _CENTRE)
    tile.putalpha(stencils.slab(tile.size, 20))
    return tile


def _paint(tile: Image.Image, stencil: Stencil, ink: Ink, at: Point) -> None:
    corner = at[0] - stencil.width // 2, at[1] - stencil.height // 2
    tile.paste(f"#{ink.value}", corner, stencil)
