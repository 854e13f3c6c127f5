"""The rules in force."""

from collections.abc import Iterable
from dataclasses import replace

from bot.games.game import AnyGame
from bot.games.options import Options
from bot.screens.game import screens_of
from bot.screens.language import N_, _
from bot.screens.screen import Button, Private, Verb, action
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
    in_force: Iterable[tuple[AnyGame, Options]], terms: TableRules, *, in_server: bool
) -> Private:
    text = paragraphs(*(_of_game(game, rules) for game, rules in in_force))
    if in_server:
        return _screen(_("Rules for new tables"), text, terms)
    preface = _("A server may have its own. Use `/rules` there to read them.")
    return _screen(_("Standard rules"), paragraphs(preface, text), terms)


def leading_to(screen: Private, private: TableView) -> Private:
    """Add a button to the rules of someone's own match, which may differ from these."""
    label = wording_of(private.setup).rules_title()
    return replace(screen, rows=((Button(label, action(Verb.RULES, private.id)),),))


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
