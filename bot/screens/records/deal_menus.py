"""Choosing one of a match's finished deals."""

from bot.screens.language import _
from bot.screens.screen import MENU_LENGTH, Choice, Menu, Verb, action, menu_pages
from bot.tables.roster import Moment
from bot.tables.views import TableView

# A score sheet has room for two menus of each kind.
_MOST = 2 * MENU_LENGTH


def to_replay(table: TableView) -> list[Menu]:
    deals = list(range(1, len(table.scores) + 1))
    return _menus(_("Replay a deal"), action(Verb.REPLAY, table.id, 0), deals)


def to_review(table: TableView, user: int, *, but: int = 0) -> list[Menu]:
    """Only those that the person was dealt into."""
    finished = range(1, len(table.scores) + 1) if table.setup.game.judge else ()
    deals = [n for n in finished if n != but and table.roster.as_of(Moment(n, 0)).find(user)]
    placeholder = _("Review another deal") if but else _("Review my play in a deal")
    return _menus(placeholder, action(Verb.REVIEW_DEAL, table.id), deals)


def to_compare(table: TableView, *, but: int) -> list[Menu]:
    deals = [n for n in range(1, len(table.scores) + 1) if n != but]
    return _menus(_("Replay another deal"), action(Verb.BESIDE, table.id, 1, 0), deals)


def _menus(placeholder: str, opening: str, deals: list[int]) -> list[Menu]:
    choices = [Choice(_("Deal {deal}").format(deal=deal), str(deal)) for deal in deals[-_MOST:]]
    # The last argument only tells one menu from the next.
    return [
        Menu(placeholder, f"{opening}:{number * MENU_LENGTH}", page)
        for number, page in enumerate(menu_pages(choices))
    ]
