"""A server's house rules and a person's preferences, as they are set."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from bot.games.options import Options, options_of
from bot.screens.confirmation import confirm
from bot.screens.language import N_, _
from bot.screens.screen import Private
from bot.screens.text import aside, lines, paragraphs

TABLE_HELP = {
    "clock": N_("Time for a turn"),
    "auto_pass": N_("Pass for a player when nothing fits, unless they prefer otherwise"),
    "hints": N_("Where hints are allowed; casual means in matches with a computer"),
    "language": N_("The language of the public table"),
}
PREFERENCE_HELP = {
    "dm": N_("Get your hand by DM at each deal"),
    "pings": N_("Get a ping when the table is waiting for you"),
    "auto_pass": N_("Pass for you when nothing fits; table follows the server's rule"),
    "auto_play": N_("Make your only legal move for you; rivals may notice the quick move"),
    "text_only": N_("Plain text in your private messages, with no pictures or embeds"),
    "four_colour": N_("Give each suit its own colour"),
    "sort": N_("Sort your rummy hand by suit or by rank"),
    "language": N_("The language of your private messages; auto follows your Discord app"),
}


class Section(NamedTuple):
    command: str
    options: Options
    help: Mapping[str, str]


def house_rules(*sections: Section) -> Private:
    note = aside(_("These apply to new tables. An open table keeps the rules it has."))
    return Private(paragraphs(*map(_section, sections), note), title=_("House rules"))


def changes(sections: Iterable[Section]) -> list[str]:
    """Each option that is not at its default."""
    return [
        f"`{name}` **{value}**"
        for section in sections
        for name, value in section.options.model_dump(exclude_defaults=True).items()
    ]


def confirm_reset(changed: Sequence[str], confirmed: str) -> Private:
    if not changed:
        return Private(_("These are the standard rules already. `/houserules show` lists them."))
    question = lines(_("Go back to the standard rules? These would be lost:"), *changed)
    return confirm(question, _("Reset"), confirmed)


def preferences(options: Options) -> Private:
    section = Section("preferences", options, PREFERENCE_HELP)
    return Private(_section(section), title=_("Your preferences"))


def _section(section: Section) -> str:
    listed = [f"**/{section.command}**"]
    for option in options_of(type(section.options)):
        value = getattr(section.options, option.name)
        changed = "" if value == option.default else " ✏️"
        listed.append(lines(f"`{option.name}` **{value}**{changed}", _(section.help[option.name])))
    return paragraphs(*listed)
