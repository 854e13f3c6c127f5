from random import Random

import pytest

from bot.games.cards import JOKER, PACK
from bot.games.satamataks.legality import lays, legal
from bot.games.satamataks.moves import Dig, Lay, read_move, write_move
from bot.games.satamataks.steady import play_random
from bot.screens.game import Controls, Look
from bot.screens.satamataks import SCREENS
from bot.screens.satamataks.panel import panel
from bot.screens.screen import Menu
from tests.games.satamataks.positions import (
    TABLES,
    WITH_JOKERS_OR_TWINS,
    after,
    after_takes,
    before_a_dig,
    digging,
    played_out,
    position,
    scattered,
)

TABLE = 10**13  # as long as a real id
MOVE = Controls(TABLE, "1.0").move()
NAMES = ("Sara", "Ali", "Khala", "Dev", "Nani", "Omar", "Priya", "Zoya")
TURN = position("4S 5S 6S 6D KH AH 2H", mine=["7D 8D 9D"], theirs=["3D 4D 5D"])
LONG_SUIT = position("3S 4S 5S 6S 7S 8S 9S 10S JS QS KS")


def shown(deal, *draft, seat=0, **look):
    return panel(deal.view(seat), Controls(TABLE, "1.0", draft), Look(names=NAMES, **look))


def buttons(screen):
    return [button for row in screen.rows if not isinstance(row, Menu) for button in row]


def menus(screen):
    return [row for row in screen.rows if isinstance(row, Menu)]


def labels(screen):
    return [button.label for button in buttons(screen) if button.enabled]


def moves_on(screen):
    """The moves that one tap would make."""
    actions = [button.action for button in buttons(screen) if button.enabled]
    actions += [f"{m.action}:{choice.value}" for m in menus(screen) for choice in m.choices]
    return [action.removeprefix(f"{MOVE}:") for action in actions if action.startswith(MOVE)]


def test_a_turn_starts_with_two_draw_buttons_which_are_dead_off_turn():
    deal = position("4S 5S", pile="6S", drawn=False)
    assert labels(shown(deal)) == ["Draw from the stock", "Take 6♠"]
    assert [button.enabled for button in buttons(shown(deal, seat=1))] == [False, False]


def test_a_forced_draw_and_an_empty_stock_are_spelled_out():
    forced = shown(after_takes(20))
    assert moves_on(forced) == ["draw stock"]
    assert "last 20 turns" in forced.prompt
    assert labels(shown(position("4S", stock="", drawn=False)))[0] == "End the deal"


def test_melds_and_lay_offs_come_ready_made_with_their_points():
    assert labels(shown(TURN))[:3] == [
        "Meld 4♠ 5♠ 6♠ (+15)",
        "Lay off 6♦ on meld 1 (+6)",
        "Lay off 6♦ on meld 2 (+6)",
    ]


def test_a_card_is_discarded_at_one_tap_unless_it_could_be_tabled():
    assert labels(shown(TURN))[3:] == ["4♠", "5♠", "6♠", "A♥", "2♥", "K♥", "6♦"]
    assert moves_on(shown(TURN))[3:] == ["discard AH", "discard 2H", "discard KH"]
    asked = shown(TURN, *buttons(shown(TURN))[-1].action.split(":")[3:])
    assert moves_on(asked) == ["layoff 6D 1", "layoff 6D 2", "discard 6D"]
    assert "6♦ could go on the table" in asked.prompt


@pytest.mark.parametrize("size", [1, 7, 15, 16])
def test_whoever_prefers_is_asked_before_every_discard(size):
    deal = position(codes(PACK[::3][:size]))
    screen = shown(deal, confirm_discard=True)
    assert not [move for move in moves_on(screen) if move.startswith("discard")]
    for card, draft in zip(PACK[::3][:size], drafts_on(screen), strict=True):
        asked = shown(deal, *draft, confirm_discard=True)
        assert asked.prompt == f"Discard {card} and end your turn?"
        assert labels(asked) == [f"Discard {card}", "Cancel"]
        assert moves_on(asked) == [f"discard {card.code}"]


def test_a_last_card_that_must_be_discarded_is_not_asked_about():
    assert moves_on(shown(position("6D", mine=["7D 8D 9D"]))) == ["discard 6D"]


def test_picked_cards_stay_chosen_and_become_a_button():
    screen = shown(TURN, "table", "6S", "4S", "5S")
    assert [c.value for c in menus(screen)[0].choices if c.chosen] == ["4S", "5S", "6S"]
    assert moves_on(screen) == ["meld 4S 5S 6S"]


@pytest.mark.parametrize(
    ("picked", "reason"),
    [("KH AH 2H", "K-A-2 turns the corner"), ("KH", "K♥ fits no meld"), ("4S 5S", "three cards")],
)
def test_cards_that_make_no_move_are_told_why(picked, reason):
    screen = shown(TURN, "table", *picked.split())
    assert reason in screen.prompt
    assert labels(screen) == ["Cancel"]


