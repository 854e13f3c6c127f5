"""The moves of a turn, and their text in a record."""

import re
from dataclasses import dataclass
from enum import Enum
from typing import NamedTuple

from bot.games.cards import BY_CODE, Card, Hand
from bot.games.reading import Unreadable


class Draw(Enum):
    """Drawing from the stock, or taking the top discard."""

    STOCK = "stock"
    DISCARD = "discard"


class End(Enum):
    """One end of a run."""

    LOW = "low"
    HIGH = "high"


@dataclass(frozen=True, slots=True)
class Dig:
    """Taking a buried discard, with every card above it."""

    card: Card


@dataclass(frozen=True, slots=True)
class LayDown:
    """A new meld. Its cards may come in any order."""

    cards: tuple[Card, ...]


@dataclass(frozen=True, slots=True)
class LayOff:
    """Adding a card to a meld on the table."""

    card: Card
    meld: int
    """Its number on the table, from 1."""
    end: End | None = None
    """Needed only to put an ace below a run of 2 to K."""

    @property
    def cards(self) -> Hand:
        return (self.card,)


@dataclass(frozen=True, slots=True)
class Discard:
    """Letting a card go, which ends the turn."""

    card: Card


Lay = LayDown | LayOff
Move = Draw | Dig | Lay | Discard


class Played(NamedTuple):
    """A move in the deal's history."""

    seat: int
    move: Move
    taken: Hand = ()
    """From the discard pile, top last. A card drawn from the stock is never recorded here."""


_LAY_OFF = re.compile(r"layoff (\w+) ([0-9]{1,4})(?: (low|high))?")


def write_move(move: Move) -> str:
    match move:
        case Draw():
            return f"draw {move.value}"
        case Dig(card):
            return f"draw discard {card.code}"
        case LayDown(cards):
            return " ".join(["meld", *(card.code for card in cards)])
        case LayOff(card, meld, end):
            return f"layoff {card.code} {meld}" + (f" {end.value}" if end else "")
        case Discard(card):
            return f"discard {card.code}"


def read_move(text: str) -> Move:
    if (found := _LAY_OFF.fullmatch(text)) and found[1] in BY_CODE:
        return LayOff(BY_CODE[found[1]], int(found[2]), End(found[3]) if found[3] else None)
    match text.split(" "):
        case ["draw", "stock" | "discard" as source]:
            return Draw(source)
        case ["draw", "discard", code] if code in BY_CODE:
            return Dig(BY_CODE[code])
        case ["meld", *codes] if 0 < len(codes) <= len(BY_CODE) and all(
            code in BY_CODE for code in codes
        ):
            return LayDown(tuple(BY_CODE[code] for code in codes))
        case ["discard", code] if code in BY_CODE:
            return Discard(BY_CODE[code])
    raise Unreadable(text)
