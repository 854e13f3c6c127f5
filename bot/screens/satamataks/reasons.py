"""Why a Satamataks move is advised, or why it was refused and what would work."""

from bot.games.cards import JOKER, Card
from bot.games.game import Advice, Refusal
from bot.games.satamataks import refusals
from bot.games.satamataks.advice import Ground, Reason
from bot.games.satamataks.discards import DiscardReason, Fact
from bot.games.satamataks.hurry import Hurry
from bot.games.satamataks.moves import Dig, End, Move
from bot.games.satamataks.rules import MAX_TAKES, points
from bot.screens.game import Explanation
from bot.screens.language import N_, _, all_of, any_of, ngettext
from bot.screens.satamataks.moves import dug_for
from bot.screens.text import spaced

_MOST_DIGS_NAMED = 12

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
    Ground.TAKE_A_JOKER: N_(
        "A joker stands for any card and scores 15, so it is worth more than an unseen card."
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
    Hurry.NO_LOOSE_DISCARD: N_(
        "It adds {points} to your score. You have no loose card that you could well discard, so "
        "there is no use in waiting."
    ),
    Ground.OPENS_NOTHING: N_(
        "It adds {points} to your score, and opens no new place for a rival's card."
    ),
    Ground.GOES_OUT: N_("{card} is your last card, so you go out."),
    Ground.WAIT_TO_BLOCK: N_(
        "You could table {points} now, but that would open a place for {cards}, which a rival "
        "may hold or get. No rival is down to three cards, so wait."
    ),
    Ground.WAIT_TO_REUSE: N_(
        "You could table {points} now, but a tabled card can never move, and you hold enough "
        "cards for a new meld. No rival is down to three cards, so wait."
    ),
    Ground.NOTHING_TO_TABLE: N_("Nothing can go on the table."),
}

_FACTS: dict[Fact, str] = {
    Fact.ONLY_DISCARD: N_("{card} is the only card that you may discard."),
    Fact.KEEPS_JOKER: N_("Keep the joker. {card} is the only other card that you may discard."),
    Fact.HAS_A_TWIN: N_("You hold two of {card}, and a meld can use only one."),
    Fact.COSTLIEST_NATURAL: N_(
        "Keep the joker. Of your other cards outside a meld, none costs more than {card} "
        "({points} points)."
    ),
    Fact.KEPT_FITS_TABLE: N_(
        "Keep {kept}: you can lay it off once you have a meld of your own, and a rival may want "
        "it. {card} fits no meld on the table."
    ),
    Fact.KEPT_GOES_WITH_TAKEN: N_(
        "Keep {kept}: it goes with {cards}, which the next player took. {card} looks safer."
    ),
    Fact.KEPT_GOES_WITH_PILE: N_(
        "Keep {kept}: it goes with {cards} in the pile, where a rival can dig. {card} looks safer."
    ),
    Fact.NEXT_DISCARDED_PARTNER: N_(
        "The next player discarded {cards}, so they may not want {card} either."
    ),
    Fact.FEWER_MELDS_FOR_A_RIVAL: N_(
        "From what you have seen, the next player has fewer ways to meld {card} than {kept}."
    ),
    Fact.KEPT_IS_WORTH_MORE: N_(
        "A rival may meld your discard, and {card} ({points} points) is worth less than {kept}."
    ),
    Fact.TOO_FEW_TO_MELD: N_(
        "You hold too few cards for a new meld, and none costs more than {card} ({points} points)."
    ),
    Fact.COSTLIEST_ALONE: N_(
        "Of your cards that aren't close to a meld, none costs more than {card} ({points} points)."
    ),
    Fact.NEEDS_ARE_GONE: N_(
        "{card} is waiting for {cards}, already tabled, buried or taken by a rival."
    ),
    Fact.COSTLIEST: N_(
        "Of your cards outside a meld, none costs more to be caught with than {card} ({points} "
        "points)."
    ),
    Fact.FEWEST_CHANCES: N_(
        "Of your cards that are waiting for a meld, none has fewer chances than {card}: it needs "
        "{cards}."
    ),
    Fact.JUDGEMENT: N_(
        "{card} looks the best card to lose, weighing what it could become, what it costs to hold "
        "and who might want it."
    ),
}


