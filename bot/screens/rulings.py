"""A referee's screens: voiding, barring, and the list of both."""

from collections.abc import Sequence

from bot.competitions.standings import Bar, Ruling
from bot.competitions.tournaments.tournament import Tournament
from bot.screens.kit.confirmation import confirm_outcome
from bot.screens.kit.paging import page_buttons, window
from bot.screens.language import _
from bot.screens.screen import Button, Choice, Menu, Private, Style, Verb, action
from bot.screens.table import players
from bot.screens.table.wording import fixtures, wording_of
from bot.screens.text import date_and_time, dotted, lines, mention, paragraphs
from bot.tables.views import TableView


def on_a_match(table: TableView) -> list[Button]:
    if not table.voidable:
        return []
    return [_button(Verb.VOID_MATCH, Verb.RESTORE_MATCH, table.id, void=table.aftermath.void)]


def on_a_tournament(tournament: Tournament) -> list[Button]:
    if not tournament.voidable:
        return []
    verbs = Verb.VOID_TOURNAMENT, Verb.RESTORE_TOURNAMENT
    return [_button(*verbs, tournament.id, void=tournament.void)]


def confirm_void_match(table: TableView) -> Private:
    question = lines(
        _("**Void this match?** Its wins and ratings are taken back, for everyone in it."),
        wording_of(table.setup).cost_of_voiding(),
        _undoable(),
    )
    return confirm_outcome(question, _("Void"), action(Verb.VOID_MATCH, table.id))


def confirm_void_tournament(tournament: Tournament) -> Private:
    question = lines(
        _("**Void this tournament?** Its title and all of its matches will count for nothing."),
        _undoable(),
    )
    return confirm_outcome(question, _("Void"), action(Verb.VOID_TOURNAMENT, tournament.id))


def barred(user: int) -> Private:
    text = _(
        "{name} is barred, and has been taken from this server's tables, tournaments and boards. "
        "`/referee unbar` lifts that. Their past matches still count, unless you **Void** them "
        "from `/history`."
    )
    return Private(text.format(name=mention(user)))


def unbarred(user: int, *, was_barred: bool) -> Private:
    text = (
        _("{name} can play here again, and is back on the boards.")
        if was_barred
        else _("{name} isn't barred. `/referee list` shows who is.")
    )
    return Private(text.format(name=mention(user)))


def listing(page: int, shown: Sequence[Ruling], *, more: bool) -> Private:
    """List bars and voids. It has no embed, as phones do not always name a mention inside one."""
    numbered = list(enumerate(shown, window(page).start + 1))
    how = _("`/referee bar` bars a member. **Void** is on each score sheet in `/history`.")
    past = (Button(_("Past matches"), action(Verb.HISTORY)),)
    if not numbered:
        return Private(lines(_("Nobody is barred, and nothing is void."), how), rows=(past,))
    matches = [(n, each) for n, each in numbered if isinstance(each, TableView)]
    tournaments = [(n, each) for n, each in numbered if isinstance(each, Tournament)]
    menus = (
        *_menu(_("Open a match"), Verb.SCORES, matches),
        *_menu(_("Open a tournament"), Verb.STANDINGS, tournaments),
    )
    listed = (f"`{number}` {_line(ruling)}" for number, ruling in numbered)
    return Private(
        paragraphs(lines(_("**Barred and void**"), *listed), how),
        rows=(*menus, *page_buttons(action(Verb.RULINGS), page, more=more), past),
    )


def _button(voiding: Verb, restoring: Verb, number: int, *, void: bool) -> Button:
    if void:
        return Button(_("Undo void"), action(restoring, number))
    return Button(_("Void"), action(voiding, number), Style.DANGER)


def _undoable() -> str:
    return _("It stays in `/history`, marked, and you can undo this.")


def _menu(
    placeholder: str, verb: Verb, numbered: Sequence[tuple[int, TableView | Tournament]]
) -> list[Menu]:
    choices = tuple(
        Choice(
            f"{number} · {_name(each)}",
            str(each.id),
            players.who_began(each) if isinstance(each, TableView) else None,
        )
        for number, each in numbered
    )
    return [Menu(placeholder, action(verb), choices)] if choices else []


def _name(voided: TableView | Tournament) -> str:
    if isinstance(voided, Tournament):
        return fixtures.tournament_name(voided.setup.game)
    wording = wording_of(voided.setup)
    return dotted(wording.name(), wording.label())


def _line(ruling: Ruling) -> str:
    if ruling is None:
        return _("Void, in a channel that you can't see")
    if isinstance(ruling, Bar):
        line = _("{name} is barred, since {date}")
        return line.format(name=mention(ruling.user), date=date_and_time(ruling.since))
    played_at = ruling.active_at if isinstance(ruling, Tournament) else ruling.clock.active_at
    return dotted(_("Void"), _name(ruling), date_and_time(played_at))
