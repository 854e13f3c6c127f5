"""The lobby, where people gather before the first deal."""

from collections.abc import Sequence

from bot.screens.game import screens_of
from bot.screens.kit.confirmation import confirm_outcome
from bot.screens.language import _, all_of, from_to
from bot.screens.screen import Button, Call, Menu, Private, Public, Row, Style, Verb, action
from bot.screens.table import calls, players, terms
from bot.screens.text import aside, channel_link, dotted, lines, mention, paragraphs
from bot.tables.views import TableView


def lobby(table: TableView, missing_permissions: Sequence[str], *, can_call: bool) -> Public:
    """Show the lobby. `can_call` is whether Call players would mention anyone."""
    screens, roster = screens_of(table.setup.game), table.roster
    level = _(terms.LEVEL_NAMES[table.setup.level])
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
            lines(
                kept_seats(table),
                _("🔒 For invited players only.") if table.setup.invited_only else "",
            ),
            screens.seating_note(roster.seats + len(roster.invited)),
            lines(
                screens.rules_at(table.setup.rules, roster.seats),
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
        rows=_controls(table, can_call=can_call),
        call=_call(table),
    )


def seated(table: TableView, seat: int) -> Private:
    """Return the panel of someone who is waiting for the first deal."""
    host = table.roster.at(seat).host
    if table.roster.starts_by_itself:
        text = _("You have a seat in {channel}. Your hand will appear here once the others accept.")
    elif host:
        text = _("You're the host in {channel}. Tap **Start** when everyone is in.")
    else:
        text = _("You have a seat in {channel}. Your hand will appear here when the host starts.")
    in_charge = host and not table.roster.starts_by_itself
    return Private(
        text.format(channel=channel_link(table.setup.channel)),
        rows=((start(table),), *hand_over(table)) if in_charge else (),
    )


def hand_over(table: TableView) -> tuple[Menu, ...]:
    """Offer to make someone else host, if there is anyone."""
    heirs = players.choices(table.roster, but=table.roster.own_host)
    return (
        (Menu(_("Make someone else host"), action(Verb.HAND_OVER, table.id), heirs),)
        if heirs
        else ()
    )


def confirm_start(table: TableView) -> Private:
    question = _("A seat is still kept for {names}. Start without them?")
    confirmed = action(Verb.CONFIRM_START, table.id)
    return confirm_outcome(question.format(names=_invited(table)), _("Start"), confirmed)


def kept_seats(table: TableView) -> str:
    if not table.roster.invited:
        return ""
    line = (
        _("Waiting for {names}. It starts when they accept.")
        if table.roster.starts_by_itself
        else _("Waiting for {names} to tap **Join**. Then the host taps **Start**.")
    )
    return line.format(names=_invited(table))


def _call(table: TableView) -> Call | None:
    """Mention those who are asked to a rematch. The host's own guests are told one by one."""
    users = tuple(each.user for each in table.roster.invited if each.user and not each.newcomer)
    text = _("Rematch? {names}").format(names=" ".join(map(mention, users)))
    return Call(text, users) if users else None


def _invited(table: TableView) -> str:
    return all_of(players.person_name(table.roster, each) for each in table.roster.invited)


def start(table: TableView) -> Button:
    return Button(_("Start"), action(Verb.START, table.id), Style.SUCCESS)


def _warning(missing_permissions: Sequence[str]) -> str:
    if not missing_permissions:
        return ""
    warning = _("⚠️ I lack {permissions} here, so the table will be text. An admin can change that.")
    return warning.format(permissions=all_of(f"**{_(name)}**" for name in missing_permissions))


def _controls(table: TableView, *, can_call: bool) -> tuple[Row, ...]:
    roster = table.roster
    has_room = roster.seats + len(roster.invited) < table.setup.game.seats[-1]
    calling = can_call and has_room and not (table.setup.invited_only or roster.starts_by_itself)
    return (
        (
            Button(_("Join"), action(Verb.JOIN, table.id), Style.PRIMARY),
            Button(_("Leave"), action(Verb.LEAVE, table.id)),
            start(table),
        ),
        (
            Button(_("Add computer"), action(Verb.ADD_COMPUTER, table.id), enabled=has_room),
            Button(_("Settings"), action(Verb.SETTINGS, table.id)),
            *([calls.button(Verb.CALL, table.id)] if calling else []),
        ),
    )
