"""Drawing lots in every world at once."""

from bisect import bisect
from collections import defaultdict
from itertools import accumulate
from random import Random

from bot.games.satti.expert.kinds import Cast, Kind
from bot.games.satti.expert.surprise import chance_of
from bot.games.satti.expert.tally import Tally
from bot.games.satti.expert.worlds import Worlds, union

_FEWEST = 300
"""Evidence that would leave fewer worlds than this is let go: too few are worse than too vague."""
_FAITHFUL = 0.9
"""The share of the evidence's weight that must be kept, if there are worlds to spare."""
_LOT_DIGITS = 4
_COIN_DIGITS = 10


def shared_out(odds: dict[Kind, float], worlds: Worlds, rng: Random) -> Cast:
    """Each world gets a kind at random, roughly by the odds. A long shot may get none."""
    lots = _dice(_LOT_DIGITS, worlds, rng).split(worlds)
    kinds, bounds = list(odds), list(accumulate(odds.values()))
    cast: Cast = defaultdict(int)
    for number, lot in enumerate(lots.values()):
        cast[kinds[bisect(bounds, bounds[-1] * (number + 0.5) / len(lots))]] |= lot
    return dict(cast)


def thinned(by_surprise: dict[int, Worlds], rng: Random) -> Worlds:
    """Each world is kept with a chance that falls as its surprise rises."""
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
    """The greatest surprise that is forgiven. More worlds then survive, but less truly weighed."""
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
