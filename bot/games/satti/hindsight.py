"""Judging a choice after the deal, by the expert's search."""

from random import Random
from statistics import fmean

from bot.games.game import Verdict
from bot.games.satti.coach import explained
from bot.games.satti.expert import appraise, play_expert, points_per_card
from bot.games.satti.moves import Move
from bot.games.satti.views import SeatView, legal

_CARDS_IN_A_MISTAKE = 0.15
_SECOND_OPINIONS = 4


def judge(view: SeatView, made: Move, rng: Random) -> Verdict[Move]:
    """The search that picks the best move does not price it, as its noise would favour that one."""
    best = play_expert(view, rng)
    mistake = _CARDS_IN_A_MISTAKE * points_per_card(view.public.rules)
    costs = _costs(view, best, rng, searches=1)
    if costs[made] >= mistake / 2:
        costs = _costs(view, best, rng, _SECOND_OPINIONS)
    return Verdict(explained(view, best), costs, mistake)


def _costs(view: SeatView, best: Move, rng: Random, searches: int) -> dict[Move, float]:
    moves = legal(view)
    margins = [appraise(view, rng, moves) for _ in range(searches)]
    return {move: max(0, fmean(each[best] - each[move] for each in margins)) for move in moves}
