"""The rules of Satti, one at a time."""

import statistics
from dataclasses import replace
from random import Random

import pytest

from bot.games.cards import BY_CODE, PACK, shuffled
from bot.games.satti import moves
from bot.games.satti.deal import Deal
from bot.games.satti.moves import PASS, read_move, write_move
from bot.games.satti.rules import Rules, winners
from bot.games.satti.steady import arm_worth, play_random, play_steady
from bot.games.satti.views import forced_pass, legal
from tests.decks import cards, stacked


def holding(*hands, played="", **rules):
    """A deal in which the seats hold these cards and no others."""
    deal = Deal.from_deck(Rules(**rules), len(hands), len(hands) - 1, stacked(*hands))
    held = tuple(tuple(sorted(cards(hand))) for hand in hands)
    table = replace(deal.table, counts=tuple(map(len, held)))
    deal = Deal(table, held, deal.passes_left)
    for move in played.split():
        deal = deal.after(read_move(move))
    return deal


def options(deal):
    return " ".join(map(write_move, legal(deal.view(deal.turn))))


def refusal(deal, move):
    with pytest.raises(moves.Illegal) as caught:
        deal.after(read_move(move))
    return caught.value


def test_a_lane_grows_at_either_end_and_other_suits_wait_for_their_seven():
    deal = holding("7H 2C", "6H 8H 6S 9H", played="7H")
    assert options(deal) == "6H 8H"
    assert refusal(deal, "6S").needs == cards("7S")


def test_ten_of_clubs_is_waiting_for_the_nine():
    deal = holding("7C 6C 10C 7D KC", "8C 2H", played="7C 8C", opening="7C")
    assert options(deal) == "6C 7D"
    assert refusal(deal, "10C") == moves.Waiting(cards("6C 7D"), BY_CODE["10C"], cards("9C"))
    assert refusal(deal, "KC").needs == cards("9C 10C JC QC")


def test_each_card_left_costs_a_point():
    deal = holding("7H", "2C 3C 4C", "2D 3D 4D 5D KD", played="7H")
    assert (deal.turn, deal.scores()) == (None, (0, 3, 5))


@pytest.mark.parametrize(("ace", "penalty"), [("low", 39), ("high", 52)])
def test_pips_cost_their_rank(ace, penalty):
    assert holding("7H", "AC 2C JC QC KC", played="7H", scoring="pips", ace=ace).scores() == (
        0,
        penalty,
    )


@pytest.mark.parametrize(
    ("seats", "dealer", "sizes"),
    [(3, 2, (18, 17, 17)), (3, 0, (17, 18, 17)), (5, 4, (11, 11, 10, 10, 10))],
)
def test_the_whole_pack_is_dealt_from_the_seat_after_the_dealer(seats, dealer, sizes):
    deal = Deal.from_deck(Rules(), seats, dealer, PACK)
    assert tuple(map(len, deal.hands)) == sizes
    assert PACK[0] in deal.hands[(dealer + 1) % seats]


@pytest.mark.parametrize("seven", ["7H", "7D", "7C", "7S"])
def test_the_holder_of_the_named_seven_must_open_with_it(seven):
    deal = holding("2C", "7H 7D 7C 7S", "3C", opening=seven, passing="three")
    assert (deal.turn, options(deal)) == (1, seven)
    assert isinstance(refusal(deal, "pass"), moves.MustOpen)


def test_with_any_opening_a_first_player_without_a_seven_passes():
    deal = holding("2C 8H", "7D 7S", opening="any")
    assert (deal.turn, options(deal)) == (0, "pass")
    assert options(deal.after(PASS)) == "7S 7D"


@pytest.mark.parametrize(
    ("ace", "run", "fits"),
    [
        ("low", "6 5 4 3 2", True),
        ("low", "8 9 10 J Q K", False),
        ("high", "6 5 4 3 2", False),
        ("high", "8 9 10 J Q K", True),
    ],
)
def test_the_ace_fits_at_one_end_only(ace, run, fits):
    hearts = [f"{rank}H" for rank in ["7", *run.split()]]
    deal = holding(" ".join([*hearts, "AH"]), "2C", played=" pass ".join(hearts) + " pass", ace=ace)
    assert options(deal) == ("AH" if fits else "pass")


