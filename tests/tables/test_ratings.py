"""What a rating promises, at every size of table and with ties."""

from random import Random

import pytest

from bot.competitions.ratings import Ladder, RatedPlace, Rating

TRIALS = range(300)


@pytest.fixture(params=range(2, 11))
def seats(request):
    return request.param


def by_chance(rng, users):
    """From few different totals, so that ties are common."""
    totals = {user: rng.randrange(rng.choice((2, 4, 20))) for user in users}
    return [
        RatedPlace(user, 1 + sum(other < total for other in totals.values()))
        for user, total in totals.items()
    ]


def anyone(rng):
    return Rating(rng.uniform(200, 2000), rng.choice((0, 1, 19, 20, 500)), rng.randrange(4))


def changes(before, match):
    ladder = Ladder(dict(before))
    ladder.add(match)
    return {user: ladder.rating_of(user).exact - rating.exact for user, rating in before.items()}


def test_among_equals_a_better_place_never_gains_less_and_a_tie_gains_the_same(seats):
    rng = Random(seats)
    for _ in TRIALS:
        kinds = [anyone(rng) for _ in range(rng.randint(1, 3))]
        before = {user: rng.choice(kinds) for user in range(seats)}
        match = by_chance(rng, before)
        gain = changes(before, match)
        for one in match:
            for other in (each for each in match if before[each.user] == before[one.user]):
                if one.place == other.place:
                    assert gain[one.user] == pytest.approx(gain[other.user])
                elif one.place < other.place:
                    assert gain[one.user] > gain[other.user]


def test_a_sole_winner_never_loses_a_sole_last_never_gains_and_no_step_is_large(seats):
    rng = Random(seats)
    for _ in TRIALS:
        before = {user: anyone(rng) for user in range(seats)}
        match = by_chance(rng, before)
        gain, places = changes(before, match), [each.place for each in match]
        for user, place, *_ in match:
            if places.count(place) == 1:
                assert place != 1 or gain[user] >= 0
                assert place != max(places) or gain[user] <= 0
            assert abs(gain[user]) + 1 <= (25 if before[user].matches >= 20 else 60)


def test_nobody_is_better_off_for_a_person_who_finished_no_deal(seats):
    rng = Random(seats)
    for _ in TRIALS:
        before = {user: anyone(rng) for user in range(seats)}
        *played, idle = by_chance(rng, before)
        idle = idle._replace(place=seats + 1, played=False, conceded=True)
        without, gain = changes(before, played), changes(before, [*played, idle])
        assert gain.pop(idle.user) < 0
        assert gain == {user: without[user] for user in gain}


def test_six_newcomers_with_a_tie_for_second():
    ladder = Ladder()
    ladder.add([RatedPlace(user, place) for user, place in enumerate((1, 2, 2, 4, 5, 6))])
    assert [each.points for each in ladder.ratings.values()] == [1024, 1010, 1010, 995, 986, 976]


def test_it_settles_after_five_matches_and_three_different_opponents():
    ladder, provisional = Ladder(), []
    for opponent in (1, 1, 1, 1, 2, 2, 3):
        ladder.add([RatedPlace(0, 1), RatedPlace(opponent, 2)])
        provisional.append(ladder.rating_of(0).provisional)
    assert provisional == [True] * 6 + [False]
    assert ladder.add([RatedPlace(user, user) for user in range(4, 8)])[4].provisional


def test_walking_out_second_costs_as_much_as_walking_out_first():
    match = [RatedPlace(0, 1), RatedPlace(1, 2, conceded=True), RatedPlace(2, 3, conceded=True)]
    assert [rating.points for rating in Ladder().add(match).values()] == [1024, 976, 976]
