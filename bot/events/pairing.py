"""Who sits with whom. Entrants are known by their numbers."""

from collections import Counter
from collections.abc import Iterable, Mapping
from fractions import Fraction
from itertools import groupby, islice, permutations
from random import Random

Seating = list[tuple[int, ...]]
Meetings = Counter[tuple[int, int]]
"""How often two entrants have shared a table, under both orders of the pair."""

_TRIES = 8


def seats_everybody(limits: range) -> bool:
    """Whether any number of people, from a table's fewest, can be split into such tables."""
    return 2 * limits[0] - 1 in limits


def table_sizes(people: int, wanted: int, limits: range) -> list[int]:
    """The largest first."""
    counts = (
        count
        for count in range(1, people + 1)
        if people // count in limits and -(-people // count) in limits
    )
    count = min(counts, key=lambda count: abs(Fraction(people, count) - wanted))
    size, larger = divmod(people, count)
    return [size + (table < larger) for table in range(count)]


def meetings_at(tables: Iterable[Iterable[int]]) -> Meetings:
    return Counter(pair for table in tables for pair in permutations(table, 2))


def seat(points: Mapping[int, Fraction], sizes: list[int], met: Meetings, rng: Random) -> Seating:
    """In order of points, and among equal points apart from those whom they have met."""
    best, fewest = [], None
    for _ in range(_TRIES):
        order = iter(sorted(rng.sample(list(points), len(points)), key=lambda e: -points[e]))
        tables = [list(islice(order, size)) for size in sizes]
        _keep_apart(tables, points, met)
        repeats = sum(_repeats(entrant, table, met) for table in tables for entrant in table)
        if fewest is None or repeats < fewest:
            best, fewest = tables, repeats
        if not repeats:
            break
    # So that points do not decide who plays after whom.
    return [tuple(rng.sample(table, len(table))) for table in best]


def _keep_apart(tables: list[list[int]], points: Mapping[int, Fraction], met: Meetings) -> None:
    """Swap entrants who have equal points for as long as that makes for fewer repeat meetings."""
    chairs = [(table, index) for table in tables for index in range(len(table))]
    levels = [list(level) for _, level in groupby(chairs, lambda at: points[at[0][at[1]]])]
    swapped = True
    while swapped:
        swapped = False
        for level in levels:
            for here, mine in level:
                for there, theirs in level:
                    one, other = here[mine], there[theirs]
                    if not _repeats(one, here, met):
                        break
                    now = _repeats(one, here, met) + _repeats(other, there, met)
                    then = _repeats(one, there, met) + _repeats(other, here, met)
                    if here is not there and then - 2 * met[one, other] < now:
                        here[mine], there[theirs], swapped = other, one, True


def _repeats(entrant: int, table: list[int], met: Meetings) -> int:
    return sum(met.get((entrant, other), 0) for other in table)