def reason(advice: Advice[Move]) -> str:
    facts = advice.reason
    if not isinstance(facts, Reason):
        raise TypeError(f"{type(facts).__name__} is not a Satamataks reason")
    cards = all_of(facts.opens) if facts.opens else any_of(facts.needs) if facts.needs else ""
    said = _(_SENTENCES[facts.why]).format(card=facts.card, points=facts.points, cards=cards)
    if facts.card and facts.discard:
        return said + " " + _about_discard(facts.card, facts.discard)
    if not facts.passed_over:
        return said
    instead = _("Digging for {cards} doesn't look better.")
    return said + " " + instead.format(cards=_digs(facts.passed_over))


def _about_discard(card: Card, why: DiscardReason) -> str:
    joined = any_of if why.fact in (Fact.NEEDS_ARE_GONE, Fact.FEWEST_CHANCES) else all_of
    return _(_FACTS[why.fact]).format(
        card=card, points=points(card), kept=why.kept, cards=joined(why.cards)
    )


def explain(refusal: Refusal) -> Explanation:
    for about in (_about_turn, _about_dig, _about_meld, _about_jokers_and_twins, _about_lay_off):
        if explanation := about(refusal):
            return explanation
    raise TypeError(f"{type(refusal).__name__} is not a Satamataks refusal")


def _about_turn(refusal: Refusal) -> Explanation | None:
    match refusal:
        case refusals.DrawFirst():
            return Explanation(
                _("A turn starts with a draw."), _("Draw from the stock, or take the discard.")
            )
        case refusals.AlreadyDrawn():
            return Explanation(
                _("You have already drawn this turn."), _("Meld or lay off, then discard.")
            )
        case refusals.MustDrawStock():
            cause = _("The last {count} turns all took the discard.").format(count=MAX_TAKES)
            return Explanation(cause, _("Draw from the stock this time."))
        case refusals.NotHeld(cards):
            cause = _("You don't hold {cards}.").format(cards=any_of(cards))
            return Explanation(cause, _("See your cards and moves with `/hand`."))
        case refusals.KeepOne():
            return Explanation(
                _("Keep one card to discard."), _("At this table you go out with a discard.")
            )
        case refusals.JustTaken(card):
            cause = _("You just took {card} from the discard pile.").format(card=card)
            return Explanation(cause, _("Discard another card."))
    return None


def _about_dig(refusal: Refusal) -> Explanation | None:
    match refusal:
        case refusals.StockIsHidden():
            return Explanation(
                _("The stock is face down, so you can't choose from it."),
                _("Leave out the card, or draw from the discard pile."),
            )
        case refusals.TopOnly():
            return Explanation(
                _("At this table only the top discard may be taken."), _("Leave out the card.")
            )
        case refusals.NotInPile(diggable, None):
            return Explanation(_("The discard pile has no card like that."), _instead(diggable))
        case refusals.NotInPile(diggable, card, copies) if copies:
            cause = _("The discard pile has only {count} of {card}.")
            return Explanation(cause.format(count=copies, card=card), _instead(diggable))
        case refusals.NotInPile(diggable, card):
            cause = _("{card} isn't in the discard pile.").format(card=card)
            return Explanation(cause, _instead(diggable))
        case refusals.CannotTable(diggable, digs, why):
            cause = _("You couldn't table {cards} at once.").format(cards=_digs(digs))
            return Explanation(
                f"{cause} {explain(why).cause}" if why else cause, _instead(diggable)
            )
        case refusals.Owed(card):
            return Explanation(
                _("You dug for {card}, so your next move must table it.").format(card=card),
                _("See your cards and moves with `/hand`."),
            )
    return None


def _instead(diggable: tuple[Dig, ...]) -> str:
    if not diggable:
        return _("Draw from the stock, or take the discard.")
    return _("You can dig for {cards}.").format(cards=_digs(diggable))


def _digs(digs: tuple[Dig, ...]) -> str:
    """List some digs or, of the dozens that a joker can allow, those nearest the top."""
    others = [_("a deeper card")] if len(digs) > _MOST_DIGS_NAMED else []
    return any_of([*map(dug_for, digs[-_MOST_DIGS_NAMED:]), *others])


