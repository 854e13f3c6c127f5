"""Who stands where in a tournament: on a page, and in a spreadsheet."""

import csv
import io
import re
from collections.abc import Iterator, Sequence
from fractions import Fraction

from bot.competitions.tournaments.points import Line, standings
from bot.competitions.tournaments.tournament import Tournament
from bot.screens import rulings
from bot.screens.kit.names import likeness, told_apart
from bot.screens.kit.paging import PAGE, page_buttons, page_of, window
from bot.screens.language import _
from bot.screens.screen import Attachment, Button, Private, Verb, action, rows_of
from bot.screens.table.ending import MEDALS, void
from bot.screens.table.wording import fixtures
from bot.screens.text import aside, dotted, lines, paragraphs, under
from bot.screens.tournament import words

_FORMULA_STARTS = ("=", "+", "-", "@")
# Where the list separator is not a comma, quoting does not keep these from starting a cell.
_CELL_BREAK = re.compile("(?<=[;；\\t\\n\\r])")


def page(tournament: Tournament, user: int, number: int | None, *, referee: bool) -> Private:
    """Show a page of the standings: with no `number`, the one that has their own line."""
    found = standings(tournament)
    own = next((at for at, line in enumerate(found) if line.entrant.user == user), None)
    last = page_of(max(0, len(found) - 1))
    number = min(page_of(own or 0) if number is None else max(0, number), last)
    shown = window(number)
    listed = (
        lines(line_for(tournament, line, mine=line.entrant.user == user), _details(line))
        for line in found[shown.start : shown.stop]
    )
    ruling = rulings.on_a_tournament(tournament) if referee else []
    note = _("Equal points are ordered by the mean points of the opponents met.")
    return Private(
        title=words.title(tournament),
        text=paragraphs(
            words.heading(tournament),
            void() if tournament.void else "",
            lines(*listed) or _("Nobody has entered."),
            aside(note) if tournament.scored_rounds else "",
        ),
        footer=_("Page {page} of {pages}").format(page=number + 1, pages=last + 1) if last else "",
        rows=(
            *page_buttons(action(Verb.STANDINGS, tournament.id), number, more=number < last),
            *rows_of(*download_button(tournament), *ruling),
        ),
    )


def leaders(tournament: Tournament, found: Sequence[Line]) -> str:
    """List the first page of the standings."""
    rest = _("… and {count} more. **Standings** opens at your own line.")
    return lines(
        *(line_for(tournament, line) for line in found[:PAGE]),
        aside(rest.format(count=len(found) - PAGE)) if len(found) > PAGE else "",
    )


def line_for(tournament: Tournament, line: Line, *, mine: bool = False) -> str:
    name = words.who(tournament, line.entrant)
    name = f"**{name}** 👈" if mine else name
    if not tournament.scored_rounds:
        return f"- {name}"
    medal = line.place <= len(MEDALS) and line.eligible and tournament.has_title
    sitting_out = not (line.entrant.playing or line.entrant.removed or tournament.ending)
    return dotted(
        f"`{line.place}` {name}",
        f"**{fixtures.figure(line.points)}**",
        MEDALS[line.place - 1] if medal else "",
        _("removed") if line.entrant.removed else "",
        _("sitting out") if sitting_out else "",
    )


def download_button(tournament: Tournament) -> list[Button]:
    button = Button(_("Download CSV"), action(Verb.STANDINGS_FILE, tournament.id))
    return [button] if tournament.scored_rounds else []


def download(tournament: Tournament) -> Private:
    sheet = io.StringIO()
    csv.writer(sheet).writerows(_rows(tournament))
    # Without the byte order mark, Excel does not take the file for UTF-8.
    data = sheet.getvalue().encode("utf-8-sig")
    return Private(
        lines(
            _("The standings after the finished rounds, for a spreadsheet."),
            void() if tournament.void else "",
        ),
        attachment=Attachment(f"tournament-{tournament.id}.csv", data),
    )


def _details(line: Line) -> str:
    if not any(points is not None for points in line.by_round):
        return ""
    rounds = " + ".join(fixtures.figure(each or Fraction()) for each in line.by_round)
    opposition = _("opponents {points}").format(points=fixtures.figure(line.opposition))
    return under(dotted(rounds, opposition))


def _rows(tournament: Tournament) -> Iterator[Sequence[object]]:
    rounds = (f"round_{number + 1}" for number in range(len(tournament.scored_rounds)))
    yield "place", "player", "points", "opponents", *rounds
    for line in standings(tournament):
        name = told_apart(line.entrant, tournament.entrants).strip()
        figures = line.points, line.opposition, *line.by_round
        yield (
            line.place,
            "".join(map(_as_text, _CELL_BREAK.split(name))),
            *("" if each is None else fixtures.figure(each) for each in figures),
        )


def _as_text(cell: str) -> str:
    """Put an apostrophe before what could be read as a formula, however wide or padded."""
    start = "".join(likeness(cell).split()).lstrip('"')
    return f"'{cell}" if start.startswith(_FORMULA_STARTS) else cell
