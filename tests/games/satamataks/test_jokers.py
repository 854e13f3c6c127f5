"""The rules of jokers and twins, and what is typed for them."""

from itertools import combinations, product
from random import Random

import pytest

from bot.games.cards import JOKER, KINDS, shuffled
from bot.games.reading import read
from bot.games.satamataks import refusals
from bot.games.satamataks.deal import Deal
from bot.games.satamataks.legality import as_listed, diggable, legal
from bot.games.satamataks.melds import melds_of
from bot.games.satamataks.moves import (
    Dig,
    Discard,
    Draw,
    End,
    LayDown,
    LayOff,
    read_move,
    write_move,
)
from bot.games.satamataks.rules import PRESETS, Rules, cards_for
from bot.games.satamataks.steady import play_random
from bot.games.satamataks.typed import discard_meant, draw_meant, meld_meant
from bot.games.satamataks.typed_digs import read_dig
from bot.games.satamataks.typed_lay_offs import lay_off_meant, read_lay_off
from tests.games.satamataks.positions import (
    WITH_JOKERS_OR_TWINS,
    after,
    card,
    cards,
    codes,
    digging,
    played_out,
    position,
)
from tests.games.satamataks.test_legality import outcomes
from tests.games.satamataks.test_typed import outcome

TWO_EIGHTS = digging("8S 8D 2C", "8H 4D 8H KC", seats=5)
TABLED = position("JK 2S 9H KD", mine=["5H 6H 7H", "8S 8D 8C"])


@pytest.mark.parametrize(
    ("seats", "jokers", "stock"),
    [(2, True, 33), (4, False, 23), (5, False, 68), (6, True, 65), (8, True, 51)],
)
def test_five_or_more_have_two_packs_and_each_pack_may_have_two_jokers(seats, jokers, stock):
    rules = Rules(jokers=jokers)
    deal = Deal.from_deck(rules, seats, 0, shuffled(Random(0), cards_for(rules, seats)))
    assert deal.table.stock == stock


def test_only_the_family_preset_has_jokers():
    assert [name for name, options in PRESETS.items() if Rules(**options).jokers] == ["family"]
    assert not Rules().jokers


@pytest.mark.parametrize(
    ("hand", "meld", "points"),
    [
        ("5H JK 7H", "5H JK=6H 7H", 27),
        ("8S JK JK", "8S JK=8 JK=8", 38),
        ("JK 2S 3S", "JK=AS 2S 3S", 20),
        ("AS JK 3S", "3S AS JK=2S", 19),
        ("AS JK JK", "JK=QS JK=KS AS", 45),
        ("5H 6H 7H 8H JK", "5H 6H JK=7H 8H", 34),
    ],
)
def test_a_tabled_joker_counts_fifteen(hand, meld, points):
    assert after(position(f"{hand} KC"), f"meld {meld}").table.tabled(0) == points


def test_a_held_joker_counts_fifteen_against():
    assert after(position("2C", rival="JK 3D"), "discard 2C").scores() == (0, -18)


@pytest.mark.parametrize(
    ("hand", "move", "refusal"),
    [
        ("8S 8S 8D", "meld 8S 8S 8D", refusals.Twins),
        ("5H 6H 6H 7H", "meld 5H 6H 6H 7H", refusals.Twins),
        ("JK JK JK", "meld JK=8 JK=8 JK=8", refusals.OnlyJokers),
        ("8S 8H 8C 8D JK", "meld 8S 8H 8C 8D JK=8", refusals.TooMany),
        ("5H JK 7H", "meld 5H JK 7H", refusals.Misnamed),
        ("5H JK 7H", "meld 5H JK=6S 7H", refusals.Misnamed),
        ("5H JK 7H", "meld 5H JK=6 7H", refusals.Misnamed),
        ("8S 8D JK", "meld 8S 8D JK=8H", refusals.Misnamed),
        ("5H JK 8H", "meld 5H JK=6H 8H", refusals.Gap),
        ("KH JK 2H", "meld KH JK=AH 2H", refusals.TurnsCorner),
        ("8S JK", "meld 8S JK=8 JK=8", refusals.Repeated),
        ("8S 8D", "meld 8S 8D JK=8", refusals.NotHeld),
    ],
)
def test_what_is_no_meld(hand, move, refusal):
    with pytest.raises(refusal):
        after(position(f"{hand} KC", seats=5, jokers=True), move)


def test_a_set_with_a_joker_takes_either_missing_suit_but_no_twin_and_no_fifth_card():
    deal = position("8H 8C 8S JK 2C", mine=["8S 8D JK=8"], seats=5)
    assert deal.table.melds[0].takes == cards("8H 8C")
    with pytest.raises(refusals.DoesNotFit):
        after(deal, "layoff 8S 1")
    for fourth, fifth in ("8H", "8C"), ("8C", "JK"), ("JK", "8H"):
        full = after(deal, f"layoff {fourth} 1")
        with pytest.raises(refusals.DoesNotFit):
            after(full, f"layoff {fifth} 1")


