"""Call players: the one message that mentions a role, and the choice of that role."""

from bot.screens.language import _
from bot.screens.screen import Button, Private, Public, Style, Verb, action
from bot.screens.text import lines, literal
from bot.tables.roster import Person


def button(verb: Verb, subject: int) -> Button:
    return Button(_("Call players"), action(verb, subject))


def call(role: int, by: Person, what: str, join: str) -> Public:
    """Call a role to play. `join` is the action that answers it."""
    text = _("{role} **{name}** is looking for players: {what}.")
    return Public(
        text.format(role=f"<@&{role}>", name=literal(by.name), what=what),
        rows=((Button(_("Join"), join, Style.PRIMARY),),),
    )


def called(role: str, *, notifies: bool) -> Private:
    done = _("I have called **{role}**.").format(role=_shown(role))
    return Private(lines(done, "" if notifies else _silent()))


def setting(role: str | None, *, notifies: bool) -> Private:
    """Show which role is called, by its name: to mention it here could look like a call."""
    clear = Button(_("Call nobody"), action(Verb.NO_ROLE))
    return Private(
        lines(in_force(role), _silent() if role and not notifies else ""),
        rows=((clear,),) if role else (),
    )


def in_force(role: str | None) -> str:
    if role is None:
        return _("**Call players** has no role to mention. `/houserules server` chooses one.")
    line = _("**Call players** mentions **{role}**, at most once in 30 minutes.")
    return line.format(role=_shown(role))


def _shown(role: str) -> str:
    return literal(f"@{role}")


def _silent() -> str:
    return _(
        "⚠️ Discord notifies nobody until an admin turns on **Allow anyone to @mention this "
        "role** in its settings."
    )
