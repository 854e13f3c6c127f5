"""Sharing a record, a board or a result in a channel, and why that may not be done."""

from dataclasses import replace

from bot.screens.kit.names import alone
from bot.screens.language import _
from bot.screens.screen import Private, Public
from bot.screens.text import literal, paragraphs
from bot.tables.roster import Person


def public(screen: Private) -> Public:
    """Make a record or a leaderboard public. It is not for any screen that can hold a card."""
    return Public(screen.text, screen.title)


def credited(screen: Public, by: Person) -> Public:
    credit = _("Shared by **{name}**").format(name=literal(alone(by)))
    return replace(screen, text=paragraphs(screen.text, credit))


def may_not_share() -> Private:
    return Private(_("You can't send messages here, so I can't share this for you."))


def only_in_private() -> Private:
    return Private(
        _("This server keeps the answers of your own apps private, so I can't share this here.")
    )


def already_shared() -> Private:
    return Private(_("You have just shared that."))


def too_late_to_share() -> Private:
    return Private(_("That took me too long. Tap **Share** again."))