def test_a_tabled_joker_is_not_replaced_by_the_card_that_it_stands_for():
    with pytest.raises(refusals.DoesNotFit):
        after(position("6H 2C", mine=["5H JK=6H 7H"]), "layoff 6H 1")


@pytest.mark.parametrize(
    ("run", "end", "then"),
    [
        ("5H 6H 7H", "", "5H 6H 7H JK=8H"),
        ("5H 6H 7H", " low", "JK=4H 5H 6H 7H"),
        ("JH QH KH", "", "JH QH KH JK=AH"),
        ("QH KH AH", "", "JK=JH QH KH AH"),
    ],
)
def test_a_joker_laid_off_on_a_run_goes_high_if_there_is_room(run, end, then):
    deal = after(position("JK 2C", mine=[run]), f"layoff JK 1{end}")
    assert codes(deal.table.melds[0].cards) == then


def test_a_run_stops_at_thirteen_cards():
    run = "2S 3S 4S 5S 6S 7S 8S 9S 10S JS QS KS"
    deal = after(position("AS AS JK 2C", mine=[run], seats=5), "layoff AS 1 low")
    for move in "layoff AS 1", "layoff JK 1":
        with pytest.raises(refusals.Illegal):
            after(deal, move)


@pytest.mark.parametrize("code", ["KH", "JK"])
def test_neither_twin_of_the_card_just_taken_may_be_discarded_unless_there_is_no_other(code):
    start = position(f"{code} 4S 5S 6S", pile=code, drawn=False, seats=5)
    deal = after(start, "draw discard")
    with pytest.raises(refusals.JustTaken):
        after(deal, f"discard {code}")
    assert after(deal, "meld 4S 5S 6S", f"discard {code}").hands[0] == cards(code)


def test_a_dig_says_which_twin_it_is_for_counting_from_the_top():
    assert list(map(write_move, diggable(TWO_EIGHTS.view(0)))) == [
        "draw discard 8H 2",
        "draw discard 8H",
    ]
    assert after(TWO_EIGHTS, "draw discard 8H").table.discards == cards("8H 4D")
    deeper = after(TWO_EIGHTS, "draw discard 8H 2", "meld 8S 8H 8D")
    assert (deeper.table.discards, deeper.table.owed) == ((), None)
    with pytest.raises(refusals.NotInPile):
        after(TWO_EIGHTS, "draw discard 8H 3")


def test_the_top_card_counts_as_the_first_twin():
    deal = digging("8S 8D 2C", "8H 4D 8H", seats=5)
    assert after(deal, "draw discard 8H") == after(deal, "draw discard")
    assert diggable(deal.view(0)) == (Dig(card("8H"), 2),)


def test_a_joker_can_be_dug_for_and_is_then_owed():
    deal = after(digging("8S 8D 2C", "JK KC"), "draw discard JK")
    with pytest.raises(refusals.Owed):
        after(deal, "discard KC")
    assert after(deal, "meld 8S 8D JK=8", "discard KC").turn == 1


def test_each_of_four_jokers_in_the_pile_is_offered_as_a_dig_of_its_own():
    deal = digging("8S 8D 2C", "JK JK JK JK KC", seats=5)
    piles = [len(deal.after(dig).table.discards) for dig in diggable(deal.view(0))]
    assert piles == [0, 1, 2, 3]


def short_melds(hand):
    for group in set(combinations(hand, 3)):
        try:
            yield from melds_of(group)
        except refusals.Illegal:
            continue


@pytest.mark.parametrize(("rules", "seats"), WITH_JOKERS_OR_TWINS)
def test_every_move_listed_is_accepted_and_only_a_long_meld_can_be_unlisted(rules, seats):
    *positions, _end = played_out(play_random, rules, seats, seed=seats)
    for deal in [each for each in positions if len(each.hands[each.turn]) < 14][::4]:
        hand, numbers = deal.hands[deal.turn], range(1, len(deal.table.melds) + 1)
        tried = [
            *Draw,
            *(Dig(*parts) for parts in product(set(deal.table.discards), (1, 2, 3, 4))),
            *map(Discard, KINDS),
            *(LayOff(*parts) for parts in product(set(hand), numbers, (None, *End))),
            *map(LayDown, short_melds(hand)),
        ]
        moves = legal(deal.view(deal.turn))
        assert outcomes(deal, tried) <= outcomes(deal, moves)
        assert len(outcomes(deal, moves)) == len(moves)


