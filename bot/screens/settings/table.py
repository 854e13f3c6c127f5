"""The host's private Settings for a lobby."""

from dataclasses import replace

from bot.screens.game import screens_of, title_of
from bot.screens.language import N_, _
from bot.screens.screen import (
    LONGEST_CHOICE,
    Button,
    Choice,
    Menu,
    Private,
    Verb,
    action,
    member_menu,
)
from bot.screens.settings import rules
from bot.screens.table import board, players, terms
from bot.screens.text import dotted, lines, paragraphs, shortened
from bot.tables.views import TableView

HOUSE_RULES = "house"
"""The preset picker's value for no preset."""


def settings(table: TableView, note: str = "") -> Private:
    setup, title = table.setup, title_of(table.setup.game)
    clocks = tuple(
        Choice(_(name), turn, chosen=turn == setup.timing.turn)
        for turn, name in terms.CLOCK_NAMES.items()
    )
    return Private(
        lines(
            f"**{dotted(title, _('Settings'))}**",
            screens_of(setup.game).rules_at(setup.rules, table.roster.seats),
            dotted(terms.stakes(table), terms.hints(table)),
            _("🔒 For invited players only.") if setup.invited_only else _("Anyone can join."),
            note,
        ),
        rows=(
            _presets(table),
            Menu(_("Clock"), action(Verb.CLOCK, table.id), clocks),
            *([_levels(table)] if table.roster.computers else []),
            member_menu(_("Invite someone"), action(Verb.INVITE, table.id)),
            (*_switches(table), board.more(table)),
        ),
    )


def read_only(table: TableView) -> Private:
    """Show the rules to someone who tapped Settings and is not the host."""
    screen, roster = rules.at_a_table(table), table.roster
    host = players.person_name(roster, roster.host) if roster.host else ""
    note = _("Only the host, **{host}**, can change the settings.").format(host=host)
    return replace(screen, text=paragraphs(note, screen.text))


def _presets(table: TableView) -> Menu:
    """Offer each preset with the rules that it would give this very table."""
    setup, screens, seats = table.setup, screens_of(table.setup.game), table.roster.seats
    choices = (
        Choice(
            _("Rules: {name}").format(name=_(name)),
            preset or HOUSE_RULES,
            shortened(screens.rules_at(setup.with_preset(preset).rules, seats), LONGEST_CHOICE),
            chosen=preset == setup.preset,
        )
        for preset, name in ((None, N_("This server's")), *screens.preset_names.items())
    )
    return Menu(_("Rules"), action(Verb.PRESET, table.id), tuple(choices))


def _levels(table: TableView) -> Menu:
    label = _("Computers: {level}")
    levels = tuple(
        Choice(label.format(level=_(name)), level, chosen=level is table.setup.level)
        for level, name in terms.LEVEL_NAMES.items()
    )
    return Menu(_("Computers"), action(Verb.LEVEL, table.id), levels)


def _switches(table: TableView) -> list[Button]:
    """Offer each switch that would make a difference."""
    stakes, computers, buttons = table.setup.stakes, bool(table.roster.computers), []

    def switch(verb: Verb, on: bool, to_turn_on: str, to_turn_off: str) -> Button:
        return Button(to_turn_off if on else to_turn_on, action(verb, table.id, int(not on)))

    if computers:
        buttons.append(Button(_("Remove computer"), action(Verb.REMOVE_COMPUTER, table.id)))
    elif not table.hints:
        buttons.append(switch(Verb.RATED, stakes.rated, _("Make rated"), _("Make unrated")))
    if not (stakes.hints == "never" or stakes.gives_hints(computers=computers)):
        labels = _("Turn hints on"), _("Turn hints off")
        buttons.append(switch(Verb.FRIENDLY, stakes.friendly, *labels))
    labels = _("Make it invited only"), _("Open to anyone")
    return [*buttons, switch(Verb.INVITED_ONLY, table.setup.invited_only, *labels)]
