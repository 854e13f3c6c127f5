"""Keeping the worlds that explain the cards which the rivals chose.

A slip is a turn on which steady, holding that world's hand, would have done something else.
Slips make a world less likely but never rule it out, because people do not play like steady.
"""

from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from itertools import accumulate
from operator import or_
from random import Random
from statistics import fmean
from typing import NamedTuple

from bot.games.cards import Card
from bot.games.satti.expert.knowledge import Knowledge, Rival
from bot.games.satti.expert.liking import Liking, liking
from bot.games.satti.expert.worlds import Sample, Worlds, union
from bot.games.satti.moves import PASS
from bot.games.satti.rules import Rules

_WANTED = 1 << 12
_FIRST_TRY = 1 << 15
_LARGEST_TRY = 1 << 19
_MOST_BITS = 40_000_000
"""In the hands of one sample. It bounds the time and the memory that a large table takes."""
_FEWEST = 150
"""Evidence that would leave fewer worlds than this is let go: too few are worse than too vague."""
_HALVINGS = 7
"""Of a world's chance, for a rival's first slip. A second slip halves it once more, and further
ones cost nothing: by then the likelier story is a rival who plays in some other way."""


class Belief(NamedTuple):
    sample: Sample
    misfit: float
    """From 0 to 1: the share of the rivals who have slipped, in the average world."""


def infer(known: Knowledge, rng: Random) -> Belief:
    """Worlds drawn in proportion to how well they explain the play so far."""
    sample, misfit = _survivors(known, _FIRST_TRY, rng)
    affordable = min(_LARGEST_TRY, _MOST_BITS // (len(known.rivals) * len(known.unseen)))
    size = min(affordable, _FIRST_TRY * _WANTED // sample.worlds.bit_count())
    if size >= 2 * _FIRST_TRY:
        sample, misfit = _survivors(known, size, rng)
    return Belief(sample.packed(_WANTED), misfit)


def _survivors(known: Knowledge, size: int, rng: Random) -> Belief:
    sample = Sample.dealt(known, size, rng)
    once, twice = [], []
    for rival in known.rivals:
        first = second = 0
        for slipped in slips(known.rules, rival, sample):
            second |= first & slipped
            first |= slipped
        once.append(first)
        twice.append(second)

    worlds = sample.worlds
    for doubted in once * _HALVINGS + twice:
        doubted &= worlds
        # A doubt that falls on every world favours none.
        if doubted not in (0, worlds):
            thinned = worlds ^ (doubted & rng.getrandbits(doubted.bit_length()))
            if thinned.bit_count() >= _FEWEST:
                worlds = thinned
    misfit = fmean((slipped & worlds).bit_count() for slipped in once) / worlds.bit_count()
    return Belief(replace(sample, worlds=worlds), misfit)


def slips(rules: Rules, rival: Rival, sample: Sample) -> Iterator[Worlds]:
    """For each of a rival's turns, the worlds in which it was a slip."""
    played = {move: sample.worlds for move, *_ in rival.turns if move is not PASS}
    hand = sample.hands[rival.seat] | played

    @cache
    def liked(card: Card) -> Liking:
        return liking(rules, card, hand)

    for move, fitting, _bonus in rival.turns:
        others = [card for card in fitting if card != move and hand.get(card)]
        if move is PASS:
            yield union(hand[card] for card in others)
        else:
            yield _outdone(liked(move), [liked(card) for card in others]) if others else 0


def _outdone(chosen: Liking, others: list[Liking]) -> Worlds:
    """The worlds in which one of the other cards is liked more than the chosen one."""
    worths = sorted(chosen)
    below = [0, *accumulate((chosen[worth] for worth in worths), or_)]
    return union(
        worlds & below[bisect_left(worths, worth)]
        for other in others
        for worth, worlds in other.items()
        if worth > worths[0]
    )
