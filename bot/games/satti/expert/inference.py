"""Guessing what kind of player each rival is, and what it holds, from the cards that it chose."""

from bisect import bisect, bisect_left
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from itertools import accumulate, product
from math import exp2, log2
from operator import or_
from random import Random
from typing import Self

from bot.games.cards import Card
from bot.games.satti.expert.kinds import PRIOR, Cast, Kind, Liking, liking
from bot.games.satti.expert.knowledge import Knowledge, Rival, Turn
from bot.games.satti.expert.worlds import (
    Holding,
    Sample,
    Tally,
    Worlds,
    count,
    packing,
    union,
    without,
)
from bot.games.satti.moves import PASS
from bot.games.satti.rules import Rules

_STEPS_PER_HALVING = 4

_FEWEST = 300
"""Evidence that would leave fewer worlds than this is let go: too few are worse than too vague."""
_FAITHFUL = 0.9
"""The share of the evidence's weight that must be kept, if there are worlds to spare."""
_LOT_DIGITS = 4
_COIN_DIGITS = 10

_WANTED = 1 << 12
_FIRST_LOOK = 1 << 13
_FIRST_TRY = 1 << 15
_LARGEST_TRY = 1 << 19
_MOST_BITS = 24_000_000
"""In the hands of one sample. It bounds the time and the memory that a large table takes."""

Fit = dict[Kind, float]
"""For each kind, the chance that it would have played as a rival did."""


def surprise_at(chance: float) -> int:
    """Turn a chance into a logarithm, so that surprises add up where chances would multiply."""
    return round(-_STEPS_PER_HALVING * log2(chance))


def chance_of(surprise: int) -> float:
    return exp2(-surprise / _STEPS_PER_HALVING)


def surprise(rules: Rules, rival: Rival, held: Holding, cast: Cast) -> Tally:
    """Return how unlikely a rival's turns were in each world, given its cards and kind there."""
    everywhere = union(cast.values())
    hand = held | {turn.move: everywhere for turn in rival.turns if turn.move is not PASS}
    by_lapses: dict[float, Worlds] = defaultdict(int)
    for kind, worlds in cast.items():
        by_lapses[kind.lapses] |= worlds

    @cache
    def liked(card: Card) -> Liking:
        return liking(rules, card, hand, cast)

    def at_turn(turn: Turn) -> Iterator[tuple[int, Worlds]]:
        others = [card for card in turn.allowed if card != turn.move and hand.get(card)]
        if not (others or turn.may_pass):
            return
        if turn.move is PASS:
            outdone, ties = union(hand[card] for card in others), Tally()
        else:
            outdone, ties = _compared(liked(turn.move), [liked(card) for card in others])
        tied = ties.split(without(everywhere, outdone))
        shares = {0: outdone} | {1 / (1 + equals): worlds for equals, worlds in tied.items()}
        could_have_passed = turn.may_pass and turn.move is not PASS
        for spurned, where in count(hand[card] for card in others).split(everywhere).items():
            at_random = 1 / (1 + spurned + could_have_passed)
            for (share, sharing), (lapses, lapsing) in product(shares.items(), by_lapses.items()):
                if worlds := where & sharing & lapsing:
                    yield surprise_at(lapses * at_random + (1 - lapses) * share), worlds

    return sum((Tally.of(at_turn(turn)) for turn in rival.turns), Tally())


def _compared(chosen: Liking, others: list[Liking]) -> tuple[Worlds, Tally]:
    """Find the worlds in which another card is liked more, and how many are liked as much."""
    worths = sorted(chosen)
    below = [0, *accumulate((chosen[worth] for worth in worths), or_)]
    outdone = union(
        worlds & below[bisect_left(worths, worth)]
        for other in others
        for worth, worlds in other.items()
        if worth > worths[0]
    )
    equals = (union(chosen[w] & other[w] for w in chosen if w in other) for other in others)
    return outdone, count(equals)


def shared_out(odds: dict[Kind, float], worlds: Worlds, rng: Random) -> Cast:
    """Give each world a kind at random, roughly by the odds. A long shot may get none."""
    lots = _dice(_LOT_DIGITS, worlds, rng).split(worlds)
    kinds, bounds = list(odds), list(accumulate(odds.values()))
    cast: Cast = defaultdict(int)
    for number, lot in enumerate(lots.values()):
        cast[kinds[bisect(bounds, bounds[-1] * (number + 0.5) / len(lots))]] |= lot
    return dict(cast)


