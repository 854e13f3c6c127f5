"""How a match ended, and its score sheet."""

from collections.abc import Callable, Sequence
from functools import partial

from bot.games.game import totals
from bot.screens.art.chart import draw_totals
from bot.screens.game import screens_of
from bot.screens.language import N_, _, all_of, ngettext
from bot.screens.screen import Button, Picture, Public, Tone, Verb, action, rows_of
from bot.screens.table import news, players, results
from bot.screens.table.terms import stakes
from bot.screens.table.wording import wording_of
from bot.screens.text import dotted, lines, paragraphs, under
from bot.tables.ending import Ending
from bot.tables.result import Finisher
from bot.tables.roster import Player, Status
from bot.tables.views import PastPosition, TableView

MEDALS = "🥇🥈🥉"
_ENDINGS = {
    Ending.STOPPED: N_("It was stopped early, with the totals of its finished deals."),
    Ending.FORFEITED: N_("The table was closed early."),
    Ending.CANCELLED: N_("A moderator closed the table, so nobody is rated."),
    Ending.CALLED_OFF: N_("The tournament was ended, so this table counts for nothing."),
    Ending.DESERTED: N_("Everyone has left."),
    Ending.LAPSED: N_("Nobody played for too long, so the table was closed."),
    Ending.GONE: N_("The table's channel is gone."),
    Ending.PARKED: N_("This match's saved moves are damaged, so it was set aside."),
}


def final(table: TableView, last_deal: Callable[[], PastPosition]) -> Public:
    """Return the table's last message, however it ended. It is also the last deal's result."""
    wording, deal = wording_of(table.setup), last_deal() if table.ending is Ending.WON else None
    won = any(finisher.won for finisher in table.result)
    places = (
        standing(table, _last_deal(deal) if deal else ()) if table.scores or table.result else ""
    )
    looking_back = [*results.review_of_latest(table), sheet(table)] if table.scores else []
    return Public(
        title=title(table),
        text=paragraphs(
            lines(news.last_move(deal, None) if deal else "", verdict(table)),
            places,
            wording.afterwards(table),
        ),
        footer=dotted(wording.label(), stakes(table) if table.result else ""),
        tone=Tone.YOUR_TURN if won else Tone.QUIET,
        picture=_chart(table),
        rows=rows_of(*wording.what_next(table), *looking_back),
    )


def results_left(table: TableView) -> int:
    """Count the deals whose results are messages of their own, above the table."""
    return len(table.scores) - (table.ending is Ending.WON)


def verdict(table: TableView) -> str:
    return lines(_void(table) or _winners(table), _why_early(table))


def headline(table: TableView, among: Sequence[Player]) -> str:
    """Say in a line how it ended, naming people so that they are told from those `among`."""
    if not table.result or table.aftermath.void:
        return _void(table) or _why_early(table)
    gave_up = [players.own_name(table.roster, e.player, among) for e in table.result if e.conceded]
    if gave_up:
        how = _("Forfeit by {names}.").format(names=all_of(gave_up))
    else:
        how = "" if table.ending is Ending.WON else _("It ended early.")
    return f"{_winners(table, among)} {how}".strip()


def void() -> str:
    return _("🚫 **Void.** A referee has ruled that it counts for nothing.")


def score_sheet(table: TableView) -> str:
    if table.scores or table.result:
        return standing(table, _by_deal(table))
    return _("No deal was finished.") if table.ending else _("No deal has finished yet.")


def title(table: TableView) -> str:
    state = _("Match over") if table.deal_number else _("Lobby closed")
    return dotted(wording_of(table.setup).name(), state)


def sheet(table: TableView, *, beneath: bool = False) -> Button:
    """Offer the score sheet. One that opens `beneath` leaves its own message as it is."""
    return Button(_("Score sheet"), action(Verb.SCORES, table.id, *([1] if beneath else [])))


def _void(table: TableView) -> str:
    return void() if table.aftermath.void else ""


def _winners(table: TableView, among: Sequence[Player] = ()) -> str:
    winners = (each.player for each in table.result if each.won)
    names = [f"**{players.own_name(table.roster, player, among)}**" for player in winners]
    if not names:
        return _why_nobody_wins(table) if table.result else ""
    line = ngettext("🏆 {names} wins!", "🏆 {names} share the win!", len(names))
    return line.format(names=all_of(names))


def _why_nobody_wins(table: TableView) -> str:
    first = table.result[0]
    if first.walked_out and any(each.player.seated for each in table.result):
        return _("Nobody wins, as nobody stayed to play.")
    if first.walked_out:
        return _("Nobody wins, as everyone walked out.")
    if not table.scores:
        return _("Nobody wins, as no deal was finished.")
    if first.conceded:
        return _("Nobody wins, as nobody played it out.")
    if first.withheld:
        line = (
            _("Nobody wins, as {name} left it paused while in the lead.")
            if first.player.pausing
            else _("Nobody wins, as {name} did not finish a deal.")
        )
        return line.format(name=players.own_name(table.roster, first.player))
    return _("Nobody wins, as no opponent finished a deal.")


