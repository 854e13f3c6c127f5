"""What a server has house rules about, in words: each game, and the table that they share."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from bot.games.game import AnyGame
from bot.games.options import Options, Value
from bot.screens.game import screens_of
from bot.screens.language import N_, _
from bot.screens.terms import CLOCK_NAMES
from bot.tables.options import TableRules

_TABLE_HELP = {
    "clock": N_("Time for a turn"),
    "auto_pass": N_("Pass for a player when nothing fits, unless they prefer otherwise"),
    "hints": N_("Where hints are allowed; casual means in matches with a computer"),
    "language": N_("The language of the public table"),
}
_HINTS = {
    "casual": N_("Hints are on with computers, or if the host makes it a friendly."),
    "always": N_("Every table has hints, so no match is rated."),
    "never": N_("Only practice and solo have hints."),
}
_LANGUAGES = {
    "en": N_("The public table is in English."),
    "hi": N_("The public table is in Hindi."),
}


class Subject(NamedTuple):
    name: str
    title: str
    model: type[Options]
    help: Mapping[str, str]
    sentences: Callable[[Any], Mapping[str, str]]
    presets: Mapping[str, Mapping[str, Value]] = {}
    preset_names: Mapping[str, str] = {}

    def explain(self, rules: Options, name: str) -> str:
        """One rule as it is set, without markdown, which a menu would not show."""
        return (self.sentences(rules).get(name) or _(self.help[name])).replace("**", "")


def of_game(game: AnyGame) -> Subject:
    screens = screens_of(game)
    return Subject(
        game.name,
        screens.title,
        game.rules,
        screens.option_help,
        screens.rule_sentences,
        game.presets,
        screens.preset_names,
    )


def of_table(name: str) -> Subject:
    return Subject(name, N_("Table"), TableRules, _TABLE_HELP, _table_sentences)


def _table_sentences(rules: TableRules) -> dict[str, str]:
    return {
        "clock": _("{clock}, unless the host chooses otherwise.").format(
            clock=_(CLOCK_NAMES[rules.clock])
        ),
        "auto_pass": _("I pass for a Satti player when nothing fits, unless they prefer not.")
        if rules.auto_pass
        else _("Players pass for themselves, unless they ask me to."),
        "hints": _(_HINTS[rules.hints]),
        "language": _(_LANGUAGES[rules.language]),
    }
