"""Play with friends: the tables and tournaments that a person could join."""

from collections.abc import Sequence

from bot.competitions.tournaments.tournament import Tournament
from bot.games.game import AnyGame
from bot.screens import welcome
from bot.screens.game import title_of
from bot.screens.kit.buttons import play_solo
from bot.screens.kit.paging import MARKS
from bot.screens.language import _, all_of
from bot.screens.screen import ROW_WIDTH, Button, Private, Style, Verb, action, rows_of
from bot.screens.table import board, players
from bot.screens.table.wording import wording_of
from bot.screens.text import channel_link, dotted, lines, paragraphs, under
from bot.screens.tournament import words
from bot.screens.tournament.history import size
from bot.tables.views import TableView

_MOST_NAMED = 3


def with_friends(
    all_games: Sequence[AnyGame],
    tables: Sequence[TableView],
    tournaments: Sequence[Tournament],
    *,
    may_open: bool = True,
) -> Private:
    """Offer a server's open seats, and a new table of each game to someone who `may_open` one."""
    seats, ways_in = listed(MARKS[: 3 * ROW_WIDTH], tables, tournaments)
    new = _("New {game} table")
    opening = [
        Button(
            new.format(game=title_of(game)),
            action(Verb.OPEN_TABLE, game.name),
            Style.SUCCESS,
        )
        for game in (all_games if may_open else ())
    ]
    own = (
        _("You can open a table in this channel, for friends to join.")
        if may_open
        else _("You can't post in this channel. To open a table, use `/help` in one where you can.")
    )
    pitches = map(welcome.in_a_line, all_games) if may_open and not seats else ()
    mine = Button(_("My tables"), action(Verb.MY_TABLES))
    return Private(
        paragraphs(seats or _("There is no open seat for you just now."), own, *pitches),
        rows=(*rows_of(*ways_in), *rows_of(*opening, mine)),
    )


def needs_a_server(link: str) -> Private:
    """Explain why there can be no shared table where the bot is not."""
    text = _(
        "A shared table needs a server that has me in it, where I can keep the table up to date "
        "for everyone. Use `/help` in one, or add me to yours: <{link}>"
    )
    here = _("Here you can play solo, or the daily and compare results.")
    buttons = (
        play_solo(Style.SUCCESS),
        Button(_("Daily"), action(Verb.WHICH_GAME, "daily")),
    )
    return Private(paragraphs(text.format(link=link), here), rows=(buttons,))


def listed(
    marks: str, tables: Sequence[TableView], tournaments: Sequence[Tournament]
) -> tuple[str, list[Button]]:
    """List as many as there are `marks` for, each with its button."""
    offers = [
        *((where(t), _company(t), action(Verb.JOIN, t.id)) for t in tables),
        *(
            (_of_tournament(t), dotted(size(t), words.when(t)), action(Verb.ENTER, t.id))
            for t in tournaments
        ),
    ]
    marked = list(zip(marks, offers, strict=False))
    entries = [lines(f"`{mark}` {at}", under(who)) for mark, (at, who, _joining) in marked]
    buttons = [join(mark, joining) for mark, (_at, _who, joining) in marked]
    return lines(_("**Open seats**"), *entries) if entries else "", buttons


def where(table: TableView) -> str:
    wording = wording_of(table.setup)
    return dotted(wording.where(), board.title(table) if table.deal_number else wording.name())


def join(mark: str, joining: str) -> Button:
    return Button(_("Join {mark}").format(mark=mark), joining, Style.PRIMARY)


def _company(table: TableView) -> str:
    roster = table.roster
    names = all_of(players.person_name(roster, each) for each in roster.people[:_MOST_NAMED])
    more = len(roster.people[_MOST_NAMED:])
    return dotted(
        f"{names} +{more}" if more else names,
        _("a seat is free") if table.deal_number else _("waiting to start"),
    )


def _of_tournament(tournament: Tournament) -> str:
    return dotted(channel_link(tournament.setup.channel), words.name(tournament))
