"""A Satti move is a card or a pass. These are its text form and the ways it can be refused."""

from dataclasses import dataclass
from enum import Enum
from typing import Final, NamedTuple

from bot.games.cards import BY_CODE, JOKER, Card
from bot.games.game import Refusal
from bot.games.reading import Unreadable


class Pass(Enum):
    """The one move that is not a card."""

    PASS = "pass"


PASS: Final = Pass.PASS
Move = Card | Pass


class Played(NamedTuple):
    """A move in the deal's history."""

    seat: int
    move: Move


def write_move(move: Move) -> str:
    return move.value if move is PASS else move.code


def read_move(text: str) -> Move:
    if text == PASS.value:
        return PASS
    if BY_CODE.get(text, JOKER) == JOKER:
        raise Unreadable(text)
    return BY_CODE[text]


@dataclass
class Illegal(Refusal):
    """The rules forbid the move."""

    playable: tuple[Card, ...]
    """What the player could play instead."""


@dataclass
class NotHeld(Illegal):
    """The card is not in the hand."""

    card: Card
    on_table: bool


@dataclass
class Waiting(Illegal):
    """The card's lane has not reached it."""

    card: Card
    needs: tuple[Card, ...]
    """The cards that must come first, in lane order."""


@dataclass
class NoneFits(Illegal):
    """The hand has cards like the one typed, and none of them fits."""

    cards: tuple[Card, ...]
    """Those in the hand that a typed rank or suit could mean."""


class MustOpen(Illegal):
    """The deal begins with the named seven."""


class SevensFirst(Illegal):
    """The player holds a seven, which the house rules put before any other card."""


@dataclass
class MustPlay(Illegal):
    """The player may not pass while a card fits."""

    passes_spent: bool
