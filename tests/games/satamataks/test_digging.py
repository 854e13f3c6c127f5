"""Taking a buried discard: the rule, what is typed for it, and the computers."""

from dataclasses import replace
from random import Random

import pytest

from bot.games.arena import Contest
from bot.games.cards import PACK
from bot.games.game import Level, WhichMove
from bot.games.reading import TooVague, read
from bot.games.satamataks import SATAMATAKS, refusals
from bot.games.satamataks.legality import legal
from bot.games.satamataks.moves import Dig, Draw, write_move
from bot.games.satamataks.rules import MAX_TAKES, Rules
from bot.games.satamataks.typed import discard_meant, draw_meant, lay_offs_meant, meld_meant
from tests.games.satamataks.positions import after, card, cards, digging, position

EIGHTS = digging("8S 8D 2C 5H", "4D 8H KC 3S QD")
DUG = after(EIGHTS, "draw discard 8H")


def options(deal):
    return [write_move(move) for move in legal(deal.view(deal.turn))]


def refusal(deal, move):
    with pytest.raises(refusals.Illegal) as caught:
        after(deal, move)
    return caught.value


def test_a_dig_takes_every_card_above_and_the_next_move_must_table_the_deepest():
    assert options(EIGHTS) == ["draw stock", "draw discard", "draw discard 8H"]
    assert set(DUG.hands[0]) == set(cards("8S 8D 2C 5H 8H KC 3S QD"))
    assert DUG.table.discards == cards("4D")
    assert options(DUG) == ["meld 8S 8H 8D"]
    assert refusal(DUG, "discard KC") == refusals.Owed(card("8H"))


def test_another_meld_or_lay_off_has_to_wait():
    deal = digging("8S 8D 4C 5C 6C JS", "8H 2D", theirs=["JH JC JD"], layoff="anytime")
    deal = after(deal, "draw discard 8H")
    for move in ("meld 4C 5C 6C", "layoff JS 1"):
        assert isinstance(refusal(deal, move), refusals.Owed)
        after(deal, "meld 8S 8H 8D", move)


def test_a_dig_bars_no_card_from_the_discard():
    assert "discard QD" in options(after(DUG, "meld 8S 8H 8D"))


def test_the_cards_above_help_and_those_beneath_do_not():
    assert options(digging("2C", "8S 8D 8H KC"))[2:] == ["draw discard 8S"]


@pytest.mark.parametrize(
    ("table", "rules", "why"),
    [
        ({"theirs": ["5H 6H 7H"]}, {"layoff": "anytime"}, None),
        ({"theirs": ["5H 6H 7H"], "mine": ["AS AC AD"]}, {}, None),
        ({"theirs": ["5H 6H 7H"]}, {}, refusals.MeldFirst),
    ],
)
def test_a_lay_off_settles_it_if_the_other_rules_allow_one(table, rules, why):
    deal = digging("JS JC JD 2C", "8H KC", **table, **rules)
    if why:
        assert isinstance(refusal(deal, "draw discard 8H").why, why)
    else:
        assert [move[:9] for move in options(after(deal, "draw discard 8H"))] == ["layoff 8H"]


def test_a_card_that_needs_another_laid_off_first_cannot_be_dug_for():
    deal = digging("8H 2C", "9H KC", mine=["5H 6H 7H"])
    assert refusal(deal, "draw discard 9H") == refusals.CannotTable((), (Dig(card("9H")),))


def test_the_meld_must_leave_a_discard_unless_the_house_allows():
    assert isinstance(refusal(digging("8S", "8H 8D"), "draw discard 8H").why, refusals.KeepOne)
    deal = digging("8S", "8H 8D", go_out="any")
    assert after(deal, "draw discard 8H", "meld 8S 8H 8D").turn is None


def test_the_top_card_is_taken_as_ever_even_if_it_is_named():
    assert after(EIGHTS, "draw discard QD") == after(EIGHTS, "draw discard")
    assert isinstance(refusal(after(EIGHTS, "draw discard QD"), "discard QD"), refusals.JustTaken)


def test_a_dig_counts_towards_the_twenty_and_is_barred_by_them():
    assert DUG.table.takes_in_a_row == 1
    spent = replace(EIGHTS, table=replace(EIGHTS.table, takes_in_a_row=MAX_TAKES))
    assert options(spent) == ["draw stock"]
    assert isinstance(refusal(spent, "draw discard 8H"), refusals.MustDrawStock)


def test_there_is_no_digging_by_default_nor_for_a_card_that_is_elsewhere():
    standard = position("8S 8D 2C", pile="8H KC", drawn=False)
    assert isinstance(refusal(standard, "draw discard 8H"), refusals.TopOnly)
    assert refusal(EIGHTS, "draw discard 9H") == refusals.NotInPile((Dig(card("8H")),), card("9H"))
    assert isinstance(refusal(DUG, "draw discard 4D"), refusals.AlreadyDrawn)


