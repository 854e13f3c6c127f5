"""Why a Satti move was refused, and what would work."""

from bot.games.cards import Card
from bot.games.game import Refusal
from bot.games.satti import moves
from bot.screens.game import Explanation
from bot.screens.language import _, all_of, any_of, ngettext
from bot.screens.satti.panel import what_fits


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
