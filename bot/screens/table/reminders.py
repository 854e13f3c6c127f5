"""Calling a player to their hand: a reminder, and word that their DMs are closed."""

from dataclasses import replace

from bot.screens.language import _
from bot.screens.screen import Public, Verb, action
from bot.screens.table.board import my_hand, time_left
from bot.screens.table.wording import wording_of
from bot.screens.text import lines, mention
from bot.tables.views import TableView


def reminder(table: TableView, user: int, *, in_dm: bool) -> Public:
    """Remind a player of their turn. It shows no card, so it is fit for a channel or a DM."""
    if in_dm:
        text = _("It's your turn in {channel}.").format(channel=wording_of(table.setup).where())
        # In place of the reminder, the hand would be deleted with it.
        button = replace(my_hand(table), action=action(Verb.HAND_BENEATH, table.id))
    else:
        text, button = _("{player}, it's your turn.").format(player=mention(user)), my_hand(table)
    warning = _("Last warning: then a computer plays this turn for you.")
    if table.clock.reminders > 1:
        text = lines(text, time_left(table), warning)
    return Public(text, rows=((button,),))


def dms_closed_publicly(table: TableView, user: int) -> Public:
    return Public(f"{mention(user)} {dms_closed()}", rows=((my_hand(table),),))


def dms_closed() -> str:
    return _("I can't send you a DM. Play on here with **My hand** or `/hand`.")


def dms_delayed() -> Public:
    return Public(
        _(
            "Discord isn't letting me start new DMs just now, so some hands will come late. "
            "Play on at your table with **My hand**."
        )
    )
