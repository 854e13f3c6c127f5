"""The picture on the welcome: the four sevens, from which every deal of Satti grows."""

from functools import cache

from bot.games.cards import Suit, card_at
from bot.screens.art import sprites
from bot.screens.art.canvas import WIDTH, Canvas, Ink
from bot.screens.art.sprites import Cut

_HEIGHT = 224
_CARD = Cut(width=112, height=156, radius=12, rank=54, pip=64)
_STEP, _LIFT = 134, 10


@cache
def draw_banner() -> bytes:
    canvas = Canvas.blank((WIDTH, _HEIGHT), Ink.WOOD)
    sprites.lay_cloth(canvas, Ink.FELT, 0, _HEIGHT)
    left = (WIDTH - (len(Suit) - 1) * _STEP) // 2
    for suit in Suit:
        opens = suit is Suit.HEARTS
        centre = left + suit * _STEP, _HEIGHT // 2 + (-_LIFT if opens else _LIFT // 2)
        canvas.place(sprites.face(card_at(suit, 7), _CARD, filled=False, lit=opens), centre)
    return canvas.png()
