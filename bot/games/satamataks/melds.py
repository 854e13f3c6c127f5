"""Sets and runs: which cards make one, what it counts, and how it grows."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import combinations
from typing import Self

from bot.games.cards import ACE, HIGH_ACE, KING, Card, Suit, card_at
from bot.games.satamataks import refusals
from bot.games.satamataks.moves import End
from bot.games.satamataks.rules import LOW_ACE_POINTS, points

SHORTEST = 3


@dataclass(frozen=True)
class Meld:
    """A meld on the table."""

    cards: tuple[Card, ...]
    """A run goes upwards."""
    scorers: tuple[int, ...]
    """The seat that put each card there."""
    owner: int
    """The seat that laid it down."""

    @classmethod
    def laid(cls, cards: Sequence[Card], seat: int) -> Self:
        return cls(arranged(cards), (seat,) * len(cards), seat)

    @property
    def is_set(self) -> bool:
        return self.cards[0].rank == self.cards[1].rank

    @cached_property
    def openings(self) -> tuple[tuple[Card, End | None], ...]:
        """Each card that it would take, and at which end. A set has no ends."""
        first, last = self.cards[0], self.cards[-1]
        if self.is_set:
            family = (card_at(suit, first.rank) for suit in Suit)
            return tuple((card, None) for card in family if card not in self.cards)
        ends = ((first, -1, End.LOW), (last, 1, End.HIGH))
        beyond = ((card_at(c.suit, c.rank + step), end) for c, step, end in ends if c.rank != ACE)
        return tuple((card, end) for card, end in beyond if card not in self.cards)

    @cached_property
    def takes(self) -> tuple[Card, ...]:
        return tuple(dict.fromkeys(card for card, _ in self.openings))

    def ends_for(self, card: Card) -> tuple[End | None, ...]:
        """List the ends at which a card fits. Only an ace and a run of 2 to K have two."""
        return tuple(end for fitting, end in self.openings if fitting == card)

    def goes_low(self, card: Card, end: End | None) -> bool:
        """Return whether a card goes on the low end. One that fits both goes high by default."""
        return end is End.LOW or self.ends_for(card) == (End.LOW,)

    def points_for(self, card: Card, end: End | None = None) -> int:
        """Return what a card that fits would score here."""
        return LOW_ACE_POINTS if card.rank == ACE and self.goes_low(card, end) else points(card)

    def extended(self, card: Card, seat: int, end: End | None = None) -> Self:
        if self.goes_low(card, end):
            return type(self)((card, *self.cards), (seat, *self.scorers), self.owner)
        return type(self)((*self.cards, card), (*self.scorers, seat), self.owner)

    def scored_by(self, seat: int) -> int:
        scored = zip(self.scorers, _points_of_each(self.cards), strict=True)
        return sum(value for scorer, value in scored if scorer == seat)


def meld_points(cards: Sequence[Card]) -> int:
    """Score a meld whose cards are in table order."""
    return sum(_points_of_each(cards))


def _points_of_each(cards: Sequence[Card]) -> list[int]:
    low_ace = cards[0].rank == ACE and cards[1].rank != ACE
    return [LOW_ACE_POINTS if low_ace else points(cards[0]), *map(points, cards[1:])]


def check_no_repeats(cards: Sequence[Card]) -> None:
    if len(set(cards)) < len(cards):
        raise refusals.Repeated(next(card for card, times in Counter(cards).items() if times > 1))


def arranged(cards: Sequence[Card]) -> tuple[Card, ...]:
    """Put a meld's cards in table order. Raises a refusal that says why they make none."""
    check_no_repeats(cards)
    if len(cards) < SHORTEST:
        raise refusals.TooFew
    ranks, suit = {card.rank for card in cards}, cards[0].suit
    if len(ranks) == 1:
        return tuple(sorted(cards))
    if any(card.suit != suit for card in cards):
        raise refusals.Mixed(tuple(cards))

    ace_high = {HIGH_ACE if rank == ACE else rank for rank in ranks}
    # A whole suit fits either way, and then its ace goes high, as it does in a lay-off.
    heights = min(ace_high, ranks, key=lambda heights: max(heights) - min(heights))
    run = tuple(card_at(suit, height) for height in range(min(heights), max(heights) + 1))
    if len(run) == len(cards):
        return run
    if {KING, ACE, 2} <= ranks:
        raise refusals.TurnsCorner
    raise refusals.Gap(tuple(card for card in run if card not in cards))


def melds_in(hand: Collection[Card]) -> Iterator[tuple[Card, ...]]:
    """Return every set and run that could be laid from a hand, each in table order."""
    by_rank: dict[int, list[Card]] = {}
    held = set(hand)
    for card in sorted(hand):
        by_rank.setdefault(card.rank, []).append(card)
        yield from _runs_from(card, held)
    for family in by_rank.values():
        for size in range(SHORTEST, len(family) + 1):
            yield from combinations(family, size)


def _runs_from(first: Card, hand: Collection[Card]) -> Iterator[tuple[Card, ...]]:
    longest = _longest_run_from(first)
    for length, card in enumerate(longest, 1):
        if card not in hand:
            return
        if length >= SHORTEST:
            yield longest[:length]


@cache
def _longest_run_from(first: Card) -> tuple[Card, ...]:
    # A whole suit counts once, from its two.
    heights = range(first.rank, KING if first.rank == ACE else HIGH_ACE + 1)
    return tuple(card_at(first.suit, height) for height in heights)
