"""Matches that have been played: the list, a score sheet, a record and a replay."""

from collections.abc import Sequence

from bot.games.record import Record
from bot.screens import players, results
from bot.screens.cards import spaced
from bot.screens.game import Look, screens_of
from bot.screens.language import _
from bot.screens.paging import PAGE, page_buttons
from bot.screens.screen import Attachment, Button, Choice, Menu, Private, Row, Verb, action
from bot.screens.text import date_and_time, dotted, lines, paragraphs, under
from bot.tables.views import PastPosition, TableView

_MENU_SIZE = 25
_LEAP = 10
_MOST_LABEL = 100


def recent(page: int, found: Sequence[TableView]) -> Private:
    numbered = list(enumerate(found[:PAGE], page * PAGE + 1))
    if not numbered:
        return Private(_("No match has finished in this server yet."))
    listed = (
        lines(
            dotted(f"`{number}` {_game_title(table)}", date_and_time(table.clock.active_at)),
            under(results.verdict(table)),
        )
        for number, table in numbered
    )
    choices = tuple(
        Choice(f"{number} · {_game_title(table)}", str(table.id), _names(table)[:_MOST_LABEL])
        for number, table in numbered
    )
    menu = Menu(_("Open a match"), action(Verb.SCORES), choices)
    pages = page_buttons(action(Verb.HISTORY), page, len(found))
    return Private(lines(*listed), title=_("Recent matches"), rows=(menu, *pages))


def sheet(table: TableView) -> Private:
    deals = [
        Choice(_("Deal {deal}").format(deal=deal), str(deal))
        for deal in range(1, len(table.scores) + 1)
    ]
    # The last argument only tells one menu from the next.
    rows: list[Row] = [
        Menu(
            _("Replay a deal"),
            action(Verb.REPLAY, table.id, 0, start),
            tuple(deals[start : start + _MENU_SIZE]),
        )
        for start in range(0, len(deals), _MENU_SIZE)
    ]
    if deals:
        rows.append((Button(_("Download record"), action(Verb.EXPORT, table.id)),))
    return Private(
        title=dotted(_game_title(table), _("Scores")),
        text=paragraphs(results.verdict(table), results.score_sheet(table)),
        footer=_("Each seat's total, and its score in each deal.") if deals else "",
        rows=tuple(rows),
    )


def download(table: TableView, record: Record) -> Private:
    return Private(
        _("The finished deals of this match. `satti replay` can referee the file."),
        attachment=Attachment(f"{record.game}-{table.id}.json", record.model_dump_json().encode()),
    )


def replay(position: PastPosition, look: Look) -> Private:
    table, step = position.table, position.step
    screens = screens_of(table.setup.game)
    hands = (
        lines(players.seat_line(table.roster, seat), under(spaced(hand)) if hand else "")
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
            screens.layout(position.public),
            players.move_list(table.roster, players.moves_in(table, position.public), 1),
        ),
        footer=_("Move {step} of {steps}").format(step=step, steps=position.steps),
        picture=screens.picture(position.public, look),
        rows=(tuple(steps), (Button(_("Score sheet"), action(Verb.SCORES, table.id)),)),
    )


def _game_title(table: TableView) -> str:
    return _(screens_of(table.setup.game).title)


def _names(table: TableView) -> str:
    return ", ".join(players.plain_name(table.roster, seat) for seat in range(table.roster.seats))
