"""The lobby, where people gather before the first deal."""

from collections.abc import Sequence

from bot.games.game import Level
from bot.screens import players
from bot.screens.game import screens_of
from bot.screens.language import N_, _, all_of
from bot.screens.screen import Button, Choice, Menu, Public, Row, Style, Verb, action
from bot.screens.text import aside, dotted, lines, paragraphs
from bot.tables.views import TableView

HOUSE_RULES = "house"
"""The preset picker's value for no preset."""

LEVEL_NAMES = {Level.RANDOM: N_("Easy"), Level.STEADY: N_("Steady"), Level.EXPERT: N_("Expert")}


def lobby(table: TableView, missing_permissions: Sequence[str]) -> Public:
    screens, roster = screens_of(table.setup.game), table.roster
    level = _(LEVEL_NAMES[table.setup.level])
    seats = (
        players.seat_line(
            roster,
            seat,
            _("host") if roster.at(seat).host else "",
            level if roster.at(seat).computer else "",
        )
        for seat in range(roster.seats)
    )
    span = table.setup.game.seats
    return Public(
        title=dotted(_(screens.title), _("Who's in?")),
        text=paragraphs(
            lines(*seats),
            screens.rules_line(table.setup.rules),
            _("**Practice:** everyone can see every hand, and nothing counts.")
            if table.setup.stakes.practice
            else "",
            _warning(missing_permissions),
            aside(_("Joining means a DM with your hand at each deal. New here? Try `/learn`.")),
        ),
        footer=dotted(
            _("{least} to {most} players").format(least=span[0], most=span[-1]), stakes(table)
        ),
        rows=_controls(table),
    )


def stakes(table: TableView) -> str:
    """What the match counts for."""
    if table.setup.stakes.practice:
        return _("Practice")
    return _("Rated") if table.rated else _("Unrated")


def _warning(missing_permissions: Sequence[str]) -> str:
    if not missing_permissions:
        return ""
    warning = _("⚠️ I lack {permissions} here, so the table will be text. An admin can change that.")
    return warning.format(permissions=all_of(f"**{_(name)}**" for name in missing_permissions))


def _controls(table: TableView) -> tuple[Row, ...]:
    setup, computers = table.setup, table.roster.computers
    preset_names = screens_of(setup.game).preset_names
    presets = {HOUSE_RULES: N_("This server's rules"), **preset_names}
    computer_buttons = [Button(_("Add computer"), action(Verb.ADD_COMPUTER, table.id))]
    if computers:
        computer_buttons.append(
            Button(_("Remove computer"), action(Verb.REMOVE_COMPUTER, table.id))
        )
    rows: list[Row] = [
        (
            Button(_("Join"), action(Verb.JOIN, table.id), Style.PRIMARY),
            Button(_("Leave"), action(Verb.LEAVE, table.id)),
            Button(_("Start"), action(Verb.START, table.id), Style.SUCCESS),
        ),
        tuple(computer_buttons),
        Menu(
            _("Rules"),
            action(Verb.PRESET, table.id),
            tuple(
                Choice(_(label), preset, chosen=preset == (setup.preset or HOUSE_RULES))
                for preset, label in presets.items()
            ),
        ),
    ]
    if computers:
        label = _("Computers: {level}")
        levels = tuple(
            Choice(label.format(level=_(name)), level, chosen=level is setup.level)
            for level, name in LEVEL_NAMES.items()
        )
        rows.append(Menu(_("Computers"), action(Verb.LEVEL, table.id), levels))
    return tuple(rows)
