"""Points, standings and the title, over whole tournaments with no tables and no Discord."""

from dataclasses import replace
from fractions import Fraction
from itertools import combinations
from random import Random

import pytest

from bot.competitions.tournaments import steps
from bot.competitions.tournaments.points import points_for, standings
from bot.competitions.tournaments.tournament import (
    Entrant,
    Finish,
    Plan,
    Removal,
    Round,
    Sitting,
    Stage,
    Tournament,
)
from bot.games.registry import GAMES
from bot.tables.refusals import Denied, Why
from bot.tables.roster import Person
from bot.tables.setup import Channel, Setup

ORGANISER = Person(1, "P1")


def opened(people, game="satti", **plan):
    setup = Setup(GAMES[game], GAMES[game].rules()).in_channel(Channel(1, 2))
    entrants = tuple(Entrant(user, f"P{user}") for user in range(1, people + 1))
    return Tournament(1, setup, Plan(**plan), entrants, active_at=1.0)


def after(tournament, *rounds):
    """Each round is its tables, and each table a dictionary from entrant to place."""
    played = (
        Round(tuple(Sitting(tuple(table), tuple(table.values())) for table in tables))
        for tables in rounds
    )
    return replace(tournament, rounds=tuple(played))


def finish_round(tournament, places_for, gone=()):
    for fixture, sitting in tournament.unreported.items():
        tournament = steps.report(tournament, 1.0, fixture, places_for(sitting), gone)
    return tournament


def next_round(tournament, rng):
    return steps.keep_time(tournament, tournament.next_deadline, rng)


def level(sitting):
    return [1] * len(sitting.entrants)


@pytest.mark.parametrize(
    ("places", "points"),
    [
        ([1, 2, 3, 4], [12, 8, 4, 0]),
        ([1, 2, 3], [12, 6, 0]),
        ([1, 1, 3, 4], [10, 10, 4, 0]),
        ([1, 2, 2, 2], [12, 4, 4, 4]),
        ([1, 1], [6, 6]),
    ],
)
def test_points(places, points):
    assert [points_for(place, places) for place in places] == points


def test_equal_points_are_ordered_by_the_opponents_met_and_shared_after_that():
    tournament = after(
        opened(6),
        [{0: 1, 1: 2}, {2: 1, 3: 2}, {4: 1, 5: 2}],
        [{0: 1, 2: 2}, {4: 2, 1: 1}, {3: 1, 5: 2}],
    )
    lines = [
        (line.place, line.number, line.points, line.opposition) for line in standings(tournament)
    ]
    assert lines == [
        (1, 0, 24, 12),
        (2, 1, 12, 18),
        (2, 2, 12, 18),
        (4, 3, 12, 6),
        (4, 4, 12, 6),
        (6, 5, 0, 12),
    ]


@pytest.mark.parametrize("people", range(2, 121))
def test_any_tournament_comes_to_an_end_with_every_point_accounted_for(people):
    rng = Random(people)
    game = rng.choice(list(GAMES))
    plan = {"rounds": rng.randint(1, 5), "seats": rng.choice(GAMES[game].seats)}
    tournament = steps.start(opened(people, game, **plan), 1.0, ORGANISER, rng)

    def by_chance(sitting):
        totals = [rng.randrange(4) for _ in sitting.entrants]
        return [1 + sum(other < total for other in totals) for total in totals]

    while not tournament.ending:
        seated = [number for s in tournament.rounds[-1].sittings for number in s.entrants]
        assert tournament.rounds[-1].play_off or sorted(seated) == tournament.playing
        newcomer = Person(1000 + len(tournament.entrants), "Late")
        if rng.random() < 0.3 and not steps.obstacle(tournament, newcomer.id):
            tournament = steps.join(tournament, 1.0, newcomer)
        tournament = finish_round(tournament, by_chance, gone=[0] * (rng.random() < 0.2))
        tournament = next_round(tournament, rng)
        assert len(tournament.rounds) <= plan["rounds"] + 1

    lines = standings(tournament)
    sittings = [sitting for each in tournament.scored_rounds for sitting in each.sittings]
    unclaimed = sum(points_for(s.places[seat], s.places) for s in sittings for seat in s.gone)
    seats = sum(len(sitting.entrants) for sitting in sittings)
    assert sum(line.points for line in lines) == 6 * seats - unclaimed
    assert [line.place for line in lines] == sorted(line.place for line in lines)
    assert [line.points for line in lines] == sorted(line.points for line in lines)[::-1]
    champions = [line for line in lines if line.entrant.champion]
    assert champions or tournament.ending is Finish.DESERTED
    assert not champions or champions == [line for line in lines if line.place == 1]


