"""The rules of Satamataks in words."""

from bot.games.satamataks.rules import HAND_FOR_MORE, MAX_DEALS, MAX_TAKES, Rules, packs_for
from bot.screens.language import N_, _
from bot.screens.text import bulleted, dotted

SUMMARY = N_(
    "A rummy. On your turn, draw a card, lay down sets and runs or add to those on the table, "
    "then discard. You score the cards you tabled, less those you still hold, and the highest "
    "total wins once it reaches the target."
)

OPTION_HELP = {
    "target": N_("The total that wins the match"),
    "layoff": N_("Lay off only after a meld of your own (after_meld), or at any time"),
    "go_out": N_("Whether the last card must be discarded (discard) or may be tabled (any)"),
    "pile": N_("Take only the top discard (top), or dig for any that you can table at once"),
    "hand_for_two": N_("How many cards each of two players is dealt"),
    "jokers": N_("Whether each pack has two jokers, which stand for any card"),
}

OPTION_NAMES = {
    "target": N_("The total that wins"),
    "layoff": N_("When you may lay off"),
    "go_out": N_("How to go out"),
    "pile": N_("Digging into the discards"),
    "hand_for_two": N_("Cards for two players"),
    "jokers": N_("Jokers"),
}

# A name says nothing of the rules, as a table may lay its own length over them.
PRESET_NAMES = {
    "quick": N_("Quick"),
    "relaxed": N_("Relaxed"),
    "500-rum": N_("500 Rum"),
    "family": N_("Family"),
}


def progress(rules: Rules, deal: int) -> str:
    return _("Deal {deal} · target {target}").format(deal=deal, target=rules.target)


def in_force(rules: Rules, seats: int) -> Rules:
    return rules if seats <= 2 else rules.model_copy(update={"hand_for_two": Rules().hand_for_two})


def rules_line(rules: Rules) -> str:
    parts = (
        _("playing to {target}").format(target=rules.target),
        _("lay off any time") if rules.layoff == "anytime" else _("meld before laying off"),
        _("discard to go out") if rules.go_out == "discard" else _("no last discard needed"),
        _("dig into the discards") if rules.digging else "",
        _("jokers") if rules.jokers else "",
        _("{count} cards for two").format(count=rules.hand_for_two)
        if rules.hand_for_two != Rules().hand_for_two
        else "",
    )
    return dotted(*parts)


def seating_note(seats: int) -> str:
    return _("Five or more play with two packs.") if packs_for(seats) > 1 else ""


def sentences(rules: Rules) -> dict[str, str]:
    return {
        "target": _("A lone leader with at least {target} wins.").format(target=rules.target),
        "layoff": _(
            "**Lay off** cards on anyone's melds, even before you have laid one of your own."
        )
        if rules.layoff == "anytime"
        else _("**Lay off** cards on anyone's melds, once you have laid one of your own."),
        "go_out": _("To go out, you must discard your last card.")
        if rules.go_out == "discard"
        else _("To go out, meld, lay off or discard your last card."),
        "pile": _("You may take a buried discard and all above it, if your next move tables it.")
        if rules.digging
        else _("Only the top discard may be taken."),
        "hand_for_two": _("Two players get {count} cards each; three or more get {more}.").format(
            count=rules.hand_for_two, more=HAND_FOR_MORE
        ),
        "jokers": _("Each pack has two jokers. A joker stands for any card, and counts 15.")
        if rules.jokers
        else _("There are no jokers."),
    }


def rules_text(rules: Rules) -> str:
    said = sentences(rules)
    return bulleted(
        said["hand_for_two"],
        _(
            "Five or more play with two packs. No meld holds both copies of a card, and what is "
            "said here of a card goes for its twin too."
        ),
        _("**Draw** the top card of the stock or of the discard pile."),
        _("Or **dig**.") + " " + said["pile"] if rules.digging else "",
        _(
            "**Meld** if you like. A set is three or four cards of one rank. A run is three or "
            "more of one suit in sequence: A-2-3 and Q-K-A count, but K-A-2 doesn't."
        ),
        said["layoff"],
        said["jokers"]
        + " "
        + _("A meld needs one card that isn't a joker, and a tabled joker never changes or moves.")
        if rules.jokers
        else "",
        _("**Discard** one card. It can't be the discard you just took, unless you hold no other."),
        _("After a dig, any card may be discarded.") if rules.digging else "",
        said["go_out"],
        _("The deal ends when someone goes out, or draws from an empty stock."),
        _(
            "After {count} turns in a row that took the discard, the next must draw from the stock."
        ).format(count=MAX_TAKES),
        _(
            "You score the cards you tabled, less those you hold. 2 to 10 count their number, "
            "J, Q and K count 10, and an ace counts 15, or 1 at the low end of a run."
        ),
    )


def match_text(rules: Rules) -> str:
    return bulleted(
        sentences(rules)["target"],
        _("After {deals} deals the highest total wins in any case, and a tie is shared.").format(
            deals=MAX_DEALS
        ),
    )
