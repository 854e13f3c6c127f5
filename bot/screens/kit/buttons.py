"""The buttons that lead to a new match, which many screens offer."""

from bot.screens.language import _
from bot.screens.screen import Button, Style, Verb, action


def play_solo(style: Style = Style.SECONDARY) -> Button:
    return Button(_("Play solo"), action(Verb.WHICH_GAME, "solo"), style)


def play_with_friends(style: Style = Style.SECONDARY) -> Button:
    return Button(_("Play with friends"), action(Verb.FRIENDS), style)
