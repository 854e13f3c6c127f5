"""What is said when typed cards cannot be read, or can be read in more than one way."""

from collections import Counter
from collections.abc import Sequence
from functools import reduce
from operator import and_
from typing import Any

from bot.games.game import Refusal
from bot.games.reading import MAX_TYPED, NoneHeld, OneCardOnly, TooLong, TooVague, Unreadable
from bot.screens.game import Explanation, screens_of
from bot.screens.language import _, any_of
from bot.screens.screen import Button, Private, Verb, action, move_button, rows_of
from bot.screens.text import dotted, lines, literal
from bot.tables.views import TableView

_MOST_QUOTED = 40
_MOST_LISTED = 4
# Discord's limits.
_MOST_BUTTONS, _LONGEST_LABEL = 25, 80


def explain(refusal: Refusal) -> Explanation | None:
    """Word a refusal about reading, or return None for any other."""
    match refusal:
        case Unreadable(text=text):
            cause = _("I can't read “{text}”.").format(text=literal(text[:_MOST_QUOTED]))
            return Explanation(cause, _("Write a card like `6H`, `10♠` or `queen of clubs`."))
        case TooLong():
            cause = _("That's over {most} characters.").format(most=MAX_TYPED)
            return Explanation(cause, _("Write a card like `6H`, `10♠` or `queen of clubs`."))
        case OneCardOnly():
            return Explanation(_("That's more than one card."), _("Choose just one for this move."))
        case TooVague():
            return Explanation(_("That could mean too many cards."), _("Give each card its suit."))
        case NoneHeld(cards=cards):
            cause = (
                _("You don't hold {cards}.").format(cards=any_of(cards))
                if len(cards) <= _MOST_LISTED
                else _("You hold no card like that.")
            )
            return Explanation(cause, _("See your cards and moves with `/hand`."))
    return None


def which_move(table: TableView, choices: Sequence[tuple[Sequence[Any], str | None]]) -> Private:
    """Ask which move is meant. Each choice is its moves and, if a button can hold it, an action."""
    name = screens_of(table.setup.game).move_name
    # Labels are kept short by naming only what sets a choice apart.
    names = [Counter(map(name, moves)) for moves, _make in choices]
    shared = reduce(and_, names)
    if shared in names:
        shared = Counter()
    buttons = []
    for own, (_moves, make) in zip(names, choices, strict=True):
        label = dotted(*(own - shared).elements())
        if make and len(label) <= _LONGEST_LABEL:
            buttons.append(move_button(label, make))
    if not len(choices) == len(buttons) <= _MOST_BUTTONS:
        return Private(
            _(
                "That is too much to ask about with buttons. "
                "Name each card with its suit, or fewer cards at a time."
            )
        )
    question = (
        _("That could be more than one move. Which do you mean?")
        if len(choices) > 1
        else _("That can be read in more than one way. Do you mean this?")
    )
    also = (
        _("Whichever you tap, also: {moves}").format(moves=dotted(*shared.elements()))
        if shared
        else ""
    )
    return Private(lines(question, also), rows=rows_of(*buttons))


def confirm_move(table: TableView, move: Any, make: str) -> Private:
    name = screens_of(table.setup.game).move_name(move)
    buttons = move_button(name, make), Button(_("Cancel"), action(Verb.CANCEL))
    return Private(
        _("{move}? Your preferences say to ask first.").format(move=name), rows=(buttons,)
    )
