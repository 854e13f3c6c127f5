"""The rules in force."""

from dataclasses import replace

from bot.games.game import AnyGame
from bot.games.options import Options
from bot.games.registry import GAMES
from bot.screens.game import screens_of, title_of
from bot.screens.language import N_, _
from bot.screens.screen import Button, Private, Verb, action, rows_of
from bot.screens.table.terms import CLOCK_NAMES
from bot.screens.table.wording import wording_of
from bot.screens.text import dotted, lines, paragraphs
from bot.tables.options import TableRules
from bot.tables.setup import Setup
from bot.tables.views import TableView

_HINTS = {
    "casual": N_("hints with computers"),
    "always": N_("hints always"),
    "never": N_("no hints"),
}


def at_a_table(table: TableView) -> Private:
    setup, wording = table.setup, wording_of(table.setup)
    text = _of_game(setup.game, setup.rules, to_its_end=not table.length)
    return _screen(wording.rules_title(), paragraphs(wording.rules_preface(), text), _of(setup))


def in_a_tournament(setup: Setup) -> Private:
    return _screen(_("Rules in this tournament"), _of_game(setup.game, setup.rules), _of(setup))


def for_new_tables(
    game: AnyGame,
    rules: Options,
    terms: TableRules,
    private: TableView | None,
    *,
    in_server: bool,
) -> Private:
    """Show one game's rules, and offer the others' and those of the reader's `private` match."""
    buttons = [
        Button(title_of(other), action(Verb.GAME_RULES, other.name))
        for other in GAMES.values()
        if other is not game
    ]
    if private:
        label = wording_of(private.setup).rules_title()
        buttons.append(Button(label, action(Verb.RULES, private.id)))
    title, preface = _("Rules for new tables"), ""
    if not in_server:
        title = _("Standard rules")
        preface = _("A server may have its own. Use `/rules` there to read them.")
    screen = _screen(title, paragraphs(preface, _of_game(game, rules)), terms)
    return replace(screen, rows=rows_of(*buttons))


def _of_game(game: AnyGame, rules: Options, *, to_its_end: bool = True) -> str:
    screens = screens_of(game)
    end = screens.match_text(rules) if to_its_end else ""
    return lines(f"**{_(screens.title)}**", screens.rules_text(rules), end)


def _of(setup: Setup) -> TableRules:
    return setup.table_rules.but({"hints": setup.stakes.hints_in_force})


def _screen(title: str, text: str, terms: TableRules) -> Private:
    passing = _("automatic passing") if terms.auto_pass else ""
    footer = dotted(_(CLOCK_NAMES[terms.clock]), _(_HINTS[terms.hints]), passing)
    return Private(text, title, footer)
