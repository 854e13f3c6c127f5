"""Looking back over a deal for choices that could clearly have been better.

One search of each choice names the suspects. Each of those is then searched again several times,
afresh, and is reported only if the searches agree beyond their noise.
"""

from collections.abc import Sequence
from random import Random
from statistics import fmean, stdev

from bot.games.game import Improvement
from bot.games.satti.coach import explained
from bot.games.satti.expert import appraise, points_per_card
from bot.games.satti.moves import Move
from bot.games.satti.rules import Rules
from bot.games.satti.views import SeatView, legal

MOST_SHOWN = 3
_MOST_TRIED = 4
_TRIALS = 6
_STANDARD_ERRORS = 4
_CARDS_WORTH_MENTIONING = 0.15


def review(choices: Sequence[tuple[SeatView, Move]], rng: Random) -> list[Improvement[Move]]:
    found = []
    for index, better in _suspects(choices, rng):
        view, made = choices[index]
        trials = (appraise(view, rng, (better, made)) for _ in range(_TRIALS))
        gains = [margin[better] - margin[made] for margin in trials]
        noise = _STANDARD_ERRORS * stdev(gains) / _TRIALS**0.5
        if fmean(gains) >= max(noise, _least_gain(view.public.rules)):
            found.append(Improvement(index, explained(view, better), fmean(gains)))
    return sorted(found, key=lambda improvement: -improvement.gain)[:MOST_SHOWN]


def _suspects(choices: Sequence[tuple[SeatView, Move]], rng: Random) -> list[tuple[int, Move]]:
    """The choices that seem to have cost most, each with the move that seems best."""
    costs: dict[tuple[int, Move], float] = {}
    for index, (view, made) in enumerate(choices):
        if len(legal(view)) > 1:
            margin = appraise(view, rng, legal(view))
            best = max(margin, key=margin.__getitem__)
            if (cost := margin[best] - margin[made]) >= _least_gain(view.public.rules):
                costs[index, best] = cost
    return sorted(costs, key=costs.__getitem__, reverse=True)[:_MOST_TRIED]


def _least_gain(rules: Rules) -> float:
    return _CARDS_WORTH_MENTIONING * points_per_card(rules)
