"""The expert's guesses, each against the engine or a sum done the slow way."""

from collections import Counter
from itertools import combinations
from random import Random
from statistics import fmean

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.games.cards import BY_CODE
from bot.games.satti.expert import kinds
from bot.games.satti.expert.inference import chance_of, infer, surprise, surprise_at, thinned
from bot.games.satti.expert.knowledge import Knowledge
from bot.games.satti.expert.worlds import Sample, Tally
from bot.games.satti.moves import PASS
from bot.games.satti.rules import Rules
from bot.games.satti.steady import play_random, play_steady
from bot.games.satti.styles import FAMILIAR
from tests.games.satti.sampling import (
    choices,
    favourites,
    fitting,
    known_on_turn,
    members,
    positions,
    replayed,
    staged,
    world_of,
)

PLAYERS = {
    kinds.STEADY: play_steady,
    kinds.CARELESS: play_steady,
    kinds.RANDOM: play_random,
    kinds.SHEDDER: FAMILIAR["shedder"],
    kinds.HOARDER: FAMILIAR["hoarder"],
    kinds.BLOCKER: FAMILIAR["blocker"],
}


def chance_of_move(kind, view, move):
    best = favourites(PLAYERS[kind], view)
    may_pass = view.public.rules.chosen_passes or view.public.bonus_turn or not view.playable
    at_random = 1 / (len(view.playable) + bool(may_pass))
    return kind.lapses * at_random + (1 - kind.lapses) * (move in best) / len(best)


def share(worlds, sample):
    return worlds.bit_count() / sample.worlds.bit_count()


def chance(sample, seat, card):
    return share(sample.hands[seat][card], sample)


@settings(max_examples=25)
@given(choices())
def test_every_world_could_have_led_to_this_table(deal):
    known = known_on_turn(deal)
    assert known.fitting == fitting(deal)
    sample = infer(known, Random(0))
    for number in Random(0).sample(members(sample.worlds), 4):
        world = world_of(deal, sample, number)
        assert sorted(sum(world.hands, ())) == sorted(sum(deal.hands, ()))
        assert replayed(world).table == deal.table


def test_worlds_are_dealt_evenly_among_those_that_fit_the_passes():
    *_, deal = (d for d in positions(Rules(), 3, seed=3) if len(known_on_turn(d).unseen) >= 8)
    known = known_on_turn(deal)
    one, other = known.rivals
    possible = [
        hand
        for hand in map(frozenset, combinations(known.unseen, one.count))
        if not hand & one.lacks and not (set(known.unseen) - hand) & other.lacks
    ]
    assert set(known.unseen) & (one.lacks | other.lacks)

    sample = Sample.dealt(known, 1 << 12, Random(0))
    drawn = Counter(
        frozenset(world_of(deal, sample, n).hands[one.seat]) for n in members(sample.worlds)
    )
    assert set(drawn) == set(possible)
    for card in known.unseen:
        exact = fmean(card in hand for hand in possible)
        assert chance(sample, one.seat, card) == pytest.approx(exact, abs=0.05)


@pytest.mark.parametrize(
    "rules",
    [
        Rules(sevens_first=True),
        Rules(ace="high", passing="three"),
        Rules(gate="six_and_eight", end_bonus=True),
    ],
)
def test_each_kind_is_surprised_as_its_player_would_be(rules):
    deals = list(positions(rules, 4, seed=2))
    now = deals[30]
    # One world for each kind, all with the real hands.
    cast = {kind: 1 << number for number, kind in enumerate(kinds.PRIOR)}
    for rival in known_on_turn(now).rivals:
        held = dict.fromkeys(now.hands[rival.seat], sum(cast.values()))
        found = surprise(rules, rival, held, cast)
        turns = [
            (deal.view(seat), move)
            for deal, (seat, move) in zip(deals[1:], now.table.history[1:], strict=False)
            if seat == rival.seat
        ]
        for kind, world in cast.items():
            chances = (chance_of_move(kind, view, move) for view, move in turns)
            assert found.total(world) == sum(map(surprise_at, chances))


