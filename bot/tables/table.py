"""Everything that is true of one table at one moment."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from random import Random
from typing import Any, Self

from bot.games.match import Match
from bot.tables.clock import Clock, Deadline, Timing
from bot.tables.ending import Aftermath, Ending
from bot.tables.refusals import Denied, Why
from bot.tables.roster import EXPECTED, Moment, RequestKey, Roster, Status
from bot.tables.setup import Setup

_CUT_SHORT = Ending.CANCELLED, Ending.CALLED_OFF, Ending.GONE


@dataclass(frozen=True)
class Table:
    """One state of a table, with every hand in it. Front ends get views of it instead."""

    id: int
    setup: Setup
    roster: Roster
    clock: Clock
    match: Match | None = field(default=None, repr=False)
    """None in the lobby."""
    ending: Ending | None = None
    forfeit: int | None = None
    """The seat that ended the match early, or stalled it until it lapsed."""
    made_for: frozenset[Moment] = field(default=frozenset(), repr=False)
    """The moves in a person's seat that they did not choose, each as it ended."""
    overdue: bool = False
    """Whether the rest of a turn that timed out is yet to be played. Never true once stored."""
    overruled_in: int = 0
    """The latest deal in which a player other than the host ended a pause."""
    kick_codes: tuple[int, ...] = ()
    """While it is open, a code for each person who was kicked and has been forgotten."""
    in_dm: frozenset[int] = frozenset()
    """The people whose last tap or command for it was made in the DM."""
    rematch_of: int | None = None
    """The first match of its run of rematches, if it is not that itself."""
    aftermath: Aftermath = field(default_factory=Aftermath)
    """Once its ending is stored."""
    version: int = 0
    """Goes up with each change, so that a second writer is noticed."""
    requests: tuple[RequestKey, ...] = ()
    """The latest that were carried out."""

    @property
    def hints(self) -> bool:
        stakes = self.setup.stakes
        return stakes.friendly or stakes.gives_hints(computers=bool(self.roster.computers))

    @property
    def counts(self) -> bool:
        cut_short = self.setup.policy.always_placed and self.ending in _CUT_SHORT
        return bool(self.setup.stakes.server) and not (self.setup.stakes.practice or cut_short)

    @property
    def rated(self) -> bool:
        fit = not (self.hints or self.roster.computers)
        return self.counts and self.setup.stakes.rated and fit

    @property
    def voidable(self) -> bool:
        """Whether it has a result that a referee could take back."""
        stakes, has_result = self.setup.stakes, any(p.placing for p in self.roster.players)
        return has_result and bool(stakes.server) and not stakes.practice

    @property
    def first_of_run(self) -> int:
        return self.rematch_of or self.id

    @property
    def timing(self) -> Timing:
        return self.setup.timing.for_seats(self.roster.seats)

    @cached_property
    def turn(self) -> int | None:
        return self.match.turn if self.match and not self.ending else None

    @property
    def deal_number(self) -> int:
        return len(self.match.log) if self.match else 0

    @property
    def deals_finished(self) -> int:
        return len(self.match.scores) if self.match else 0

    @property
    def moment(self) -> Moment:
        return Moment(self.deal_number, len(self.movers))

    @cached_property
    def running(self) -> bool:
        """Whether play goes on: it is not paused, nor waiting for anyone at all to come back."""
        going_on = self.attended or not self.setup.policy.waits
        return self.turn is not None and not self.clock.is_paused and going_on

    @property
    def attended(self) -> bool:
        """Whether any person is playing, or is due in a seat."""
        return any(p.attending or p.status is Status.WAITING for p in self.roster.players)

    @property
    def paced(self) -> bool:
        """Whether computers pause between moves: not in private, nor at a deserted fixture."""
        return self.setup.timing.paced and (self.setup.policy.waits or self.attended)

    @cached_property
    def awaited(self) -> int | None:
        """The person whose move it is, if it is a person's."""
        if self.turn is None or not self.running:
            return None
        player = self.roster.at(self.turn)
        return player.user if player.attending else None

    @cached_property
    def only_move(self) -> Any:
        """The move that could be made for the person who is awaited, as they have no other."""
        game = self.setup.game
        if self.turn is None or not (self.awaited and self.match and self.match.deal):
            return None
        legal = game.legal(self.match.deal.view(self.turn))
        return (
            legal[0] if len(legal) == 1 and not game.hides_forced_moves(self.setup.rules) else None
        )

    @cached_property
    def deadlines(self) -> dict[Deadline, float]:
        """All that must happen here unless someone acts first, the most pressing first."""
        timing, reminders = self.timing, self.clock.reminders
        remindable = self.awaited and self.setup.channel
        applies = {
            Deadline.LOBBY_LAPSE: not (self.ending or self.match),
            Deadline.LAPSE: not self.ending and self.match,
            Deadline.COMPUTER: self.running and not self.awaited,
            Deadline.AUTOMATIC: self.only_move is not None,
            Deadline.TURN: self.awaited and timing.turn_seconds,
            Deadline.REMINDER: remindable and reminders == 0,
            Deadline.WARNING: remindable and reminders == 1 and timing.warns,
        }
        return {name: self.clock.due(name, timing) for name in Deadline if applies[name]}

    @property
    def turn_ends_at(self) -> float | None:
        return self.deadlines.get(Deadline.TURN)

    def seeded_rng(self) -> Random | None:
        """Return randomness that is the same at the same point, if the setup has a seed."""
        seed, (deal, moves) = self.setup.decks.seed, self.moment
        return None if seed is None else Random(f"{seed} {deal} {moves}")

    def parked(self) -> Self:
        """Return it as it is shown once its stored rows have turned out to be unreadable."""
        return replace(self, ending=Ending.PARKED, version=self.version + 1)

    def has_done(self, request: RequestKey | None) -> bool:
        return request is not None and any(done.id == request.id for done in self.requests)

    def is_visible(self, user: int, guild: int) -> bool:
        """Whether it can be reached from a server: its own or, for its people, from none."""
        if self.setup.shared and guild:
            return guild == self.setup.server
        return any(player.user == user for player in self.roster.players)

    def is_one_of(self, user: int) -> bool:
        """Whether a person has played at it, or has a seat or is due in one."""
        return self.roster.has_played(user) or self.roster.find(user, *EXPECTED) is not None

    def may_pause_again(self, user: int) -> bool:
        """Whether a person may pause: not if they play, and were overruled in this deal."""
        return self.overruled_in != self.deal_number or not self.roster.has_played(user)

    @property
    def movers(self) -> tuple[int, ...]:
        return self.match.movers if self.match else ()

    def stamp(self, seat: int) -> str:
        """Return a seat's optimistic lock, which changes only when it moves or a deal begins."""
        return f"{self.deal_number}.{self.movers.count(seat)}"

    def require_open(self) -> None:
        if self.ending:
            raise Denied(Why.OVER, setup=self.setup.without_decks())

    def ending_since(self, before: "Table | None") -> Ending | None:
        """Return its ending, if it had none `before`. That is None for a table being opened."""
        return None if before and before.ending else self.ending

    def is_sealed(self, now: float) -> bool:
        return now < self.setup.timing.sealed_until

    def require_unsealed(self, now: float) -> None:
        if self.is_sealed(now):
            raise Denied(Why.SEALED, on=self.setup.timing.sealed_until)

    def require_match(self) -> Match:
        """Return the match, in play or over, and refuse if it was never dealt."""
        if self.match is None:
            self.require_open()
            raise Denied(Why.NOT_STARTED)
        return self.match

    def require_finished(self, deal: int = 1) -> Match:
        """Return the match, and refuse unless it has got to the end of that deal."""
        match = self.require_match()
        if not self.deals_finished:
            raise Denied(Why.NEVER_FINISHED if self.ending else Why.NO_FINISHED_DEAL)
        if not 1 <= deal <= self.deals_finished:
            raise Denied(Why.NO_SUCH_DEAL, last=self.deals_finished)
        return match
