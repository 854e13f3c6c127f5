"""Guessing what kind of player each rival is, and what it holds, from the cards that it chose."""

from dataclasses import dataclass
from random import Random
from typing import Self

from bot.games.satti.expert.kinds import PRIOR, Cast, Kind
from bot.games.satti.expert.knowledge import Knowledge, Rival
from bot.games.satti.expert.lots import shared_out, thinned
from bot.games.satti.expert.surprise import chance_of, surprise, surprise_at
from bot.games.satti.expert.tally import Tally
from bot.games.satti.expert.worlds import Holding, Sample, Worlds, packing

_WANTED = 1 << 12
_FIRST_LOOK = 1 << 13
_FIRST_TRY = 1 << 15
_LARGEST_TRY = 1 << 19
_MOST_BITS = 24_000_000
"""In the hands of one sample. It bounds the time and the memory that a large table takes."""

Fit = dict[Kind, float]
"""For each kind, the chance that it would have played as a rival did."""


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
    """Worlds drawn in proportion to how well they explain the play so far."""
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
    """It takes back what a kind gains by having more of the worlds than its prior."""
    due = {kind: PRIOR[kind] / worlds.bit_count() for kind, worlds in cast.items()}
    return Tally.of((surprise_at(due[kind] / max(due.values())), cast[kind]) for kind in cast)
