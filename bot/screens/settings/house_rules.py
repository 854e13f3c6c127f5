"""The sheet of a server's house rules, and the menus that change them."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from bot.games.game import AnyGame
from bot.games.options import Option, Options, Value, options_of
from bot.screens.game import screens_of
from bot.screens.kit.confirmation import confirm
from bot.screens.language import N_, _
from bot.screens.screen import (
    LONGEST_CHOICE,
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
from bot.screens.settings import server
from bot.screens.table.terms import CLOCK_NAMES
from bot.screens.text import bulleted, dotted, lines, paragraphs, shortened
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
    option_names: Mapping[str, str]
    sentences: Callable[[Any], Mapping[str, str]]
    presets: Mapping[str, Mapping[str, Value]] = {}
    preset_names: Mapping[str, str] = {}

    def explain(self, rules: Options, name: str) -> str:
        """Word one rule as it is set, without markdown, which a menu would not show."""
        said = self.sentences(rules).get(name)
        return (said or f"{self.name_of(name)}: {getattr(rules, name)}").replace("**", "")

    def name_of(self, rule: str) -> str:
        return _(self.option_names[rule]) if rule in self.option_names else rule


def of_game(game: AnyGame) -> Subject:
    screens = screens_of(game)
    return Subject(
        game.name,
        screens.title,
        game.rules,
        screens.option_help,
        screens.option_names,
        screens.rule_sentences,
        game.presets,
        screens.preset_names,
    )


def of_table(name: str) -> Subject:
    return Subject(name, N_("Every table"), TableRules, _TABLE_HELP, _TABLE_NAMES, _table_sentences)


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


def sheet(section: Section, others: Iterable[Subject], note: str = "") -> Private:
    """Show one subject's rules in sentences, with a button for each of the `others`."""
    subject, changed = section.subject, section.rules.model_dump(exclude_defaults=True)
    listed = (
        subject.explain(section.rules, option.name) + (" ✏️" if option.name in changed else "")
        for option in _options(section)
    )
    buttons = [Button(_(other.title), action(Verb.HOUSE_RULES, other.name)) for other in others]
    buttons.append(server.button())
    if changed:
        buttons.append(Button(_("Reset"), action(Verb.CONFIRM_RESET, subject.name)))
    rules = [_rule_choice(section, option) for option in _options(section)]
    presets = [_preset_choice(section, name) for name in subject.presets]
    return Private(
        paragraphs(bulleted(*listed), note),
        title=dotted(_("House rules"), _(subject.title)),
        footer=lines(
            _("✏️ marks what differs from the standard rules.") if changed else "",
            _("These apply to new tables. An open table keeps the rules it has."),
        ),
        rows=(
            *_menus(_("Change a rule"), Verb.HOUSE_RULE, rules),
            *_menus(_("Apply a preset"), Verb.SET_PRESET, presets),
            *rows_of(*buttons, width=2),
        ),
    )


def one_rule(section: Section, option: Option) -> Private:
    """Offer each value that a rule can take, as what that would mean."""
    (subject, rules), name = section, option.name
    now = getattr(rules, name)
    values = _values(option, now)
    meanings = [subject.explain(rules.model_copy(update={name: each}), name) for each in values]
    if len(set(meanings)) < len(meanings):
        # Another rule has put this one out of use, so say what it would mean without that.
        meanings = [subject.explain(subject.model().but({name: each}), name) for each in values]
    choices = tuple(
        Choice(
            str(value) if option.span else meaning,
            str(value),
            _("Standard") if value == option.default else meaning if option.span else None,
            chosen=value == now,
        )
        for value, meaning in zip(values, meanings, strict=True)
    )
    typed = ""
    if option.span and len(values) < len(option.span):
        typed = _("For any number from {least} to {most}, type {command}.").format(
            least=option.span[0],
            most=option.span[-1],
            command=f"`/houserules {subject.name} {name}:`",
        )
    return Private(
        paragraphs(lines(f"**{subject.name_of(name)}**", subject.explain(rules, name)), typed),
        title=dotted(_("House rules"), _(subject.title)),
        rows=(
            Menu(_("Choose a value"), action(Verb.SET_RULE, subject.name, name), choices),
            (Button(_("Back"), action(Verb.HOUSE_RULES, subject.name)),),
        ),
    )


def saved(in_words: Iterable[str]) -> str:
    return lines(*(_("✅ Saved: {rule}").format(rule=each) for each in in_words))


def just_set(section: Section, changed: Options) -> str:
    names = changed.model_dump(exclude_unset=True)
    return saved(section.subject.explain(section.rules, name) for name in names)


def changes(sections: Iterable[Section]) -> list[str]:
    """Word each rule that is not at its default."""
    return [
        dotted(_(subject.title), subject.explain(rules, name))
        for subject, rules in sections
        for name in rules.model_dump(exclude_defaults=True)
    ]


def confirm_reset(changed: Sequence[str], confirmed: str) -> Private:
    if not changed:
        return Private(_("These are the standard rules already. `/houserules show` lists them."))
    question = lines(_("Go back to the standard rules? These would be lost:"), bulleted(*changed))
    return confirm(question, _("Reset"), confirmed)


def _options(section: Section) -> tuple[Option, ...]:
    return options_of(section.subject.model)


def _menus(placeholder: str, verb: Verb, choices: Sequence[Choice]) -> list[Row]:
    """Page choices into menus, whose argument only tells one from the next."""
    pages = enumerate(menu_pages(choices))
    return [Menu(placeholder, action(verb, number), page) for number, page in pages]


def _rule_choice(section: Section, option: Option) -> Choice:
    (subject, rules), name = section, option.name
    return Choice(subject.name_of(name), f"{subject.name} {name}", subject.explain(rules, name))


def _preset_choice(section: Section, preset: str) -> Choice:
    subject, sets = section.subject, section.subject.presets[preset]
    meaning = " ".join(subject.explain(section.rules.but(sets), name) for name in sets)
    name = _(subject.preset_names[preset])
    return Choice(name, f"{subject.name} {preset}", shortened(meaning, LONGEST_CHOICE))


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
_TABLE_NAMES = {
    "clock": N_("Time for a turn"),
    "auto_pass": N_("Automatic passing"),
    "hints": N_("Where hints are allowed"),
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