def thinned(by_surprise: dict[int, Worlds], rng: Random) -> Worlds:
    """Keep each world with a chance that falls as its surprise rises."""
    par = _par({level: worlds.bit_count() for level, worlds in by_surprise.items()})
    outcomes = 1 << _COIN_DIGITS
    chances = Tally.of(
        (int(outcomes * min(1, chance_of(level - par))), worlds)
        for level, worlds in by_surprise.items()
    )
    # A roll of the dice and a world's chance overflow together just that often.
    rolled = chances + _dice(_COIN_DIGITS, union(by_surprise.values()), rng)
    return rolled.digits[_COIN_DIGITS]


def _par(counts: dict[int, int]) -> int:
    """Choose the greatest surprise to forgive. More worlds survive, but less truly weighed."""
    levels = sorted(counts)
    par = levels[0]
    survivors = 0.0
    for level in levels:
        due = [(counts[each], chance_of(each - level)) for each in levels]
        kept = sum(worlds * min(1, chance) for worlds, chance in due)
        faithful = kept >= _FAITHFUL * sum(worlds * chance for worlds, chance in due)
        if survivors >= _FEWEST and not faithful:
            break
        par, survivors = level, kept
    return par


def _dice(digits: int, worlds: Worlds, rng: Random) -> Tally:
    return Tally(tuple(rng.getrandbits(worlds.bit_length()) for _ in range(digits)))


@dataclass(frozen=True)
class Belief:
    """Worlds that are all equally likely. Each gives every rival a hand and a kind."""

    worlds: Worlds
    hands: dict[int, Holding]
    casts: dict[int, Cast]

    def packed(self, size: int) -> Self:
        pack = packing(self.worlds, size)
        return type(self)(
            pack(self.worlds),
            {s: {card: pack(held) for card, held in h.items()} for s, h in self.hands.items()},
            {s: {kind: pack(being) for kind, being in c.items()} for s, c in self.casts.items()},
        )


def infer(known: Knowledge, rng: Random) -> Belief:
    """Draw worlds in proportion to how well they explain the play so far."""
    glimpse = Sample.dealt(known, _FIRST_LOOK, rng)
    fits = {rival.seat: _fit(known, rival, glimpse, rng) for rival in known.rivals}
    belief = _survivors(known, fits, _FIRST_TRY, rng)
    affordable = min(_LARGEST_TRY, _MOST_BITS // (len(known.rivals) * len(known.unseen)))
    size = min(affordable, _FIRST_TRY * _WANTED // belief.worlds.bit_count())
    if size >= 2 * _FIRST_TRY:
        belief = _survivors(known, fits, size, rng)
    return belief.packed(_WANTED)


def _fit(known: Knowledge, rival: Rival, sample: Sample, rng: Random) -> Fit:
    cast = shared_out(dict.fromkeys(PRIOR, 1), sample.worlds, rng)
    surprises = surprise(known.rules, rival, sample.hands[rival.seat], cast)
    return {
        kind: sum(chance_of(s) * some.bit_count() for s, some in surprises.split(worlds).items())
        / worlds.bit_count()
        for kind, worlds in cast.items()
    }


def _survivors(known: Knowledge, fits: dict[int, Fit], size: int, rng: Random) -> Belief:
    sample = Sample.dealt(known, size, rng)
    casts, surprises = {}, Tally()
    for rival in known.rivals:
        # Few worlds would survive if most were spent on kinds that do not fit.
        odds = {kind: PRIOR[kind] * fit for kind, fit in fits[rival.seat].items()}
        cast = casts[rival.seat] = shared_out(odds, sample.worlds, rng)
        surprises += _handicap(cast) + surprise(known.rules, rival, sample.hands[rival.seat], cast)
    return Belief(thinned(surprises.split(sample.worlds), rng), sample.hands, casts)


def _handicap(cast: Cast) -> Tally:
    """Take back what a kind gains by having more of the worlds than its prior."""
    due = {kind: PRIOR[kind] / worlds.bit_count() for kind, worlds in cast.items()}
    return Tally.of((surprise_at(due[kind] / max(due.values())), cast[kind]) for kind in cast)
