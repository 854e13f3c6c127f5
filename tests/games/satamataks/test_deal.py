from dataclasses import replace

import pytest

from bot.games.cards import PACK
from bot.games.reading import Unreadable
from bot.games.satamataks.deal import Deal
from bot.games.satamataks.legality import lays, legal
from bot.games.satamataks.moves import Draw, read_move, write_move
from bot.games.satamataks.rules import Rules, winners
from tests.games.satamataks.positions import after, after_takes, card, cards, position

TWO_TO_KING = "2S 3S 4S 5S 6S 7S 8S 9S 10S JS QS KS"


@pytest.mark.parametrize(
    ("seats", "for_two", "size", "stock"),
    [(2, 10, 10, 31), (2, 13, 13, 25), (3, 13, 7, 30), (4, 10, 7, 23)],
)
def test_dealing(seats, for_two, size, stock):
    deal = Deal.from_deck(Rules(hand_for_two=for_two), seats, 0, PACK)
    assert (deal.turn, deal.table.counts, deal.table.stock) == (1, (size,) * seats, stock)
    assert deal.hands[1] == PACK[: seats * size : seats]
    assert deal.table.top_discard == PACK[seats * size]
    assert after(deal, "draw stock").view(1).drawn == PACK[seats * size + 1]


def test_the_score_is_tabled_less_held():
    deal = position("2D", theirs=["AS AH AC", "5C 6C 7C 8C 9C 10C"], rival="KD 7H")
    assert after(deal, "discard 2D").scores() == (0, 73)


def test_a_lay_off_scores_for_whoever_made_it():
    deal = position("10D 2C", theirs=["7D 8D 9D"], rival="AH KH", layoff="anytime")
    assert after(deal, "layoff 10D 1", "discard 2C").scores() == (10, -1)


@pytest.mark.parametrize(("end", "score"), [("", 15), (" high", 15), (" low", 1)])
def test_an_ace_on_two_to_king_goes_high_unless_told(end, score):
    deal = position("AS 2C", theirs=[TWO_TO_KING], layoff="anytime")
    assert after(deal, f"layoff AS 1{end}").table.tabled(0) == score


@pytest.mark.parametrize("run", [f"AS {TWO_TO_KING}", f"{TWO_TO_KING} AS"])
def test_a_whole_suit_is_one_meld_whose_ace_goes_high(run):
    deal = position(f"{run} 2C")
    assert after(deal, f"meld {run}").table.tabled(0) == 99
    assert sum(len(lay.used) == 13 for lay in lays(deal.view(0))) == 1


def test_the_last_card_may_be_tabled_when_the_house_allows():
    assert after(position("4S 5S 6S", go_out="any"), "meld 6S 4S 5S").turn is None


def test_the_card_just_taken_may_be_discarded_when_it_is_the_last():
    deal = position("4S 5S 6S", pile="KH", drawn=False)
    assert after(deal, "draw discard", "meld 4S 5S 6S", "discard KH").turn is None


def test_the_deal_ends_on_drawing_from_an_empty_stock_not_on_emptying_it():
    deal = position("4S 9H", rival="2C 3D", stock="KH", drawn=False)
    deal = after(deal, "draw stock", "discard KH")
    assert legal(deal.view(1)) == (Draw.STOCK, Draw.DISCARD)
    over = after(deal, "draw stock")
    assert (over.turn, over.scores()) == (None, (-13, -5))


def test_twenty_takes_in_a_row_force_one_draw_from_the_stock():
    assert Draw.DISCARD in legal(after_takes(19).view(1))
    deal = after_takes(20)
    assert legal(deal.view(0)) == (Draw.STOCK,)
    deal = after(deal, "draw stock")
    deal = after(deal, f"discard {deal.drawn.code}")
    assert Draw.DISCARD in legal(deal.view(1))


def test_a_card_from_the_stock_shows_to_its_drawer_alone():
    deal = position("4S 9H", stock="KH 2D", drawn=False)
    one, other = (after(replace(deal, stock=s), "draw stock") for s in (deal.stock, cards("2D KH")))
    assert one.view(0).drawn == card("KH")
    assert one.view(1) == other.view(1)
    assert repr((one, one.view(0))) == repr((other, other.view(0)))


@pytest.mark.parametrize(
    ("scores", "expected"),
    [
        ([(499, 0)], ()),
        ([(250, 0), (250, 499)], (0,)),
        ([(510, 520)], (1,)),
        ([(510, 510)], ()),
        ([(1, 1, 0)] * 49, ()),
        ([(1, 1, 0)] * 50, (0, 1)),
        ([(-2, -1)] * 50, (1,)),
    ],
)
def test_who_wins_the_match(scores, expected):
    assert winners(Rules(), scores) == expected


@pytest.mark.parametrize(
    "text",
    [
        "draw stock",
        "draw discard",
        "draw discard 8H",
        "meld 4S 5S 6S",
        "layoff 7S 1",
        "layoff AS 1 low",
        "discard KH",
        "draw discard 8H 2",
        "meld 5H JK=6H 7H",
        "meld 8S 8D JK=8",
        "layoff JK 1",
        "discard JK",
    ],
)
def test_record_text_reads_back(text):
    assert write_move(read_move(text)) == text


@pytest.mark.parametrize(
    "text",
    [
        *("", "draw", "draw pile", "meld", "meld 4S 5S 1S", "discard", "discard KH KS"),
        *("draw stock 8H", "draw discard 8", "draw discard 8H 9H"),
        *("draw discard 8H 0", "meld 5H JK=JK 7H", "discard JK=6H"),
        *("layoff 7S", "layoff 7X 1", "layoff 7S -1", "layoff 7S ²", "layoff 7S 1 middle"),
        pytest.param("layoff 7S " + "9" * 5000, id="a huge number"),
    ],
)
def test_other_text_is_unreadable(text):
    with pytest.raises(Unreadable):
        read_move(text)
