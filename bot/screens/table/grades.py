"""What a match's last panel says of how it was played."""

from bot.screens.language import _, ngettext
from bot.screens.screen import Button, Style, Verb, action
from bot.screens.text import dotted, lines
from bot.tables.ending import Grade


def accuracy(grade: Grade | None) -> str:
    if grade is None:
        return ""
    hints = _("💡 with hints") if grade.hinted else ""
    if grade.pending:
        return lines(_("🎯 Your accuracy comes here or in `/stats`, once it is worked out."), hints)
    if grade.accuracy is None:
        return lines(_("🎯 Too little was at stake in your choices to give an accuracy."), hints)
    mistakes = ngettext("{count} mistake", "{count} mistakes", grade.mistakes)
    return dotted(
        _("🎯 Match accuracy **{percent}%**").format(percent=percent(grade.accuracy)),
        mistakes.format(count=grade.mistakes) if grade.mistakes else _("no mistakes"),
        hints,
    )


def percent(share: float) -> int:
    return round(100 * share)


def practise_button(grade: Grade | None) -> list[Button]:
    return [practise(Style.PRIMARY)] if grade and grade.mistakes else []


def practise(style: Style) -> Button:
    """Offer Practise, which leaves the message that it is on as it is."""
    return Button(_("Practise"), action(Verb.BENEATH, Verb.PRACTISE), style)
