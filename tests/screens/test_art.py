from io import BytesIO
from itertools import combinations, pairwise
from random import Random

import pytest
from PIL import Image, ImageChops, ImageStat

from bot.games.cards import PACK, Suit
from bot.screens.art import emojis, sprites, stencils
from bot.screens.art.canvas import SEAT_INKS, SUIT_INKS, Canvas, Ink, pure
from bot.screens.art.chart import draw_totals
from bot.screens.art.png import indexed_png
from tests.contrast import contrast, rgb

LABEL_COLUMN = 570
"""Runs down the chart's labels, clear of their print."""
NAMES = "ABCDEFGHIJ"
CUTS = sprites.SMALL, sprites.LARGE, sprites.HELD


def opened(png):
    return Image.open(BytesIO(png))


def rows_of(picture, ink, x):
    inside = range(sprites.RIM, picture.height - sprites.RIM)
    return [y for y in inside if picture.getpixel((x, y)) == pure(ink)]


def test_a_soft_edge_blends_the_ink_into_what_is_under_it():
    canvas = Canvas.blank((4, 1), Ink.BLACK)
    canvas.paint(Image.frombytes("L", (4, 1), bytes([0, 85, 170, 255])), Ink.GOLD)
    picture = opened(canvas.png()).convert("RGB")
    for thirds in range(4):
        pairs = zip(rgb(Ink.BLACK), rgb(Ink.GOLD), strict=True)
        blend = [under + (over - under) * thirds / 3 for under, over in pairs]
        assert picture.getpixel((thirds, 0)) == pytest.approx(blend, abs=1)


@pytest.mark.parametrize("size", [(1, 1), (7, 3), (596, 570)])
def test_a_png_has_sound_checksums_and_every_pixel(size):
    rng = Random(size[0])
    pixels, palette = rng.randbytes(size[0] * size[1]), rng.randbytes(3 * 256)
    png = indexed_png(Image.frombytes("L", size, pixels), palette)
    opened(png).verify()
    picture = opened(png)
    assert (picture.size, picture.tobytes(), bytes(picture.getpalette())) == (size, pixels, palette)


def test_a_sprite_leaves_its_ground_behind():
    canvas = Canvas.blank((100, 100), Ink.WOOD)
    canvas.place(sprites.face(PACK[0], sprites.SMALL, filled=False, lit=False), canvas.centre)
    used = {value for _, value in opened(canvas.png()).getcolors()}
    assert pure(Ink.PAPER) in used
    assert pure(Ink.FELT) not in used


@pytest.mark.parametrize("cut", CUTS)
@pytest.mark.parametrize("filled", [False, True])
def test_every_card_differs_without_colour(cut, filled):
    faces = (sprites.face(card, cut, filled=filled, lit=False).pixels for card in PACK)
    whites = {face.point(lambda value: value == pure(Ink.PAPER)).tobytes() for face in faces}
    assert len(whites) == len(PACK)


@pytest.mark.parametrize(("one", "other"), list(combinations(Suit, 2)))
def test_pips_differ_in_shape_at_phone_size(one, other):
    pips = (stencils.pip(suit, sprites.SMALL.pip).reduce(2) for suit in (one, other))
    assert ImageStat.Stat(ImageChops.difference(*pips)).mean[0] > 255 / 10


def test_each_suit_has_an_ink_of_its_own_that_stands_out_on_white_and_carries_white_print():
    assert len({SUIT_INKS[suit] for suit in Suit}) == 4
    assert min(contrast(ink, Ink.PAPER) for ink in SUIT_INKS.values()) > 4.5


@pytest.mark.parametrize("cut", CUTS)
@pytest.mark.parametrize("lit", [False, True])
@pytest.mark.parametrize("filled", [False, True])
def test_a_card_is_its_suits_ink_and_white_however_it_is_drawn(cut, lit, filled):
    for card in PACK[6::13]:
        face = sprites.face(card, cut, filled=filled, lit=lit).pixels
        inset = cut.radius + 5
        pixels = face.crop((inset, inset, face.width - inset, face.height - inset)).tobytes()
        used = sorted(Ink, key=lambda ink: pixels.count(pure(ink)))
        ground, printed = used[-1], used[-2]
        inks = SUIT_INKS[card.suit], Ink.PAPER
        assert (ground, printed) == (inks if filled else inks[::-1])
        assert pure(used[-3]) not in pixels


def test_a_name_too_long_for_its_tag_loses_letters_but_not_its_number():
    tags = [stencils.words(f"Computer {number}", sprites.TEXT, 34) for number in range(1, 5)]
    assert max(tag.width for tag in tags) <= 34
    assert len({tag.tobytes() for tag in tags}) == 4


def test_each_seat_colour_carries_black_print_and_shows_on_the_chart():
    assert len(set(SEAT_INKS)) == 10
    assert min(contrast(ink, Ink.BLACK) for ink in SEAT_INKS) > 4.5
    assert min(contrast(ink, Ink.SHADE) for ink in SEAT_INKS) > 3


def test_wide_lettering_is_squeezed_but_keeps_its_height():
    natural, squeezed = stencils.lettering("10", 30), stencils.lettering("10", 30, 25)
    assert natural.width > squeezed.width == 25
    assert natural.getbbox()[1::2] == squeezed.getbbox()[1::2]


@pytest.mark.parametrize(
    "running",
    [
        [[0, 0]],
        [[0] * 10],
        [[5] * 10],
        [[-5] * 10],
        [[3, 9, 0, 4, 4, 8, 1, 2, 9, 3]],
        [[-40, -75], [-90, -80]],
        [[45 * deal, -60 * deal, 44 * deal] for deal in range(1, 51)],
    ],
)
def test_chart_labels_are_whole_apart_and_in_order_of_total(running):
    picture, totals = opened(draw_totals(running, NAMES)), running[-1]
    ranking = sorted(range(len(totals)), key=lambda seat: -totals[seat])
    labels = [rows_of(picture, SEAT_INKS[seat], LABEL_COLUMN) for seat in ranking]
    assert all(len(rows) >= sprites.TAG_HEIGHT - 4 for rows in labels)
    assert all(above[-1] < below[0] for above, below in pairwise(labels))


def test_chart_lines_fan_out_from_zero_in_proportion():
    picture = opened(draw_totals([[100, -50, 0]], NAMES))

    def heights(x):
        return [rows_of(picture, ink, x)[0] for ink in SEAT_INKS[:3]]

    (up, down, level), (further_up, _, still_level) = heights(250), heights(400)
    assert further_up < up < level == still_level < down
    assert level - up == pytest.approx(2 * (down - level), abs=4)


def test_emojis_are_what_discord_takes_and_differ_at_the_size_they_are_shown():
    pictures = [opened(emojis.draw_emoji(name)) for name in emojis.WRITTEN]
    assert {picture.size for picture in pictures} == {(128, 128)}
    assert len({picture.resize((22, 22)).tobytes() for picture in pictures}) == 52 + 4 + 1


def test_an_emoji_has_the_ink_of_its_suit_in_pictures_and_no_other():
    suits = {card.code: card.suit for card in PACK}
    for name, suit in (suits | {suit.name.lower(): suit for suit in Suit}).items():
        colours = opened(emojis.draw_emoji(name)).convert("RGB").getcolors(128 * 128)
        used = {colour for _count, colour in colours}
        assert {ink for ink in Ink if rgb(ink) in used} == {Ink.PAPER, SUIT_INKS[suit]}