def test_an_ambiguous_lay_off_has_a_button_for_each_meld_and_end():
    deal = position("AS 2C", mine=["2S 3S 4S 5S 6S 7S 8S 9S 10S JS QS KS", "AH AC AD"])
    assert labels(shown(deal, "table", "AS")) == [
        "Lay off A♠ low on meld 1 (+1)",
        "Lay off A♠ high on meld 1 (+15)",
        "Lay off A♠ on meld 2 (+15)",
        "Cancel",
    ]


def test_cancel_goes_back_to_the_start():
    cancel = buttons(shown(TURN, "discard", "KH"))[-1]
    assert shown(TURN, cancel.action.split(":")[-1]) == shown(TURN)


@pytest.mark.parametrize("draft", [("discard", "KH", "AH"), ("discard", "?"), ("x", "KH")])
def test_a_stale_or_junk_draft_is_ignored(draft):
    assert shown(TURN, *draft) == shown(TURN)


def test_the_card_just_taken_is_not_offered_as_a_discard():
    deal = after(position("4S 9C", pile="KH", drawn=False), "draw discard")
    assert labels(shown(deal)) == ["4♠", "9♣"]
    assert shown(deal, "discard", "KH") == shown(deal)


def test_the_hand_sorts_by_suit_or_rank_and_marks_the_new_card():
    deal = after(position("4S 9S 4D", stock="9H", drawn=False), "draw stock")
    assert SCREENS.hand(deal.view(0), Look()) == "4♠ 9♠ · **9♥** · 4♦"
    assert SCREENS.hand(deal.view(0), Look(by_rank=True)) == "4♠ 4♦ · 9♠ **9♥**"


def assert_fits_discord(screen):
    actions = [control.action for control in (*buttons(screen), *menus(screen))]
    assert len(screen.rows) <= 4
    assert len(set(actions)) == len(actions)
    assert all(len(action) <= 100 for action in actions)
    assert all(1 <= len(row) <= 5 for row in screen.rows if not isinstance(row, Menu))
    assert all(len(button.label) <= 80 for button in buttons(screen))
    for menu in menus(screen):
        assert 1 <= menu.most <= len(menu.choices) <= 25
        assert all(len(c.label) <= 100 and len(c.value) <= 100 for c in menu.choices)
    for controls in buttons(screen), *(menu.choices for menu in menus(screen)):
        assert len({control.label for control in controls}) == len(controls)
    assert all(len({c.value for c in menu.choices}) == len(menu.choices) for menu in menus(screen))


def test_more_melds_than_a_menu_holds_are_cut_to_the_best():
    screen = shown(LONG_SUIT)
    assert len(lays(LONG_SUIT.view(0))) > 25
    assert moves_on(screen)[0] == "meld 4S 5S 6S 7S 8S 9S 10S JS QS KS"
    assert_fits_discord(screen)
    assert not menus(screen)
    more = next(button for button in buttons(screen) if button.label == "More melds")
    ready_made, by_hand = menus(shown(LONG_SUIT, *more.action.split(":")[3:]))
    assert (len(ready_made.choices), len(by_hand.choices)) == (25, 11)


def codes(cards):
    return " ".join(card.code for card in cards)


def drafts_on(screen):
    """Those that one tap, or one pick from a menu, would lead to."""
    actions = [button.action for button in buttons(screen) if button.enabled]
    actions += [f"{m.action}:{choice.value}" for m in menus(screen) for choice in m.choices]
    return [action.split(":")[3:] for action in actions if action.startswith("draft")]


def within_two_taps(deal):
    screens = [shown(deal), *(shown(deal, *draft) for draft in drafts_on(shown(deal)))]
    for screen in screens:
        assert_fits_discord(screen)
    return {move for screen in screens for move in moves_on(screen)}


def test_a_dig_is_shown_before_it_is_made_and_then_only_settling_it_is_offered():
    deal = digging("8S 8D 4C 5C 6C", "4D 8H KC 3S QD")
    assert labels(shown(deal)) == ["Draw from the stock", "Take Q♦", "Dig for 8♥…"]
    assert len(buttons(shown(deal, seat=1))) == 2
    preview = shown(deal, *drafts_on(shown(deal))[0])
    assert preview.prompt.splitlines() == [
        "8♥ comes with K♣ 3♠ Q♦.",
        "Then you must table 8♥: Meld 8♠ 8♥ 8♦ (+24).",
    ]
    assert (labels(preview), moves_on(preview)) == (["Take 4 cards", "Cancel"], ["draw discard 8H"])
    settling = shown(after(deal, "draw discard 8H"))
    assert settling.prompt == "You took 8♥ K♣ 3♠ Q♦. Now table 8♥."
    assert labels(settling) == ["Meld 8♠ 8♥ 8♦ (+24)"]


def test_every_dig_of_the_longest_pile_can_be_reached():
    deal = digging(codes(PACK[32:42]), codes(PACK[:32]))
    assert sum(isinstance(move, Dig) for move in legal(deal.view(0))) > 25
    assert within_two_taps(deal) == set(map(write_move, legal(deal.view(0))))


