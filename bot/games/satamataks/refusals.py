"""The ways a Satamataks move can be refused, each with the facts that explain it."""

from dataclasses import dataclass

from bot.games.cards import Card
from bot.games.game import Refusal
from bot.games.satamataks.moves import Dig, End, Melded


class Illegal(Refusal):
    """The rules forbid the move."""


class DrawFirst(Illegal):
    """The turn has not begun with a draw."""


class AlreadyDrawn(Illegal):
    """The player has drawn in this turn."""


class MustDrawStock(Illegal):
    """Too many turns in a row have taken the discard."""


@dataclass
class NotHeld(Illegal):
    """These cards are not in the hand."""

    cards: tuple[Card, ...]


@dataclass
class Repeated(Illegal):
    """A card was named more often than it is held."""

    card: Card
    held: int = 1


@dataclass
class Twins(Illegal):
    """A meld cannot have both copies of a card."""

    card: Card


class OnlyJokers(Illegal):
    """A meld needs a natural card."""


@dataclass
class Misnamed(Illegal):
    """The cards make a meld, but not with their jokers named as they are."""

    instead: Melded
    """One way to name them."""


class TooMany(Illegal):
    """A set has at most four cards, and a run thirteen."""


class TooFew(Illegal):
    """A meld has at least three cards."""


@dataclass
class Mixed(Illegal):
    """The cards share neither a rank nor a suit."""

    cards: tuple[Card, ...]


@dataclass
class Gap(Illegal):
    """A run lacks these cards."""

    missing: tuple[Card, ...]
    jokers: int = 0
    """How many it has, which is too few."""


class TurnsCorner(Illegal):
    """A run would go round its ace, as K-A-2 does."""


class KeepOne(Illegal):
    """The last card must be discarded."""


class MeldFirst(Illegal):
    """Laying off waits for a meld of one's own."""


@dataclass
class NoSuchMeld(Illegal):
    """The table has no meld of that number."""

    number: int
    melds: int
    """How many are on the table."""


@dataclass
class DoesNotFit(Illegal):
    """The card does not fit the meld that was named."""

    card: Card
    number: int
    takes: tuple[Card, ...]
    """What that meld would take."""


@dataclass
class WrongEnd(Illegal):
    """The card fits the meld, but not at the end that was named."""

    card: Card
    number: int
    fits: End | None
    """Where it does fit: the other end, or None for a set, which has no ends."""


@dataclass
class FitsNowhere(Illegal):
    """The card fits no meld on the table."""

    card: Card


@dataclass
class NotAll(Illegal):
    """One of several cards cannot be laid off, so none is."""

    why: Illegal


class NoRoom(Illegal):
    """Each of several cards could be laid off, but not all of them."""


class NoMeldLike(Illegal):
    """No meld in the hand matches the ranks or suits that were typed."""


class NoLayOffLike(Illegal):
    """No lay-off from the hand matches the ranks or suits that were typed."""


@dataclass
class JustTaken(Illegal):
    """The card was taken from the discard pile in this turn, so neither copy can go back."""

    card: Card


class StockIsHidden(Illegal):
    """A card was named in a draw from the stock."""


class TopOnly(Illegal):
    """The house rules allow no digging."""


@dataclass
class BadDig(Illegal):
    """The card cannot be dug for."""

    diggable: tuple[Dig, ...]
    """What the player could dig for instead."""


@dataclass
class NotInPile(BadDig):
    """The card is not in the discard pile."""

    card: Card | None = None
    """None if what was typed names no one card."""
    copies: int = 0
    """How many the pile does have, when a deeper one was asked for."""


@dataclass
class CannotTable(BadDig):
    """The card could not be tabled at once, as a dig requires."""

    digs: tuple[Dig, ...]
    """Any one of them, at once."""
    why: Illegal | None = None
    """The rule that is in the way, if the card does fit somewhere."""


@dataclass
class Owed(Illegal):
    """The card that was dug for has to be tabled first."""

    card: Card


class TooManyWays(Refusal):
    """What was typed could be laid off in more ways than a player could choose among."""
