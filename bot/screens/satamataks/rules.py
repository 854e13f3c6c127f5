"""The rules of Satamataks in words."""

from bot.games.satamataks.rules import MAX_DEALS, MAX_TAKES, Rules
from bot.screens.language import N_, _

SUMMARY = N_(
    "A rummy. On your turn, draw a card, lay down sets and runs or add to those on the table, "
    "then discard. You score the cards you tabled, less those you still hold, and the highest "
    "total wins once it reaches the target."
)

OPTION_HELP = {
    "target": N_("The total that wins the match"),
    "layoff": N_("Lay off only after a meld of your own (after_meld), or at any time"),
    "go_out": N_("Whether the last card must be discarded (discard) or may be tabled (any)"),
}

PRESET_NAMES = {
    "quick": N_("Quick: play to 150"),
    "relaxed": N_("Relaxed: lay off at once, no last discard"),
}


def progress(rules: Rules, deal: int) -> str:
    return _("Deal {deal} · target {target}").format(deal=deal, target=rules.target)


def rules_line(rules: Rules) -> str:
    parts = (
        _("playing to {target}").format(target=rules.target),
        _("lay off any time") if rules.layoff == "anytime" else _("meld before laying off"),
        _("discard to go out") if rules.go_out == "discard" else _("no last discard needed"),
    )
    return " · ".join(parts)


def rules_text(rules: Rules) -> str:
    lines = (
        _("**Draw** the top card of the stock or of the discard pile."),
        _(
            "**Meld** if you like. A set is three or four cards of one rank. A run is three or "
            "more of one suit in sequence: A-2-3 and Q-K-A count, but K-A-2 doesn't."
        ),
        _("**Lay off** cards on anyone's melds, even before you have laid one of your own.")
        if rules.layoff == "anytime"
        else _("**Lay off** cards on anyone's melds, once you have laid one of your own."),
        _("**Discard** one card. It can't be the discard you just took, unless you hold no other."),
        _("To go out, you must discard your last card.")
        if rules.go_out == "discard"
        else _("To go out, meld, lay off or discard your last card."),
        _("The deal ends when someone goes out, or draws from an empty stock."),
        _(
            "After {count} turns in a row that took the discard, the next must draw from the stock."
        ).format(count=MAX_TAKES),
        _(
            "You score the cards you tabled, less those you hold. 2 to 10 count their number, "
            "J, Q and K count 10, and an ace counts 15, or 1 at the low end of a run."
        ),
        _(
            "A lone leader with at least {target} wins. After {deals} deals the highest total "
            "wins in any case, and a tie is shared."
        ).format(target=rules.target, deals=MAX_DEALS),
    )
    return "\n".join(f"- {line}" for line in lines)