def test_settling_melds_beyond_a_menu_can_be_picked_by_hand():
    deal = after(digging(codes(PACK[:6]) + " KD", codes(PACK[6:13])), "draw discard 7S")
    assert labels(shown(deal)) == ["Pick cards"]
    assert moves_on(shown(deal, "table", "5S", "6S", "7S")) == ["meld 5S 6S 7S"]
    assert "You dug for 7♠" in shown(deal, "table", "4S", "5S", "6S").prompt


@pytest.mark.parametrize("size", [15, 16, 25, 26, 48])
def test_every_card_of_a_large_hand_can_be_discarded(size):
    deal = position(codes(PACK[:size]))
    assert within_two_taps(deal) >= {f"discard {card.code}" for card in PACK[:size]}


def test_a_meld_can_be_picked_across_two_menus():
    deal = position(codes(PACK[:45]))
    _ready_made, first, _second = menus(shown(deal, "table"))
    _first, second = menus(shown(deal, *first.action.split(":")[3:], "4S", "4H"))
    assert moves_on(shown(deal, *second.action.split(":")[3:], "4C")) == ["meld 4S 4H 4C"]
    assert_fits_discord(shown(deal, "table", *codes(PACK[12:38]).split(), by_rank=True))


def test_twins_share_a_button_and_an_idle_turn_is_still_two_taps():
    deal = position("9H 9H 2C KD", stock="4S", drawn=False, seats=8, jokers=True)
    assert moves_on(shown(deal))[0] == "draw stock"
    drawn = shown(after(deal, "draw stock"))
    assert labels(drawn) == ["4♠", "9♥ ×2", "2♣", "K♦"]
    assert moves_on(drawn) == ["discard 4S", "discard 9H", "discard 2C", "discard KD"]


def test_twins_in_the_pile_are_told_apart():
    deal = digging("8S 8D 2C", "8H 4D 8H KC", seats=5)
    assert labels(shown(deal))[2:] == ["Dig for the second 8♥…", "Dig for 8♥…"]
    preview = shown(deal, *drafts_on(shown(deal))[0])
    assert preview.prompt.startswith("The second 8♥ comes with 4♦ 8♥ K♣.")
    assert moves_on(preview) == ["draw discard 8H 2"]


def test_a_joker_has_its_best_meld_ready_and_any_other_can_be_built():
    deal = position("5H 6H JK JK 9C 2D KS", seats=5)
    assert labels(shown(deal))[:2] == ["Meld 5♥ 6♥ 🃏=7♥ (+26)", "More melds"]
    built = shown(deal, "table", "5H", "6H", "JK")
    assert "What should the joker be?" in built.prompt
    assert moves_on(built) == ["meld 5H 6H JK=7H", "meld JK=4H 5H 6H"]
    assert moves_on(shown(deal, "table", "KS", "JK", "JK.2"))[0] == "meld KS JK=K JK=K"


def test_a_joker_is_not_discarded_at_one_tap():
    deal = position("JK 9C 2D")
    assert moves_on(shown(deal)) == ["discard 9C", "discard 2D"]
    assert moves_on(shown(deal, "discard", "JK")) == ["discard JK"]


def test_every_place_for_a_joker_on_a_crowded_table_can_be_reached():
    deal = scattered(Random(0), 28, 8, seats=8, jokers=True)
    first = shown(deal, "table", "JK")
    second = shown(deal, *drafts_on(first)[0])
    places = {write_move(lay) for lay in lays(deal.view(0)) if lay.used == (JOKER,)}
    assert len(places) > 25
    assert {*moves_on(first), *moves_on(second)} == places


@pytest.mark.parametrize(("melds", "held"), [(0, 80), (0, 30), (12, 50), (20, 30), (30, 8)])
def test_the_largest_hands_piles_and_tables_fit_discord(melds, held):
    rng = Random(held)
    deal = scattered(rng, melds, held, seats=8, jokers=True)
    for each in deal, before_a_dig(rng, deal, kept=7):
        assert within_two_taps(each) >= {
            write_move(move) for move in legal(each.view(0)) if not isinstance(move, Lay)
        }
        look = Look(names=[name * 10 for name in NAMES])
        assert len(panel(each.view(0), Controls(TABLE, ""), look).picture.description) <= 1024
    assert_fits_discord(shown(deal, "table", *codes(deal.hands[0]).split(), "JK.2", "JK.3"))


@pytest.mark.parametrize(("rules", "seats"), TABLES + WITH_JOKERS_OR_TWINS)
def test_every_panel_fits_discord_and_offers_only_legal_moves(rules, seats):
    for deal in played_out(play_random, rules, seats, seed=7):
        seat = deal.turn or 0
        held, pile = codes(deal.hands[seat]).split(), codes(deal.table.discards).split()
        picks = ("table", *held[:1]), ("table", *held[:3]), ("discard", *held[:1]), ("dig", *pile)
        for draft in ((), *picks):
            screen = shown(deal, *draft, seat=seat)
            assert_fits_discord(screen)
            for move in moves_on(screen):
                deal.after(read_move(move))
