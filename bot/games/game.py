"""What a game must provide. The runtime knows games through this module alone."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from random import Random
from typing import Any, Generic, Protocol, Self, TypeVar

from bot.games.cards import PACK, Card, Hand
from bot.games.options import Options, Value

RulesT = TypeVar("RulesT", bound=Options)
ViewT = TypeVar("ViewT")
MoveT = TypeVar("MoveT")
_View_co = TypeVar("_View_co", covariant=True)
_Move_co = TypeVar("_Move_co", covariant=True)
_Move_contra = TypeVar("_Move_contra", contravariant=True)

Scores = tuple[int, ...]
"""A number for each seat."""


class Refusal(Exception):
    """Something a person may not do. It carries the facts; `bot.screens` words them.

    A refusal can name cards in a hand, so it is shown privately and never logged.
    """

    def __str__(self) -> str:
        """Name the refusal without its facts, in case it turns up in a traceback."""
        return type(self).__name__


@dataclass(frozen=True)
class Several(Generic[_Move_co]):
    """Moves of one turn that were typed together. They are made in this order, or not at all."""

    moves: tuple[_Move_co, ...]


def moves_in(meant: MoveT | Several[MoveT]) -> tuple[MoveT, ...]:
    return meant.moves if isinstance(meant, Several) else (meant,)


@dataclass
class WhichMove(Refusal):
    """What was typed could mean any of these, each a move or Several, so the player is asked."""

    moves: tuple[Any, ...]


class Level(StrEnum):
    """How well a computer plays."""

    RANDOM = "random"
    STEADY = "steady"
    EXPERT = "expert"


class Deal(Protocol[_View_co, _Move_contra]):
    """One deal, hidden cards and all. Immutable."""

    @property
    def turn(self) -> int | None:
        """The seat that is waited for, or None once the deal is over."""

    @property
    def hands(self) -> tuple[Hand, ...]: ...

    def after(self, move: _Move_contra) -> Self:
        """Return the deal once the seat on turn has made `move`. Raises a Refusal if it may not."""

    def public(self) -> Any:
        """Return what a watcher can know."""

    def view(self, seat: int) -> _View_co:
        """Return what one seat can know: the public view and its own hand."""

    def scores(self) -> Scores:
        """Return each seat's score, once the deal is over."""


@dataclass(frozen=True)
class Advice(Generic[MoveT]):
    """The move that the coach would make, and why."""

    move: MoveT
    reason: object
    """Facts of the game's own type, which its screens put into words."""


@dataclass(frozen=True)
class Improvement(Generic[MoveT]):
    """A choice where another move was clearly better."""

    choice: int
    """Its index among the choices that were reviewed."""
    better: Advice[MoveT]
    gain: float
    """Points that the better move was expected to gain on the opponents."""
    as_good: tuple[MoveT, ...] = ()
    """Other moves that come close to it."""

    def is_mended_by(self, move: MoveT) -> bool:
        return move in (self.better.move, *self.as_good)


@dataclass(frozen=True)
class Verdict(Generic[MoveT]):
    """What the coach makes of one choice, from what the player could know."""

    best: Advice[MoveT]
    costs: Mapping[MoveT, float]
    """Points that each legal move gives up against the best, and the move made, however spelt."""
    mistake: float
    """The cost from which a move is a mistake."""


def _never(_about: object) -> bool:
    return False


def _as_it_is(_view: object, move: MoveT) -> MoveT:
    return move


def _one_pack(_rules: object, _seats: int) -> Hand:
    return PACK


@dataclass(frozen=True, eq=False)
class Game(Generic[RulesT, ViewT, MoveT]):
    """The parts of a game. Its functions are sent to worker processes, so none is a lambda."""

    name: str
    seats: range
    rules: type[RulesT]
    presets: Mapping[str, Mapping[str, Value]]
    lowest_wins: bool

    deal: Callable[[RulesT, int, int, Sequence[Card]], Deal[ViewT, MoveT]]
    """From the rules, the number of seats, the dealer and the deck."""
    winners: Callable[[RulesT, Sequence[Scores]], tuple[int, ...]]
    """From the scores of the finished deals. Empty while the match goes on."""
    legal: Callable[[ViewT], Sequence[MoveT]]
    """The moves that the seat may make now; none when it is not on turn.

    One may be left out only if those that are listed can be combined to the same end.
    """
    automatic: Callable[[ViewT], MoveT | None]
    """The move to make for someone who asked not to be bothered when there is no choice."""

    write_move: Callable[[MoveT], str]
    read_move: Callable[[str], MoveT]
    """The reverse of `write_move`. Raises a Refusal for anything else."""

    computers: Mapping[Level, Callable[[ViewT, Random], MoveT]]
    advise: Callable[[ViewT, Random], Advice[MoveT]]
    hides_forced_moves: Callable[[RulesT], bool] = _never
    """Whether a forced move must look like a chosen one, so that none is made automatically."""
    goes_again: Callable[[ViewT], bool] = _never
    """Whether a seat that has just moved begins another turn, and is not still in the same one."""
    sparring: Mapping[str, Callable[[ViewT, Random], MoveT]] = field(default_factory=dict)
    """Further players, which only the arena seats."""
    round_length: Mapping[str, Value] = field(default_factory=dict)
    """The rule that sets a match's length, and what it is in a tournament unless one is asked."""
    play_off: Mapping[str, Value] = field(default_factory=dict)
    """The rules that make a match as short as it can be."""
    judge: Callable[[ViewT, MoveT, Random], Verdict[MoveT]] | None = None
    """Weighs the move that was made against the others. A game without one has no review."""
    daily_rules: Mapping[str, Value] = field(default_factory=dict)
    """Those that let a match last the daily's three deals."""
    daily_rivals: int = 1
    slow_to_choose: Callable[[ViewT], bool] = _never
    """Whether steady may need too long here for its choice to be made on the event loop."""
    as_listed: Callable[[ViewT, MoveT], MoveT] = _as_it_is
    """The spelling that `legal` gives to a move that has several."""
    also_legal: Callable[[ViewT, MoveT], bool] | None = None
    """Whether a move that `legal` leaves out may be made all the same."""
    cards: Callable[[RulesT, int], Hand] = _one_pack
    """All that are shuffled for a deal, from the rules and the number of seats."""
    usual_seats: int | None = None
    """The most that a tournament puts at a table unasked, if that is fewer than it can seat."""

    @property
    def arena_players(self) -> dict[str, Callable[[ViewT, Random], MoveT]]:
        return {**{level.value: play for level, play in self.computers.items()}, **self.sparring}

    def table_sizes(self, wanted: int) -> range:
        """Return the sizes that a tournament may use when it wants so many at a table."""
        usual = self.usual_seats or self.seats[-1]
        return range(self.seats[0], usual + 1) if wanted <= usual else self.seats

    def lead(self, points: Scores, seat: int) -> float:
        """Return how much better a seat's points are than the others' mean."""
        # One division, so that equal leads are equal to the last bit.
        above = len(points) * points[seat] - sum(points)
        return (-above if self.lowest_wins else above) / (len(points) - 1)


AnyGame = Game[Any, Any, Any]


def totals(scores: Sequence[Scores]) -> Scores:
    return tuple(sum(column) for column in zip(*scores, strict=True))


def seats_with(total: int, standing: Scores) -> tuple[int, ...]:
    return tuple(seat for seat, points in enumerate(standing) if points == total)
