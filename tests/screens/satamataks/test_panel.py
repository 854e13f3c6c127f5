import pytest

from bot.games.satamataks.legality import lays
from bot.games.satamataks.moves import read_move
from bot.games.satamataks.steady import play_random
from bot.screens.game import Controls, Look
from bot.screens.satamataks import SCREENS
from bot.screens.satamataks.panel import panel
from bot.screens.screen import Menu
from tests.games.satamataks.positions import TABLES, after, after_takes, played_out, position

MOVE = Controls(1, "1.0").move()
TURN = position("4S 5S 6S 6D KH AH 2H", mine=["7D 8D 9D"], theirs=["3D 4D 5D"])
LONG_SUIT = position("3S 4S 5S 6S 7S 8S 9S 10S JS QS KS")


def shown(deal, *draft, seat=0, by_rank=False):
    return panel(deal.view(seat), Controls(1, "1.0", draft), Look(by_rank=by_rank))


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
    assert len(screen.picture.description) <= 1024


def test_more_melds_than_a_menu_holds_are_cut_to_the_best():
    screen = shown(LONG_SUIT)
    assert len(lays(LONG_SUIT.view(0))) > 25
    assert moves_on(screen)[0] == "meld 4S 5S 6S 7S 8S 9S 10S JS QS KS"
    assert_fits_discord(screen)
    by_hand = shown(LONG_SUIT, *buttons(screen)[-1].action.split(":")[3:])
    assert len(menus(by_hand)[0].choices) == 11


@pytest.mark.parametrize(("rules", "seats"), TABLES)
def test_every_panel_fits_discord_and_offers_only_legal_moves(rules, seats):
    for deal in played_out(play_random, rules, seats, seed=7):
        seat = deal.turn or 0
        codes = [card.code for card in deal.hands[seat]]
        for draft in ((), ("table", *codes[:1]), ("table", *codes[:3]), ("discard", *codes[:1])):
            screen = shown(deal, *draft, seat=seat)
            assert_fits_discord(screen)
            for move in moves_on(screen):
                deal.after(read_move(move))
