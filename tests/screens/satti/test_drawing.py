from io import BytesIO
from random import Random

import pytest
from PIL import Image

from bot.games.cards import BY_CODE, Suit, card_at, shuffled
from bot.games.satti.deal import Deal
from bot.games.satti.moves import PASS
from bot.games.satti.rules import Rules
from bot.games.satti.views import PublicView, legal
from bot.screens.art.canvas import Ink, pure, suit_ink
from bot.screens.satti.drawing import draw_lanes
from tests.contrast import contrast

BORDER = 12


def cell(png, suit, column):
    """The middle of a place, which no neighbour reaches."""
    picture = Image.open(BytesIO(png))
    width, height = (picture.width - 2 * BORDER) / 13, (picture.height - 2 * BORDER) / 4
    x, y = BORDER + (column + 0.5) * width, BORDER + (suit + 0.5) * height
    return picture.crop((x - width / 2.5, y - height / 3, x + width / 2.5, y + height / 3))


def look(png, suit, column):
    pixels = cell(png, suit, column).tobytes()
    ground = max(Ink, key=lambda ink: pixels.count(pure(ink)))
    if ground is Ink.SHADE:
        return "named" if pure(Ink.CHALK) in pixels else "empty"
    return {Ink.PAPER: "white", Ink.GOLD: "gold", Ink.BLUE: "blue"}[ground]


def expected_look(view, card):
    if view.public.on_table(card):
        return "white"
    if card in view.hand:
        return "gold" if card in view.playable else "blue"
    table, rules = view.public, view.public.rules
    gate_open = all(table.on_table(card_at(card.suit, rank)) for rank in (6, 8))
    locked = rules.gate != "none" and card.rank in (5, 9) and not gate_open
    marked = locked or (rules.end_bonus and card.rank in (1, 13))
    return "named" if marked or card.rank == 7 or card in table.open_ends(card.suit) else "empty"


def turns(rules):
    rng = Random(1)
    deal = Deal.from_deck(rules, 4, 0, shuffled(rng))
    while deal.turn is not None:
        view = deal.view(deal.turn)
        yield view
        deal = deal.after(rng.choice(legal(view)))


@pytest.mark.parametrize(
    "rules",
    [
        Rules(),
        Rules(ace="high", opening="any", sevens_first=True),
        Rules(gate="six_and_eight", end_bonus=True),
    ],
)
def test_every_place_shows_its_state_throughout_a_deal(rules):
    for view in list(turns(rules))[::8]:
        png = draw_lanes(view.public, hand=view.hand, lit=view.playable)
        for suit in Suit:
            cards = [card_at(suit, height) for height in rules.heights]
            shown = [look(png, suit, column) for column in range(13)]
            assert shown == [expected_look(view, card) for card in cards]


def test_the_pointer_is_over_the_last_card_even_after_a_pass():
    views = [view for view in turns(Rules(passing="three")) if view.public.history][:20]
    assert any(view.public.history[-1].move is PASS for view in views)
    for view in views:
        picture = Image.open(BytesIO(draw_lanes(view.public)))
        left, _, right, tip = picture.point(lambda value: value == pure(Ink.CORAL)).getbbox()
        column = ((left + right) / 2 - BORDER) * 13 // (picture.width - 2 * BORDER)
        row = (tip - BORDER) * 4 // (picture.height - 2 * BORDER)
        assert card_at(Suit(row), int(column) + 1) == view.public.last_card


def test_only_a_seven_that_may_open_is_dashed():
    def seven(opening, suit):
        table = PublicView(Rules(opening=opening), 0, 0, (26, 26))
        picture = Image.open(BytesIO(draw_lanes(table)))
        height = (picture.height - 2 * BORDER) / 4
        lane = (0, BORDER + suit * height, picture.width, BORDER + (suit + 1) * height)
        return picture.crop(lane).tobytes().count(pure(Ink.CHALK))

    assert seven("7H", Suit.HEARTS) == seven("any", Suit.HEARTS)
    assert seven("7H", Suit.CLUBS) < seven("any", Suit.CLUBS)


def test_a_private_picture_leaves_nothing_in_the_next_public_one():
    view = list(turns(Rules()))[10]
    before = draw_lanes(view.public)
    assert draw_lanes(view.public, hand=view.hand, lit=view.playable) != before
    assert draw_lanes(view.public) == before


@pytest.mark.parametrize(("four_colour", "ink"), [(False, Ink.BLACK), (True, Ink.GREEN)])
def test_clubs_are_green_in_four_colours(four_colour, ink):
    table, hand = PublicView(Rules(opening="7C"), 0, 0, (26, 26)), [BY_CODE["7C"]]
    png = draw_lanes(table, hand=hand, lit=hand, four_colour=four_colour)
    assert cell(png, Suit.CLUBS, 6).tobytes().count(pure(ink)) > 200


@pytest.mark.parametrize("suit", Suit)
def test_in_four_colours_a_waiting_card_has_its_suits_own_ink_on_a_ground_that_shows_it(suit):
    table = PublicView(Rules(), 0, 0, (26, 26))
    png = draw_lanes(table, hand=[card_at(suit, 2)], four_colour=True)
    card, inks = cell(png, suit, 1), {pure(ink): ink for ink in Ink}
    across_the_pip = [card.getpixel((x, card.height * 4 // 5)) for x in range(card.width)]
    outwards = [inks[value] for value in across_the_pip[card.width // 2 :] if value in inks]
    pip, ground = outwards[0], next(ink for ink in outwards if ink is not outwards[0])
    assert pip is suit_ink(suit, four_colour=True)
    assert contrast(pip, ground) > 4.5
