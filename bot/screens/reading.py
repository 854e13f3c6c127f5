"""What is said when typed cards cannot be read, or can be read in more than one way."""

from collections.abc import Sequence

from bot.games.game import Refusal
from bot.games.reading import MAX_TYPED, Ambiguous, TooLong, Unreadable
from bot.screens.game import Explanation, screens_of
from bot.screens.language import _, any_of
from bot.screens.screen import Button, Private, Style, rows_of
from bot.screens.text import literal
from bot.tables.views import TableView

_MOST_QUOTED = 40
_MOST_OFFERED = 6


def explain(refusal: Refusal) -> Explanation | None:
    """None if the refusal is not about reading."""
    match refusal:
        case Unreadable(text=text):
            cause = _("I can't read “{text}”.").format(text=literal(text[:_MOST_QUOTED]))
            return Explanation(cause, _("Write a card like `6H`, `10♠` or `queen of clubs`."))
        case Ambiguous(cards=cards) if len(cards) <= _MOST_OFFERED:
            cause = _("Do you mean {cards}?").format(cards=any_of(cards))
            return Explanation(cause, _("Give both rank and suit, like `6H`."))
        case Ambiguous():
            return Explanation(
                _("Which card do you mean?"), _("Give both rank and suit, like `6H`.")
            )
        case TooLong():
            cause = _("That's over {most} characters.").format(most=MAX_TYPED)
            return Explanation(cause, _("Write a card like `6H`, `10♠` or `queen of clubs`."))
    return None


def which_move(table: TableView, choices: Sequence[tuple[object, str]]) -> Private:
    move_name = screens_of(table.setup.game).move_name
    buttons = (Button(move_name(move), make, Style.PRIMARY) for move, make in choices)
    return Private(
        _("That fits in more than one place. Which do you mean?"), rows=rows_of(*buttons)
    )
