"""Satti's rules in words."""

from bot.games.cards import rank_name
from bot.games.satti.rules import MAX_DEALS, Rules
from bot.screens.language import N_, _, ngettext
from bot.screens.text import bulleted, dotted

SUMMARY = N_(
    "Each suit grows outwards from its seven. On your turn, play a seven or the next card at "
    "either end of a lane; pass if nothing fits. Cards left in your hand are penalty points, "
    "and the lowest total wins."
)

OPTION_HELP = {
    "opening": N_("The seven that starts each deal, or any seven"),
    "ace": N_("Whether a lane runs from A to K (low) or from 2 to A (high)"),
    "finish": N_("Stop when the first player is out, or play on for places"),
    "deals": N_("How many deals make a match"),
    "tie": N_("Share a tied win, or play one extra deal"),
    "scoring": N_("Each card left costs one point (cards) or its rank (pips)"),
    "passing": N_("Pass only when nothing fits (forced), or also three times a deal by choice"),
    "sevens_first": N_("Whether a player who holds a seven must play it before other cards"),
    "gate": N_("Whether a lane's 5 and 9 wait until both its 6 and its 8 are down"),
    "end_bonus": N_("Whether a card at the very end of a lane earns an extra turn"),
    "limit": N_("Play until a total reaches this (10 to 500), or 0 to go by deals"),
}

OPTION_NAMES = {
    "opening": N_("Who starts"),
    "ace": N_("Ace low or high"),
    "finish": N_("When a deal ends"),
    "deals": N_("Number of deals"),
    "tie": N_("A tied match"),
    "scoring": N_("What a card left costs"),
    "passing": N_("When you may pass"),
    "sevens_first": N_("Keeping a seven back"),
    "gate": N_("6 and 8 before 5 or 9"),
    "end_bonus": N_("Extra turn for an end card"),
    "limit": N_("Playing to a limit"),
}

# A name says nothing of the rules, as a table may lay its own length over them.
PRESET_NAMES = {"quick": N_("Quick"), "badam-satti": N_("Badam Satti"), "fan-tan": N_("Fan Tan")}


def seating_note(seats: int) -> str:
    note = _("With two, the whole pack is dealt between you, so each will know the other's hand.")
    return note if seats == 2 else ""


def lane_rules(rules: Rules) -> str:
    low, high = _end_ranks(rules)
    return dotted(
        _("Ace high: 2 to A") if rules.ace == "high" else _("Ace low: A to K"),
        _("{low} and {high} earn an extra turn").format(low=low, high=high)
        if rules.end_bonus
        else "",
    )


def progress(rules: Rules, deal: int) -> str:
    if rules.limit:
        return _("Deal {deal} · limit {limit}").format(deal=deal, limit=rules.limit)
    return _("Deal {deal} of {deals}").format(deal=deal, deals=rules.deals)


def rules_line(rules: Rules) -> str:
    opening = rules.opening_card
    parts = [
        _("until a total reaches {limit}").format(limit=rules.limit)
        if rules.limit
        else ngettext("{count} deal", "{count} deals", rules.deals).format(count=rules.deals),
        _("{card} opens").format(card=opening) if opening else _("any seven opens"),
        _("ace high") if rules.ace == "high" else _("ace low"),
    ]
    if rules.finish == "places":
        parts.append(_("play for places"))
    else:
        parts.append(_("pips count") if rules.scoring == "pips" else _("a point a card"))
    if rules.chosen_passes:
        parts.append(_("three free passes"))
    if rules.sevens_first:
        parts.append(_("sevens first"))
    if rules.gated:
        parts.append(_("6 and 8 before 5 or 9"))
    if rules.end_bonus:
        parts.append(_("extra turn for an end card"))
    if rules.tie == "extra":
        parts.append(_("extra deal on a tie"))
    return " · ".join(parts)


def rules_text(rules: Rules) -> str:
    told = (
        "ace",
        "gate" if rules.gated else "",
        "end_bonus" if rules.end_bonus else "",
        "passing",
        "sevens_first" if rules.sevens_first else "",
        "finish" if rules.finish == "places" else "scoring",
    )
    said = sentences(rules)
    return bulleted(
        said["opening"],
        _("Play one card a turn: a seven, or the next card of its suit at either end of a lane."),
        *(said[name] for name in told if name),
    )


def match_text(rules: Rules) -> str:
    said = sentences(rules)
    return bulleted(said["limit" if rules.limit else "deals"], said["tie"])


def sentences(rules: Rules) -> dict[str, str]:
    return _play(rules) | _scoring(rules) | _length(rules)


def _play(rules: Rules) -> dict[str, str]:
    low, high = _end_ranks(rules)
    return {
        "opening": _("Whoever holds {card} starts, and must play it.").format(
            card=rules.opening_card
        )
        if rules.opening_card
        else _("The player after the dealer starts, and any seven opens."),
        "ace": _("A lane runs from 2 up to the ace.")
        if rules.ace == "high"
        else _("A lane runs from the ace up to the king."),
        "passing": _("Pass when nothing fits. You may also pass by choice, three times a deal.")
        if rules.chosen_passes
        else _("Pass only when nothing fits."),
        "sevens_first": _("While you hold a seven, you may play only sevens.")
        if rules.sevens_first
        else _("You may keep a seven back."),
        "gate": _("A lane's 5 and 9 wait until both its 6 and its 8 are down.")
        if rules.gated
        else _("Neither end of a lane waits for the other."),
        "end_bonus": _(
            "An end card ({low} or {high}) earns an extra turn, which you may always pass."
        ).format(low=low, high=high)
        if rules.end_bonus
        else _("No card earns an extra turn."),
    }


def _scoring(rules: Rules) -> dict[str, str]:
    if rules.finish == "places":
        return {
            "finish": _(
                "Play goes on until one player is left. First out takes 0, second 1, and so on."
            ),
            "scoring": _("Cards left cost nothing, as play is for places."),
        }
    return {
        "finish": _("A deal ends when someone goes out."),
        "scoring": _(
            "When someone goes out, each card left costs its rank: J 11, Q 12, K 13, ace {ace}."
        ).format(ace=14 if rules.ace == "high" else 1)
        if rules.scoring == "pips"
        else _("When someone goes out, each card left costs one point."),
    }


def _length(rules: Rules) -> dict[str, str]:
    deals = ngettext(
        "After {count} deal the lowest total wins.",
        "After {count} deals the lowest total wins.",
        rules.deals,
    )
    limit = _("Once any total reaches {limit}, or after {deals} deals, the lowest total wins.")
    return {
        "deals": _("The limit ends the match, and not a number of deals.")
        if rules.limit
        else deals.format(count=rules.deals),
        "limit": limit.format(limit=rules.limit, deals=MAX_DEALS)
        if rules.limit
        else _("No total ends the match early."),
        "tie": _("A tie gets one extra deal.") if rules.tie == "extra" else _("A tie is shared."),
    }


def _end_ranks(rules: Rules) -> tuple[str, str]:
    return rank_name(rules.heights[0]), rank_name(rules.heights[-1])