def test_a_player_with_a_legal_card_may_not_pass():
    assert refusal(holding("7H 2C", "6H 3C", played="7H"), "pass") == moves.MustPlay(cards("6H"), 0)


def test_three_passes_may_be_chosen_and_forced_ones_are_free():
    deal = holding("7H 2C", "6H 3C", played="7H" + " pass pass" * 3, passing="three")
    assert options(deal) == "6H"
    assert deal.passes_left == (3, 0)
    assert forced_pass(deal.after(BY_CODE["6H"]).view(0)) is None


def test_chosen_and_forced_passes_look_alike_to_others():
    chosen, forced = (
        holding("7H 2C", hand, played="7H pass", passing="three") for hand in ("6H", "3C")
    )
    assert chosen.view(0) == forced.view(0)


def test_sevens_first_allows_only_sevens_or_a_chosen_pass():
    deal = holding("7H 2C", "6H 7S", played="7H", sevens_first=True, passing="three")
    assert options(deal) == "7S pass"
    assert isinstance(refusal(deal, "6H"), moves.SevensFirst)


def test_places_skips_those_who_are_out_and_ignores_scoring():
    deal = holding("7H", "6H 4H", "5H 3H KC", played="7H 6H 5H", finish="places", scoring="pips")
    assert deal.turn == 1
    assert deal.after(BY_CODE["4H"]).scores() == (0, 1, 2)


@pytest.mark.parametrize(
    ("tie", "scores", "won"),
    [
        ("share", [(0, 1, 2)], ()),
        ("share", [(0, 1, 2), (3, 0, 1)], (1,)),
        ("share", [(0, 1, 2), (1, 0, 1)], (0, 1)),
        ("extra", [(0, 1, 2), (1, 0, 1)], ()),
        ("extra", [(0, 1, 2), (1, 0, 1), (5, 4, 0)], (2,)),
        ("extra", [(0, 1, 2), (1, 0, 1), (2, 2, 0)], (0, 1, 2)),
    ],
)
def test_the_lowest_total_wins_after_the_last_deal(tie, scores, won):
    assert winners(Rules(deals=2, tie=tie), scores) == won


def test_the_gate_keeps_the_five_and_the_nine_for_both_the_six_and_the_eight():
    deal = holding("7H 9H 5H KH 2S", "8H 6H 2C", played="7H 8H", gate="six_and_eight")
    assert options(deal) == "pass"
    assert refusal(deal, "9H").needs == refusal(deal, "5H").needs == cards("6H")
    assert refusal(deal, "KH").needs == cards("6H 9H 10H JH QH")
    assert refusal(deal, "2S").needs == cards("8S 7S 6S 5S 4S 3S")
    assert options(deal.after(PASS).after(BY_CODE["6H"])) == "5H 9H"


def at_the_ace(hand, **rules):
    """Seat 0 is on turn, with hearts down to the two."""
    return holding(f"7H 5H 3H {hand}", "6H 4H 2H KC", played="7H 6H 5H 4H 3H 2H", **rules)


@pytest.mark.parametrize(("end_bonus", "turn"), [(True, 0), (False, 1)])
def test_an_end_card_gives_another_turn_only_by_house_rule(end_bonus, turn):
    assert at_the_ace("AH 8H", end_bonus=end_bonus).after(BY_CODE["AH"]).turn == turn


def test_with_the_ace_high_the_two_ends_its_arm():
    assert at_the_ace("AH", end_bonus=True, ace="high").turn == 1


@pytest.mark.parametrize("passing", ["forced", "three"])
def test_the_extra_turn_may_be_passed_and_costs_none_of_the_three(passing):
    deal = at_the_ace("AH 7S 8H", end_bonus=True, passing=passing)
    again = deal.after(BY_CODE["AH"])
    assert options(again) == "7S 8H pass"
    assert (again.after(PASS).turn, again.after(PASS).passes_left) == (1, deal.passes_left)
    assert again.after(BY_CODE["8H"]).turn == 1


