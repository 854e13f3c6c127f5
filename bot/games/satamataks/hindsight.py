"""Judging a choice after the deal, by what each move leaves the rest of the turn worth."""

from random import Random

from bot.games.game import Verdict
from bot.games.satamataks.advice import advise
from bot.games.satamataks.deal import foreseen
from bot.games.satamataks.legality import lays, legal
from bot.games.satamataks.moves import Dig, Draw, Lay, Move
from bot.games.satamataks.pricing import worths
from bot.games.satamataks.views import SeatView

_MISTAKE = 5


def judge(view: SeatView, made: Move, rng: Random) -> Verdict[Move]:
    """A move that is priced above the expert's costs nothing, so a hint is never contradicted."""
    best, worth = advise(view, rng), worths(view)
    par = worth[_as_listed(view, best.move)]
    costs = {move: max(0.0, par - worth[move]) for move in legal(view)}
    costs |= {move: costs[_as_listed(view, move)] for move in (made, best.move)}
    return Verdict(best, costs, _MISTAKE)


def _as_listed(view: SeatView, move: Move) -> Move:
    """The spelling that `legal` gives to a move."""
    if isinstance(move, Lay):
        return next(lay for lay in lays(view) if foreseen(view, lay) == foreseen(view, move))
    return Draw.DISCARD if isinstance(move, Dig) and move.card == view.public.top_discard else move
