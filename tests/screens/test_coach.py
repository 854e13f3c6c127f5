"""How a review reads."""

from bot.games.cards import BY_CODE
from bot.games.game import Advice, Improvement
from bot.games.satti import SATTI
from bot.games.satti.coach import OpensWay
from bot.screens.coach import review
from bot.tables.views import Choice
from tests.decks import cards, stacked


def test_a_review_says_what_was_played_and_what_was_better_or_that_nothing_stood_out():
    deal = SATTI.deal(SATTI.rules(), 4, 3, stacked("7H", "6H 8H AH", "", "")).after(BY_CODE["7H"])
    choices = [(deal.view(1), BY_CODE["8H"])]
    better = Improvement(0, Advice(BY_CODE["6H"], OpensWay(cards("AH"))), 0.84)

    said = review(SATTI, 1, [Choice(*each, own=True) for each in choices], [better]).text

    assert "You played 8♥.\n💡 **Play 6♥**\n6♥ opens the way to your A♥." in said
    assert "about 0.8 points" in said
    assert (
        "Nothing stood out"
        in review(SATTI, 1, [Choice(*each, own=True) for each in choices], []).text
    )
