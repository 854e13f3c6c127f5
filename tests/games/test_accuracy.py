"""Accuracy: the share of what random picks would give up that a player saved."""

from dataclasses import replace
from random import Random

import pytest

from bot.games.cards import shuffled
from bot.games.game import Advice, Level, Verdict
from bot.games.review import look_back, match_accuracy
from bot.games.satamataks import SATAMATAKS
from bot.games.satti import SATTI


def by_its_prices(prices, made, _rng):
    """A view is the cost of each legal move. "B" is another spelling of "b"."""
    costs = prices | {made: prices[made.lower()]}
    return Verdict(Advice("a", None), costs, mistake=5)


def reviewed(*turns):
    return look_back(replace(SATTI, legal=list, judge=by_its_prices), turns, Random(0))


SMALL, LARGE, EVEN = {"a": 0, "b": 2, "c": 10}, {"a": 0, "b": 40}, {"a": 0, "b": 0}


@pytest.mark.parametrize(
    ("turns", "accuracy"),
    [
        pytest.param([(SMALL, "a")], 1, id="the expert's move"),
        pytest.param([(SMALL, "b")], 0.5, id="half of what a random pick gives up"),
        pytest.param([(SMALL, "B")], 0.5, id="however it is spelt"),
        pytest.param([(SMALL, "b"), (EVEN, "a")], 0.5, id="an even choice earns nothing"),
        pytest.param([(SMALL, "c")], 0, id="worse than random"),
        pytest.param([({"a": 0, "b": 5}, "a")], 1, id="just enough at stake"),
        pytest.param([({"a": 0, "b": 4.9}, "b")], None, id="no mistake on offer"),
        pytest.param([({"a": 0}, "a")], None, id="forced"),
    ],
)
def test_a_deal_is_graded_against_random_picks(turns, accuracy):
    review = reviewed(*turns)
    assert review.accuracy == match_accuracy([review]) == accuracy


def test_a_match_adds_up_the_points_of_its_deals():
    bad, good, even = reviewed((SMALL, "c")), reviewed((LARGE, "a")), reviewed((EVEN, "b"))
    assert match_accuracy([bad, good, even]) == pytest.approx(1 - 10 / (4 + 20))
    assert match_accuracy([even, even]) is match_accuracy([]) is None


def test_a_deal_with_too_many_moves_to_price_leaves_out_its_widest_choices():
    """Each move of a hand that has dug up two packs takes a plan, and it has 900 at every lay."""
    wide = [({"a": 0} | dict.fromkeys(map(str, range(size)), 50), "0") for size in (900, 850, 800)]
    review = reviewed(*wide, (SMALL, "c"), ({"a": 0}, "a"))
    assert (review.choices, review.unjudged) == (3, 1)
    assert [mistake.choice for mistake in review.mistakes] == [1, 2, 3]


def review_of(game, level, seats, seed):
    rng, turns = Random(seed), []
    deal = game.deal(game.rules(), seats, seed % seats, shuffled(rng))
    while deal.turn is not None:
        view = deal.view(deal.turn)
        move = game.computers[Level.STEADY if deal.turn else level](view, rng)
        if deal.turn == 0:
            turns.append((view, move))
        deal = deal.after(move)
    return look_back(game, turns, rng)


@pytest.mark.parametrize(("game", "seats"), [(SATTI, 4), (SATAMATAKS, 2)], ids=["satti", "rummy"])
def test_random_play_scores_under_half_and_the_levels_come_in_order(game, seats):
    random, steady, expert = (
        match_accuracy([review_of(game, level, seats, seed) for seed in range(3)])
        for level in Level
    )
    assert random < 0.5 < steady < expert
