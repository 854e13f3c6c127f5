"""The lobby, where people gather before the first deal."""

from collections.abc import Sequence

from bot.games.game import Level
from bot.screens.game import screens_of
from bot.screens.kit.confirmation import confirm_outcome
from bot.screens.language import N_, _, all_of, from_to
from bot.screens.screen import Button, Call, Choice, Menu, Private, Public, Row, Style, Verb, action
from bot.screens.table import calls, players, terms
from bot.screens.text import aside, dotted, lines, mention, paragraphs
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
    return Public(
        title=dotted(_(screens.title), _("Who's in?")),
        text=paragraphs(
            lines(*seats),
            _rematch(table),
            lines(
                screens.rules_line(table.setup.rules),
                dotted(_(terms.CLOCK_NAMES[table.setup.timing.turn]), terms.hints(table)),
            ),
            _("**Practice:** everyone can see every hand, and nothing counts.")
            if table.setup.stakes.practice
            else "",
            _warning(missing_permissions),
            aside(_("Joining means a DM with your hand at each deal. New here? Try `/learn`.")),
        ),
        footer=dotted(
            _("{span} players").format(span=from_to(table.setup.game.seats)), terms.stakes(table)
        ),
        rows=_controls(table),
        call=_call(table),
    )


def seated(table: TableView, seat: int) -> Private:
    """Return the panel of someone who is waiting for the first deal."""
    host = table.roster.at(seat).host
    if table.roster.starts_by_itself:
        text = _("You're in. Your hand will appear here once the others have accepted.")
    elif host:
        text = _("You're the host. Tap **Start** when everyone is in.")
    else:
        text = _("You're in. Your hand will appear here when the host starts.")
    in_charge = host and not table.roster.starts_by_itself
    return Private(text, rows=((_start(table),), *hand_over(table)) if in_charge else ())


def hand_over(table: TableView) -> tuple[Menu, ...]:
    """Offer to make someone else host, if there is anyone."""
    heirs = players.choices(table.roster, but=table.roster.own_host)
    return (
        (Menu(_("Make someone else host"), action(Verb.HAND_OVER, table.id), heirs),)
        if heirs
        else ()
    )


def confirm_start(table: TableView) -> Private:
    question = _("The rematch is still waiting for {names}. Start without them?")
    confirmed = action(Verb.CONFIRM_START, table.id)
    return confirm_outcome(question.format(names=_invited(table)), _("Start"), confirmed)


def _rematch(table: TableView) -> str:
    if not table.roster.invited:
        return ""
    line = (
        _("Waiting for {names}. It starts when they have all tapped **Join**.")
        if table.roster.starts_by_itself
        else _("Waiting for {names}. Someone new has joined, so the host taps **Start**.")
    )
    return line.format(names=_invited(table))


def _call(table: TableView) -> Call | None:
    users = tuple(player.user for player in table.roster.invited if player.user)
    text = _("Rematch? {names}").format(names=" ".join(map(mention, users)))
    return Call(text, users) if users else None


def _invited(table: TableView) -> str:
    return all_of(players.person_name(table.roster, each) for each in table.roster.invited)


def _start(table: TableView) -> Button:
    return Button(_("Start"), action(Verb.START, table.id), Style.SUCCESS)


def _hint_switch(table: TableView) -> tuple[Button, ...]:
    """Offer to turn hints on or off, where that would make a difference."""
    stakes, friendly = table.setup.stakes, table.setup.stakes.friendly
    if stakes.hints == "never" or stakes.gives_hints(computers=bool(table.roster.computers)):
        return ()
    label = _("Turn hints off") if friendly else _("Turn hints on")
    return (Button(label, action(Verb.FRIENDLY, table.id, int(not friendly))),)


def _rating_switch(table: TableView) -> tuple[Button, ...]:
    """Offer to make the match rated or unrated, where that would make a difference."""
    stakes = table.setup.stakes
    if table.hints or table.roster.computers:
        return ()
    label = _("Make unrated") if stakes.rated else _("Make rated")
    return (Button(label, action(Verb.RATED, table.id, int(not stakes.rated))),)


def _warning(missing_permissions: Sequence[str]) -> str:
    if not missing_permissions:
        return ""
    warning = _("⚠️ I lack {permissions} here, so the table will be text. An admin can change that.")
    return warning.format(permissions=all_of(f"**{_(name)}**" for name in missing_permissions))


def _controls(table: TableView) -> tuple[Row, ...]:
    setup, computers = table.setup, table.roster.computers
    preset_names = screens_of(setup.game).preset_names
    presets = {HOUSE_RULES: N_("House rules"), **preset_names}
    computer_buttons = [Button(_("Add computer"), action(Verb.ADD_COMPUTER, table.id))]
    if computers:
        computer_buttons.append(
            Button(_("Remove computer"), action(Verb.REMOVE_COMPUTER, table.id))
        )
    call = [] if table.roster.invited else [calls.button(Verb.CALL, table.id)]
    clocks = tuple(
        Choice(_(name), turn, chosen=turn == setup.timing.turn)
        for turn, name in terms.CLOCK_NAMES.items()
    )
    rows: list[Row] = [
        (
            Button(_("Join"), action(Verb.JOIN, table.id), Style.PRIMARY),
            Button(_("Leave"), action(Verb.LEAVE, table.id)),
            _start(table),
        ),
        (*computer_buttons, *_rating_switch(table), *_hint_switch(table), *call),
        Menu(
            _("Rules"),
            action(Verb.PRESET, table.id),
            tuple(
                Choice(_(label), preset, chosen=preset == (setup.preset or HOUSE_RULES))
                for preset, label in presets.items()
            ),
        ),
        Menu(_("Clock"), action(Verb.CLOCK, table.id), clocks),
    ]
    if computers:
        label = _("Computers: {level}")
        levels = tuple(
            Choice(label.format(level=_(name)), level, chosen=level is setup.level)
            for level, name in LEVEL_NAMES.items()
        )
        rows.append(Menu(_("Computers"), action(Verb.LEVEL, table.id), levels))
    return tuple(rows)
