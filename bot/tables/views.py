"""What may be shown of a table. Screens are given these, never the table with its hidden cards."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from typing import Any

from bot.games.cards import Hand
from bot.games.game import Deal, Scores, totals
from bot.tables import admission
from bot.tables.clock import Clock
from bot.tables.ending import Aftermath, Ending, Grade
from bot.tables.refusals import Why
from bot.tables.result import Result, placed, result_of
from bot.tables.roster import Moment, Player, Roster
from bot.tables.setup import Setup
from bot.tables.table import Table


@dataclass(frozen=True, slots=True)
class TableView:
    """What a watcher can know."""

    id: int
    first_of_run: int
    """The id of the match that began its run of rematches, which may be its own."""
    version: int
    setup: Setup
    """Without its decks."""
    roster: Roster
    clock: Clock
    ending: Ending | None
    rated: bool
    hints: bool
    deal_number: int
    """0 in the lobby."""
    length: int | None
    """Its number of deals, where the setup says so and not the rules."""
    moment: Moment
    movers: tuple[int, ...]
    """The seat that made each move of the latest deal."""
    seat_to_come: bool
    """Whether a watcher who joined now could have a seat at the next deal."""
    turn: int | None
    running: bool
    awaited: int | None
    turn_ends_at: float | None
    scores: tuple[Scores, ...]
    totals: Scores
    result: Result
    aftermath: Aftermath
    voidable: bool
    public: Any
    """The game's public view of the deal in play, if there is one."""


@dataclass(frozen=True, slots=True)
class PlayerView:
    """What one seat can know."""

    table: TableView
    seat: int
    stamp: str
    own: Any = field(repr=False)
    """The game's view for this seat of the deal in play, if there is one."""
    made_for: frozenset[Moment] = field(repr=False)
    """This seat's moves in this deal that its player did not choose."""
    timed_out: bool = False
    """Whether its player has missed a turn, and not chosen a move or come back since."""
    grade: Grade | None = None
    """Once the match is over."""


@dataclass(frozen=True, slots=True)
class OpenHands:
    """Every hand in a deal that is being played. Only a practice match produces these."""

    hands: tuple[Hand, ...] = field(repr=False)


@dataclass(frozen=True, slots=True)
class PastPosition:
    """A moment in a finished deal, with every hand open."""

    table: TableView
    number: int
    step: int
    steps: int
    public: Any
    hands: tuple[Hand, ...] = field(repr=False)
    made_for_reader: bool = False
    """Whether the move that led to it was its reader's, and they did not choose it."""

    @property
    def scores(self) -> Scores:
        return self.table.scores[self.number - 1]

    @property
    def totals(self) -> Scores:
        return totals(self.table.scores[: self.number])


@dataclass(frozen=True, slots=True)
class View:
    """All that one person can know of a table, whether they have a seat at it or not."""

    table: TableView
    user: int
    seat: PlayerView | None
    hands: OpenHands | None
    deal_end: Callable[[int], PastPosition] = field(repr=False, compare=False)
    """Gives the finished deal of that number, as it ended."""

    @property
    def grade(self) -> Grade | None:
        return self.seat.grade if self.seat else None

    def last_deal(self) -> PastPosition:
        return self.deal_end(len(self.table.scores))


class Views:
    """Hands out the views of one state of a table. What they share is worked out once."""

    def __init__(self, table: Table) -> None:
        self._table = table
        self.in_dm = table.in_dm
        """The people who play from their DM."""

    @cached_property
    def table(self) -> TableView:
        return table_view(self._table)

    @property
    def hands(self) -> OpenHands | None:
        return open_hands(self._table)

    def deal_end(self, number: int, seat: int | None = None) -> PastPosition:
        """Return a finished deal as it ended, for everyone or for the player in one `seat`."""
        table, ended = self._table, past_position(self._table, number)
        if seat is None or ended.table.moment not in table.made_for:
            return ended
        last_mover = table.require_match().position(number - 1, ended.steps - 1).turn
        return replace(ended, made_for_reader=last_mover == seat)

    def of(self, user: int) -> View:
        player, deal, seat = self._table.roster.find(user), _deal(self._table), None
        if player and (number := player.seat) is not None:
            own, made = deal.view(number) if deal else None, _made_for(self._table, number)
            stamp = self._table.stamp(number)
            grade = self._table.aftermath.grades.get(user)
            seat = PlayerView(self.table, number, stamp, own, made, bool(player.timeouts), grade)
        deal_end = partial(self.deal_end, seat=seat.seat if seat else None)
        return View(self.table, user, seat, self.hands, deal_end)


def table_view(table: Table) -> TableView:
    match, deal = table.match, _deal(table)
    return TableView(
        id=table.id,
        first_of_run=table.first_of_run,
        version=table.version,
        setup=table.setup.without_decks(),
        roster=table.roster.changing_each(_masked),
        clock=table.clock,
        ending=table.ending,
        rated=table.rated,
        hints=table.hints,
        deal_number=table.deal_number,
        length=table.setup.decks.length,
        moment=table.moment,
        movers=table.movers,
        seat_to_come=admission.no_seat_to_come(table) is None,
        turn=table.turn,
        running=table.running,
        awaited=table.awaited,
        turn_ends_at=table.turn_ends_at,
        scores=match.scores if match else (),
        totals=match.totals if match else (),
        result=tuple(replace(each, player=_masked(each.player)) for each in result_of(table)),
        aftermath=replace(table.aftermath, grades={}) if table.ending else table.aftermath,
        voidable=table.voidable,
        public=deal.public() if deal else None,
    )


def view_of_ending(ended: Table) -> TableView:
    """Return the result that a step which ends a table would give, without committing it."""
    return table_view(placed(ended))


def player_view(table: Table, user: int) -> PlayerView:
    """Return the view from a person's seat. Raises Denied if they have none."""
    if seat := Views(table).of(user).seat:
        return seat
    raise admission.outsider(table, Why.NOT_SEATED, user)


def _masked(player: Player) -> Player:
    """Hide what only a chosen move changes, as it would tell that a move was forced."""
    hidden = player.computer or (player.chose_a_move and not player.timeouts)
    return player if hidden else replace(player, chose_a_move=True, timeouts=0)


def _made_for(table: Table, seat: int) -> frozenset[Moment]:
    deal, movers = table.deal_number, table.movers
    return frozenset(m for m in table.made_for if m.deal == deal and movers[m.moves - 1] == seat)


def view_on_turn(table: Table) -> Any:
    """Return the game's view for the seat on turn: all that a computer is given."""
    deal, seat = _in_play(table)
    return deal.view(seat)


def open_hands(table: Table) -> OpenHands | None:
    deal = _deal(table)
    return OpenHands(deal.hands) if deal and table.setup.stakes.practice else None


def past_position(table: Table, number: int, step: int | None = None) -> PastPosition:
    """Return deal `number` after `step` of its moves, or after all of them."""
    match = table.require_finished(number)
    steps = len(match.log[number - 1].moves)
    moment = Moment(number, steps if step is None else max(0, min(step, steps)))
    deal = match.position(number - 1, moment.moves)
    now = table_view(table)
    then = replace(now, roster=now.roster.as_of(moment), moment=moment)
    return PastPosition(then, number, moment.moves, steps, deal.public(), deal.hands)


def _deal(table: Table) -> Deal[Any, Any] | None:
    return table.match.deal if table.match and not table.ending else None


def _in_play(table: Table) -> tuple[Deal[Any, Any], int]:
    deal = _deal(table)
    if deal is None or deal.turn is None:
        raise ValueError("no deal is in play")
    return deal, deal.turn
