"""Table sizes and seating, for every number of entrants."""

from collections import Counter
from fractions import Fraction
from itertools import permutations
from random import Random

import pytest

from bot.competitions.tournaments.pairing import meetings_at, seat, seats_everybody, table_sizes
from bot.games.registry import GAMES

EVERY_FIELD = range(2, 121)


@pytest.mark.parametrize(
    ("people", "wanted", "game", "sizes"),
    [
        (14, 4, "satti", [4, 4, 3, 3]),
        (5, 4, "satti", [5]),
        (5, 4, "satamataks", [3, 2]),
        (11, 6, "satamataks", [6, 5]),
        (3, 2, "satti", [3]),
        (2, 10, "satti", [2]),
        (12, 5, "satti", [6, 6]),
        (120, 4, "satti", [4] * 30),
    ],
)
def test_table_sizes(people, wanted, game, sizes):
    assert table_sizes(people, wanted, GAMES[game].table_sizes(wanted)) == sizes


@pytest.mark.parametrize("fewest", range(2, 6))
def test_it_is_known_beforehand_whether_a_game_can_seat_every_field(fewest):
    for most in range(fewest, 11):
        limits = range(fewest, most + 1)
        fields = range(fewest, 31)
        splits = all(any(t * fewest <= n <= t * most for t in range(1, n)) for n in fields)
        assert seats_everybody(limits) == splits


def test_no_other_number_of_tables_is_nearer_to_the_size_asked_for(game):
    limits = GAMES[game].seats
    for people in EVERY_FIELD:
        for wanted in limits:
            sizes = table_sizes(people, wanted, limits)
            assert sum(sizes) == people
            assert max(sizes) - min(sizes) <= 1
            assert set(sizes) <= set(limits)
            miss = abs(Fraction(people, len(sizes)) - wanted)
            for other in range(-(-people // limits[-1]), people // limits[0] + 1):
                assert (abs(Fraction(people, other) - wanted), other) >= (miss, len(sizes))


def test_everyone_is_seated_once_with_the_leaders_together():
    for people in EVERY_FIELD:
        rng, sizes = Random(people), table_sizes(people, 4, GAMES["satti"].seats)
        first = seat(dict.fromkeys(range(people), Fraction()), sizes, Counter(), rng)
        points = {entrant: Fraction(rng.choice((0, 4, 8, 12))) for entrant in range(people)}

        tables = seat(points, sizes, meetings_at(first), rng)

        assert [len(table) for table in tables] == sizes
        assert sorted(entrant for table in tables for entrant in table) == list(range(people))
        by_table = [sorted((points[entrant] for entrant in t), reverse=True) for t in tables]
        assert [each for table in by_table for each in table] == sorted(points.values())[::-1]


@pytest.mark.parametrize("people", [16, 20, 40, 120])
def test_among_equal_points_those_who_have_met_are_kept_apart(people):
    rng, level, sizes = (
        Random(people),
        dict.fromkeys(range(people), Fraction(6)),
        [4] * (people // 4),
    )
    met = meetings_at(seat(level, sizes, Counter(), rng))
    assert not met & meetings_at(seat(level, sizes, met, rng))


def test_the_first_round_is_drawn_at_random():
    level = dict.fromkeys(range(8), Fraction())
    draws = (seat(level, [4, 4], Counter(), Random(seed)) for seed in range(700))
    met = meetings_at(table for tables in draws for table in tables)
    # Any two share a table three times in seven.
    assert len(met) == 8 * 7
    assert all(250 < times < 350 for times in met.values())


def can_all_meet_anew(entrants, met):
    """By trying every order. In an odd field, the first three are no pair."""
    in_pairs = (order[3 * (len(entrants) % 2) :] for order in permutations(entrants))
    return any(
        not any(met[pair] for pair in zip(order[::2], order[1::2], strict=True))
        for order in in_pairs
    )


@pytest.mark.parametrize("people", [*range(2, 25), 61, 120])
def test_at_tables_of_two_no_pair_meets_again_while_any_draw_avoids_that(people):
    rng, sizes = Random(people), table_sizes(people, 2, GAMES["satti"].seats)
    for _tournament in range(20 if people < 8 else 2):
        points, met = dict.fromkeys(range(people), Fraction()), Counter()
        for rounds_played in range(10):
            tables = seat(points, sizes, met, rng)
            assert sorted(map(len, tables), reverse=True) == sizes
            assert sorted(entrant for table in tables for entrant in table) == list(points)
            if meetings_at(table for table in tables if len(table) == 2) & met:
                # With half the field still to meet, a draw always exists (Dirac's theorem).
                assert rounds_played * (1 + people % 2) >= people // 2 - 1
                assert people > 8 or not can_all_meet_anew(points, met)
            met += meetings_at(tables)
            for table in tables:
                points[rng.choice(table)] += 12
