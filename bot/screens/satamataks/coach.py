"""The reason for a hint, in words."""

from bot.games.game import Advice
from bot.games.satamataks.advice import Ground, Reason
from bot.games.satamataks.holding import Hurry
from bot.games.satamataks.moves import Move
from bot.screens.language import N_, _, all_of, any_of

_SENTENCES: dict[Ground | Hurry, str] = {
    Ground.STOCK_IS_FORCED: N_("Too many turns in a row took the discard, so you have no choice."),
    Ground.STOCK_ENDS_DEAL: N_(
        "Even with {card} you would have nothing to table. The stock is empty, so drawing from it "
        "is how you end the deal."
    ),
    Ground.TOP_FITS_NOTHING: N_("You couldn't table {card} this turn, so try an unseen card."),
    Ground.TOP_ADDS_NOTHING: N_(
        "{card} would be left over from the best that you can table, so try an unseen card."
    ),
    Ground.TAKE_TO_GO_OUT: N_("With {card} you can go out this turn."),
    Ground.TAKE_TO_TABLE: N_(
        "With {card} you have a meld or a lay-off, so take it and table it this turn."
    ),
    Ground.TAKE_TO_HOLD: N_(
        "With {card} you have a meld or a lay-off to hold back for a later turn, and an unseen "
        "card is a gamble."
    ),
    Ground.TAKE_TO_BUILD: N_(
        "{card} would fit a meld if you then got {cards}. That chance looks worth more than an "
        "unseen card."
    ),
    Ground.TAKE_TO_PLAY_ON: N_(
        "The stock is empty, so drawing from it ends the deal. Take {card} to table your other "
        "cards first."
    ),
    Ground.DIG_TO_GO_OUT: N_("With {card} and the cards above it you can go out this turn."),
    Ground.DIG_TO_SCORE: N_(
        "With {card} and the cards above it you can table {points} this turn. That looks worth "
        "any extra cards in your hand."
    ),
    Ground.SETTLES_DIG: N_(
        "You dug for {card}, so it goes down first. It adds {points} to your score."
    ),
    Hurry.GOING_OUT: N_("It adds {points} to your score, and you can go out this turn."),
    Hurry.RIVAL_IS_CLOSE: N_(
        "It adds {points} to your score. A rival is down to three cards or fewer, so don't wait."
    ),
    Hurry.STOCK_IS_LOW: N_(
        "It adds {points} to your score. The stock may be empty by your next turn, so don't wait."
    ),
    Hurry.RIVALS_ARE_QUIET: N_(
        "It adds {points} to your score. No rival has melded, so one may be waiting to go out "
        "all at once. Don't be caught."
    ),
    Ground.OPENS_NOTHING: N_(
        "It adds {points} to your score, and opens no new place for a rival's card."
    ),
    Ground.GOES_OUT: N_("{card} is your last card, so you go out."),
    Ground.WAIT_TO_BLOCK: N_(
        "You could table {points} now, but that would open a place for {cards}, which a rival "
        "may hold or get. No rival is down to three cards, so wait, and let {card} go."
    ),
    Ground.WAIT_TO_REUSE: N_(
        "You could table {points} now, but a tabled card can never move, and you hold enough "
        "cards for a new meld. No rival is down to three cards, so wait, and let {card} go."
    ),
    Ground.ONLY_DISCARD: N_(
        "Nothing can go on the table, and {card} is the only card that you may discard."
    ),
    Ground.LEAST_USEFUL: N_(
        "Nothing can go on the table. {card} looks the best card to lose, weighing what it could "
        "become, what it costs to hold and who might want it."
    ),
}


def reason(advice: Advice[Move]) -> str:
    facts = advice.reason
    if not isinstance(facts, Reason):
        raise TypeError(f"{type(facts).__name__} is not a Satamataks reason")
    cards = all_of(facts.opens) if facts.opens else any_of(facts.needs) if facts.needs else ""
    said = _(_SENTENCES[facts.why]).format(card=facts.card, points=facts.points, cards=cards)
    if not facts.passed_over:
        return said
    instead = _("Digging for {cards} doesn't look better.")
    return said + " " + instead.format(cards=any_of(facts.passed_over))
