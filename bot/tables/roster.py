"""Who is at a table, and who has been. Nothing else in a match names a person."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from enum import StrEnum, auto
from typing import NamedTuple, Self


@dataclass(frozen=True, slots=True)
class Person:
    """Someone who asks for something."""

    id: int
    name: str
    moderator: bool = False
    handle: str = ""
    """Their Discord username, which nobody else has."""

    def as_player(self) -> "Player":
        return Player(None, self.id, self.name, handle=self.handle)


class RequestKey(NamedTuple):
    """An idempotency key: a request that arrives twice with the same one is carried out once."""

    id: str
    sent_at: float
    """When it was first sent. One that is older than all that a table remembers is refused."""


class Status(StrEnum):
    """Where a player stands with their seat."""

    PRESENT = auto()
    AWAY = auto()
    """The seat is still theirs, but a computer is holding it."""
    WAITING = auto()
    """They take the seat at the next deal."""
    INVITED = auto()
    """A seat in the lobby is kept for them."""
    LEFT = auto()
    KICKED = auto()


SEATED = (Status.PRESENT, Status.AWAY)
JOINED = (*SEATED, Status.WAITING)
"""Those who have a seat, or are waiting for one."""
EXPECTED = (*JOINED, Status.INVITED)
"""Those who are at the table, or due at it."""


class Moment(NamedTuple):
    """A point in a match: in this deal, after so many of its moves."""

    deal: int
    moves: int


class Placing(NamedTuple):
    """How a player finished. It is settled as the match ends, and never again."""

    place: int
    """From 1. Those who tie share a place."""
    won: bool


@dataclass(frozen=True, slots=True)
class Player:
    """One person's or computer's time in one seat."""

    seat: int | None
    """None for someone who is invited, or was kicked before they had one."""
    user: int | None = None
    """None for a computer, and for someone who asked to be forgotten."""
    name: str = ""
    computer: bool = False
    status: Status = Status.PRESENT
    host: bool = False
    """It stays with them while they are away, though someone else acts for them."""
    from_deal: int = 1
    """Later than the first for a substitute."""
    timeouts: int = 0
    """Turns missed in a row."""
    left_at: Moment | None = None
    """When they left or were kicked. The first release did not note it."""
    placing: Placing | None = None
    handle: str = ""
    missed_a_turn: bool = False
    """Ever, in this match. Unlike `timeouts`, coming back does not clear it."""
    chose_a_move: bool = False
    finished_a_deal: bool = False
    """They were present as one ended, and had turned up."""
    kicked_someone: bool = False
    """Someone who was playing, and so cannot agree to stop."""
    pausing: bool = False
    """The present pause is theirs."""
    stopping: bool = False
    """They have agreed, in this deal, to stop here."""
    newcomer: bool = False
    """They are not one of a rematch's own: the host invited them, or they joined unasked."""

    @property
    def seated(self) -> bool:
        return self.status in SEATED

    @property
    def no_show(self) -> bool:
        """Whether they have missed a turn and never chosen a move."""
        return self.missed_a_turn and not self.chose_a_move

    @property
    def attending(self) -> bool:
        """Whether this is a person who is making their own moves."""
        return not self.computer and self.status is Status.PRESENT


