"""What /forgetme does, and what it cannot do."""

from bot.screens.kit.confirmation import confirm
from bot.screens.language import _
from bot.screens.screen import Private, Verb, action
from bot.screens.text import lines, paragraphs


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
