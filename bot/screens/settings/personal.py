"""A person's own settings: their preferences, and being forgotten."""

from bot.games.game import AnyGame
from bot.games.options import Options, Value
from bot.games.registry import GAMES
from bot.screens.game import screens_of, title_of
from bot.screens.kit.confirmation import confirm
from bot.screens.language import N_, _
from bot.screens.screen import Button, Choice, Menu, Private, Verb, action, rows_of
from bot.screens.settings.house_rules import saved
from bot.screens.text import bulleted, dotted, lines, paragraphs
from bot.tables.options import Preferences

PREFERENCE_HELP = {
    "dm": N_("Get your hand by DM at each deal"),
    "pings": N_("Get a ping when the table is waiting for you"),
    "auto_pass": N_("Pass for you when nothing fits; table follows the server's rule"),
    "auto_play": N_("Make your only legal move for you; rivals may notice the quick move"),
    "text_only": N_("Plain text in your private messages, with no pictures or embeds"),
    "four_colour": N_("Fill each card in your pictures with the colour of its suit"),
    "sort": N_("Sort your rummy hand by suit or by rank"),
    "confirm_discard": N_("Be asked before each discard in the rummy"),
    "language": N_("The language of your private messages; auto follows your Discord app"),
}


# Each reads both as what is in force, and as a choice.
_IN_WORDS: dict[str, dict[Value, str]] = {
    "dm": {True: N_("Send my hand by DM too"), False: N_("Don't send my hand by DM")},
    "pings": {
        True: N_("Ping me when a table is waiting for me"),
        False: N_("Don't ping me when a table is waiting for me"),
    },
    "auto_pass": {
        "table": N_("Pass for me only if the server's rule says so"),
        "on": N_("Pass for me when nothing fits"),
        "off": N_("Don't pass for me, whatever the server's rule"),
    },
    "auto_play": {
        False: N_("Wait for me, even when I have only one move"),
        True: N_("Make my only move for me, though rivals may notice"),
    },
    "text_only": {
        False: N_("Show pictures of the cards"),
        True: N_("Use plain text, not pictures"),
    },
    "four_colour": {
        False: N_("Show white cards"),
        True: N_("Fill each card with the colour of its suit"),
    },
    "sort": {"suit": N_("Sort my hand by suit"), "rank": N_("Sort my hand by rank")},
    "confirm_discard": {False: N_("Discard with one tap"), True: N_("Ask me before each discard")},
    "language": {
        "auto": N_("Use the language of my Discord app"),
        "en": N_("Use English"),
        "hi": N_("Use Hindi"),
    },
}


def preferences(chosen: Preferences, changed: Options, game: AnyGame | None = None) -> Private:
    """Show one `game`'s preferences or else the general ones, unless some have just `changed`."""
    new = [name for name in _IN_WORDS if name in changed.model_fields_set]
    game = _game_of(new[0]) if new else game
    names = [name for name in _IN_WORDS if _game_of(name) is game]
    others = tuple(
        Choice(_(words), f"{name} {value}")
        for name in names
        for value, words in _IN_WORDS[name].items()
        if value != getattr(chosen, name)
    )

    def in_force(name: str) -> str:
        return _(_IN_WORDS[name][getattr(chosen, name)])

    pages = (
        Button(_page_title(each), action(Verb.PREFERENCES, *([each.name] if each else [])))
        for each in (None, *(each for each in GAMES.values() if screens_of(each).preferences))
        if each is not game
    )
    forget = [] if game else [Button(_("Forget me"), action(Verb.FORGET))]
    return Private(
        paragraphs(bulleted(*map(in_force, names)), saved(map(in_force, new))),
        title=dotted(_("Your preferences"), _page_title(game)),
        rows=(
            Menu(_("Change a preference"), action(Verb.PREFER), others),
            *rows_of(*pages, *forget),
        ),
    )


def _game_of(preference: str) -> AnyGame | None:
    games = (game for game in GAMES.values() if preference in screens_of(game).preferences)
    return next(games, None)


def _page_title(game: AnyGame | None) -> str:
    return title_of(game) if game else _("General")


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
