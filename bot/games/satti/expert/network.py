"""A small neural network that values moves.

It keeps a vector for each rival in each arm. A layer updates every such cell from itself, its arm,
its rival and the whole table, with the same weights everywhere, so it suits any number of seats.
"""

from collections.abc import Iterable, Sequence
from functools import cache
from importlib.resources import files
from operator import mul

from bot.games.satti.expert.board import Cards
from bot.games.satti.expert.clues import Clue, Sight, move_clue

Vector = list[float]
Row = list[Vector]
"""One arm's cells, by rival."""

_WIDTH = 32
_SCALE = 1000
_TYPICAL_ARMS = 4


def values(sight: Sight, moves: Sequence[Cards]) -> list[float]:
    """Each move's worth in cards of margin. Only the differences between them mean anything."""
    grid = _Layer(0, _first_cells(sight)).rows()
    last = _Layer(1, grid)
    context = _through("from_context", 0, last.table)
    worth = []
    for move in moves:
        opened = (_mean(last.row(arm)) for arm, gate in enumerate(sight.gates) if gate == move)
        effect = _through("from_move", 0, _sum([[0.0] * _WIDTH, *opened]))
        hidden = _activated([effect, context, *_vectors([move_clue(move)])])
        worth.append(sum(map(mul, hidden, _weights()["value", 0, 0])))
    return worth


class _Layer:
    """Rows are worked out on demand, because the last layer needs only the arms that can open."""

    def __init__(self, number: int, grid: list[Row]) -> None:
        self._number, self._grid = number, grid
        rivals = [_sum(column, 1 / _TYPICAL_ARMS) for column in zip(*grid, strict=True)]
        self.table = _mean(rivals)
        shared = [_through("from_table", number, self.table), _weights()["bias", number, 0]]
        self._rivals = [_sum([_through("from_rival", number, rival), *shared]) for rival in rivals]

    def row(self, arm: int) -> Row:
        cells = self._grid[arm]
        shared = _through("from_arm", self._number, _mean(cells))
        return [
            _activated([_through("from_cell", self._number, cell), shared, rival])
            for cell, rival in zip(cells, self._rivals, strict=True)
        ]

    def rows(self) -> list[Row]:
        return [self.row(arm) for arm in range(len(self._grid))]


def _first_cells(sight: Sight) -> list[Row]:
    rivals = [_sum(_vectors(sight.table + clues)) for clues in sight.rivals]
    arms = [_sum(_vectors(clues)) for clues in sight.arms]
    return [
        [_activated([arm, rival, *_vectors(cell)]) for rival, cell in zip(rivals, row, strict=True)]
        for arm, row in zip(arms, sight.cells, strict=True)
    ]


def _vectors(clues: Iterable[Clue]) -> list[Vector]:
    weights = _weights()
    return [weights[clue] for clue in clues]


def _sum(vectors: Iterable[Vector], scale: float = 1) -> Vector:
    return [total * scale for total in map(sum, zip(*vectors, strict=True))]


def _mean(vectors: Sequence[Vector]) -> Vector:
    return _sum(vectors, 1 / len(vectors))


def _activated(vectors: Iterable[Vector]) -> Vector:
    return [total if total > 0 else 0.0 for total in map(sum, zip(*vectors, strict=True))]


def _through(matrix: str, layer: int, vector: Vector) -> Vector:
    return [sum(map(mul, row, vector)) for row in _matrix(matrix, layer)]


@cache
def _matrix(name: str, layer: int) -> list[Vector]:
    return [_weights()[name, layer, row] for row in range(_WIDTH)]


@cache
def _weights() -> dict[tuple[str, int, int], Vector]:
    """Each line of the file is a name, two numbers, a colon and a vector in thousandths."""
    weights = {}
    for line in (files(__package__) / "weights.txt").read_text("ascii").splitlines():
        label, vector = line.split(":")
        name, first, second = label.split()
        weights[name, int(first), int(second)] = [int(part) / _SCALE for part in vector.split()]
    return weights