def test_the_belief_is_what_bayes_rule_gives():
    rules = Rules()
    *_, deal = (d for d in positions(rules, 3, seed=5) if len(known_on_turn(d).unseen) >= 8)
    known = known_on_turn(deal)
    one, other = known.rivals

    def weights(rival, hand):
        if hand & rival.lacks:
            return {}
        held = dict.fromkeys(hand, 1)
        return {
            kind: prior * chance_of(surprise(rules, rival, held, {kind: 1}).total(1))
            for kind, prior in kinds.PRIOR.items()
        }

    exact = Counter()
    for hand in map(set, combinations(known.unseen, one.count)):
        rest = sum(weights(other, set(known.unseen) - hand).values())
        for kind, weight in weights(one, hand).items():
            exact.update(dict.fromkeys(("any", kind, *hand), weight * rest))

    belief = infer(known, Random(0))
    for guess, worlds in (belief.hands[one.seat] | belief.casts[one.seat]).items():
        assert share(worlds, belief) == pytest.approx(exact[guess] / exact["any"], abs=0.07)


@pytest.mark.parametrize("kind", [kinds.STEADY, kinds.SHEDDER, kinds.HOARDER, kinds.BLOCKER])
def test_a_rival_is_known_for_its_kind_by_the_end_of_a_deal(kind):
    verdicts = Counter()
    for seed in range(3):
        *_, deal = positions(Rules(), 3, seed, PLAYERS[kind])
        belief = infer(known_on_turn(deal), Random(0))
        for cast in belief.casts.values():
            verdicts.update({each: share(worlds, belief) for each, worlds in cast.items()})
    assert verdicts[kind] > verdicts.total() / 2


def test_worlds_survive_in_proportion_to_their_chance():
    likely, unlikely = (1 << 4000) - 1, (1 << 4000) - 1 << 4000
    kept = thinned({3: likely, 3 + surprise_at(1 / 8): unlikely}, Random(0))
    assert kept & likely == likely
    assert (kept & unlikely).bit_count() == pytest.approx(500, rel=0.15)


def test_evidence_that_would_leave_a_handful_of_worlds_is_let_go():
    everywhere = (1 << 4000) - 1
    assert thinned({0: 1, surprise_at(1e-9): everywhere - 1}, Random(0)) == everywhere


@given(st.lists(st.tuples(st.integers(0, 99), st.integers(0, 99)), min_size=1, max_size=8))
@settings(max_examples=30)
def test_a_tally_adds_in_each_world_apart(pairs):
    one, other = (
        Tally.of((number, 1 << world) for world, number in enumerate(numbers))
        for numbers in zip(*pairs, strict=True)
    )
    everywhere, sums = (1 << len(pairs)) - 1, [sum(pair) for pair in pairs]
    parts = (one + other).split(everywhere)
    assert {w: number for number in parts for w in members(parts[number])} == dict(enumerate(sums))
    assert (one + other).total(everywhere) == sum(sums)


def test_a_pass_proves_something_only_where_it_is_forced():
    def chance_of_the_six(passing):
        deal = staged(["7H 7S 7C 7D", "", "6H 8H"], "7H pass 8H", passing=passing)
        return chance(Sample.dealt(known_on_turn(deal), 4096, Random(0)), 1, BY_CODE["6H"])

    assert chance_of_the_six("forced") == 0
    assert chance_of_the_six("three") == pytest.approx(0.5, abs=0.05)


def test_passing_an_extra_turn_proves_nothing():
    hands = ["7H 5H 3H 7S 7C 7D", "6H 4H 2H 8H", ""]
    deal = staged(hands, "7H 6H pass 5H 4H pass 3H 2H pass", ace="high", end_bonus=True)
    by_choice, by_force = Knowledge.of(deal.view(0)).rivals
    assert by_choice.turns[-1].move is by_force.turns[-1].move is PASS
    assert BY_CODE["8H"] in by_force.lacks - by_choice.lacks


def test_a_rival_who_opens_an_arm_by_choice_probably_holds_more_of_it():
    hands = ["7H 7S 7C 7D AH 2H 3H 4H 9H 10H JH QH", "6H 8H", "6S 8S"]
    known = known_on_turn(staged(hands, "7H 8H pass 7S 6H 6S"))
    sample = infer(known, Random(0))
    # 8♥ went before 6♥, which is steady's way only with the king to free.
    assert chance(sample, 1, BY_CODE["KH"]) > 0.55
