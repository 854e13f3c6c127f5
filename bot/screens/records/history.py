"""Matches that have been played: the list, a score sheet, a record and a replay."""

from collections.abc import Sequence

from bot.competitions.tournaments.tournament import Tournament
from bot.games.record import Record
from bot.screens import rulings
from bot.screens.game import Look, screens_of
from bot.screens.kit.paging import page_buttons, page_of, window
from bot.screens.language import _
from bot.screens.screen import (
    MENU_LENGTH,
    Attachment,
    Button,
    Choice,
    Menu,
    Private,
    Verb,
    action,
    menu_pages,
    rows_of,
)
from bot.screens.table import ending, players
from bot.screens.table.wording import wording_of
from bot.screens.text import date_and_time, dotted, lines, paragraphs, spaced, under
from bot.screens.tournament.history import entry
from bot.tables.roster import Moment
from bot.tables.views import PastPosition, TableView

_LEAP = 10

# A score sheet has room for two menus of each kind.
_MOST = 2 * MENU_LENGTH


def recent(
    page: int,
    found: Sequence[tuple[TableView, float]],
    tournaments: Sequence[Tournament],
    *,
    more: bool,
) -> Private:
    """List past matches, each given with when it ended, below the latest `tournaments`."""
    numbered = list(enumerate(found, window(page).start + 1))
    if not numbered:
        return Private(_("No match has finished in the channels that you can see."))
    everyone = [player for table, _ended_at in found for player in table.roster.sitters]
    listed = (
        lines(
            dotted(
                f"`{number}` {_name(table)}",
                wording_of(table.setup).label(),
                date_and_time(ended_at),
            ),
            under(ending.headline(table, everyone)),
        )
        for number, (table, ended_at) in numbered
    )
    choices = tuple(
        Choice(f"{number} · {_name(table)}", str(table.id), players.who_began(table, everyone))
        for number, (table, _ended_at) in numbered
    )
    menu = Menu(_("Open a match"), action(Verb.SCORES), choices)
    pages = page_buttons(action(Verb.HISTORY), page, more=more)
    all_tournaments = [Button(_("Tournaments"), action(Verb.TOURNAMENTS))] if tournaments else []
    return Private(
        paragraphs(lines(*map(entry, tournaments)), lines(*listed)),
        title=_("Recent matches"),
        rows=(menu, *pages, *rows_of(*all_tournaments)),
    )


def sheet(
    table: TableView, reader: int, now: float, listed_at: int | None, *, referee: bool
) -> Private:
    """Show a score sheet. `listed_at` is the match's place in its server's history, from 0."""
    deals, opens = len(table.scores), table.setup.timing.sealed_until
    rows, buttons, sealed = to_review(table, reader), [], ""
    if now < opens and (deals or not table.ending):
        sealed = _("Its replay and record open on {date}.").format(date=date_and_time(opens))
    elif deals:
        rows += to_replay(table)
        buttons.append(export(table))
    buttons += wording_of(table.setup).back_from_the_sheet(table)
    if listed_at is not None:
        buttons.append(Button(_("All matches"), action(Verb.HISTORY, page_of(listed_at))))
    if referee:
        buttons += rulings.on_a_match(table)
    return Private(
        title=dotted(_name(table), _("Scores")),
        text=paragraphs(ending.verdict(table), ending.score_sheet(table), sealed),
        footer=_("Each seat's total, and its score in each deal.") if deals > 1 else "",
        rows=(*rows, *rows_of(*buttons)),
    )


def export(table: TableView) -> Button:
    return Button(_("Download record"), action(Verb.EXPORT, table.id))


def own_record(table: TableView) -> list[Button]:
    """Offer a private match's record, as it is in no server's history."""
    listed, sealed = table.setup.shared, table.setup.timing.sealed_until
    return [export(table)] if table.scores and not (listed or sealed) else []


def download(table: TableView, record: Record) -> Private:
    return Private(
        _("The finished deals of this match. `satti replay` can referee the file."),
        attachment=Attachment(f"{record.game}-{table.id}.json", record.model_dump_json().encode()),
    )


def replay(position: PastPosition, look: Look) -> Private:
    table, step = position.table, position.step
    screens = screens_of(table.setup.game)
    hands = (
        lines(
            players.seat_line(table.roster, seat),
            under(spaced(screens.in_order(position.public, hand))) if hand else "",
        )
        for seat, hand in enumerate(position.hands)
    )
    steps = (
        Button(
            label,
            action(Verb.REPLAY, table.id, step + leap, "step", position.number),
            enabled=step > 0 if leap < 0 else step < position.steps,
        )
        for label, leap in (
            (f"−{_LEAP}", -_LEAP),
            (_("Back"), -1),
            (_("Next"), 1),
            (f"+{_LEAP}", _LEAP),
        )
    )
    return Private(
        title=dotted(_("Replay"), _("Deal {deal}").format(deal=position.number)),
        text=paragraphs(
            lines(*hands),
            players.layout(table, position.public),
            players.move_list(table.roster, players.moves_in(table, position.public), 1),
        ),
        footer=_("Move {step} of {steps}").format(step=step, steps=position.steps),
        picture=screens.picture(position.public, players.look_at(table, look)),
        rows=(tuple(steps), (ending.sheet(table),)),
    )


def _name(table: TableView) -> str:
    return wording_of(table.setup).name()


def to_replay(table: TableView) -> list[Menu]:
    deals = list(range(1, len(table.scores) + 1))
    return _menus(_("Replay a deal"), action(Verb.REPLAY, table.id, 0), deals)


def to_review(table: TableView, user: int, *, but: int = 0) -> list[Menu]:
    """Offer a review of each finished deal that the person was dealt into."""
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
