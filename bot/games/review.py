"""Looking back over one seat's moves in a deal: how accurate they were, and the worst of them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from random import Random
from statistics import fmean
from typing import Any, Generic

from bot.games.game import AnyGame, Improvement, MoveT, Verdict, ViewT


@dataclass(frozen=True)
class Review(Generic[MoveT]):
    """How well one seat played a deal."""

    choices: int
    """The moves that were not forced."""
    accuracy: float | None
    """From 0 to 1: the mean of their marks. A mark halves with each `mistake` points given up."""
    mistake: float
    mistakes: Sequence[Improvement[MoveT]]
    """Worst first."""


def look_back(game: AnyGame, turns: Sequence[tuple[Any, Any]], rng: Random) -> Review[Any]:
    """Judge each of a seat's turns, given as its view and its move. The game must have a judge."""
    assert game.judge
    verdicts = {
        index: game.judge(view, made, rng)
        for index, (view, made) in enumerate(turns)
        if len(game.legal(view)) > 1
    }
    if not verdicts:
        return Review(0, None, 0, [])
    marks = (0.5 ** (v.costs[turns[index][1]] / v.mistake) for index, v in verdicts.items())
    mistake = next(iter(verdicts.values())).mistake
    return Review(len(verdicts), fmean(marks), mistake, _mistakes(turns, verdicts))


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
