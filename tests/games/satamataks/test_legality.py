from itertools import combinations, groupby, product
from operator import attrgetter

import pytest

from bot.games.cards import PACK
from bot.games.game import WhichMove
from bot.games.satamataks import refusals
from bot.games.satamataks.legality import legal, resolve_lay_off
from bot.games.satamataks.moves import Dig, Discard, Draw, End, LayDown, LayOff
from bot.games.satamataks.steady import play_random
from tests.games.satamataks.positions import (
    TABLES,
    after,
    after_takes,
    card,
    cards,
    played_out,
    position,
)

BUSY = position("AH 2H 4H KH 2S 6D QC", mine=["7D 8D 9D"], theirs=["QS KS AS", "6S 6H 6C"])
UNDRAWN = position("4S 5S 6S 9C", pile="KH", drawn=False)


@pytest.mark.parametrize(
    ("deal", "move", "refusal", "facts"),
    [
        (UNDRAWN, "meld 4S 5S 6S", refusals.DrawFirst, {}),
        (UNDRAWN, "discard 9C", refusals.DrawFirst, {}),
        (BUSY, "draw stock", refusals.AlreadyDrawn, {}),
        (after_takes(20), "draw discard", refusals.MustDrawStock, {}),
        (after(UNDRAWN, "draw discard"), "discard KH", refusals.JustTaken, {"card": card("KH")}),
        (BUSY, "meld 2H 3H 4H", refusals.NotHeld, {"cards": cards("3H")}),
        (BUSY, "layoff 10D 1", refusals.NotHeld, {"cards": cards("10D")}),
        (BUSY, "meld 2H 2S 2H", refusals.Repeated, {"card": card("2H")}),
        (BUSY, "meld 2H 2S", refusals.TooFew, {}),
        (BUSY, "meld QC KH AH", refusals.Mixed, {"cards": cards("QC KH AH")}),
        (BUSY, "meld AH 2H 4H", refusals.Gap, {"missing": cards("3H")}),
        (BUSY, "meld KH AH 2H", refusals.TurnsCorner, {}),
        (BUSY, "layoff 2S 2", refusals.TurnsCorner, {}),
        (position("KS 9C", mine=["AS 2S 3S"]), "layoff KS 1", refusals.TurnsCorner, {}),
        (BUSY, "layoff 6D 0", refusals.NoSuchMeld, {"number": 0, "melds": 3}),
        (BUSY, "layoff 6D 4", refusals.NoSuchMeld, {"number": 4, "melds": 3}),
        (BUSY, "layoff QC 1", refusals.DoesNotFit, {"takes": cards("6D 10D")}),
        (BUSY, "layoff 6D 1 high", refusals.WrongEnd, {"fits": End.LOW}),
        (BUSY, "layoff 6D 3 low", refusals.WrongEnd, {"fits": None}),
        (position("6D 9C", theirs=["7D 8D 9D"]), "layoff 6D 1", refusals.MeldFirst, {}),
        (position("4S 5S 6S"), "meld 4S 5S 6S", refusals.KeepOne, {}),
        (position("6D", mine=["7D 8D 9D"]), "layoff 6D 1", refusals.KeepOne, {}),
    ],
)
def test_a_refusal_carries_its_facts(deal, move, refusal, facts):
    with pytest.raises(refusal) as caught:
        after(deal, move)
    assert {name: getattr(caught.value, name) for name in facts} == facts


def test_a_lay_off_that_fits_two_melds_is_asked_about():
    with pytest.raises(WhichMove) as caught:
        resolve_lay_off(BUSY.view(0), card("6D"))
    assert caught.value.moves == (LayOff(card("6D"), 1), LayOff(card("6D"), 3))


def test_a_meld_or_an_end_settles_which():
    assert resolve_lay_off(BUSY.view(0), card("6D"), 3).meld == 3
    assert resolve_lay_off(BUSY.view(0), card("6D"), end=End.LOW).meld == 1


def test_a_lay_off_with_one_place_needs_no_meld_named():
    view = position("10D 2C", mine=["4S 5S 6S", "7D 8D 9D"]).view(0)
    assert resolve_lay_off(view, card("10D")) == LayOff(card("10D"), 2)


@pytest.mark.parametrize(
    ("deal", "code", "end", "refusal"),
    [
        (BUSY, "QC", None, refusals.FitsNowhere),
        (BUSY, "2S", None, refusals.TurnsCorner),
        (BUSY, "6D", End.HIGH, refusals.WrongEnd),
        (UNDRAWN, "9C", None, refusals.DrawFirst),
        (position("6D 9C"), "6D", None, refusals.MeldFirst),
        (position("6D", mine=["7D 8D 9D", "6S 6H 6C"]), "6D", None, refusals.KeepOne),
    ],
)
def test_a_typed_lay_off_is_refused_before_it_is_asked_about(deal, code, end, refusal):
    with pytest.raises(refusal):
        resolve_lay_off(deal.view(0), card(code), end=end)


def groups_in(hand):
    """Any few cards and, as a hand that has dug has too many groups, more that share a suit."""
    for size in range(1, 7 if len(hand) <= 11 else 3):
        yield from combinations(hand, size)
    for key in ("suit", "rank"):
        for _, kin in groupby(sorted(hand, key=attrgetter(key)), attrgetter(key)):
            kin = list(kin)
            yield from (group for size in range(3, 14) for group in combinations(kin, size))


def outcomes(deal, moves):
    """Where the accepted moves lead, however each is spelled."""
    found = set()
    for move in moves:
        try:
            result = deal.after(move)
        except refusals.Illegal:
            continue
        found.add((result.hands, result.table.melds, result.turn))
    return found


@pytest.mark.parametrize(("rules", "seats"), TABLES)
def test_the_legal_moves_are_exactly_those_accepted(rules, seats):
    *positions, _end = played_out(play_random, rules, seats, seed=seats)
    for deal in positions[::3]:
        hand, numbers = deal.hands[deal.turn], range(len(deal.table.melds) + 2)
        tried = [
            *Draw,
            *map(Dig, PACK),
            *map(Discard, PACK),
            *(LayOff(*parts) for parts in product(hand, numbers, (None, *End))),
            *map(LayDown, groups_in(hand)),
        ]
        moves = legal(deal.view(deal.turn))
        assert outcomes(deal, tried) == outcomes(deal, moves)
        assert len(outcomes(deal, moves)) == len(moves)


@pytest.mark.parametrize(("rules", "seats"), TABLES)
def test_no_card_is_lost_and_only_the_seat_on_turn_has_moves(rules, seats):
    for seed in range(5):
        for deal in played_out(play_random, rules, seats, seed):
            table = deal.table
            places = (*deal.hands, deal.stock, table.discards, *(m.cards for m in table.melds))
            assert sorted(card for place in places for card in place) == sorted(PACK)
            movers = [seat for seat in range(seats) if legal(deal.view(seat))]
            assert movers == ([] if deal.turn is None else [deal.turn])
