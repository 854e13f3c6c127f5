"""The private panel: the table, one player's hand and their controls, on one phone screen."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from enum import Enum, auto

from bot.screens.game import Controls, Look, screens_of
from bot.screens.language import _
from bot.screens.player.seats import farewell
from bot.screens.screen import Button, Private, Style, Tone, Verb, action
from bot.screens.table import board, hints, lobby, news, players, results
from bot.screens.table.wording import wording_of
from bot.screens.text import aside, channel_link, dotted, lines, paragraphs
from bot.tables.options import Preferences
from bot.tables.roster import Player, Status
from bot.tables.views import OpenHands, PastPosition, PlayerView, TableView


class Follows(Enum):
    """When a panel will be redrawn. It says nothing that will go out of date sooner."""

    EVERY_MOVE = auto()
    MY_TURNS = auto()
    NOTHING = auto()
    THE_END = auto()
    """Its player is on the page, so until the match ends it says only that."""


@dataclass(frozen=True)
class Framing:
    """What a panel shows besides the match itself."""

    preferences: Preferences
    in_dm: bool
    follows: Follows = Follows.EVERY_MOVE
    draft: tuple[str, ...] = ()
    note: str = ""
    browser: bool = False
    """Whether the host serves the table in a browser."""


def panel(
    view: PlayerView,
    hands: OpenHands | None,
    last_deal: Callable[[], PastPosition],
    framing: Framing,
) -> Private:
    """Show a player's panel. `last_deal` is called only while it is news, as it replays a deal."""
    table = view.table
    if table.ending:
        user, brief = table.roster.at(view.seat).user, not framing.in_dm
        return farewell(table, user, last_deal, view, brief=brief)
    if view.own is None:
        return before_the_deal(lobby.seated(table, view.seat), table, framing.follows)

    screens = screens_of(table.setup.game)
    look = players.look_at(table, Look.of(framing.preferences))
    own = screens.panel(view.own, Controls(table.id, view.stamp, framing.draft), look)
    player, since = table.roster.at(view.seat), news.news_for(view)
    away = player.status is Status.AWAY
    on_turn = table.awaited == player.user
    # A substitute's seat has a result from the deal before theirs.
    just_dealt = since.fresh and table.deal_number > player.from_deal
    whose_turn = framing.follows is Follows.EVERY_MOVE
    if just_dealt and not hands:
        seats = news.since_the_deal(view, since, whose_turn=whose_turn)
    else:
        seats = news.seat_lines(view, since, hands, whose_turn=whose_turn)
    above = paragraphs(
        news.last_result(last_deal(), view) if just_dealt else "",
        lines(
            seats,
            missed_a_turn() if view.timed_out and not away else "",
            board.who_would_stop(table),
            board.time_left(table) if on_turn else _wait(table, framing.follows, away=away),
        ),
    )
    below = paragraphs(
        lines(_("**Your hand**"), screens.hand(view.own, look) or _("You are out.")),
        lines(framing.note, f"👉 {own.prompt}" if on_turn and own.prompt else ""),
    )
    # The game disables its controls off turn, but knows nothing of pauses and absences.
    moves = own.rows if table.running and not away else ()
    shared = _shared_buttons(table, player, framing, on_turn=on_turn, just_dealt=just_dealt)
    return Private(
        title=dotted(_("Your turn"), wording_of(table.setup).badge(), board.progress(table))
        if on_turn
        else board.title(table),
        text=paragraphs(above, below),
        unpictured=paragraphs(above, players.layout(table, table.public), below),
        tone=Tone.YOUR_TURN if on_turn else Tone.QUIET,
        # Its key speaks of the controls, and by the second deal has been read.
        picture=own.picture if moves and not table.scores else replace(own.picture, caption=""),
        rows=(*moves, shared),
    )


def named(screen: Private, table: TableView) -> Private:
    """Name the table on a screen for a DM, where it could be about any of a person's tables."""
    whereabouts = wording_of(table.setup).whereabouts()
    return replace(screen, about=_("Table: {channel}").format(channel=whereabouts))


def dms_off(table: TableView) -> Private:
    """Return what the DM with a hand becomes when it will no longer be kept up to date."""
    text = _(
        "Your DMs are off, so this no longer follows the table in {channel}. "
        "`/preferences dm:True` turns them on again."
    )
    return Private(text.format(channel=channel_link(table.setup.channel)))


def superseded(table_id: int) -> Private:
    reopen = Button(_("My hand"), action(Verb.HAND, table_id))
    return Private(aside(_("This goes on in another message.")), rows=((reopen,),))


def before_the_deal(screen: Private, table: TableView, follows: Follows) -> Private:
    """Add Refresh to a screen that promises a hand."""
    text = _stopped() if follows is Follows.NOTHING else screen.text
    return replace(screen, text=text, rows=(*screen.rows, (_refresh(table),)))


def auto_play_is(on: bool) -> str:
    if on:
        return _(
            "⏩ In all your matches, I make a move that is your only one. Rivals may notice the "
            "quick move."
        )
    return _("You make every move yourself again.")


def _wait(table: TableView, follows: Follows, *, away: bool) -> str:
    if away:
        return seat_is_held()
    # It will not hear of a pause's end, so it says nothing of one.
    if follows is Follows.NOTHING:
        return _stopped()
    if stopped := board.why_stopped(table):
        return stopped
    if follows is Follows.EVERY_MOVE:
        return board.deal_delay(table)
    return aside(_("Not your turn. This updates when it is."))


def seat_is_held() -> str:
    return _("💤 You missed two turns, so a computer is holding your seat.")


def missed_a_turn() -> str:
    return _(
        "⚠️ Your time ran out, and you missed a turn. Miss the next, and a computer holds your seat."
    )


def _stopped() -> str:
    return aside(_("This has stopped following the table. Tap **Refresh**."))


def back(table: TableView) -> Button:
    return Button(_("I'm back"), action(Verb.HAND, table.id), Style.SUCCESS)


def _refresh(table: TableView) -> Button:
    """Offer Refresh, as a restart stops a panel without warning."""
    return Button(_("Refresh"), action(Verb.HAND, table.id))


def _shared_buttons(
    table: TableView, player: Player, framing: Framing, *, on_turn: bool, just_dealt: bool
) -> tuple[Button, ...]:
    game, preferences, buttons = table.setup.game, framing.preferences, []
    if player.status is Status.AWAY:
        buttons.append(back(table))
    elif not on_turn:
        buttons.append(_refresh(table))
    elif table.hints:
        buttons.append(hints.hint_button(table))
    if table.clock.is_paused and framing.follows is not Follows.NOTHING:
        buttons.append(board.resume(table))
    elif just_dealt:
        buttons += results.of_latest(table)
    if screens_of(game).sortable:
        order = "suit" if preferences.sort == "rank" else "rank"
        buttons.append(Button(_("Sort"), action(Verb.SORT, table.id, order)))
    if table.roster.stopping:
        # In place of Auto-play, as the row holds only five.
        buttons.append(board.play_on(table) if player.stopping else board.stop(table))
    elif not game.hides_forced_moves(table.setup.rules):
        on = preferences.auto_play
        label, style = (
            (_("Auto-play ✓"), Style.SUCCESS) if on else (_("Auto-play"), Style.SECONDARY)
        )
        buttons.append(Button(label, action(Verb.AUTO_PLAY, table.id, int(not on)), style))
    return (*buttons, board.more(table))
