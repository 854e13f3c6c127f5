from random import Random

import pytest

from bot.games.cards import BY_CODE, JOKER, PACK
from bot.games.satamataks.moves import WILDS
from bot.screens.art.canvas import SEAT_INKS, Ink, pure
from bot.screens.art.sprites import HELD, LARGE, SMALL, TINY
from bot.screens.satamataks.drawing import Labels, draw_table
from tests.screens.pictures import find, in_reading_order, opened

LABELS = Labels("STOCK", "DISCARDS", "MELD", ("Sara", "Ali", "Khala", "Dev"))


def cards(codes):
    return [BY_CODE[code] for code in codes.split()]


def drawn(*args, labels=LABELS, **options):
    return opened(draw_table(*args, labels, **options))


@pytest.mark.parametrize("lengths", [[3] * 17, [13] * 3 + [12], [3, 13, 4, 7, 3, 11]])
def test_every_melded_card_is_in_view_in_order_and_over_its_seat(lengths):
    tagged = ((card, index // 2 % 4) for index, card in enumerate(PACK))
    melds = [[next(tagged) for _ in range(length)] for length in lengths]
    picture = drawn(melds, PACK[-1:], 0)
    places = []
    for card, seat in (entry for meld in melds for entry in meld):
        x, y = find(picture, card, SMALL)
        assert picture.getpixel((x, y + SMALL.height // 2 + 6)) == pure(SEAT_INKS[seat])
        places.append((y, x))
    assert places == sorted(places)
    assert find(picture, PACK[-1], LARGE)


def test_melds_carry_different_numbers():
    melds = [[(card, 0) for card in PACK[start : start + 3]] for start in range(0, 51, 3)]
    picture = drawn(melds, (), 0)
    starts = [find(picture, meld[0][0], SMALL) for meld in melds]
    numbers = {picture.crop((x - 20, y - 60, x + 104, y - 32)).tobytes() for x, y in starts}
    assert len(numbers) == len(melds)


def test_every_size_of_stock_looks_different():
    assert len({draw_table([], (), stock, LABELS) for stock in range(32)}) == 32


@pytest.mark.parametrize(
    ("size", "filled", "cut"),
    [(1, False, HELD), (11, False, HELD), (14, True, HELD), (27, False, HELD), (50, True, LARGE)],
)
def test_a_hand_of_any_size_fits_beneath_the_table_in_the_order_given(size, filled, cut):
    hand = Random(0).sample(PACK, size)
    table, picture = drawn([], (), 30), drawn([], (), 30, hand=hand, filled=filled)
    places = [find(picture, card, cut, filled=filled) for card in hand]
    assert in_reading_order(places)
    assert places[0][1] - cut.height // 2 > table.height
    assert picture.crop((0, 0, *table.size)).tobytes() == table.tobytes()


@pytest.mark.parametrize(
    "change",
    [{"stock": "GADDI"}, {"discards": "DHER"}, {"meld": "MEL"}, {"names": ("Sara", "Raj")}],
)
def test_the_piles_the_melds_and_their_owners_are_labelled(change):
    table = [[(card, 1) for card in PACK[:3]]], PACK[-1:], 30
    assert draw_table(*table, LABELS._replace(**change)) != draw_table(*table, LABELS)


@pytest.mark.parametrize("size", [2, 14, 32])
def test_a_spread_pile_is_in_view_in_order_with_the_melds_after_it(size):
    *buried, top = pile = Random(0).sample(PACK[3:], size)
    picture = drawn([[(card, 0) for card in PACK[:3]]], pile, 0)
    places = [*(find(picture, card, SMALL) for card in buried), find(picture, top, LARGE)]
    assert in_reading_order(places)
    assert find(picture, PACK[0], SMALL)
    assert find(drawn([], pile, 0, dug=[0]), pile[0], SMALL, lit=True)


def test_a_picked_card_is_lit_and_raised():
    hand = resting, picked = cards("4S 5S")
    picture = drawn([], (), 30, hand=hand, picked=[picked])
    assert find(picture, picked, HELD, lit=True)[1] < find(picture, resting, HELD)[1]


def test_the_pointer_is_over_the_drawn_card():
    hand = cards("4S 5S 9H")
    x, y = find(drawn([], (), 30, hand=hand), hand[2], HELD)
    picture = drawn([], (), 30, hand=hand, drawn=hand[2])
    left, _, right, tip = picture.point(lambda value: value == pure(Ink.CORAL)).getbbox()
    assert left < x - HELD.covered // 2 < right
    assert tip == pytest.approx(y - HELD.height // 2, abs=8)


def test_nothing_private_shows_without_a_hand():
    hand = cards("4S 5S 9H")
    public = draw_table([], (), 30, LABELS)
    assert draw_table([], (), 30, LABELS, hand=hand, picked=hand, drawn=hand[0]) != public
    assert draw_table([], (), 30, LABELS, picked=hand, drawn=hand[0]) == public


def test_a_tabled_joker_shows_what_it_stands_for():
    pictures = {draw_table([[(wild, 0)]], (), 0, LABELS) for wild in WILDS.values()}
    assert len(pictures) == len(WILDS)


@pytest.mark.parametrize("pile", [1, 12, 16, 31, 36])
def test_eight_seats_twenty_melds_and_a_long_pile_are_all_in_view_on_a_phone(pile):
    # Each card that is looked for is there only once.
    melds = [[(JOKER, number % 8)] * 3 for number in range(20)]
    labels = LABELS._replace(names=LABELS.names * 2)
    picture = drawn(melds, PACK[:pile], 0, labels=labels)
    assert in_reading_order([find(picture, card, TINY) for card in PACK[: pile - 1]])
    assert picture.height < 1.4 * picture.width
