"""Who sits with whom. Entrants are known by their numbers."""

from collections import Counter
from collections.abc import Iterable, Mapping
from fractions import Fraction
from functools import cache
from itertools import chain, combinations, groupby, islice, permutations
from operator import add, sub
from random import Random

Seating = list[tuple[int, ...]]
Meetings = Counter[tuple[int, int]]
"""How often two entrants have shared a table, under both orders of the pair."""

_TRIES = 8


def seats_everybody(limits: range) -> bool:
    """Whether any number of people, from a table's fewest, can be split into such tables."""
    return 2 * limits[0] - 1 in limits


def table_sizes(people: int, wanted: int, limits: range) -> list[int]:
    """Split people into tables as near the `wanted` size as can be, the largest first."""
    counts = (
        count
        for count in range(1, people + 1)
        if people // count in limits and -(-people // count) in limits
    )
    count = min(counts, key=lambda count: abs(Fraction(people, count) - wanted))
    size, larger = divmod(people, count)
    return [size + (table < larger) for table in range(count)]


def meetings_at(tables: Iterable[Iterable[int]]) -> Meetings:
    return Counter(chain.from_iterable(permutations(table, 2) for table in tables))


def seat(points: Mapping[int, Fraction], sizes: list[int], met: Meetings, rng: Random) -> Seating:
    """Seat people in order of points and, among equals, apart from those whom they have met.

    At tables of two, keeping them apart comes before points.
    """
    in_pairs = sizes[-1] == 2 and sum(sizes) // 2 == len(sizes)
    paired = _in_new_pairs(_by_points(points, rng), met) if in_pairs else None
    tables = paired or _in_order(points, sizes, met, rng)
    # So that points do not decide who plays after whom.
    return [tuple(rng.sample(table, len(table))) for table in tables]


def _by_points(points: Mapping[int, Fraction | int], rng: Random) -> tuple[int, ...]:
    return tuple(sorted(rng.sample(list(points), len(points)), key=lambda e: -points[e]))


def _in_new_pairs(order: tuple[int, ...], met: Meetings) -> list[list[int]] | None:
    """Pair each in turn with the nearest whom they have not met, if any such draw exists.

    An odd field has one table of three, where a repeat is allowed if nothing else will do. Nobody
    has met many, so the search backtracks only among the last few.
    """

    @cache
    def draw(rest: tuple[int, ...], lenient: bool) -> list[list[int]] | None:
        if not rest:
            return []
        for size in (3, 2) if len(rest) % 2 else (2,):
            for others in combinations(rest[1:], size - 1):
                table = [rest[0], *others]
                if (lenient and size == 3) or not any(_repeats(e, table, met) for e in table):
                    later = draw(tuple(each for each in rest if each not in table), lenient)
                    if later is not None:
                        return [table, *later]
        return None

    return draw(order, False) or draw(order, True)


def _in_order(
    points: Mapping[int, Fraction], sizes: list[int], met: Meetings, rng: Random
) -> list[list[int]]:
    width = max(points) + 1
    grid = {entrant: [0] * width for entrant in points}
    for (one, other), times in met.items():
        if one in grid and other in grid:
            grid[one][other] = times
    # Fractions are slow to compare, and only their order matters.
    steps = {score: step for step, score in enumerate(sorted(set(points.values())))}
    levels = {entrant: steps[score] for entrant, score in points.items()}
    best, fewest = [], None
    for _ in range(_TRIES):
        order = iter(_by_points(levels, rng))
        tables = [list(islice(order, size)) for size in sizes]
        repeats = _keep_apart(tables, levels, grid)
        if fewest is None or repeats < fewest:
            best, fewest = tables, repeats
        if not repeats:
            break
    return best


def _keep_apart(
    tables: list[list[int]], points: Mapping[int, int], met: Mapping[int, list[int]]
) -> int:
    """Swap entrants who have equal points for as long as that makes for fewer repeat meetings.

    `met` has a row for each entrant, of how often they have met each of the others. Returns
    the repeats that are left.
    """
    # For each table, how many repeat meetings each entrant would have there.
    repeats = [list(map(sum, zip(*(met[each] for each in table), strict=True))) for table in tables]
    chairs = [
        (table, at, row)
        for table, row in zip(tables, repeats, strict=True)
        for at in range(len(table))
    ]
    levels = [list(level) for _, level in groupby(chairs, lambda at: points[at[0][at[1]]])]
    swapped = True
    while swapped:
        swapped = False
        for level in levels:
            for here, mine, if_here in level:
                for there, theirs, if_there in level:
                    one, other = here[mine], there[theirs]
                    if not if_here[one]:
                        break
                    then = if_there[one] + if_here[other] - 2 * met[one][other]
                    if here is not there and then < if_here[one] + if_there[other]:
                        here[mine], there[theirs], swapped = other, one, True
                        change = list(map(sub, met[other], met[one]))
                        if_here[:], if_there[:] = (
                            map(add, if_here, change),
                            map(sub, if_there, change),
                        )
    return sum(if_here[here[mine]] for here, mine, if_here in chairs)


def _repeats(entrant: int, table: list[int], met: Meetings) -> int:
    return sum(met.get((entrant, other), 0) for other in table)
