from io import BytesIO
from random import Random

import pytest
from PIL import Image

from bot.games.cards import BY_CODE, PACK
from bot.screens.art import sprites
from bot.screens.art.canvas import SEAT_INKS, Ink, pure
from bot.screens.art.sprites import LARGE, SMALL
from bot.screens.satamataks.drawing import draw_table


def cards(codes):
    return [BY_CODE[code] for code in codes.split()]


def drawn(*args, **options):
    return Image.open(BytesIO(draw_table(*args, **options)))


def find(picture, card, cut, *, four_colour=False, lit=False):
    """The centre of a card whose whole print is in view, or None."""
    face = sprites.face(card, cut, four_colour, lit=lit).pixels
    inset = 9  # clear of the halo and the round corners
    patch = face.crop((inset, inset, face.width - inset, face.height - inset))
    pixels, wanted = picture.tobytes(), patch.tobytes()
    middle = patch.height // 4
    clue = wanted[middle * patch.width : (middle + 1) * patch.width]
    at = -1
    while (at := pixels.find(clue, at + 1)) >= 0:
        left, top = at % picture.width, at // picture.width - middle
        if picture.crop((left, top, left + patch.width, top + patch.height)).tobytes() == wanted:
            return left + patch.width // 2, top + patch.height // 2
    return None


@pytest.mark.parametrize("lengths", [[3] * 17, [13] * 3 + [12], [3, 13, 4, 7, 3, 11]])
def test_every_melded_card_is_in_view_in_order_and_over_its_seat(lengths):
    tagged = ((card, index // 2 % 4) for index, card in enumerate(PACK))
    melds = [[next(tagged) for _ in range(length)] for length in lengths]
    picture = drawn(melds, PACK[-1:], 0)
    places = []
    for card, seat in (entry for meld in melds for entry in meld):
        x, y = find(picture, card, SMALL)
        assert picture.getpixel((x, y + SMALL.height // 2 + 5)) == pure(SEAT_INKS[seat])
        places.append((y, x))
    assert places == sorted(places)
    assert find(picture, PACK[-1], LARGE)


def test_melds_carry_different_numbers():
    melds = [[(card, 0) for card in PACK[start : start + 3]] for start in range(0, 51, 3)]
    picture = drawn(melds, (), 0)
    starts = [find(picture, meld[0][0], SMALL) for meld in melds]
    numbers = {picture.crop((x - 48, y - 15, x - 22, y + 15)).tobytes() for x, y in starts}
    assert len(numbers) == len(melds)


def test_every_size_of_stock_looks_different():
    assert len({draw_table([], (), stock) for stock in range(32)}) == 32


def in_reading_order(places):
    return None not in places and places == sorted(places, key=lambda place: place[::-1])


@pytest.mark.parametrize(("size", "four_colour"), [(11, False), (14, True), (50, True)])
def test_a_hand_of_any_size_fits_in_the_order_given(size, four_colour):
    hand = Random(0).sample(PACK, size)
    picture = drawn([], (), 30, hand=hand, four_colour=four_colour)
    assert in_reading_order([find(picture, card, LARGE, four_colour=four_colour) for card in hand])


@pytest.mark.parametrize("size", [2, 14, 32])
def test_a_spread_pile_is_in_view_in_order_with_the_melds_after_it(size):
    *buried, top = pile = Random(0).sample(PACK[3:], size)
    picture = drawn([[(card, 0) for card in PACK[:3]]], pile, 0)
    places = [*(find(picture, card, SMALL) for card in buried), find(picture, top, LARGE)]
    assert in_reading_order(places)
    assert find(picture, PACK[0], SMALL)
    assert find(drawn([], pile, 0, picked=pile[:1]), pile[0], SMALL, lit=True)


def test_a_picked_card_is_lit_and_raised():
    hand = resting, picked = cards("4S 5S")
    picture = drawn([], (), 30, hand=hand, picked=[picked])
    assert find(picture, picked, LARGE, lit=True)[1] < find(picture, resting, LARGE)[1]


def test_the_pointer_is_over_the_drawn_card():
    hand = cards("4S 5S 9H")
    x, y = find(drawn([], (), 30, hand=hand), hand[2], LARGE)
    picture = drawn([], (), 30, hand=hand, drawn=hand[2])
    left, _, right, tip = picture.point(lambda value: value == pure(Ink.CORAL)).getbbox()
    assert left < x < right
    assert tip == pytest.approx(y - LARGE.height // 2, abs=5)


def test_nothing_private_shows_without_a_hand():
    hand = cards("4S 5S 9H")
    public = draw_table([], (), 30)
    assert draw_table([], (), 30, hand=hand, picked=hand, drawn=hand[0]) != public
    assert draw_table([], (), 30, picked=hand, drawn=hand[0]) == public
