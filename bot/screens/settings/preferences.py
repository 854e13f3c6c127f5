"""A person's preferences, as they are set."""

from bot.games.options import Options, options_of
from bot.screens.language import N_, _
from bot.screens.screen import Choice, Menu, Private, Verb, action
from bot.screens.settings.house_rules import as_set, saved
from bot.screens.text import lines, paragraphs
from bot.tables.options import Preferences

PREFERENCE_HELP = {
    "dm": N_("Get your hand by DM at each deal"),
    "pings": N_("Get a ping when the table is waiting for you"),
    "auto_pass": N_("Pass for you when nothing fits; table follows the server's rule"),
    "auto_play": N_("Make your only legal move for you; rivals may notice the quick move"),
    "text_only": N_("Plain text in your private messages, with no pictures or embeds"),
    "four_colour": N_("Give each suit its own colour in pictures"),
    "sort": N_("Sort your rummy hand by suit or by rank"),
    "language": N_("The language of your private messages; auto follows your Discord app"),
}


def preferences(chosen: Preferences, changed: Options) -> Private:
    options = options_of(Preferences)
    listed = (lines(as_set(chosen, option), _(PREFERENCE_HELP[option.name])) for option in options)
    others = tuple(
        Choice(f"{option.name} {value}", f"{option.name} {value}", _(PREFERENCE_HELP[option.name]))
        for option in options
        for value in option.choices or (False, True)
        if value != getattr(chosen, option.name)
    )
    return Private(
        paragraphs(*listed, saved(changed)),
        title=_("Your preferences"),
        rows=(Menu(_("Change a preference"), action(Verb.PREFER), others),),
    )
