import pytest

from bot.games.cards import JOKER
from bot.games.options import options_of
from bot.games.satamataks import SATAMATAKS, refusals
from bot.games.satamataks.moves import Dig, End, read_move
from bot.games.satamataks.rules import Rules
from bot.screens.satamataks import SCREENS
from bot.screens.satamataks.moves import confirmation
from tests.games.satamataks.positions import after, card, cards, digging, position

SIX, EIGHT = card("6D"), card("8H")
EXPLAINED = [
    (refusals.DrawFirst(), "A turn starts with a draw"),
    (refusals.AlreadyDrawn(), "already drawn"),
    (refusals.MustDrawStock(), "Draw from the stock"),
    (refusals.NotHeld(cards("6D 7D")), "You don't hold 6♦ or 7♦"),
    (refusals.Repeated(SIX), "6♦ more than once"),
    (refusals.TooFew(), "at least three cards"),
    (refusals.Mixed(cards("6D 7S 8D")), "6♦ 7♠ 8♦ is neither"),
    (refusals.Gap(cards("6D 7D")), "missing 6♦ and 7♦"),
    (refusals.TurnsCorner(), "K-A-2 turns the corner"),
    (refusals.KeepOne(), "Keep one card to discard"),
    (refusals.MeldFirst(), "Lay a meld of your own first"),
    (refusals.NoSuchMeld(4, 1), "no meld 4. The table has 1 meld."),
    (refusals.DoesNotFit(SIX, 2, cards("3S 7S")), "6♦ doesn't fit meld 2. It takes 3♠ or 7♠"),
    (refusals.DoesNotFit(SIX, 2, ()), "complete"),
    (refusals.WrongEnd(SIX, 2, End.LOW), "only the low end of meld 2"),
    (refusals.WrongEnd(SIX, 2, None), "a set has no ends"),
    (refusals.FitsNowhere(SIX), "6♦ fits no meld"),
    (refusals.NotAll(refusals.FitsNowhere(SIX)), "on the table. So nothing was laid off. A set"),
    (refusals.NoMeldLike(), "no meld like that"),
    (refusals.NoLayOffLike(), "no lay-off like that"),
    (refusals.JustTaken(SIX), "You just took 6♦"),
    (refusals.StockIsHidden(), "face down"),
    (refusals.TopOnly(), "only the top discard"),
    (refusals.NotInPile((), SIX), "6♦ isn't in the discard pile. Draw from the stock"),
    (refusals.NotInPile((Dig(EIGHT), Dig(SIX))), "no card like that. You can dig for 8♥ or 6♦."),
    (refusals.NotInPile((Dig(SIX, 2),), SIX, 2), "only 2 of 6♦. You can dig for the second 6♦."),
    (refusals.CannotTable((), (Dig(SIX),), refusals.MeldFirst()), "6♦ at once. Lay a meld of"),
    (refusals.Twins(SIX), "can't have two of 6♦"),
    (refusals.Repeated(SIX, 2), "only 2 of 6♦"),
    (refusals.Repeated(JOKER), "only one joker"),
    (refusals.OnlyJokers(), "Jokers alone make no meld"),
    (refusals.Misnamed(read_move("meld 5H JK=6H 7H").cards), "`5H JK=6H 7H`"),
    (refusals.Gap(cards("6D 7D"), 1), "a joker fills only one"),
    (refusals.TooMany(), "at most four cards"),
    (refusals.NoRoom(), "one at a time"),
    (refusals.FitsNowhere(JOKER), "room for a joker"),
    (refusals.Owed(SIX), "You dug for 6♦"),
    (refusals.TooManyWays(), "a few cards at a time"),
]


@pytest.mark.parametrize(("refusal", "words"), EXPLAINED)
def test_a_refusal_teaches(refusal, words):
    assert words in " ".join(SCREENS.explain(refusal))


def test_no_refusal_is_left_out():
    kinds = {
        *refusals.Illegal.__subclasses__(),
        *refusals.BadDig.__subclasses__(),
        refusals.TooManyWays,
    }
    assert {type(refusal) for refusal, _ in EXPLAINED} == kinds - {refusals.BadDig}


def test_the_layout_names_who_laid_each_meld_and_gives_a_lay_off_to_its_scorer():
    deal = position("10D 2C 3C", theirs=["7D 8D 9D"], pile="KH", stock="5S", layoff="anytime")
    table = after(deal, "layoff 10D 1").table
    assert SCREENS.owned(table, ["Sara", "*Ali*"]).splitlines() == [
        r"**Meld 1** · 7♦ 8♦ 9♦ 10♦ · \*Ali\*",
        r"Points tabled · Sara: **10** · \*Ali\*: **24**",
    ]
    assert SCREENS.layout(table).splitlines() == ["Top discard: K♥", "Stock: **1** card"]


def test_the_history_names_a_card_taken_but_not_one_from_the_stock():
    deal = position("4S 5S 9C 2D", rival="JD QC", pile="6S", stock="KH", drawn=False)
    deal = after(deal, "draw discard", "meld 6S 4S 5S", "discard 9C", "draw stock", "discard JD")
    assert list(SCREENS.moves(after(deal, "draw stock").table))[::-1] == [
        (0, "took 6♠"),
        (0, "melded 4♠ 5♠ 6♠"),
        (0, "discarded 9♣"),
        (1, "drew from the stock"),
        (1, "discarded J♦"),
        (0, "found the stock empty"),
    ]


def test_a_long_turn_in_brief_keeps_its_dig_and_marks_what_is_left_out():
    deal = digging("8S 8D 2C KD", "8H 9H 10H JH QH KH AH", theirs=["5H 6H 7H"], layoff="anytime")
    lay_offs = (f"layoff {rank}H 1" for rank in ("8", "9", "10", "J", "Q", "K", "A"))
    deal = after(deal, "draw discard 8H", *lay_offs, "discard 2C")
    assert SCREENS.in_brief(deal.table, 0, 9).startswith(
        "took 8♥ 9♥ 10♥ J♥ Q♥ K♥ A♥, …, laid off 10♥"
    )


@pytest.mark.parametrize(("stock", "words"), [("KH", "You drew K♥."), ("", "the deal is over")])
def test_the_drawer_is_told_what_came(stock, words):
    deal = after(position("4S", stock=stock, drawn=False), "draw stock")
    assert words in confirmation(deal.view(0))


def test_the_outcome_shows_the_sum():
    deal = position("2D", theirs=["AS AH AC", "5C 6C 7C 8C 9C 10C"], rival="7H KD")
    deal = after(deal, "discard 2D")
    assert SCREENS.outcome(deal.table, deal.hands) == [
        "tabled 0, nothing held",
        "tabled 90, less 17 held: 7♥ K♦",
    ]


@pytest.mark.parametrize(
    "change",
    [
        {"target": 150},
        {"layoff": "anytime"},
        {"go_out": "any"},
        {"pile": "any"},
        {"hand_for_two": 13},
        {"jokers": True},
    ],
)
def test_every_house_rule_shows_in_the_rules(change):
    def in_full(rules):
        return SCREENS.rules_text(rules), SCREENS.match_text(rules)

    assert SCREENS.rules_line(Rules(**change)) != SCREENS.rules_line(Rules())
    assert in_full(Rules(**change)) != in_full(Rules())


def test_every_option_and_preset_is_described():
    assert list(SCREENS.option_help) == [option.name for option in options_of(Rules)]
    assert all(len(text) <= 100 for text in SCREENS.option_help.values())
    assert SCREENS.preset_names.keys() == SATAMATAKS.presets.keys()
