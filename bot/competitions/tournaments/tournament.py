"""One state of a tournament, and how far its tables have got. None of it is secret."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from enum import Enum, StrEnum, auto
from typing import NamedTuple

from bot.games.game import Scores
from bot.tables.refusals import Denied, Why
from bot.tables.roster import Person
from bot.tables.setup import Channel, Fixture, Setup
from bot.tables.table import Table

MOST_ENTRANTS = 120
MOST_ROUNDS = 10
BREAK = 60
REMINDER = 15 * 60
"""Seconds before a night at which people are reminded of it."""
UNSTARTED_LAPSE = 2 * 60 * 60
_WAITING_LAPSE = 7 * 24 * 60 * 60
_WEEKLY_WAITING_LAPSE = 5 * 24 * 60 * 60
"""Shorter, as the next night opens only when this one has ended."""


class Start(StrEnum):
    """How a tournament gets to its first round."""

    BY_HAND = auto()
    BY_ITSELF = auto()
    """It is a night: it has a time, and does not hold its channel until then."""
    MISSED = auto()
    """It is a night whose time passed while the bot was down, so it is left to its organiser."""


@dataclass(frozen=True, slots=True)
class Weekly:
    """When a series of nights is held, by the clocks of the zone in which it was set."""

    zone: str
    weekday: int
    """From 0, for Monday."""
    hour: int
    minute: int
    empty: int = 0
    """How many nights in a row before this one were not played, as too few came."""
    stopped: bool = False


@dataclass(frozen=True, slots=True)
class Plan:
    """What an organiser settles about a tournament's rounds and tables."""

    rounds: int = 3
    seats: int = 4
    """The size that its tables should be nearest to."""
    starts_at: float | None = None
    capacity: int = MOST_ENTRANTS
    """Less, if the server had room for too few tables."""
    start: Start = Start.BY_HAND
    weekly: Weekly | None = None
    name: str = ""
    """As it was typed, so it is not escaped."""

    @property
    def night_at(self) -> float | None:
        return None if self.start is Start.BY_HAND else self.starts_at


class Removal(StrEnum):
    """Why an entrant was taken out."""

    KICKED = auto()
    """They cannot enter again."""
    BARRED = auto()
    """They can enter again once the server has unbarred them."""


@dataclass(frozen=True, slots=True)
class Entrant:
    """A person who has entered a tournament, whether they still play or not."""

    user: int | None
    """None for someone who asked to be forgotten."""
    name: str
    handle: str = ""
    playing: bool = True
    """Whether they are to be seated in the next round."""
    joined_in: int = 0
    """How many rounds had been drawn when they last joined."""
    champion: bool = False
    removed: Removal | None = None


class Venue(NamedTuple):
    """The table at which a sitting is played, and its thread."""

    table: int
    thread: int


@dataclass(frozen=True, slots=True)
class Sitting:
    """One table of one round."""

    entrants: tuple[int, ...]
    """By their numbers, in the order of their seats."""
    places: tuple[int, ...] = ()
    """For each seat, from 1, once its result is in."""
    gone: tuple[int, ...] = ()
    """The seats whose players left, were kicked or missed every turn."""
    unfinished: tuple[int, ...] = ()
    """The seats whose players finished no deal."""
    venue: Venue | None = None
    """Once its table has been opened."""
    void: bool = False
    """A referee has voided its match."""


@dataclass(frozen=True, slots=True)
class Round:
    """The sittings that are played at the same time."""

    sittings: tuple[Sitting, ...]
    play_off: bool = False

    @property
    def finished(self) -> bool:
        return all(sitting.places for sitting in self.sittings)


class Stage(Enum):
    """How far a tournament has got."""

    ENTRY = auto()
    ROUND = auto()
    BREAK = auto()
    OVER = auto()


class Finish(StrEnum):
    """How a tournament came to an end."""

    PLAYED = auto()
    SHORT = auto()
    """Only one person was left to play the next round."""
    DESERTED = auto()
    ENDED = auto()
    LAPSED = auto()
    GONE = auto()