def test_a_result_counts_once():
    tournament = steps.start(opened(8), 1.0, ORGANISER, Random(0))
    fixture = next(iter(tournament.unreported))
    once = steps.report(tournament, 2.0, fixture, [1, 2, 3, 4], ())
    assert steps.report(once, 3.0, fixture, [4, 3, 2, 1], [0]) is once


def test_a_play_off_seats_as_many_as_a_table_holds_and_gives_no_points():
    rng = Random(0)
    tournament = steps.start(opened(7, "satamataks", rounds=1), 1.0, ORGANISER, rng)
    tournament = next_round(finish_round(tournament, level), rng)
    [(fixture, sitting)] = tournament.unreported.items()
    assert len(sitting.entrants) == 4
    assert tournament.setup_at(fixture, 3).rules.target == 50

    tournament = finish_round(tournament, lambda _sitting: [3, 1, 1, 4])

    lines = standings(tournament)
    assert tournament.ending is Finish.PLAYED
    assert {line.number for line in lines if line.place == 1} == set(sitting.entrants[1:3])
    assert {line.points for line in lines} == {Fraction(6)}


def test_ending_it_leaves_the_finished_rounds_and_gives_no_title():
    rng = Random(0)
    tournament = steps.start(opened(8), 1.0, ORGANISER, rng)
    tournament = next_round(finish_round(tournament, lambda _sitting: [1, 2, 3, 4]), rng)
    half = steps.report(tournament, 1.0, next(iter(tournament.unreported)), [1, 2, 3, 4], ())

    ended = steps.end(half, 2.0, ORGANISER)

    assert [line.points for line in standings(ended)] == [12, 12, 8, 8, 4, 4, 0, 0]
    assert not any(entrant.champion for entrant in ended.entrants)


def test_a_pause_waits_for_a_week():
    rng = Random(0)
    tournament = steps.pause(steps.start(opened(4), 1.0, ORGANISER, rng), 1.0, ORGANISER)
    tournament = finish_round(tournament, level)
    week = 7 * 24 * 60 * 60
    assert steps.keep_time(tournament, week, rng).stage is Stage.BREAK
    assert steps.keep_time(tournament, week + 1, rng).ending is Finish.LAPSED


def test_the_121st_is_turned_away():
    with pytest.raises(Denied) as refusal:
        steps.join(opened(120), 1.0, Person(121, "Late"))
    assert refusal.value.why is Why.TOURNAMENT_FULL


def test_play_off_seats_go_by_the_opponents_met_and_then_by_lot():
    """Five are tied in a game for four. Entrant 4 beat the only loser who has any points."""
    pairs = [{n: 1, n + 5: 2} for n in range(5)]
    tournament = after(opened(12, "satamataks", rounds=2), pairs, [{9: 1, 10: 2, 11: 3, 8: 1}])
    seated = [
        set(next_round(tournament, Random(n)).rounds[-1].sittings[0].entrants) for n in range(40)
    ]
    assert all({3, 4} < each for each in seated)
    assert {frozenset(each - {3, 4}) for each in seated} == set(
        map(frozenset, combinations(range(3), 2))
    )


def test_a_leader_who_is_removed_has_no_title():
    rng = Random(0)
    tournament = steps.start(opened(3, rounds=2), 1.0, ORGANISER, rng)
    tournament = finish_round(tournament, lambda sitting: [n + 1 for n in sitting.entrants])
    tournament = next_round(steps.remove(tournament, 1.0, 1, Removal.KICKED), rng)
    tournament = finish_round(tournament, level)
    assert [entrant.champion for entrant in tournament.entrants] == [False, True, False]


def test_nobody_wins_a_play_off_that_nobody_played():
    rng = Random(0)
    tournament = finish_round(
        steps.start(opened(5, rounds=1, seats=2), 1.0, ORGANISER, rng),
        lambda sitting: [1, 2, 3][: len(sitting.entrants)],
    )
    tournament = finish_round(next_round(tournament, rng), level, gone=[0, 1])
    assert (tournament.ending, tournament.has_title) == (Finish.PLAYED, False)