def _about_meld(refusal: Refusal) -> Explanation | None:
    match refusal:
        case refusals.Repeated(card, held) if held > 1:
            cause = _("You hold only {count} of {card}.").format(count=held, card=card)
            return Explanation(cause, _("See your cards and moves with `/hand`."))
        case refusals.Repeated(card) if card == JOKER:
            return Explanation(
                _("You hold only one joker."), _("See your cards and moves with `/hand`.")
            )
        case refusals.Repeated(card):
            cause = _("You named {card} more than once.").format(card=card)
            return Explanation(cause, _("Name each card once."))
        case refusals.TooFew():
            return Explanation(
                _("A meld needs at least three cards."),
                _("To add to a meld on the table, lay off one card at a time."),
            )
        case refusals.Mixed(cards):
            return Explanation(
                _("{cards} is neither a set nor a run.").format(cards=spaced(cards)),
                _("A set is all one rank, and a run is one suit in sequence."),
            )
        case refusals.Gap(missing, jokers) if jokers:
            cause = _("That run is missing {cards}.").format(cards=all_of(missing))
            return Explanation(cause, _("A run has no gaps, and a joker fills only one."))
        case refusals.Gap(missing):
            cause = _("That run is missing {cards}.").format(cards=all_of(missing))
            return Explanation(cause, _("A run has no gaps."))
        case refusals.NoMeldLike():
            return Explanation(
                _("Your hand has no meld like that."), _("See your cards and moves with `/hand`.")
            )
        case refusals.TurnsCorner():
            return Explanation(
                _("K-A-2 turns the corner."),
                _("An ace is low (A-2-3) or high (Q-K-A), never both."),
            )
    return None


def _about_jokers_and_twins(refusal: Refusal) -> Explanation | None:
    match refusal:
        case refusals.Twins(card):
            return Explanation(
                _("A meld can't have two of {card}.").format(card=card),
                _("A set's cards are of different suits, and a run's of different ranks."),
            )
        case refusals.OnlyJokers():
            return Explanation(_("Jokers alone make no meld."), _("Add a card that isn't a joker."))
        case refusals.TooMany():
            return Explanation(
                _("A set has at most four cards, and a run thirteen."), _("Leave one out.")
            )
        case refusals.Misnamed(instead):
            return Explanation(
                _("A joker is named for a missing card in a run, and for the rank in a set."),
                _("For instance: `{cards}`.").format(cards=spaced(card.code for card in instead)),
            )
    return None


def _about_lay_off(refusal: Refusal) -> Explanation | None:
    match refusal:
        case refusals.MeldFirst():
            return Explanation(
                _("Lay a meld of your own first."), _("Then you can lay off on anyone's.")
            )
        case refusals.NoSuchMeld(number, melds):
            cause = _("There is no meld {number}.").format(number=number)
            count = ngettext("The table has {count} meld.", "The table has {count} melds.", melds)
            return Explanation(cause, count.format(count=melds))
        case refusals.DoesNotFit(card, number, takes):
            return Explanation(
                _("{card} doesn't fit meld {number}.").format(card=card, number=number),
                _("It takes {cards}.").format(cards=any_of(takes))
                if takes
                else _("That meld is complete."),
            )
        case refusals.WrongEnd(card, number, fits):
            cause = {
                End.LOW: _("{card} fits only the low end of meld {number}."),
                End.HIGH: _("{card} fits only the high end of meld {number}."),
                None: _("{card} fits meld {number}, but a set has no ends."),
            }[fits]
            return Explanation(cause.format(card=card, number=number), _("Leave out the end."))
        case refusals.NoLayOffLike():
            return Explanation(
                _("You have no lay-off like that."), _("See your cards and moves with `/hand`.")
            )
        case refusals.TooManyWays():
            return Explanation(
                _("That could be laid off in too many ways."),
                _("Name the meld, or a few cards at a time, each with its suit."),
            )
        case refusals.NoRoom():
            return Explanation(_("There isn't room for all of those."), _("Lay off one at a time."))
        case refusals.NotAll(why):
            cause, way_out = explain(why)
            return Explanation(cause + " " + _("So nothing was laid off."), way_out)
        case refusals.FitsNowhere(card) if card == JOKER:
            return Explanation(
                _("No meld on the table has room for a joker."), _("Put it in a new meld.")
            )
        case refusals.FitsNowhere(card):
            return Explanation(
                _("{card} fits no meld on the table.").format(card=card),
                _("A set takes its fourth card, and a run takes the next card at either end."),
            )
    return None
