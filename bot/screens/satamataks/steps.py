"""What the steps of a turn's panel share."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from bot.games.cards import Card, Hand
from bot.screens.game import Controls
from bot.screens.language import _
from bot.screens.screen import Button, Row
from bot.screens.text import dotted

# The names of drafts.
TO_DIG, TO_TABLE, TO_DISCARD, NOTHING = "dig", "table", "discard", "nothing"
# Their labels are long, and more would wrap onto a third line of a phone.
OFFER_BUTTONS = 3


class Step(NamedTuple):
    """What the panel shows at one point in a turn."""

    prompt: str
    rows: tuple[Row, ...]
    picked: Hand = ()
    dug: Collection[int] = ()
    """The places in the pile of the discards to show in gold."""
    caption: str = ""


def cancel(controls: Controls) -> Button:
    return Button(_("Cancel"), controls.pick(NOTHING))


def with_span(placeholder: str, page: Sequence[Card], total: int) -> str:
    """Add its first and last card to the placeholder of a menu that holds only some cards."""
    span = _("{low} to {high}").format(low=page[0], high=page[-1])
    return dotted(placeholder, span if len(page) < total else "")


def draft_code(card: Card, nth: int) -> str:
    """Write a card for a draft, where each copy needs a value of its own."""
    return card.code if nth == 1 else f"{card.code}.{nth}"