@dataclass(frozen=True, slots=True)
class Tournament:
    """One state of a tournament."""

    id: int
    setup: Setup
    """Of every table, but for its channel, which here is the tournament's own."""
    plan: Plan
    entrants: tuple[Entrant, ...]
    """In order of entry. Nobody is ever taken off the list, so their numbers last."""
    active_at: float
    """What its deadlines count from. Downtime moves it on.

    That is its start time or else its latest entry, and then each draw, result, pause or ending.
    """
    rounds: tuple[Round, ...] = ()
    paused: bool = False
    nudged: bool = False
    """Its start time has come."""
    blocker: Why | None = None
    """Why the tables of this round cannot be opened."""
    ending: Finish | None = None
    organised_by: int = 0
    """An entrant's number, whether they are playing or not."""
    ended_by: int | None = None
    """The number of the entrant who ended it early, if an entrant did."""
    kick_codes: tuple[int, ...] = ()
    """While it is open, a code for each person who was kicked and has been forgotten."""
    ruled_by: tuple[int, ...] = ()
    """Likewise, one for each who has kicked or ended a table since it began. They cannot enter."""
    void: bool = False
    version: int = 0

    @property
    def stage(self) -> Stage:
        if self.ending:
            return Stage.OVER
        if not self.rounds:
            return Stage.ENTRY
        return Stage.BREAK if self.rounds[-1].finished else Stage.ROUND

    @property
    def organiser(self) -> Entrant:
        return self.entrants[self.organised_by]

    @property
    def has_title(self) -> bool:
        return not self.void and any(entrant.champion for entrant in self.entrants)

    @property
    def voidable(self) -> bool:
        return bool(self.ending and self.rounds)

    @property
    def rated(self) -> bool:
        stakes = self.setup.stakes
        return not (stakes.friendly or stakes.gives_hints(computers=False))

    @property
    def playing(self) -> list[int]:
        return [number for number, entrant in enumerate(self.entrants) if entrant.playing]

    @property
    def field(self) -> list[int]:
        """Everyone who is playing or has been drawn to play."""
        drawn = (n for each in self.rounds for sitting in each.sittings for n in sitting.entrants)
        return sorted({*self.playing, *drawn})

    @property
    def scored_rounds(self) -> list[Round]:
        return [each for each in self.rounds if each.finished and not each.play_off]

    @property
    def rounds_to_come(self) -> int:
        """How many rounds are yet to be drawn, not counting a play-off."""
        return max(0, self.plan.rounds - len(self.rounds))

    @property
    def latest_tables(self) -> dict[Fixture, Sitting]:
        if not self.rounds:
            return {}
        latest, channel = self.rounds[-1], self.setup.channel
        return {
            Fixture(self.id, channel, len(self.rounds), number, latest.play_off): sitting
            for number, sitting in enumerate(latest.sittings, 1)
        }

    @property
    def unreported(self) -> dict[Fixture, Sitting]:
        """The tables of the latest round whose results are not in."""
        return {fixture: each for fixture, each in self.latest_tables.items() if not each.places}

    @property
    def opening_tables(self) -> bool:
        return not (self.ending or all(sitting.venue for sitting in self.unreported.values()))

    @property
    def next_round_at(self) -> float | None:
        return self.active_at + BREAK if self.stage is Stage.BREAK and not self.paused else None

    @property
    def lapses_at(self) -> float:
        if self.rounds:
            return self.active_at + (_WEEKLY_WAITING_LAPSE if self.plan.weekly else _WAITING_LAPSE)
        return max(self.plan.starts_at or 0, self.active_at) + UNSTARTED_LAPSE

    @property
    def nudge_at(self) -> float | None:
        return None if self.rounds or self.nudged else self.plan.starts_at

    @property
    def next_deadline(self) -> float:
        return min(filter(None, (self.nudge_at, self.next_round_at, self.lapses_at)))

    def is_far_off(self, now: float) -> bool:
        """Whether it is a night that is not about to begin, and so leaves its channel free."""
        return self.stage is Stage.ENTRY and now < (self.plan.night_at or 0) - REMINDER

    def is_for_managers(self, now: float) -> bool:
        """Whether starting or ending it now would put a weekly night off its schedule."""
        series = self.plan.weekly
        running = series is not None and not series.stopped
        return running and self.stage is Stage.ENTRY and now < (self.plan.starts_at or 0)

    def is_due_to_start(self, now: float) -> bool:
        """Whether it is a night that starts as soon as it has enough entrants."""
        waiting = self.stage is Stage.ENTRY and self.plan.start is Start.BY_ITSELF
        return waiting and now >= (self.plan.starts_at or 0)

    def number_of(self, user: int) -> int | None:
        return next((n for n, entrant in enumerate(self.entrants) if entrant.user == user), None)

    @property
    def users(self) -> set[int]:
        """The id of everyone who has entered, even if they have left."""
        return {entrant.user for entrant in self.entrants if entrant.user}

    def is_playing(self, user: int) -> bool:
        return self.number_of(user) in self.playing

    def sitting_of(self, user: int) -> Sitting | None:
        """Return a person's sitting in the round in play, while its result is not in."""
        number = None if self.ending else self.number_of(user)
        return next((s for s in self.unreported.values() if number in s.entrants), None)

    def is_run_by(self, person: Person) -> bool:
        return person.moderator or self.organiser.user == person.id

    def may_intervene(self, person: Person) -> bool:
        """Whether they may remove an entrant, or pause, end or kick at a table."""
        takes_part = bool(self.rounds) and self.number_of(person.id) in self.field
        return self.is_run_by(person) and not takes_part

    def thread_before(self, fixture: Fixture) -> int | None:
        """Return the thread that the table of the same number had in the round before."""
        earlier = self.rounds[fixture.round - 2].sittings if fixture.round > 1 else ()
        venue = earlier[fixture.number - 1].venue if fixture.number <= len(earlier) else None
        return venue.thread if venue else None

    def setup_at(self, fixture: Fixture, thread: int) -> Setup:
        setup = self.setup
        return replace(
            setup.in_channel(Channel(setup.server, thread, parent=setup.channel)),
            rules=setup.rules.but(setup.game.play_off) if fixture.play_off else setup.rules,
            timing=replace(setup.timing, lobby_lapse=None),
            fixture=fixture,
        )

    def require_open(self) -> None:
        if self.ending:
            raise Denied(Why.TOURNAMENT_OVER)


class TableProgress(NamedTuple):
    """How far one of a tournament's tables has got."""

    scores: tuple[Scores, ...]
    """Of its finished deals."""
    paused: bool


class TournamentView(NamedTuple):
    """A tournament, with the progress of its tables."""

    tournament: Tournament
    progress: Mapping[Fixture, TableProgress]
    """Of the tables that are in play."""


def progress_at(table: Table) -> TableProgress:
    return TableProgress(table.match.scores if table.match else (), table.clock.is_paused)


def tournament_view(tournament: Tournament, known: Callable[[int], Table | None]) -> TournamentView:
    sittings = {} if tournament.ending else tournament.unreported
    tables = {fixture: known(s.venue.table) for fixture, s in sittings.items() if s.venue}
    return TournamentView(tournament, {f: progress_at(t) for f, t in tables.items() if t})
