from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.games.cards import BY_CODE
from bot.games.game import Advice
from bot.games.review import look_back
from bot.games.satti import SATTI
from bot.games.satti.coach import KeepsBack, OpensWay, Plain, advise, explained
from bot.games.satti.expert import play_expert
from bot.games.satti.moves import PASS
from bot.games.satti.rules import Rules
from bot.games.satti.steady import play_random
from bot.games.satti.views import legal
from bot.screens.satti.reasons import reason
from tests.games.satti.sampling import choices, house_rules, positions


def cards(codes):
    return tuple(BY_CODE[code] for code in codes.split())


def waiting_for(deal, card, hands):
    """Those of its suit that are farther out from the seven, counted without the engine."""

    def steps(each):
        return (14 if each.rank == 1 and deal.table.rules.ace == "high" else each.rank) - 7

    suit = (other for hand in hands for other in hand if other.suit == card.suit)
    both_sides = deal.table.rules.gate == "six_and_eight" and abs(steps(card)) == 1
    same_side = (other for other in suit if both_sides or steps(other) * steps(card) >= 0)
    return {other for other in same_side if abs(steps(other)) > abs(steps(card))}


def is_true(why, deal, move):
    """Judged by the engine, with every hand in sight."""
    view = deal.view(deal.turn)
    others = [hand for seat, hand in enumerate(deal.hands) if seat != deal.turn]
    match why:
        case Plain.NOTHING_FITS:
            return legal(view) == (PASS,)
        case Plain.LAST_CARD:
            return not deal.after(move).hands[deal.turn]
        case Plain.ONLY_MOVE:
            return legal(view) == (move,) and move is not PASS
        case Plain.ENDS_LANE:
            return move is not PASS and not waiting_for(deal, move, deal.hands)
        case Plain.EARNS_BONUS:
            return deal.after(move).turn == deal.turn and not waiting_for(deal, move, deal.hands)
        case Plain.JUDGEMENT:
            return len(legal(view)) > 1
        case OpensWay(own):
            return own and set(own) == waiting_for(deal, move, [view.hand])
        case KeepsBack(kept):
            return kept and all(
                card != move and card in legal(view) and waiting_for(deal, card, others)
                for card in kept
            )


def turns_of_seat_zero(rules, seats, seed, play):
    """Its views and moves in a deal where the others play at random."""

    def move_for(view, rng):
        move = (play if view.seat == 0 else play_random)(view, rng)
        if view.seat == 0:
            turns.append((view, move))
        return move

    turns = []
    list(positions(rules, seats, seed, move_for))
    return turns


@settings(max_examples=25)
@given(house_rules, st.integers(2, 10), st.integers(0, 10**6))
def test_the_reason_for_any_move_is_true(rules, seats, seed):
    for deal in positions(rules, seats, seed):
        view = deal.view(deal.turn)
        for move in legal(view):
            advice = explained(view, move)
            assert is_true(advice.reason, deal, move), advice
            assert reason(advice).endswith(".")


@settings(max_examples=10)
@given(choices())
def test_a_hint_is_the_experts_move(deal):
    view = deal.view(deal.turn)
    assert advise(view, Random(3)) == explained(view, play_expert(view, Random(3)))


@pytest.mark.parametrize(
    ("move", "why", "words"),
    [
        (BY_CODE["6H"], OpensWay(cards("3H AH")), "6♥ opens the way to your 3♥ and A♥."),
        (BY_CODE["6H"], Plain.ONLY_MOVE, "6♥ is the only card you can play."),
        (PASS, Plain.NOTHING_FITS, "None of your cards fits, so you have to pass."),
        (PASS, KeepsBack(cards("8S")), "Passing keeps back your 8♠, which blocks someone else."),
        (
            BY_CODE["2C"],
            KeepsBack(cards("8S 6D")),
            "Playing 2♣ keeps back your 8♠ and 6♦, which each block someone else.",
        ),
    ],
)
def test_reasons_in_words(move, why, words):
    assert reason(Advice(move, why)) == words


@pytest.mark.parametrize(
    ("rules", "seed"),
    [
        (Rules(), 1),
        (Rules(scoring="pips", passing="three"), 1),
        (Rules(gate="six_and_eight", end_bonus=True), 2),
    ],
)
def test_a_review_of_random_play_shows_the_costliest_choices_first(rules, seed):
    turns = turns_of_seat_zero(rules, 3, seed, play_random)
    found = look_back(SATTI, turns, Random(0)).mistakes

    assert found
    assert found == sorted(found, key=lambda improvement: -improvement.gain)
    for improvement in found:
        view, made = turns[improvement.choice]
        assert improvement.better.move in set(legal(view)) - {made}
        assert improvement.better == explained(view, improvement.better.move)
        assert improvement.gain > 0


def test_a_review_finds_no_fault_with_the_expert():
    for seed in range(3):
        assert (
            look_back(SATTI, turns_of_seat_zero(Rules(), 4, seed, play_expert), Random(0)).mistakes
            == []
        )


def test_forced_moves_are_never_faulted():
    turns = turns_of_seat_zero(Rules(), 6, 0, play_random)
    forced = [(view, move) for view, move in turns if len(legal(view)) == 1]
    assert forced
    assert look_back(SATTI, forced, Random(0)).mistakes == []
