"""Asking first, before something that cannot be undone."""

from bot.screens.language import _
from bot.screens.screen import Button, Private, Style, Verb, action


def confirm(question: str, label: str, confirmed: str) -> Private:
    buttons = Button(label, confirmed, Style.DANGER), Button(_("Cancel"), action(Verb.CANCEL))
    return Private(question, rows=(buttons,))
