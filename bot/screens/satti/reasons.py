"""Why a Satti move is advised, or why it was refused and what would work."""

from typing import assert_never, cast

from bot.games.cards import Card
from bot.games.game import Advice, Refusal
from bot.games.satti import moves
from bot.games.satti.coach import KeepsBack, OpensWay, Plain, Reason
from bot.games.satti.moves import PASS, Move
from bot.screens.game import Explanation
from bot.screens.language import N_, _, all_of, any_of, ngettext
from bot.screens.satti.panel import what_fits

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


def explain(refusal: Refusal) -> Explanation:
    if not isinstance(refusal, moves.Illegal):
        raise TypeError(f"{type(refusal).__name__} is not a Satti refusal")
    return Explanation(_cause(refusal), _way_out(refusal))


def _cause(refusal: moves.Illegal) -> str:
    match refusal:
        case moves.NotHeld(card=card, on_table=True):
            return _("{card} is already on the table.").format(card=card)
        case moves.NotHeld(card=card):
            return _("You don't hold {card}.").format(card=card)
        case moves.Waiting(card=card, needs=needs):
            return _("{card} is waiting for {needs}.").format(card=card, needs=_run(needs))
        case moves.NoneFits(cards=cards):
            return _("You can't play {cards} now.").format(cards=any_of(cards))
        case moves.MustOpen(playable=playable):
            return _("The deal must open with {card}.").format(card=playable[0])
        case moves.MustPlay(playable=playable):
            return ngettext(
                "You can't pass while {cards} fits.",
                "You can't pass while {cards} fit.",
                len(playable),
            ).format(cards=all_of(playable))
        case _:
            return _("Sevens come first: while you hold one, no other card may be played.")


def _way_out(refusal: moves.Illegal) -> str:
    if isinstance(refusal, moves.MustPlay):
        return _("Your free passes are used up.") if refusal.passes_spent else ""
    return what_fits(refusal.playable)


def _run(cards: tuple[Card, ...]) -> str:
    if len(cards) > 2 and abs(cards[0].rank - cards[1].rank) > 1:
        # The first is across the seven, at the gate.
        apart, *rest = cards
        return all_of((apart, _run(tuple(rest))) if len(rest) > 2 else cards)
    if len(cards) > 2:
        return _("{low} to {high}").format(low=cards[0], high=cards[-1])
    return all_of(cards)