def _why_early(table: TableView) -> str:
    if table.ending is Ending.LAPSED and table.setup.timing.closes_at:
        return _("Time ran out, so the match was closed.")
    if table.ending is None or table.ending is Ending.WON:
        return ""
    if table.ending is Ending.FORFEITED and not table.deal_number:
        return _("It was closed before the match began.")
    if table.ending is Ending.LAPSED and table.clock.is_paused:
        return _("The match stayed paused for too long, so it was closed.")
    if table.ending is Ending.STOPPED and not table.result:
        return _("It was stopped before a deal was finished, so it counts for nothing.")
    if table.ending is Ending.STOPPED and not table.scores:
        return _("It was stopped early.")
    if table.ending is Ending.CANCELLED and table.result:
        return _("The table was closed early. Places go by the totals, and nobody is rated.")
    return _(_ENDINGS[table.ending])


def standing(table: TableView, details: Sequence[str] = ()) -> str:
    """List each person who has had a seat, once: in order of place, and then the unplaced by seat.

    `details` has a line for each seat, to go under its total.
    """
    placed = {finisher.player: finisher for finisher in table.result}
    others = (player for player in table.roster.sitters if player not in placed)
    spells: dict[object, list[Player]] = {}
    for player in (*placed, *sorted(others, key=lambda player: (player.seat, player.from_deal))):
        spells.setdefault(player.user or player, []).append(player)
    listed = (_line(table, each, placed.get(each[0]), details) for each in spells.values())
    return lines(*listed)


def _line(
    table: TableView, spells: Sequence[Player], finisher: Finisher | None, details: Sequence[str]
) -> str:
    """Write one person's line. They have two spells if they left, and later took another seat."""
    name = players.own_name(table.roster, spells[0])
    parts, seats = [f"**{name}**" if finisher and finisher.won else name], []
    for player in sorted(spells, key=lambda player: player.from_deal):
        parts += story_of(table, player, finisher if player is spells[0] else None)
        # A seat's points are shown once, beside whoever had it last.
        if table.scores and table.roster.at(seat := player.seat or 0) == player:
            parts.append(players.total(table.totals[seat]))
            seats.append(seat)
    line = dotted(*parts)
    if finisher and has_a_medal(table, finisher):
        line = f"{line} {MEDALS[finisher.place - 1]}"
    elif finisher and (table.scores or finisher.conceded):
        line = dotted(line, _("place {place}").format(place=finisher.place))
    return lines(line, *(under(details[seat]) for seat in seats if details))


def _by_deal(table: TableView) -> list[str]:
    by_seat = zip(*table.scores, strict=True) if table.scores[1:] else ()
    return [_("by deal: {points}").format(points=", ".join(map(str, each))) for each in by_seat]


def _last_deal(deal: PastPosition) -> Sequence[str]:
    outcomes = screens_of(deal.table.setup.game).outcome(deal.public, deal.hands)
    if deal.number == 1:
        return outcomes
    return [_("last deal: {outcome}").format(outcome=outcome) for outcome in outcomes]


def has_a_medal(table: TableView, finisher: Finisher) -> bool:
    earned = finisher.won or (finisher.place > 1 and finisher.played and not finisher.conceded)
    return earned and finisher.place <= len(MEDALS) and not table.aftermath.void


def story_of(table: TableView, player: Player, finisher: Finisher | None) -> list[str]:
    """Return why their place, or their points, may not be all of their own making."""
    story, deal = [], player.left_at and player.left_at.deal
    if player.from_deal > 1:
        story.append(_("from deal {deal}").format(deal=player.from_deal))
    if player.status is Status.LEFT:
        story.append(_("left in deal {deal}").format(deal=deal) if deal else _("left"))
    elif player.status is Status.KICKED:
        story.append(_("kicked in deal {deal}").format(deal=deal) if deal else _("kicked"))
    elif finisher and finisher.walked_out:
        story.append(_("made no move"))
    elif finisher and finisher.forfeited and player.kicked_someone:
        story.append(_("kicked a player"))
    elif finisher and finisher.forfeited:
        lapsed = table.ending is Ending.LAPSED
        story.append(_("stopped playing") if lapsed else _("ended the match"))
    elif finisher and finisher.withheld and player.pausing:
        story.append(_("paused the match"))
    return story


def _chart(table: TableView) -> Picture | None:
    if len(table.scores) < 2:
        return None
    running = [totals(table.scores[:deal]) for deal in range(1, len(table.scores) + 1)]
    description = _("A chart of each seat's running total. In seat order they end at {totals}.")
    words = description.format(totals=all_of(table.totals))
    return Picture(
        words, partial(draw_totals, running, players.picture_names(table.roster)), slow=True
    )
