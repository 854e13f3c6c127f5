"""The moves of a turn, and their text in a record."""

import re
from dataclasses import dataclass, field
from enum import Enum
from typing import NamedTuple

from bot.games.cards import ACE, BY_CODE, JOKER, KING, PACK, Card, Hand, Suit, card_at, rank_name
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
class Wild:
    """A joker in a meld. In a run it stands for one card, and in a set for the rank alone."""

    rank: int
    suit: Suit | None = None

    def __str__(self) -> str:
        return f"{JOKER}={rank_name(self.rank)}{'' if self.suit is None else self.suit.symbol}"

    @property
    def code(self) -> str:
        return f"{JOKER.code}={self.card.code if self.card else rank_name(self.rank)}"

    @property
    def card(self) -> Card | None:
        """What it stands for in a run."""
        return None if self.suit is None else card_at(self.suit, self.rank)


WILDS = {(rank, suit): Wild(rank, suit) for rank in range(ACE, KING + 1) for suit in (*Suit, None)}
Melded = tuple[Card | Wild, ...]
"""The cards of a meld."""


def as_held(cards: Melded) -> Hand:
    """Return a meld's cards as they are in a hand, where a joker stands for nothing."""
    return tuple([JOKER if isinstance(card, Wild) else card for card in cards])


@dataclass(frozen=True, slots=True)
class Dig:
    """Taking a buried discard, with every card above it."""

    card: Card
    nth: int = 1
    """Which of its copies in the pile, counting from the top."""


@dataclass(frozen=True, slots=True)
class LayDown:
    """A new meld. Its cards may come in any order."""

    cards: Melded

    @property
    def used(self) -> Hand:
        """The cards that leave the hand."""
        return as_held(self.cards)


@dataclass(frozen=True, slots=True)
class LayOff:
    """Adding a card to a meld on the table."""

    card: Card
    meld: int
    """Its number on the table, from 1."""
    end: End | None = None
    """Needed only to put a joker below a run, or an ace below a run of 2 to K."""
    wild: Wild | None = field(default=None, compare=False)
    """What a joker would stand for there, if the table was at hand. It is only for showing."""

    @property
    def used(self) -> Hand:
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
_DIG = re.compile(r"draw discard (\w+)(?: ([1-9][0-9]{0,3}))?")
IN_A_MELD: dict[str, Card | Wild] = BY_CODE | {wild.code: wild for wild in WILDS.values()}
"""By its code, each card and each way to name a joker."""


def write_move(move: Move) -> str:
    match move:
        case Draw():
            return f"draw {move.value}"
        case Dig(card, nth):
            return f"draw discard {card.code}" + (f" {nth}" if nth > 1 else "")
        case LayDown(cards):
            return " ".join(["meld", *(card.code for card in cards)])
        case LayOff(card, meld, end):
            return f"layoff {card.code} {meld}" + (f" {end.value}" if end else "")
        case Discard(card):
            return f"discard {card.code}"


def read_move(text: str) -> Move:
    if (found := _LAY_OFF.fullmatch(text)) and found[1] in BY_CODE:
        return LayOff(BY_CODE[found[1]], int(found[2]), End(found[3]) if found[3] else None)
    if (found := _DIG.fullmatch(text)) and found[1] in BY_CODE:
        return Dig(BY_CODE[found[1]], int(found[2] or 1))
    match text.split(" "):
        case ["draw", "stock" | "discard" as source]:
            return Draw(source)
        case ["meld", *codes] if 0 < len(codes) <= len(PACK) and all(
            code in IN_A_MELD for code in codes
        ):
            return LayDown(tuple(IN_A_MELD[code] for code in codes))
        case ["discard", code] if code in BY_CODE:
            return Discard(BY_CODE[code])
    raise Unreadable(text)
