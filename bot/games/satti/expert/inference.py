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

from bot.games.cards import Card
from bot.games.satti.expert.knowledge import Knowledge, Rival
from bot.games.satti.expert.liking import Liking, liking
from bot.games.satti.expert.worlds import Sample, Worlds, union
from bot.games.satti.moves import PASS
from bot.games.satti.rules import Rules

DEALT = 1 << 17
KEPT = 1 << 12
_FEWEST = 400
# A rival's first slip halves a world's chance this many times, and a second once more.
# Further slips cost nothing: by then the likelier story is a rival who plays some other way.
_HALVINGS = 4


def likely_worlds(known: Knowledge, dice: Random) -> Sample:
    sample = Sample.dealt(known, DEALT, dice)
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
            thinned = worlds ^ (doubted & dice.getrandbits(DEALT))
            if thinned.bit_count() >= _FEWEST:
                worlds = thinned
    return replace(sample, worlds=worlds).packed(KEPT)


def slips(rules: Rules, rival: Rival, sample: Sample) -> Iterator[Worlds]:
    """For each of a rival's turns, the worlds in which it was a slip."""
    played = {move: sample.worlds for move, _ in rival.turns if move is not PASS}
    hand = sample.hands[rival.seat] | played

    @cache
    def liked(card: Card) -> Liking:
        return liking(rules, card, hand)

    for move, fitting in rival.turns:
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
