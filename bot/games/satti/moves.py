"""A Satti move is a card or a pass. These are its text form and the ways it can be refused."""

from dataclasses import dataclass
from enum import Enum
from typing import Final, NamedTuple

from bot.games.cards import BY_CODE, Card
from bot.games.game import Refusal
from bot.games.reading import Unreadable


class Pass(Enum):
    PASS = "pass"


PASS: Final = Pass.PASS
Move = Card | Pass


class Played(NamedTuple):
    seat: int
    move: Move


def write_move(move: Move) -> str:
    return move.value if move is PASS else move.code


def read_move(text: str) -> Move:
    if text == PASS.value:
        return PASS
    if text not in BY_CODE:
        raise Unreadable(text)
    return BY_CODE[text]


@dataclass
class Illegal(Refusal):
    playable: tuple[Card, ...]
    """What the player could play instead."""


@dataclass
class NotHeld(Illegal):
    card: Card
    on_table: bool


@dataclass
class Waiting(Illegal):
    card: Card
    needs: tuple[Card, ...]
    """The cards that must come first, in lane order."""


@dataclass
class NoneFits(Illegal):
    cards: tuple[Card, ...]
    """Those in the hand that a typed rank or suit could mean."""


class MustOpen(Illegal):
    """The deal begins with the named seven."""


class SevensFirst(Illegal):
    pass


@dataclass
class MustPlay(Illegal):
    passes_spent: bool
