"""What may be shown of a table. Screens are given these, never the table with its hidden cards."""

from dataclasses import dataclass, field, replace
from typing import Any

from bot.games.cards import Hand
from bot.games.game import Deal, Scores, totals
from bot.tables import admission
from bot.tables.aftermath import Aftermath
from bot.tables.clock import Clock
from bot.tables.result import Result, placed, result_of
from bot.tables.roster import Moment, Roster
from bot.tables.setup import Setup
from bot.tables.table import Ending, Table


@dataclass(frozen=True, slots=True)
class TableView:
    """What a watcher can know."""

    id: int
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
    """The moves in people's seats that they did not choose."""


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

    @property
    def scores(self) -> Scores:
        return self.table.scores[self.number - 1]

    @property
    def totals(self) -> Scores:
        return totals(self.table.scores[: self.number])


def table_view(table: Table) -> TableView:
    match, deal = table.match, _deal(table)
    return TableView(
        id=table.id,
        setup=table.setup.without_decks(),
        roster=table.roster,
        clock=table.clock,
        ending=table.ending,
        rated=table.rated,
        hints=table.hints,
        deal_number=table.deal_number,
        length=table.setup.decks.length,
        moment=table.moment,
        seat_to_come=admission.no_seat_to_come(table) is None,
        turn=table.turn,
        running=table.running,
        awaited=table.awaited,
        turn_ends_at=table.turn_ends_at,
        scores=match.scores if match else (),
        totals=match.totals if match else (),
        result=result_of(table),
        aftermath=table.aftermath,
        voidable=table.voidable,
        public=deal.public() if deal else None,
    )


def view_of_ending(ended: Table) -> TableView:
    """The result that a step which ends a table would give, without committing it."""
    return table_view(placed(ended))


def player_view(table: Table, user: int) -> PlayerView:
    seat, deal = admission.seat_of(table, user), _deal(table)
    own = deal.view(seat) if deal else None
    return PlayerView(table_view(table), seat, table.stamp(seat), own, table.made_for)


def view_on_turn(table: Table) -> Any:
    """The game's view for the seat on turn: all that a computer is given."""
    deal, seat = _in_play(table)
    return deal.view(seat)


def open_hands(table: Table) -> OpenHands | None:
    deal = _deal(table)
    return OpenHands(deal.hands) if deal and table.setup.stakes.practice else None


def past_position(table: Table, number: int, step: int | None = None) -> PastPosition:
    """Deal `number` after `step` of its moves, or after all of them."""
    match = table.require_finished(number)
    steps = len(match.log[number - 1].moves)
    moment = Moment(number, steps if step is None else max(0, min(step, steps)))
    deal = match.position(number - 1, moment.moves)
    then = replace(table_view(table), roster=table.roster.as_of(moment), moment=moment)
    return PastPosition(then, number, moment.moves, steps, deal.public(), deal.hands)


def _deal(table: Table) -> Deal[Any, Any] | None:
    return table.match.deal if table.match and not table.ending else None


def _in_play(table: Table) -> tuple[Deal[Any, Any], int]:
    deal = _deal(table)
    if deal is None or deal.turn is None:
        raise ValueError("no deal is in play")
    return deal, deal.turn