@pytest.mark.parametrize("word", ["joker", "Jokers", "JK", "jk", "🃏", "जोकर"])
def test_a_joker_as_people_type_it(word):
    assert discard_meant(TABLED.view(0), read(word)) == Discard(JOKER)
    assert outcome(meld_meant, position("5H JK 7H KC"), f"5H {word} 7H") == "meld 5H JK=6H 7H"


@pytest.mark.parametrize(
    ("text", "hand", "expected"),
    [
        ("5h🃏7h", "5H JK 7H", "meld 5H JK=6H 7H"),
        ("8S 8D joker", "8S 8D JK", "meld 8S 8D JK=8"),
        ("8 8 joker", "8S 8D JK", "meld 8S 8D JK=8"),
        ("8S 8D JK=8H", "8S 8D JK", "meld 8S 8D JK=8"),
        ("KH AH joker", "KH AH JK", "meld JK=QH KH AH"),
        ("5H 6H joker", "5H 6H JK", ["meld 5H 6H JK=7H", "meld JK=4H 5H 6H"]),
        ("5H 6H JK=4H", "5H 6H JK", "meld JK=4H 5H 6H"),
        ("5H 6H joker as 7H", "5H 6H JK", "meld 5H 6H JK=7H"),
        ("5H 6H joker for the 4 of hearts", "5H 6H JK", "meld JK=4H 5H 6H"),
        ("joker as 3s", "AS JK 3S", "meld AS JK=2S 3S"),
        ("5♥ 🃏=6♥ 7♥", "5H JK 7H", "meld 5H JK=6H 7H"),
        ("5H 6H 7H", "5H JK 7H", ["meld 5H JK=6H 7H"]),
        ("5H 6H 7H", "5H 6H 7H JK", "meld 5H 6H 7H"),
        ("eights", "8S 8D JK", "meld 8S 8D JK=8"),
        ("joker", "5H JK 7H", ["meld 5H JK=6H 7H"]),
        ("888", "8S 8S 8D 8H", "meld 8S 8H 8D"),
        ("8S 8S 8D", "8S 8S 8D", "A meld can't have two of 8♠"),
        ("5H joker 7H", "5H 7H 9D", "You don't hold 🃏"),
        ("5H joker 9H", "5H JK 9H", "That run is missing 6♥, 7♥ and 8♥"),
    ],
)
def test_the_hand_and_the_meld_settle_what_a_joker_stands_for(text, hand, expected):
    assert outcome(meld_meant, position(f"{hand} QC", seats=5), text) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("joker", ["layoff JK 1", "layoff JK 2"]),
        ("joker on meld 2", "layoff JK 2"),
        ("joker low on meld 1", "layoff JK 1 low"),
        ("JK=4H", "layoff JK 1 low"),
        ("joker 9H", "layoff JK 1, layoff 9H 1"),
        ("JK 2", "layoff JK 2"),
    ],
)
def test_a_typed_lay_off_of_a_joker(text, expected):
    assert outcome(lay_off_meant, TABLED, text, read_lay_off) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("jk=3c jk=2c", "layoff JK 1 low, layoff JK 1 low"),
        ("jk=3c jk=7c", "layoff JK 1, layoff JK 1 low"),
        ("jk=2c 3c", "layoff 3C 1, layoff JK 1 low"),
        ("jk=7c jk=8c", "layoff JK 1, layoff JK 1"),
        ("jk=9c jk=3c", "You have no lay-off like that"),
    ],
)
def test_named_jokers_go_where_their_names_say(text, expected):
    deal = position("JK JK 3C KD", mine=["4C 5C 6C"])
    assert outcome(lay_off_meant, deal, text, read_lay_off) == expected


@pytest.mark.parametrize(
    ("move", "listed"),
    [
        ("layoff JK 1", "layoff JK 1 high"),
        ("layoff 9C 2 high", "layoff 9C 2"),
        ("meld 7H JK=6H 5H", "meld 5H JK=6H 7H"),
        ("layoff JK 9", "layoff JK 9"),
    ],
)
def test_a_move_is_respelled_as_it_is_listed(move, listed):
    view = position("JK 5H 7H 9C", mine=["4S 5S 6S", "6C 7C 8C"]).view(0)
    assert write_move(as_listed(view, read_move(move))) == listed


@pytest.mark.parametrize(
    ("text", "nth"),
    [("8H", 1), ("8", 1), ("8H 2", 2), ("the second 8♥", 2), ("2nd 8h", 2), ("दूसरा 8♥", 2)],
)
def test_a_typed_dig_for_a_twin(text, nth):
    assert draw_meant(TWO_EIGHTS.view(0), Draw.DISCARD, *read_dig(text)) == Dig(card("8H"), nth)
