"""Looking back over one seat's moves in a deal: how accurate they were, and the worst of them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import accumulate
from random import Random
from statistics import fmean
from typing import Any, Generic, NamedTuple

from bot.games.game import AnyGame, Improvement, MoveT, Verdict, ViewT

_MOST_MOVES_PRICED = 2000
"""In one review. Ordinary play offers under 700, and a hoarded rummy hand 900 at a single lay."""


class Losses(NamedTuple):
    """Points given up against the expert's moves, over all of a deal's choices."""

    own: float
    at_random: float
    """What picking among the legal moves at random would give up on average. Above zero."""


@dataclass(frozen=True)
class Review(Generic[MoveT]):
    """How well one seat played a deal."""

    choices: int
    """The moves that were judged. A forced one never is."""
    losses: Losses | None
    """None if nothing was at stake: no move on offer would have been a mistake."""
    mistakes: Sequence[Improvement[MoveT]]
    """Worst first."""
    unjudged: int = 0
    """The choices that were left out, as they had too many moves to price."""

    @property
    def accuracy(self) -> float | None:
        return match_accuracy([self])


def match_accuracy(reviews: Sequence[Review[Any]]) -> float | None:
    """Return the share of what random picks would give up that the player saved, from 0 to 1.

    The points of all the deals are added up first, so a deal counts for what was at stake in it.
    Play that is worse than random gets 0. Returns None if nothing was at stake in any deal.
    """
    graded = [review.losses for review in reviews if review.losses]
    if not graded:
        return None
    return max(0.0, 1 - sum(each.own for each in graded) / sum(each.at_random for each in graded))


def look_back(game: AnyGame, turns: Sequence[tuple[Any, Any]], rng: Random) -> Review[Any]:
    """Judge each of a seat's turns, given as its view and its move. The game must have a judge."""
    assert game.judge
    moves = [len(game.legal(view)) for view, _made in turns]
    choices = {index: count for index, count in enumerate(moves) if count > 1}
    verdicts = {index: game.judge(*turns[index], rng) for index in _affordable(choices)}
    losses, mistakes = _losses(game, turns, verdicts), _mistakes(turns, verdicts)
    return Review(len(verdicts), losses, mistakes, unjudged=len(choices) - len(verdicts))


def _affordable(choices: Mapping[int, int]) -> list[int]:
    """List the choices to judge, from each one's number of moves. The widest are left out first."""
    narrowest = sorted(choices, key=choices.__getitem__)
    so_far = zip(narrowest, accumulate(choices[index] for index in narrowest), strict=True)
    return sorted(index for index, moves in so_far if moves <= _MOST_MOVES_PRICED)


def _losses(
    game: AnyGame, turns: Sequence[tuple[ViewT, MoveT]], verdicts: Mapping[int, Verdict[MoveT]]
) -> Losses | None:
    # Smaller costs alone would make the accuracy one rough guess divided by another.
    if all(max(verdict.costs.values()) < verdict.mistake for verdict in verdicts.values()):
        return None
    own = at_random = 0.0
    for index, verdict in verdicts.items():
        view, made = turns[index]
        own += verdict.costs[made]
        # The costs may list one move under two spellings.
        at_random += fmean(verdict.costs[move] for move in game.legal(view))
    return Losses(own, at_random)


def _mistakes(
    turns: Sequence[tuple[ViewT, MoveT]], verdicts: Mapping[int, Verdict[MoveT]]
) -> list[Improvement[MoveT]]:
    found = [
        Improvement(index, verdict.best, cost, _as_good(verdict))
        for index, verdict in verdicts.items()
        if (cost := verdict.costs[turns[index][1]]) >= verdict.mistake
    ]
    return sorted(found, key=lambda mistake: -mistake.gain)


def _as_good(verdict: Verdict[MoveT]) -> tuple[MoveT, ...]:
    """List the other moves that are well short of a mistake, so that none is a close call."""
    close = (move for move, cost in verdict.costs.items() if cost < verdict.mistake / 2)
    return tuple(move for move in close if move != verdict.best.move)
