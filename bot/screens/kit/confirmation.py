"""Asking first, before something that cannot be undone."""

from dataclasses import replace
from zlib import crc32

from bot.screens.language import _
from bot.screens.screen import Button, Private, Style, Verb, action
from bot.screens.text import paragraphs


def confirm(question: str, label: str, confirmed: str, *others: Button) -> Private:
    buttons = Button(label, confirmed, Style.DANGER), *others
    return Private(question, rows=((*buttons, Button(_("Cancel"), action(Verb.CANCEL))),))


def confirm_outcome(question: str, label: str, confirmed: str, *others: Button) -> Private:
    """Ask a question that states what will follow. Its button carries a checksum of the words."""
    return confirm(question, label, f"{confirmed}:{checksum(question)}", *others)


def checksum(question: str) -> int:
    return crc32(question.encode())


def asked_again(question: Private) -> Private:
    note = _("⚠️ Things have changed since I asked, so I am asking again.")
    return replace(question, text=paragraphs(note, question.text))