@pytest.mark.parametrize(
    ("typed", "move"),
    [("eight of hearts", Dig(card("8H"))), ("8", Dig(card("8H"))), ("Q", Draw.DISCARD)],
)
def test_the_pile_settles_what_is_typed(typed, move):
    assert draw_meant(EIGHTS.view(0), Draw.DISCARD, read(typed)) == move


@pytest.mark.parametrize(
    ("deal", "source", "typed", "raised"),
    [
        (EIGHTS, Draw.STOCK, "8H", refusals.StockIsHidden),
        (EIGHTS, Draw.DISCARD, "9", refusals.NotInPile),
        (digging("2C", "8H 8D KC"), Draw.DISCARD, "8", refusals.CannotTable),
        (digging("8S 8C 2C", "8H 8D KC"), Draw.DISCARD, "8", WhichMove),
        (position("8S 8D", pile="8H KC", drawn=False), Draw.DISCARD, "8", refusals.TopOnly),
    ],
)
def test_a_typed_draw_that_is_unclear_or_impossible(deal, source, typed, raised):
    with pytest.raises(raised):
        draw_meant(deal.view(0), source, read(typed))


def test_typed_moves_after_a_dig_put_its_card_first():
    deal = digging("4S 5S 4H 5H 7H KD", "6H 6S", mine=["8H 9H 10H"])
    view = after(deal, "draw discard 6H").view(0)
    assert meld_meant(view, read("4 5 6")).cards == cards("4H 5H 6H")
    with pytest.raises(refusals.Owed):
        discard_meant(view, read("4"))
    with pytest.raises(WhichMove) as which:
        meld_meant(view, read("hearts"))
    assert all(card("6H") in move.cards for move in which.value.moves)
    deal = digging("9H 2C", "8H KC", mine=["5H 6H 7H"])
    meant = lay_offs_meant(after(deal, "draw discard 8H").view(0), read("9H 8H"))
    assert [move.card for move in meant.moves] == list(cards("8H 9H"))


def test_what_is_typed_for_a_huge_hand_is_never_tried_in_every_way():
    view = position(" ".join(each.code for each in PACK[3:45]), mine=["AS 2S 3S"]).view(0)
    with pytest.raises(TooVague):
        meld_meant(view, read("4 5 6 7 8 9 10 J Q K"))


def test_lay_offs_are_searched_within_a_bound_that_plain_lists_stay_under():
    runs = [
        " ".join(r + suit for r in run.split()) for suit in "SHCD" for run in ("2 3 4", "8 9 10")
    ]
    held = [rank + suit for rank in "AJ57" for suit in "SHCD"]
    view = position(" ".join([*held, "KS"]), mine=runs).view(0)
    assert len(lay_offs_meant(view, read(" ".join(held))).moves) == 16
    with pytest.raises(refusals.TooManyWays):
        lay_offs_meant(view, read("A A A J J J 5 5 5 7 7"))


def test_the_bound_leaves_room_for_long_chains_from_an_ordinary_hand():
    runs = ["9D 10D JD", "4S 5S 6S 7S", "7H 8H 9H 10H", "10S JS QS KS"]
    view = position("2S 3S 8S 9S 6H JH QH 7D 8D QD KD", mine=runs).view(0)
    with pytest.raises(WhichMove) as which:
        lay_offs_meant(view, read("JH 8S KD QD 8D QH 9S 7D 6H"))
    assert len(which.value.moves) == 3


@pytest.mark.parametrize("level", [Level.STEADY, Level.EXPERT])
@pytest.mark.parametrize(
    ("deal", "move"),
    [
        (EIGHTS, "draw discard 8H"),
        (digging("KS KH 2S 2D 9C", "KD 5H 2H"), "draw discard KD"),
        (digging("2S 2D 9C", "2H KC AS QD", stock=""), "draw stock"),
        (DUG, "meld 8S 8H 8D"),
    ],
)
def test_the_computers_dig_when_it_pays(level, deal, move):
    assert write_move(SATAMATAKS.computers[level](deal.view(0), Random(0))) == move


@pytest.mark.parametrize("level", ["steady", "expert"])
def test_each_beats_its_self_that_takes_only_the_top_card(level):
    contest = Contest(SATAMATAKS, Rules(pile="any"), (level, *[f"{level}-top"] * 2), seed=0)
    first, *_ = contest.standings([contest.play_round(number).results for number in range(8)])
    assert first.margin.mean > first.margin.error
