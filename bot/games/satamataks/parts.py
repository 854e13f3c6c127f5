"""The parts that a turn with twins or jokers is made of: new melds, and rows of lay-offs.

A joker is in a part only where it lets a natural card go down. Any others can be laid off last.
"""

from collections.abc import Iterator
from itertools import count
from typing import NamedTuple

from bot.games.cards import ACE, JOKER, Card, Hand, card_at, distinct, naturals, without
from bot.games.satamataks.hands import joker_melds_in, melds_in
from bot.games.satamataks.melds import LONGEST_RUN, SHORTEST, Meld
from bot.games.satamataks.moves import End, LayDown, Melded, Wild, as_held


class Row(NamedTuple):
    """Cards to lay off one after another: at one end of a run, or a single one on a set."""

    used: Hand
    meld: int
    end: End | None
    reaches_ace: bool


Part = LayDown | Row


def parts_of(hand: Hand, melds: tuple[Meld, ...]) -> list[Part]:
    """List what a hand could table: first without jokers, and new melds before lay-offs."""
    rows = list(rows_for(hand, melds))
    return [
        *map(LayDown, melds_in(hand)),
        *(row for row in rows if JOKER not in row.used),
        *map(LayDown, needing_jokers(hand)),
        *(row for row in rows if JOKER in row.used),
    ]


def needing_jokers(hand: Hand) -> list[Melded]:
    """List the melds that have no joker to spare, one for each choice of natural cards."""
    jokers, held = hand.count(JOKER), set(hand)
    if not jokers:
        return []
    # A second run over the same cards has only their twins to draw on.
    twins = without(naturals(hand), distinct(naturals(hand))) + (JOKER,) * jokers
    found: dict[frozenset[Card], Melded] = {}
    for meld in (*joker_melds_in(hand), *joker_melds_in(twins)):
        if len(meld) == SHORTEST or not (isinstance(meld[0], Wild) or isinstance(meld[-1], Wild)):
            cards = frozenset(as_held(meld))
            if cards not in found or _promise(meld, held) >= _promise(found[cards], held):
                found[cards] = meld
    return list(found.values())


def _promise(meld: Melded, held: set[Card]) -> tuple[bool, ...]:
    """Prefer a high ace, then jokers that stand for no held card, and then two open ends."""
    displaces = any(isinstance(card, Wild) and card.card in held for card in meld)
    low_ace = meld[0] in held and meld[0].rank == ACE != meld[1].rank
    return not low_ace, not displaces, ACE not in (meld[0].rank, meld[-1].rank)


def rows_for(hand: Hand, melds: tuple[Meld, ...]) -> Iterator[Row]:
    """Yield each row of lay-offs that ends in a natural card, with jokers in any gaps."""
    held, jokers = set(hand), hand.count(JOKER)
    for number, meld in enumerate(melds, 1):
        for first, end in meld.openings:
            row: Hand = ()
            for card in beyond(meld, first, end):
                row += (card if card in held else JOKER,)
                if row.count(JOKER) > jokers:
                    break
                if card in held:
                    yield Row(row, number, end, reaches_ace=bool(end) and card.rank == ACE)


def beyond(meld: Meld, first: Card, end: End | None) -> Iterator[Card]:
    """Yield the cards that a meld could take at one of its openings, from the nearest outwards."""
    heights = count(first.rank, 1 if end is End.HIGH else -1)
    for _, height in zip(range(LONGEST_RUN - len(meld.cards)), heights, strict=False):
        yield (card := card_at(first.suit, height))
        if end is None or card.rank == ACE:
            return