def test_going_out_with_an_end_card_gives_no_extra_turn():
    hands = "7H 4H AH", "6H 3H KC", "5H 2H KD"
    deal = holding(*hands, played="7H 6H 5H 4H 3H 2H AH", end_bonus=True, finish="places")
    assert (deal.turn, deal.table.bonus_turn) == (1, False)


@pytest.mark.parametrize(
    ("tie", "scores", "won"),
    [
        ("share", [(0, 1, 9)] + [(0, 0, 0)] * 5, ()),
        ("share", [(0, 1, 9), (2, 0, 1)], (1,)),
        ("share", [(0, 0, 12)], (0, 1)),
        ("extra", [(0, 0, 12)], ()),
        ("extra", [(0, 0, 12), (1, 0, 3)], (1,)),
        ("extra", [(0, 0, 12), (1, 1, 0)], (0, 1)),
        ("share", [(0, 0, 0)] * 49, ()),
        ("share", [(0, 0, 0)] * 50, (0, 1, 2)),
        ("extra", [(0, 0, 0)] * 50, ()),
        ("extra", [(0, 0, 0)] * 51, (0, 1, 2)),
    ],
)
def test_a_limit_ends_the_match_whatever_deals_says(tie, scores, won):
    assert winners(Rules(deals=1, limit=10, tie=tie), scores) == won


@pytest.mark.parametrize("limit", [-1, 1, 9, 501])
def test_a_limit_is_nought_or_from_ten_to_five_hundred(limit):
    with pytest.raises(ValueError, match="0 for none, or from 10 to 500"):
        Rules(limit=limit)


def test_steady_opens_the_way_to_its_own_far_cards():
    view = holding("7H 2C", "6H 8H AH", played="7H").view(1)
    assert {play_steady(view, Random(seed)) for seed in range(9)} == {BY_CODE["6H"]}


@pytest.mark.parametrize(
    ("arm", "worth"),
    [("---", -134), ("x--", 100 - 26 - 67), ("-x-x-", 200 + 58 - 13 - 15), ("xx", 200 - 67)],
)
def test_steady_is_the_yardstick_so_its_weights_never_change(arm, worth):
    assert arm_worth([place == "x" for place in arm]) == worth


def test_steady_breaks_ties_at_random():
    view = holding("7H 2C", "6H 8H", played="7H").view(1)
    assert {play_steady(view, Random(seed)) for seed in range(9)} == set(cards("6H 8H"))


# Means and standard deviations from 2,000,000 random deals of an independent implementation.
@pytest.mark.parametrize(
    ("seats", "turns", "passes", "penalty", "opener_wins"),
    [
        (3, (52.109, 2.82), (3.662, 2.72), (3.553, 1.49), 0.384),
        (4, (51.851, 3.05), (5.321, 3.01), (5.470, 1.88), 0.340),
        (5, (51.450, 3.85), (7.203, 3.28), (7.753, 2.40), 0.268),
        (6, (50.915, 4.23), (8.732, 3.40), (9.817, 2.78), 0.246),
    ],
)
def test_random_play_has_the_known_statistics(seats, turns, passes, penalty, opener_wins):
    rng, samples = Random(seats), []
    for _ in range(500):
        deal = Deal.from_deck(Rules(), seats, 0, shuffled(rng))
        opener = deal.turn
        while deal.turn is not None:
            deal = deal.after(play_random(deal.view(deal.turn), rng))
        made = [move for _seat, move in deal.table.history]
        samples.append(
            (len(made), made.count(PASS), sum(deal.scores()), deal.table.out == (opener,))
        )
        assert len(made) - made.count(PASS) + sum(deal.scores()) == 52

    expected = turns, passes, penalty, (opener_wins, (opener_wins * (1 - opener_wins)) ** 0.5)
    for column, (mean, deviation) in zip(zip(*samples, strict=True), expected, strict=True):
        assert statistics.fmean(column) == pytest.approx(
            mean, abs=3.5 * deviation / len(samples) ** 0.5
        )
