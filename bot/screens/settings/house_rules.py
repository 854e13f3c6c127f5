"""The sheet of a server's house rules, and the menus that change them."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from bot.games.game import AnyGame
from bot.games.options import Option, Options, Value, options_of
from bot.screens.game import screens_of
from bot.screens.kit.confirmation import confirm
from bot.screens.language import N_, _
from bot.screens.screen import (
    MENU_LENGTH,
    Button,
    Choice,
    Menu,
    Private,
    Row,
    Verb,
    action,
    menu_pages,
    rows_of,
)
from bot.screens.table.terms import CLOCK_NAMES
from bot.screens.text import aside, dotted, lines, paragraphs
from bot.tables.options import TableRules

# For a rule with more numbers than a menu holds.
_ROUND_NUMBERS = (
    *(10, 15, 20, 25, 30, 40, 50, 75),
    *(100, 150, 200, 250, 300, 400, 500, 750, 1000, 2000),
)


class Subject(NamedTuple):
    """What a set of house rules is for, a game or the table, and the words for them."""

    name: str
    title: str
    model: type[Options]
    help: Mapping[str, str]
    sentences: Callable[[Any], Mapping[str, str]]
    presets: Mapping[str, Mapping[str, Value]] = {}
    preset_names: Mapping[str, str] = {}

    def explain(self, rules: Options, name: str) -> str:
        """Word one rule as it is set, without markdown, which a menu would not show."""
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


class Section(NamedTuple):
    """One subject's rules as a server has set them."""

    subject: Subject
    rules: Options


def sheet(sections: Sequence[Section], note: str = "") -> Private:
    only = sections[0].subject.name if len(sections) == 1 else ""
    buttons = [Button(_("All rules"), action(Verb.HOUSE_RULES))] if only else []
    if changes(sections):
        buttons.append(Button(_("Reset"), action(Verb.CONFIRM_RESET, only)))
    rules = [_rule_choice(each, option) for each in sections for option in _options(each)]
    presets = [
        _preset_choice(subject, name) for subject, _rules in sections for name in subject.presets
    ]
    applies = aside(_("These apply to new tables. An open table keeps the rules it has."))
    return Private(
        paragraphs(*map(_section, sections), lines(note, applies)),
        title=_("House rules"),
        rows=(
            *_menus(_("Change a rule"), Verb.HOUSE_RULE, rules),
            *_menus(_("Apply a preset"), Verb.SET_PRESET, presets),
            *rows_of(*buttons),
        ),
    )


def one_rule(section: Section, option: Option) -> Private:
    """Offer each value that a rule can take, with what that would mean."""
    (subject, rules), name = section, option.name
    now = getattr(rules, name)
    values = _values(option, now)
    choices = tuple(
        Choice(
            _("{value} (standard)").format(value=value) if value == option.default else str(value),
            str(value),
            subject.explain(rules.model_copy(update={name: value}), name),
            chosen=value == now,
        )
        for value in values
    )
    typed = ""
    if option.span and len(values) < len(option.span):
        typed = _("For any number from {least} to {most}, type {command}.").format(
            least=option.span[0],
            most=option.span[-1],
            command=f"`/houserules {subject.name} {name}:`",
        )
    return Private(
        paragraphs(_(subject.help[name]), _rule(section, option), typed),
        title=dotted(_("House rules"), _(subject.title)),
        rows=(
            Menu(_("Choose a value"), action(Verb.SET_RULE, subject.name, name), choices),
            (Button(_("Back"), action(Verb.HOUSE_RULES, subject.name)),),
        ),
    )


def saved(changed: Options) -> str:
    chosen = (
        f"`{name}` **{value}**" for name, value in changed.model_dump(exclude_unset=True).items()
    )
    return _("✅ Saved: {rules}").format(rules=dotted(*chosen)) if changed.model_fields_set else ""


def changes(sections: Iterable[Section]) -> list[str]:
    """Return each option that is not at its default."""
    return [
        f"`{name}` **{value}**"
        for section in sections
        for name, value in section.rules.model_dump(exclude_defaults=True).items()
    ]


def confirm_reset(changed: Sequence[str], confirmed: str) -> Private:
    if not changed:
        return Private(_("These are the standard rules already. `/houserules show` lists them."))
    question = lines(_("Go back to the standard rules? These would be lost:"), *changed)
    return confirm(question, _("Reset"), confirmed)


def as_set(options: Options, option: Option) -> str:
    value = getattr(options, option.name)
    return f"`{option.name}` **{value}**" + ("" if value == option.default else " ✏️")


def _options(section: Section) -> tuple[Option, ...]:
    return options_of(section.subject.model)


def _section(section: Section) -> str:
    rules = (f"- {_rule(section, option)}" for option in _options(section))
    return lines(f"**{_(section.subject.title)}**", *rules)


def _rule(section: Section, option: Option) -> str:
    return dotted(
        as_set(section.rules, option), section.subject.explain(section.rules, option.name)
    )


def _menus(placeholder: str, verb: Verb, choices: Sequence[Choice]) -> list[Row]:
    """Page choices into menus, whose argument only tells one from the next."""
    pages = enumerate(menu_pages(choices))
    return [Menu(placeholder, action(verb, number), page) for number, page in pages]


def _rule_choice(section: Section, option: Option) -> Choice:
    subject, name = section.subject, option.name
    label = dotted(_(subject.title), name)
    return Choice(label, f"{subject.name} {name}", _(subject.help[name]))


def _preset_choice(subject: Subject, preset: str) -> Choice:
    sets = subject.model.with_implied(subject.presets[preset])
    label = dotted(_(subject.title), _(subject.preset_names[preset]))
    return Choice(label, f"{subject.name} {preset}", dotted(*(f"{n} {v}" for n, v in sets.items())))


def _values(option: Option, now: Value) -> Sequence[Value]:
    if not option.span:
        return option.choices or (False, True)
    numbers = option.span if len(option.span) < MENU_LENGTH else _ROUND_NUMBERS
    return sorted({*(n for n in numbers if n in option.span), int(option.default), int(now)})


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
