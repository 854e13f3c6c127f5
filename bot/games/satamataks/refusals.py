"""The ways a Satamataks move can be refused, each with the facts that explain it."""

from dataclasses import dataclass

from bot.games.cards import Card
from bot.games.game import Refusal
from bot.games.satamataks.moves import End


class Illegal(Refusal):
    pass


class DrawFirst(Illegal):
    pass


class AlreadyDrawn(Illegal):
    pass


class MustDrawStock(Illegal):
    """Too many turns in a row have taken the discard."""


@dataclass
class NotHeld(Illegal):
    cards: tuple[Card, ...]


@dataclass
class Repeated(Illegal):
    card: Card


class TooFew(Illegal):
    """A meld has at least three cards."""


@dataclass
class Mixed(Illegal):
    """The cards share neither a rank nor a suit."""

    cards: tuple[Card, ...]


@dataclass
class Gap(Illegal):
    missing: tuple[Card, ...]


class TurnsCorner(Illegal):
    """K-A-2."""


class KeepOne(Illegal):
    """The last card must be discarded."""


class MeldFirst(Illegal):
    """Laying off waits for a meld of one's own."""


@dataclass
class NoSuchMeld(Illegal):
    number: int
    melds: int
    """How many are on the table."""


@dataclass
class DoesNotFit(Illegal):
    card: Card
    number: int
    takes: tuple[Card, ...]
    """What that meld would take."""


@dataclass
class WrongEnd(Illegal):
    card: Card
    number: int
    fits: End | None
    """Where it does fit: the other end, or None for a set, which has no ends."""


@dataclass
class FitsNowhere(Illegal):
    card: Card


@dataclass
class NotAll(Illegal):
    """One of several cards cannot be laid off, so none is."""

    why: Illegal


class NoMeldLike(Illegal):
    """However the suits or ranks that were left out are filled in from the hand."""


class NoLayOffLike(Illegal):
    """However the suits or ranks that were left out are filled in from the hand."""


@dataclass
class JustTaken(Illegal):
    card: Card


class StockIsHidden(Illegal):
    """A card was named in a draw from the stock."""


class TopOnly(Illegal):
    """The house rules allow no digging."""


@dataclass
class BadDig(Illegal):
    diggable: tuple[Card, ...]
    """What the player could dig for instead."""


@dataclass
class NotInPile(BadDig):
    card: Card | None = None
    """None if what was typed names no one card."""


@dataclass
class CannotTable(BadDig):
    cards: tuple[Card, ...]
    """Any one of them, at once."""
    why: Illegal | None = None
    """The rule that is in the way, if the card does fit somewhere."""


@dataclass
class Owed(Illegal):
    """The card that was dug for has to be tabled first."""

    card: Card


class TooManyWays(Refusal):
    """To lay off what was typed. There are more than a player could be asked to choose among."""
