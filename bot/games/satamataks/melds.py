"""Sets and runs: which cards make one, what it counts, and how it grows."""

from collections import Counter
from collections.abc import Container
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

from bot.games.cards import (
    ACE,
    HIGH_ACE,
    JOKER,
    KING,
    Card,
    Hand,
    Suit,
    card_at,
    distinct,
    naturals,
)
from bot.games.satamataks import refusals
from bot.games.satamataks.moves import WILDS, End, LayOff, Melded, Wild, as_held
from bot.games.satamataks.rules import LOW_ACE_POINTS, held_points, points

SHORTEST = 3
LARGEST_SET, LONGEST_RUN = len(Suit), KING


@dataclass(frozen=True)
class Meld:
    """A meld on the table."""

    cards: Melded
    """A run goes upwards."""
    scorers: tuple[int, ...]
    """The seat that put each card there."""
    owner: int
    """The seat that laid it down."""

    @classmethod
    def laid(cls, cards: Melded, seat: int) -> Self:
        return cls(arranged(cards), (seat,) * len(cards), seat)

    @property
    def is_set(self) -> bool:
        return self.cards[0].rank == self.cards[1].rank

    @cached_property
    def openings(self) -> tuple[tuple[Card, End | None], ...]:
        """Each natural card that it would take, and at which end. A set has no ends."""
        first, last = self.cards[0], self.cards[-1]
        if len(self.cards) == (LARGEST_SET if self.is_set else LONGEST_RUN):
            return ()
        if self.is_set or first.suit is None:
            family = (card_at(suit, first.rank) for suit in Suit)
            return tuple((card, None) for card in family if card not in self.cards)
        ends = ((first.rank, -1, End.LOW), (last.rank, 1, End.HIGH))
        return tuple(
            (card_at(first.suit, rank + step), end) for rank, step, end in ends if rank != ACE
        )

    @cached_property
    def takes(self) -> tuple[Card, ...]:
        """The natural cards that it would take. If there is one, it takes a joker too."""
        return distinct(card for card, _ in self.openings)

    def ends_for(self, card: Card) -> tuple[End | None, ...]:
        """List the ends at which a card fits. A joker can have two, as can an ace on 2 to K."""
        if card == JOKER:
            return tuple(dict.fromkeys(end for _, end in self.openings))
        return tuple(end for fitting, end in self.openings if fitting == card)

    def goes_low(self, card: Card, end: End | None) -> bool:
        """Return whether a card goes on the low end. One that fits both goes high by default."""
        return end is End.LOW or self.ends_for(card) == (End.LOW,)

    def points_for(self, card: Card, end: End | None = None) -> int:
        """Return what a card that fits would score here."""
        return LOW_ACE_POINTS if card.rank == ACE and self.goes_low(card, end) else points(card)

    def joker_at(self, end: End | None) -> Wild:
        """Return what a joker would stand for, if there is room for one."""
        place, its_end = self.openings[0 if self.goes_low(JOKER, end) else -1]
        return WILDS[place.rank, place.suit if its_end else None]

    def named(self, move: LayOff) -> LayOff:
        """Add to a lay-off that fits here what its joker would stand for."""
        return replace(move, wild=self.joker_at(move.end)) if move.card == JOKER else move

    def lay_off(self, card: Card, number: int, end: End | None) -> LayOff:
        """Return the move that adds a card that fits. It names an end only if there is a choice."""
        return self.named(LayOff(card, number, end if len(self.ends_for(card)) > 1 else None))

    def extended(self, card: Card, seat: int, end: End | None = None) -> Self:
        tabled = self.joker_at(end) if card == JOKER else card
        if self.goes_low(card, end):
            return type(self)((tabled, *self.cards), (seat, *self.scorers), self.owner)
        return type(self)((*self.cards, tabled), (*self.scorers, seat), self.owner)

    def scored_by(self, seat: int) -> int:
        scored = zip(self.scorers, _points_of_each(self.cards), strict=True)
        return sum(value for scorer, value in scored if scorer == seat)


def meld_points(cards: Melded) -> int:
    """Score a meld whose cards are in table order."""
    return sum(_points_of_each(cards))


def meld_worth(cards: Melded) -> int:
    """Return what a meld scores, plus what its cards no longer count against the hand."""
    return meld_points(cards) + held_points(as_held(cards))


def _points_of_each(cards: Melded) -> list[int]:
    held = as_held(cards)
    low_ace = held[0].rank == ACE and cards[1].rank != ACE
    return [LOW_ACE_POINTS if low_ace else points(held[0]), *map(points, held[1:])]


def arranged(cards: Melded) -> Melded:
    """Put a meld's cards in table order. Raises a refusal that says why they make none."""
    wilds = Counter(card for card in cards if isinstance(card, Wild))
    melds = melds_of(as_held(cards))
    for meld in melds:
        if wilds == Counter(card for card in meld if isinstance(card, Wild)):
            return meld
    raise refusals.Misnamed(melds[0])


def melds_of(cards: Hand) -> list[Melded]:
    """List the melds that use just these cards, in table order. Raises a refusal if there is none.

    Only jokers make more than one. A set comes first, and then the runs from the highest down.
    """
    natural = naturals(cards)
    if len(set(natural)) < len(natural):
        raise refusals.Twins(next(card for card, times in Counter(natural).items() if times > 1))
    if len(cards) < SHORTEST:
        raise refusals.TooFew
    if not natural:
        raise refusals.OnlyJokers
    one_rank = all(card.rank == natural[0].rank for card in natural)
    one_suit = all(card.suit == natural[0].suit for card in natural)
    if not (one_rank or one_suit):
        raise refusals.Mixed(cards)
    melds = _runs_of(natural, len(cards)) if one_suit and len(cards) <= LONGEST_RUN else []
    if one_rank and len(cards) <= LARGEST_SET:
        jokers = (WILDS[natural[0].rank, None],) * (len(cards) - len(natural))
        melds.insert(0, (*sorted(natural), *jokers))
    if not melds:
        raise refusals.TooMany
    return melds


def _runs_of(natural: Hand, length: int) -> list[Melded]:
    """List the runs of this length that hold all of a suit's cards. Raises if there is none."""
    suit, ranks = natural[0].suit, {card.rank for card in natural}
    ace_high = {HIGH_ACE if rank == ACE else rank for rank in ranks}
    lowest = {
        low
        for heights in (ranks, ace_high)
        for low in range(max(ACE, max(heights) - length + 1), min(heights) + 1)
        # A whole suit fits either way, and then its ace goes high, as it does in a lay-off.
        if low + length - 1 <= HIGH_ACE and (low, length) != (ACE, LONGEST_RUN)
    }
    if lowest:
        runs = (run_at(suit, low, length) for low in sorted(lowest, reverse=True))
        return [with_jokers(run, natural) for run in runs]
    if {KING, ACE, 2} <= ranks or (length == SHORTEST and {KING, 2} == ranks):
        raise refusals.TurnsCorner
    heights = min(ace_high, ranks, key=lambda heights: max(heights) - min(heights))
    span = run_at(suit, min(heights), max(heights) - min(heights) + 1)
    raise refusals.Gap(tuple(card for card in span if card not in natural), length - len(natural))


def run_at(suit: Suit, low: int, length: int) -> Hand:
    return tuple(card_at(suit, height) for height in range(low, low + length))


def with_jokers(run: Hand, held: Container[Card]) -> Melded:
    """Put a joker in place of each card of a run that is not held."""
    return tuple([card if card in held else WILDS[card.rank, card.suit] for card in run])
