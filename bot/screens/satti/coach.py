"""The coach's reasons, in words."""

from typing import assert_never, cast

from bot.games.game import Advice
from bot.games.satti.coach import KeepsBack, OpensWay, Plain, Reason
from bot.games.satti.moves import PASS, Move
from bot.screens.language import N_, _, all_of, ngettext

_PLAIN = {
    Plain.NOTHING_FITS: N_("None of your cards fits, so you have to pass."),
    Plain.LAST_CARD: N_("{card} is your last card, so it takes you out."),
    Plain.ONLY_MOVE: N_("{card} is the only card you can play."),
    Plain.ENDS_LANE: N_("{card} is the end of its lane, so it opens nothing for the others."),
    Plain.EARNS_BONUS: N_("{card} opens nothing for the others, and earns you an extra turn."),
    Plain.JUDGEMENT: N_(
        "No simple rule decides this one, but this move looks best for your score."
    ),
}


def reason(advice: Advice[Move]) -> str:
    move, why = advice.move, cast(Reason, advice.reason)
    match why:
        case Plain():
            return _(_PLAIN[why]).format(card=move)
        case OpensWay(cards):
            sentence = _("{card} opens the way to your {cards}.")
        case KeepsBack(cards) if move is PASS:
            sentence = ngettext(
                "Passing keeps back your {cards}, which blocks someone else.",
                "Passing keeps back your {cards}, which each block someone else.",
                len(cards),
            )
        case KeepsBack(cards):
            sentence = ngettext(
                "Playing {card} keeps back your {cards}, which blocks someone else.",
                "Playing {card} keeps back your {cards}, which each block someone else.",
                len(cards),
            )
        case _:
            assert_never(why)
    return sentence.format(card=move, cards=all_of(cards))
