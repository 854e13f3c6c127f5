"""Satti's rules in words."""

from bot.games.satti.rules import Rules
from bot.screens.language import N_, _, ngettext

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
}

PRESET_NAMES = {
    "quick": N_("Quick: one deal"),
    "badam-satti": N_("Badam Satti: pips, seven deals"),
    "fan-tan": N_("Fan Tan: any seven opens"),
}


def rank_order(rules: Rules) -> str:
    return _("Ace high: 2 to A") if rules.ace == "high" else _("Ace low: A to K")


def progress(rules: Rules, deal: int) -> str:
    if deal > rules.deals:
        return _("Tie-break deal")
    return _("Deal {deal} of {deals}").format(deal=deal, deals=rules.deals)


def rules_line(rules: Rules) -> str:
    opening = rules.opening_card
    parts = [
        ngettext("{count} deal", "{count} deals", rules.deals).format(count=rules.deals),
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
    if rules.tie == "extra":
        parts.append(_("extra deal on a tie"))
    return " · ".join(parts)


def rules_text(rules: Rules) -> str:
    lines = [
        _("Whoever holds {card} starts, and must play it.").format(card=rules.opening_card)
        if rules.opening_card
        else _("The player after the dealer starts, and any seven opens."),
        _("Play one card a turn: a seven, or the next card of its suit at either end of a lane."),
        _("A lane runs from 2 up to the ace.")
        if rules.ace == "high"
        else _("A lane runs from the ace up to the king."),
        _("Pass when nothing fits. You may also pass by choice, three times a deal.")
        if rules.chosen_passes
        else _("Pass only when nothing fits."),
    ]
    if rules.sevens_first:
        lines.append(_("While you hold a seven, you may play only sevens."))
    lines.append(_scoring(rules))
    lines.append(
        ngettext(
            "After {count} deal the lowest total wins.",
            "After {count} deals the lowest total wins.",
            rules.deals,
        ).format(count=rules.deals)
    )
    lines.append(_("A tie gets one extra deal.") if rules.tie == "extra" else _("A tie is shared."))
    return "\n".join(f"- {line}" for line in lines)


def _scoring(rules: Rules) -> str:
    if rules.finish == "places":
        return _("Play goes on until one player is left. First out takes 0, second 1, and so on.")
    if rules.scoring == "pips":
        return _(
            "When someone goes out, each card left costs its rank: J 11, Q 12, K 13, ace {ace}."
        ).format(ace=14 if rules.ace == "high" else 1)
    return _("When someone goes out, each card left costs one point.")
