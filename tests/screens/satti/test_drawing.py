from random import Random

import pytest

from bot.games.cards import Suit, card_at, shuffled
from bot.games.satti.deal import Deal
from bot.games.satti.moves import PASS
from bot.games.satti.rules import Rules
from bot.games.satti.views import PublicView, legal
from bot.screens.art.canvas import SUIT_INKS, Ink, pure
from bot.screens.art.sprites import HELD, SMALL
from bot.screens.satti.drawing import draw_lanes
from tests.screens.pictures import find, in_reading_order, opened

BORDER = 12
LANES = opened(draw_lanes(PublicView(Rules(), 0, 0, (26, 26)))).size


def cell(png, suit, column, across=0.8):
    """The middle of a place, which no neighbour reaches."""
    picture = opened(png).crop((0, 0, *LANES))
    width, height = (picture.width - 2 * BORDER) / 13, (picture.height - 2 * BORDER) / 4
    x, y = BORDER + (column + 0.5) * width, BORDER + (suit + 0.5) * height
    reach = width * across / 2
    return picture.crop((x - reach, y - height / 3, x + reach, y + height / 3))


def look(png, suit, column):
    pixels = cell(png, suit, column).tobytes()
    ground = max(Ink, key=lambda ink: pixels.count(pure(ink)))
    if pure(Ink.GOLD) in cell(png, suit, column, across=0.96).tobytes():
        return "gold"
    if ground is Ink.SHADE:
        return "named" if pure(Ink.CHALK) in pixels else "empty"
    return {Ink.PAPER: "white"}[ground]


def expected_look(view, card):
    if view.public.on_table(card):
        return "white"
    if card in view.playable:
        return "gold"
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
        picture = opened(draw_lanes(view.public))
        left, _, right, tip = picture.point(lambda value: value == pure(Ink.CORAL)).getbbox()
        column = ((left + right) / 2 - BORDER) * 13 // (picture.width - 2 * BORDER)
        row = (tip - BORDER) * 4 // (picture.height - 2 * BORDER)
        assert card_at(Suit(row), int(column) + 1) == view.public.last_card


def test_only_a_seven_that_may_open_is_dashed():
    def seven(opening, suit):
        table = PublicView(Rules(opening=opening), 0, 0, (26, 26))
        picture = opened(draw_lanes(table))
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


@pytest.mark.parametrize("suit", Suit)
@pytest.mark.parametrize("filled", [False, True])
def test_a_suit_has_the_same_ink_on_the_table_and_in_the_hand(suit, filled):
    *_, view = turns(Rules())
    held = card_at(suit, 2)
    png = draw_lanes(view.public, hand=[held], filled=filled)
    assert cell(png, suit, 6).tobytes().count(pure(SUIT_INKS[suit])) > 200
    assert find(opened(png), card_at(suit, 7), SMALL, filled=filled)[1] < LANES[1]
    assert find(opened(png), held, HELD, filled=filled)[1] > LANES[1]


@pytest.mark.parametrize("size", [1, 9, 10, 18, 26])
def test_a_hand_lies_beneath_the_lanes_in_large_cards_in_the_order_given(size):
    table, hand = PublicView(Rules(), 0, 0, (26, 26)), shuffled(Random(0))[:size]
    picture = opened(draw_lanes(table, hand=hand))
    assert in_reading_order([find(picture, card, HELD) for card in hand])
    assert picture.crop((0, 0, *LANES)).tobytes() == opened(draw_lanes(table)).tobytes()


def test_a_card_that_fits_is_raised_in_gold():
    table, hand = PublicView(Rules(), 0, 0, (26, 26)), shuffled(Random(0))[:3]
    picture = opened(draw_lanes(table, hand=hand, lit=hand[1:2]))
    before, (x, y), after = (find(picture, card, HELD, lit=card == hand[1]) for card in hand)
    assert y < before[1] == after[1]
    assert picture.getpixel((x, y - HELD.height // 2 - 4)) == pure(Ink.GOLD)


@pytest.mark.parametrize("size", [7, 8, 9])
def test_the_gold_around_a_card_hides_none_of_its_neighbours_print(size):
    def red_print(lit):
        return opened(draw_lanes(table, hand=hand, lit=lit)).tobytes().count(pure(Ink.RED))

    table = PublicView(Rules(), 0, 0, (26, 26))
    hand = [card_at(Suit.HEARTS, 10), *(card_at(Suit.CLUBS, rank) for rank in range(1, size))]
    assert red_print(hand[1:2]) == red_print(())
