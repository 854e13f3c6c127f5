"""The private panel: one player's hand and controls, the same in the channel and in a DM."""

from dataclasses import dataclass
from functools import partial
from itertools import dropwhile, islice

from bot.screens import board, ending, lobby, players
from bot.screens.game import Controls, Look, screens_of
from bot.screens.language import _
from bot.screens.screen import Button, Private, Style, Tone, Verb, action
from bot.screens.text import aside, channel_link, dotted, lines, paragraphs
from bot.tables.roster import Status
from bot.tables.views import OpenHands, PlayerView, TableView

_MOST_MOVES = 12


@dataclass(frozen=True)
class Framing:
    """What a panel shows besides the match itself."""

    look: Look
    in_dm: bool
    draft: tuple[str, ...] = ()
    note: str = ""


def panel(view: PlayerView, hands: OpenHands | None, framing: Framing) -> Private:
    table = view.table
    if table.ending:
        return ending.farewell(table, in_dm=framing.in_dm)
    if view.own is None:
        return lobby.seated(table, view.seat)

    screens = screens_of(table.setup.game)
    own = screens.panel(view.own, Controls(table.id, view.stamp, framing.draft), framing.look)
    away = table.roster.at(view.seat).status is Status.AWAY
    on_turn = table.running and table.turn == view.seat and not away
    return Private(
        title=dotted(_("Your turn") if on_turn else "", board.title(table)),
        text=paragraphs(
            _("Table: {channel}").format(channel=channel_link(table.setup.place.channel))
            if framing.in_dm and table.setup.place.public
            else "",
            players.seat_list(table, hands, marked=view.seat),
            screens.layout(table.public),
            _news(view),
            lines(_("**Your hand**"), screens.hand(view.own, framing.look) or _("You are out.")),
            framing.note,
            _prompt(table, own.prompt) if on_turn else _wait(table, away=away),
        ),
        tone=Tone.YOUR_TURN if on_turn else Tone.QUIET,
        picture=own.picture,
        # The game disables its controls off turn, but knows nothing of pauses and absences.
        rows=(
            *(own.rows if table.running and not away else ()),
            _shared_buttons(view, framing.look, on_turn=on_turn, away=away),
        ),
    )


def dms_off(table: TableView) -> Private:
    """What the DM with a hand becomes when it will no longer be kept up to date."""
    text = _(
        "Your DMs are off, so this no longer follows the table in {channel}. "
        "`/preferences dm:True` turns them on again."
    )
    return Private(text.format(channel=channel_link(table.setup.place.channel)))


def _news(view: PlayerView) -> str:
    """The moves since this seat's last turn, after the last deal's score if it is still fresh."""
    table = view.table
    moves = partial(players.moves_in, table, table.public)
    # In a turn of several moves, the news from before the turn stays up.
    earlier = dropwhile(lambda move: move.seat == view.seat == table.turn, moves())
    since, score = [], ""
    for move in earlier:
        if move.seat == view.seat:
            break
        since.append(move)
    else:
        # A substitute's seat has a score from the deal before theirs.
        if table.deal_number > table.roster.at(view.seat).from_deal:
            score = _("You scored {points} in the last deal.").format(
                points=table.scores[-1][view.seat]
            )
    news = since or islice(moves(), 1)
    return lines(score, players.move_list(table.roster, news, _MOST_MOVES))


def _prompt(table: TableView, prompt: str) -> str:
    return lines(f"👉 {prompt}", board.time_left(table))


def _wait(table: TableView, *, away: bool) -> str:
    if away:
        return _("💤 You missed two turns, so a computer is holding your seat.")
    return board.why_stopped(table) or aside(_("Not your turn. This updates when it is."))


def _shared_buttons(
    view: PlayerView, look: Look, *, on_turn: bool, away: bool
) -> tuple[Button, ...]:
    table, buttons = view.table, []
    if away:
        buttons.append(Button(_("I'm back"), action(Verb.HAND, table.id), Style.SUCCESS))
    elif not on_turn:
        # A restart, a newer panel or fifteen minutes stop a panel from updating by itself.
        buttons.append(Button(_("Refresh"), action(Verb.HAND, table.id)))
    if table.clock.is_paused:
        buttons.append(board.resume(table))
    if table.hints and on_turn:
        buttons.append(Button(_("Hint"), action(Verb.HINT, table.id)))
    if screens_of(table.setup.game).sortable:
        label, order = (_("Sort by suit"), "suit") if look.by_rank else (_("Sort by rank"), "rank")
        buttons.append(Button(label, action(Verb.SORT, table.id, order)))
    return (*buttons, board.more(table))
