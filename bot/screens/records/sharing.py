"""What is said around something that a person shares in a channel."""

from dataclasses import replace

from bot.screens.language import _
from bot.screens.screen import Private, Public
from bot.screens.text import literal, paragraphs
from bot.tables.roster import Person


def credited(screen: Public, by: Person) -> Public:
    credit = _("Shared by **{name}**").format(name=literal(by.name))
    return replace(screen, text=paragraphs(screen.text, credit))


def may_not_share() -> Private:
    return Private(_("You can't send messages here, so I can't share this for you."))


def already_shared() -> Private:
    return Private(_("You have just shared that."))


def too_late_to_share() -> Private:
    return Private(_("That took me too long. Tap **Share** again."))
