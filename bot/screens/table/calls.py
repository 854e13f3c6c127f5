"""Asking people to play: Call players, whom it mentions, and a host's invitation."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.screens.kit.names import alone
from bot.screens.language import _, all_of, ngettext
from bot.screens.screen import Button, Private, Public, Style, Verb, action
from bot.screens.text import lines, literal, mention
from bot.tables.roster import Person


class Role(NamedTuple):
    """The role that a server calls."""

    name: str
    notifies: bool
    """Whether Discord lets the bot's mention of it notify anyone."""


def button(verb: Verb, subject: int) -> Button:
    return Button(_("Call players"), action(verb, subject))


def call(role: int | None, people: Sequence[int], by: Person, what: str, join: str) -> Public:
    """Call a role and some people to play. `join` is the action that answers it."""
    text = _("**{name}** called for players: {what}.")
    mentions = " ".join([*([f"<@&{role}>"] if role else []), *map(mention, people)])
    return Public(
        lines(text.format(name=literal(alone(by)), what=what), mentions), rows=((_join(join),),)
    )


def called(role: Role | None, people: int, left_out: int) -> Private:
    counted = ngettext("{count} person", "{count} people", people).format(count=people)
    whom = [*([f"**{_shown(role)}**"] if role else []), *([counted] if people else [])]
    rest = _("One message can mention no more, so {count} others were left out by lot.")
    return Private(
        lines(
            _("I have called {whom}.").format(whom=all_of(whom)),
            _("Discord notifies only those who can see this channel.") if people else "",
            rest.format(count=left_out) if left_out else "",
            _silent() if role and not role.notifies else "",
        )
    )


def notified(*, on: bool) -> Private:
    if on:
        text = _(
            "🔔 **Notify me is on.** I'll mention you when someone in this server calls for "
            "players, at most once in 30 minutes, and before a weekly night."
        )
    else:
        text = _("🔕 **Notify me is off.** I won't mention you when someone calls for players.")
    switch = Button(_("Turn off") if on else _("Turn on"), action(Verb.NOTIFY, int(not on)))
    return Private(text, rows=((switch,),))


def invitation(table_id: int, guest: int, by: Person, what: str) -> Public:
    text = _("{guest}, **{name}** invited you to play {what}.")
    decline = Button(_("No thanks"), action(Verb.DECLINE, table_id))
    return Public(
        text.format(guest=mention(guest), name=literal(alone(by)), what=what),
        rows=((_join(action(Verb.JOIN, table_id)), decline),),
    )


def invited(guest: Person, *, told: bool) -> str:
    line = (
        _("✅ A seat is kept for **{name}**.")
        if told
        else _("⚠️ A seat is kept for **{name}**, but I haven't pinged them. Let them know.")
    )
    return line.format(name=literal(alone(guest)))


def declined() -> Private:
    return Private(_("The seat is no longer kept for you."))


def in_force(role: Role | None) -> str:
    """Say which role is called, by its name: to mention it here could look like a call."""
    if role is None:
        return _(
            "**Call players** mentions those who have tapped **Notify me**. "
            "`/houserules server` adds a role."
        )
    line = _(
        "**Call players** mentions **{role}** and those who have tapped **Notify me**, at most "
        "once in 30 minutes."
    )
    return lines(line.format(role=_shown(role)), "" if role.notifies else _silent())


def _join(joining: str) -> Button:
    return Button(_("Join"), joining, Style.PRIMARY)


def _shown(role: Role) -> str:
    return literal(f"@{role.name}")


def _silent() -> str:
    return _(
        "⚠️ Discord notifies nobody in that role until an admin turns on **Allow anyone to "
        "@mention this role** in its settings."
    )
