"""Who is at a table, and who has been. Nothing else in a match names a person."""

from dataclasses import dataclass, replace
from enum import StrEnum, auto
from typing import Self

from bot.tables.refusals import Denied, Why


@dataclass(frozen=True, slots=True)
class Person:
    """Someone who asks for something."""

    id: int
    name: str
    moderator: bool = False


class Status(StrEnum):
    PRESENT = auto()
    AWAY = auto()
    """The seat is still theirs, but a computer is holding it."""
    WAITING = auto()
    """They take the seat at the next deal."""
    LEFT = auto()
    KICKED = auto()


@dataclass(frozen=True, slots=True)
class Player:
    seat: int | None
    """None for someone who was kicked before they had one."""
    user: int | None = None
    """None for a computer, and for someone who asked to be forgotten."""
    name: str = ""
    computer: bool = False
    status: Status = Status.PRESENT
    host: bool = False
    from_deal: int = 1
    """Later than the first for a substitute."""
    timeouts: int = 0
    """Turns missed in a row."""

    @property
    def seated(self) -> bool:
        return self.status in (Status.PRESENT, Status.AWAY)

    @property
    def at_the_table(self) -> bool:
        """A person who is making their own moves."""
        return not self.computer and self.status is Status.PRESENT


@dataclass(frozen=True, slots=True)
class Roster:
    players: tuple[Player, ...]
    """Those who left are in the order of their leaving."""

    @property
    def seats(self) -> int:
        return len({player.seat for player in self.players} - {None})

    @property
    def people(self) -> tuple[Player, ...]:
        """The people who have a seat, present or away."""
        return tuple(player for player in self.players if player.seated and not player.computer)

    @property
    def computers(self) -> tuple[Player, ...]:
        return tuple(player for player in self.players if player.computer)

    @property
    def host(self) -> Player | None:
        return next((player for player in self.people if player.host), None)

    @property
    def waiting(self) -> tuple[Player, ...]:
        return tuple(player for player in self.players if player.status is Status.WAITING)

    @property
    def open_seats(self) -> tuple[int, ...]:
        taken = {player.seat for player in self.players if player.seated or player in self.waiting}
        return tuple(seat for seat in range(self.seats) if seat not in taken)

    def at(self, seat: int) -> Player:
        """Whose seat it is or, if it is vacated, whose it was last."""
        sitters = [p for p in self.players if p.seat == seat and p.status is not Status.WAITING]
        return next((player for player in sitters if player.seated), sitters[-1])

    def find(self, user: int, *statuses: Status) -> Player | None:
        """A person who has a seat or, when `statuses` are given, one of those."""
        wanted = statuses or (Status.PRESENT, Status.AWAY)
        return next((p for p in self.players if p.user == user and p.status in wanted), None)

    def seat_of(self, user: int) -> int:
        player = self.find(user)
        if player is None or player.seat is None:
            raise Denied(
                Why.SEATED_NEXT_DEAL if self.find(user, Status.WAITING) else Why.NOT_SEATED
            )
        return player.seat

    def has_played(self, user: int) -> bool:
        sitters = (player for player in self.players if player.status is not Status.WAITING)
        return any(player.user == user and player.seat is not None for player in sitters)

    def as_of(self, deal: int) -> Self:
        """Without the substitutes who came after that deal."""
        return type(self)(tuple(player for player in self.players if player.from_deal <= deal))

    def hosted_by(self, host: Player) -> Self:
        return type(self)(tuple(replace(player, host=player is host) for player in self.players))

    def is_host(self, person: Person) -> bool:
        return self.host is not None and self.host.user == person.id

    def plus(self, player: Player) -> Self:
        return type(self)((*self.players, player))

    def minus(self, player: Player) -> Self:
        return type(self)(tuple(other for other in self.players if other is not player))

    def changing(self, player: Player, changed: Player) -> Self:
        return type(self)(tuple(changed if other is player else other for other in self.players))

    def closed_up(self) -> Self:
        """With the seats numbered afresh, after someone has left the lobby."""
        numbers = iter(range(len(self.players)))
        return type(self)(
            tuple(replace(p, seat=next(numbers) if p.seated else None) for p in self.players)
        )

    def hosted(self) -> Self:
        """With a host who is present, if anyone is."""
        candidates = [player for player in self.people if player.at_the_table] or self.people
        if not candidates or self.host in candidates:
            return self
        return self.hosted_by(candidates[0])
