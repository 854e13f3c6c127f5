from dataclasses import replace
from random import Random

import pytest
from hypothesis import given, settings

from bot.games.arena import Contest
from bot.games.game import Level
from bot.games.satti import SATTI
from bot.games.satti.expert import appraise, play_expert
from bot.games.satti.expert.knowledge import Knowledge
from bot.games.satti.expert.worlds import Sample
from bot.games.satti.rules import Rules
from bot.games.satti.steady import play_steady
from bot.games.satti.views import legal
from tests.games.satti.sampling import choices, positions, replayed, world_of

THINKERS = {**SATTI.computers, "hint": SATTI.advise}


@settings(max_examples=30)
@given(choices())
def test_every_level_and_style_plays_legally_under_any_rules(deal):
    view = deal.view(deal.turn)
    for play in SATTI.arena_players.values():
        assert play(view, Random(0)) in legal(view)


@settings(max_examples=5)
@given(choices())
def test_a_seed_decides_the_whole_search(deal):
    view = deal.view(deal.turn)
    assert appraise(view, Random(1), legal(view)) == appraise(view, Random(1), legal(view))


@pytest.mark.parametrize("name", THINKERS)
def test_swapping_hidden_cards_changes_nothing(name):
    think = THINKERS[name]
    for deal in list(positions(Rules(), 4, seed=1))[5:35:8]:
        view = deal.view(deal.turn)
        sample = Sample.dealt(Knowledge.of(view), 1, Random(0))
        swapped = replace(replayed(world_of(deal, sample, 0)), passes_left=deal.passes_left)
        assert swapped.hands != deal.hands
        assert think(swapped.view(deal.turn), Random(2)) == think(view, Random(2))


@pytest.mark.parametrize("finish", ["first", "places"])
def test_the_expert_goes_out_rather_than_pass(finish):
    rules = Rules(passing="three", finish=finish)
    views = (d.view(d.turn) for seed in range(4) for d in positions(rules, 4, seed, play_steady))
    last_cards = [view for view in views if len(view.hand) == 1 and view.playable]
    assert last_cards
    for view in last_cards:
        assert play_expert(view, Random(0)) == view.hand[0]


@pytest.mark.parametrize(
    ("better", "worse", "rounds"),
    [(Level.STEADY, Level.RANDOM, 100), (Level.EXPERT, Level.STEADY, 4)],
)
def test_the_levels_are_in_order(better, worse, rounds):
    # With two seats nothing is hidden, so the expert is quick, and in pips its lead soon shows.
    contest = Contest(SATTI, Rules(scoring="pips"), (better, worse), seed=0)
    first, _ = contest.standings([contest.play_round(number).results for number in range(rounds)])
    assert first.margin.mean > first.margin.error