@dataclass(frozen=True, slots=True)
class Roster:
    """Everyone who is at a table, has been, or is due."""

    players: tuple[Player, ...]
    """Those who left are in the order of their leaving."""
    hostless: bool = False
    """At a tournament's table, which only its organiser and moderators run."""

    @property
    def seats(self) -> int:
        return len({player.seat for player in self.players} - {None})

    @property
    def people(self) -> tuple[Player, ...]:
        """The people who have a seat, present or away."""
        return tuple(player for player in self.players if player.seated and not player.computer)

    @property
    def users(self) -> set[int]:
        """The id of everyone who is at the table, has been, or is due."""
        return {player.user for player in self.players if player.user}

    @property
    def computers(self) -> tuple[Player, ...]:
        return tuple(player for player in self.players if player.computer)

    @property
    def sitters(self) -> tuple[Player, ...]:
        """Everyone who has or has had a seat."""
        return tuple(
            p for p in self.players if p.seat is not None and p.status is not Status.WAITING
        )

    @property
    def own_host(self) -> Player | None:
        return next((player for player in self.people if player.host), None)

    @property
    def host(self) -> Player | None:
        """Who acts as host: the table's own or, while they are away, someone who is not."""
        present = [player for player in self.people if player.attending and not self.hostless]
        return self.own_host if self.own_host in present or not present else present[0]

    @property
    def waiting(self) -> tuple[Player, ...]:
        return tuple(player for player in self.players if player.status is Status.WAITING)

    @property
    def invited(self) -> tuple[Player, ...]:
        return tuple(player for player in self.players if player.status is Status.INVITED)

    @property
    def as_invited(self) -> bool:
        """Whether it has only a rematch's own people, at the table and expected."""
        return not any(player.newcomer for player in (*self.people, *self.invited))

    @property
    def starts_by_itself(self) -> bool:
        return bool(self.invited) and self.as_invited

    @property
    def stopping(self) -> tuple[Player, ...]:
        return tuple(player for player in self.people if player.stopping)

    @property
    def yet_to_agree(self) -> tuple[Player, ...]:
        """The people present who have not agreed to stop."""
        return tuple(player for player in self.people if player.attending and not player.stopping)

    @property
    def open_seats(self) -> tuple[int, ...]:
        taken = {player.seat for player in self.players if player.seated or player in self.waiting}
        return tuple(seat for seat in range(self.seats) if seat not in taken)

    def at(self, seat: int) -> Player:
        """Return whose seat it is or, if it is vacated, whose it was last."""
        sitters = [p for p in self.players if p.seat == seat and p.status is not Status.WAITING]
        return next((player for player in sitters if player.seated), sitters[-1])

    def find(self, user: int, *statuses: Status) -> Player | None:
        """Find a person who has a seat or, when `statuses` are given, one of those."""
        wanted = statuses or SEATED
        return next((p for p in self.players if p.user == user and p.status in wanted), None)

    def has_played(self, user: int) -> bool:
        return any(player.user == user for player in self.sitters)

    def returning(self, user: int) -> Player | None:
        """Find a person who left, if their seat is still theirs to take back.

        It is not once another person has sat in it, or is due in it with nowhere else to go.
        """
        last = next((p for p in reversed(self.sitters) if p.user == user), None)
        if last is None or last.seat is None or last.status is not Status.LEFT:
            return None
        barred = self.find(user, *SEATED, Status.KICKED)
        room = self.open_seats or self.find(user, Status.WAITING)
        return last if room and self.at(last.seat) is last and not barred else None

    def company(self) -> dict[int, Person]:
        """List who a rematch is for, by id: the last person in each seat, unless kicked."""
        last = (self.at(seat) for seat in range(self.seats))
        return {
            player.user: Person(player.user, player.name, handle=player.handle)
            for player in last
            if player.user and not self.find(player.user, Status.KICKED)
        }

    def of(self, players: Iterable[Player]) -> Self:
        return type(self)(tuple(players), self.hostless)

    def as_of(self, moment: Moment) -> Self:
        """Return the roster as it stood at an earlier moment."""
        return self.of(
            replace(p, status=Status.PRESENT) if p.left_at and moment <= p.left_at else p
            for p in self.players
            if p.from_deal <= moment.deal
        )

    def hosted_by(self, host: Player) -> Self:
        return self.of(replace(player, host=player is host) for player in self.players)

    def is_host(self, person: Person) -> bool:
        return any(host and host.user == person.id for host in (self.host, self.own_host))

    def plus(self, player: Player) -> Self:
        return self.of((*self.players, player))

    def minus(self, player: Player) -> Self:
        return self.of(other for other in self.players if other is not player)

    def changing(self, player: Player, changed: Player) -> Self:
        return self.of(changed if other is player else other for other in self.players)

    def changing_each(self, change: Callable[[Player], Player]) -> Self:
        return self.of(map(change, self.players))

    def playing_on(self) -> Self:
        """Withdraw every agreement to stop."""
        return self.changing_each(lambda player: replace(player, stopping=False))

    def after_a_deal(self) -> Self:
        return self.changing_each(
            lambda player: (
                replace(player, finished_a_deal=True)
                if player.status is Status.PRESENT and not player.no_show
                else player
            )
        )

    def closed_up(self) -> Self:
        """Number the seats afresh, after someone has left the lobby."""
        numbers = iter(range(len(self.players)))
        return self.of(replace(p, seat=next(numbers) if p.seated else None) for p in self.players)

    def hosted(self) -> Self:
        """Give the table a new host, if its own has gone."""
        if self.own_host or self.hostless or not self.people:
            return self
        return self.hosted_by(self.host or self.people[0])
