"""A person's own settings: their preferences, and being forgotten."""

from bot.games.options import Options, options_of
from bot.screens.kit.confirmation import confirm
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


def confirm_forget(mark: int, *, again: bool) -> Private:
    """Ask before forgetting someone. `mark` stands for the matches that are being asked about."""
    question = paragraphs(
        _("Your records may have changed since I asked, so I am asking again.") if again else "",
        _(
            "Delete your id, name, preferences, results, solo matches, dailies and ratings from my "
            "database, for every server? You will leave any table or tournament you are in. This "
            "can't be undone."
        ),
        _out_of_reach(),
    )
    return confirm(question, _("Forget me"), action(Verb.CONFIRM_FORGET, mark))


def forgotten(*, kicked: bool, barred: bool, played_today: bool) -> Private:
    code = _(
        "A table or tournament that you were kicked from has a four-digit code that keeps you out, "
        "until it closes."
    )
    used = _("Today's daily keeps a six-digit code until tomorrow, as it has only one attempt.")
    done = _(
        "Done. Your id, name, preferences, results, solo matches, dailies and ratings are deleted."
    )
    bar = _("A server that has barred you keeps your id, until it lifts the bar.")
    kept = lines(done, code if kicked else "", bar if barred else "", used if played_today else "")
    return Private(paragraphs(kept, _out_of_reach()))


def _out_of_reach() -> str:
    kept = lines(
        _("Your name stays in what I can't reach:"),
        _("- messages already posted, in channels and in DMs; a moderator can delete a channel's"),
        _("- match records and standings that someone has downloaded"),
        _(
            "- backups kept by whoever hosts me. I keep a code made from your id, so that "
            "restoring one doesn't bring you back"
        ),
    )
    seat = _(
        "Your seat's moves, scores and places at shared tables stay too, with no name, so that "
        "others keep theirs."
    )
    return paragraphs(kept, seat)
