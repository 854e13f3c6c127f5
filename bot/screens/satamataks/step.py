"""What the parts of a panel share: one step of a turn, and the controls of every step."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.games.cards import Card, Hand
from bot.games.satamataks.moves import Lay, write_move
from bot.games.satamataks.views import SeatView
from bot.screens.game import Controls
from bot.screens.language import _
from bot.screens.satamataks.moves import move_name
from bot.screens.screen import MENU_LENGTH, Button, Choice, Menu, Row, Style, rows_of
from bot.screens.text import dotted

# The names of drafts.
TO_DIG, TO_TABLE, TO_DISCARD, NOTHING = "dig", "table", "discard", "nothing"
# Their labels are long, and more would wrap onto a third line of a phone.
OFFER_BUTTONS = 3


class Step(NamedTuple):
    prompt: str
    rows: tuple[Row, ...]
    picked: Hand = ()
    caption: str = ""


def offer_rows(view: SeatView, controls: Controls, lays: Sequence[Lay]) -> tuple[Row, ...]:
    """Ready-made melds and lay-offs, those that score most first."""
    lays = sorted(lays, key=view.public.points_for, reverse=True)
    if len(lays) <= OFFER_BUTTONS:
        return rows_of(*(lay_button(view, controls, lay) for lay in lays))
    # Any that do not fit in the menu score least, and can still be picked by hand.
    choices = (Choice(priced(view, lay), write_move(lay)) for lay in lays[:MENU_LENGTH])
    return (Menu(_("Melds and lay-offs you can make"), controls.move(), tuple(choices)),)


def lay_button(view: SeatView, controls: Controls, lay: Lay) -> Button:
    return Button(priced(view, lay), controls.move(write_move(lay)), Style.SUCCESS)


def priced(view: SeatView, lay: Lay) -> str:
    return f"{move_name(lay)} (+{view.public.points_for(lay)})"


def cancel(controls: Controls) -> Button:
    return Button(_("Cancel"), controls.pick(NOTHING))


def with_span(placeholder: str, page: Sequence[Card], cards: Sequence[Card]) -> str:
    """A menu that holds only some of the cards says which."""
    span = _("{low} to {high}").format(low=page[0], high=page[-1])
    return dotted(placeholder, span if len(page) < len(cards) else "")
