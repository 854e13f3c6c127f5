"""The reason for a hint, in words."""

from bot.games.game import Advice
from bot.games.satamataks.advice import Reason, Why
from bot.games.satamataks.moves import Move
from bot.screens.language import N_, _

_SENTENCES = {
    Why.STOCK_IS_FORCED: N_("Too many turns in a row took the discard, so you have no choice."),
    Why.STOCK_ENDS_DEAL: N_("The stock is empty and {card} won't score, so end the deal here."),
    Why.STOCK_IS_BETTER: N_("An unseen card is likely to do more for your hand than {card}."),
    Why.TAKE_TO_TABLE: N_(
        "With {card} you have a meld or a lay-off, and an unseen card is a gamble."
    ),
    Why.SCORES: N_("It adds {points} to your score, and a card on the table can't cost you."),
    Why.GOES_OUT: N_("{card} is your last card, so you go out."),
    Why.MELDS_CAN_WAIT: N_(
        "You could table {points} now, but others could lay off on it. Nobody is down to three "
        "cards, so wait, and let {card} go."
    ),
    Why.LEAST_USEFUL: N_(
        "{card} is the best card to lose, weighing what it could become, what it costs to hold "
        "and who might want it."
    ),
}


def reason(advice: Advice[Move]) -> str:
    facts = advice.reason
    if not isinstance(facts, Reason):
        raise TypeError(f"{type(facts).__name__} is not a Satamataks reason")
    return _(_SENTENCES[facts.why]).format(card=facts.card, points=facts.points)
