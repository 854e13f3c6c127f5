"""Looking back over a deal for choices that could clearly have been better.

The expert names the suspects. Each is then tried in many guesses at the hidden hands, made from
what the player knew at the time, and is reported only if the play-outs agree beyond their noise.
"""

from collections.abc import Sequence
from itertools import islice
from random import Random
from statistics import fmean, stdev

from bot.games.game import Improvement
from bot.games.satti.coach import explained
from bot.games.satti.expert import appraise, play_expert
from bot.games.satti.expert.knowledge import Knowledge
from bot.games.satti.expert.playout import margins
from bot.games.satti.expert.worlds import worlds
from bot.games.satti.moves import PASS, Move
from bot.games.satti.rules import SEVEN, Rules
from bot.games.satti.views import SeatView, legal

MOST_SHOWN = 3
_MOST_TRIED = 5
_CHAINS = 16
_WORLDS_PER_CHAIN = 48
_STANDARD_ERRORS = 3
_CARDS_WORTH_MENTIONING = 0.15


def review(choices: Sequence[tuple[SeatView, Move]], dice: Random) -> list[Improvement[Move]]:
    found = []
    for index, better in _suspects(choices, dice):
        view, made = choices[index]
        gain, error = _trial(view, better, made, dice)
        if gain >= max(_STANDARD_ERRORS * error, _least_gain(view.public.rules)):
            found.append(Improvement(index, explained(view, better), gain))
    return sorted(found, key=lambda improvement: -improvement.gain)[:MOST_SHOWN]


def _suspects(choices: Sequence[tuple[SeatView, Move]], dice: Random) -> list[tuple[int, Move]]:
    """Where the expert disagrees most, and what it would have played."""
    doubts: dict[tuple[int, Move], float] = {}
    for index, (view, made) in enumerate(choices):
        if len(legal(view)) > 1 and (better := play_expert(view, dice)) != made:
            worth = appraise(view)
            doubts[index, better] = worth[better] - worth[made]
    return sorted(doubts, key=doubts.__getitem__, reverse=True)[:_MOST_TRIED]


def _trial(view: SeatView, better: Move, made: Move, dice: Random) -> tuple[float, float]:
    """The points that `better` gains over `made`, and the standard error of that."""
    known = Knowledge.of(view)
    pair = [0 if move is PASS else known.board.bit[move] for move in (better, made)]
    # The worlds of one chain are alike, so only whole chains count as independent evidence.
    gains = []
    for _ in range(_CHAINS):
        chain = islice(worlds(known, dice), _WORLDS_PER_CHAIN)
        results = (margins(known, world, pair, dice) for world in chain)
        gains.append(fmean(with_better - with_made for with_better, with_made in results))
    return fmean(gains), stdev(gains) / _CHAINS**0.5


def _least_gain(rules: Rules) -> float:
    in_pips = rules.scoring == "pips" and rules.finish == "first"
    return _CARDS_WORTH_MENTIONING * (SEVEN if in_pips else 1)
