"""The melds that a hand could lay."""

from collections.abc import Collection, Iterator
from functools import cache
from itertools import combinations

from bot.games.cards import ACE, HIGH_ACE, JOKER, KING, PACK, Card, Hand, Suit, card_at
from bot.games.satamataks.melds import LARGEST_SET, SHORTEST, run_at, with_jokers
from bot.games.satamataks.moves import WILDS, Melded


def melds_in(hand: Collection[Card]) -> Iterator[Hand]:
    """Yield every set and run of natural cards in a hand, once each, in table order."""
    by_rank: dict[int, list[Card]] = {}
    held = set(hand) - {JOKER}
    for card in sorted(held):
        by_rank.setdefault(card.rank, []).append(card)
        yield from _runs_from(card, held)
    for family in by_rank.values():
        for size in range(SHORTEST, len(family) + 1):
            yield from combinations(family, size)


def _runs_from(first: Card, hand: Collection[Card]) -> Iterator[Hand]:
    longest = _longest_run_from(first)
    for length, card in enumerate(longest, 1):
        if card not in hand:
            return
        if length >= SHORTEST:
            yield longest[:length]


@cache
def _longest_run_from(first: Card) -> Hand:
    # A whole suit counts once, from its two.
    highest = KING - 1 if first.rank == ACE else HIGH_ACE
    return run_at(first.suit, first.rank, highest - first.rank + 1)


def joker_melds_in(hand: Hand) -> Iterator[Melded]:
    """Yield the melds that use a joker, in table order.

    In a run of more than three, a joker stands only for a card that the hand lacks. The other runs
    are thousands, and each can be had by laying three cards and laying off the rest.
    """
    jokers, held = hand.count(JOKER), set(hand)
    if not jokers:
        return
    for rank in range(ACE, KING + 1):
        family = [card for suit in Suit if (card := card_at(suit, rank)) in held]
        for size in range(SHORTEST, LARGEST_SET + 1):
            for wild in range(1, min(jokers, size - 1) + 1):
                wilds = (WILDS[rank, None],) * wild
                yield from (cards + wilds for cards in combinations(family, size - wild))
    for first in PACK:
        yield from _joker_runs_from(_longest_run_from(first), held, jokers)


def _joker_runs_from(longest: Hand, held: set[Card], jokers: int) -> Iterator[Melded]:
    if len(longest) < SHORTEST:
        return
    three = longest[:SHORTEST]
    natural = [card for card in three if card in held]
    for count in range(max(1, SHORTEST - jokers), SHORTEST):
        yield from (with_jokers(three, cards) for cards in combinations(natural, count))
    missing = SHORTEST - len(natural)
    for length, card in enumerate(longest[SHORTEST:], SHORTEST + 1):
        missing += card not in held
        if missing > jokers:
            return
        if 0 < missing < length:
            yield with_jokers(longest[:length], held)


def is_in_a_meld(card: Card, hand: Hand) -> bool:
    """Return whether a card of a hand is in any meld that the hand could lay."""
    jokers, held = hand.count(JOKER), set(hand)
    return any(
        (second not in held) + (third not in held) <= jokers
        for first in (held - {JOKER} if card == JOKER else [card])
        for second, third in pairs_for(first)
    )


@cache
def pairs_for(card: Card) -> tuple[Hand, ...]:
    """Return the pairs of natural cards that make a meld with this one."""
    kin = [other for other in PACK if other.suit == card.suit or other.rank == card.rank]
    return tuple(
        tuple(other for other in meld if other != card)
        for meld in melds_in(kin)
        if len(meld) == SHORTEST and card in meld
    )


@cache
def partners(card: Card) -> Hand:
    """Return the natural cards that are two thirds of a meld with this one. A joker has none."""
    pairs = () if card == JOKER else pairs_for(card)
    return tuple(sorted({other for pair in pairs for other in pair}))
