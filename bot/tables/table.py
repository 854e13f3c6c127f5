"""Everything that is true of one table at one moment."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum, auto
from functools import cached_property
from typing import Self

from bot.games.game import AnyGame, Level
from bot.games.match import Match
from bot.games.options import Options, Value
from bot.tables.options import TableRules
from bot.tables.refusals import Denied, Why
from bot.tables.roster import Roster

LOBBY_LAPSE = 30 * 60
MATCH_LAPSE = 3 * 24 * 60 * 60
REMINDER_AFTER = 45


class Ending(StrEnum):
    WON = auto()
    FORFEITED = auto()
    """Early, by someone who had a seat."""
    CANCELLED = auto()
    """By a moderator."""
    DESERTED = auto()
    LAPSED = auto()
    GONE = auto()
    """The channel was deleted, or the bot was removed from the server."""
    PARKED = auto()
    """Its stored log would not replay."""


@dataclass(frozen=True, slots=True)
class Setup:
    """What was chosen before the first deal."""

    guild: int
    channel: int
    game: AnyGame = field(repr=False)
    rules: Options
    table_rules: TableRules
    asked: Mapping[str, Value] = field(default_factory=dict)
    """The rules given to /new, which outrank any preset."""
    preset: str | None = None
    level: Level = Level.STEADY
    practice: bool = False

    def under(self, house: Options) -> Self:
        """With the server's rules, the preset laid over them, and what was asked over that."""
        preset = self.game.presets[self.preset] if self.preset else {}
        return replace(self, rules=house.but(preset).but(self.asked))


@dataclass(frozen=True, slots=True)
class Clock:
    """Times are seconds since the Unix epoch."""

    turn_began: float
    active_at: float
    """When a person last moved, or last did anything in the lobby."""
    reminded: bool = False
    paused_at: float | None = None
    no_access: bool = False
    """The pause is because the bot cannot post in the channel."""

    def restarted(self, now: float) -> Self:
        return replace(self, turn_began=now, reminded=False)


@dataclass(frozen=True)
class Table:
    id: int
    setup: Setup
    roster: Roster
    clock: Clock
    match: Match | None = field(default=None, repr=False)
    """None in the lobby."""
    ending: Ending | None = None
    forfeit: int | None = None
    """The seat that ended the match early, or stalled it until it lapsed."""
    version: int = 0
    """Goes up with each change, so that a second writer is noticed."""
    requests: tuple[int, ...] = ()
    """The latest requests carried out, so that one delivered twice is carried out once."""

    @property
    def hints(self) -> bool:
        allowed = self.setup.table_rules.hints
        casual = allowed == "casual" and bool(self.roster.computers)
        return self.setup.practice or allowed == "always" or casual

    @property
    def rated(self) -> bool:
        return not (self.hints or self.roster.computers)

    @cached_property
    def turn(self) -> int | None:
        return self.match.turn if self.match and not self.ending else None

    @property
    def deal_number(self) -> int:
        return len(self.match.log) if self.match else 0

    @property
    def deals_finished(self) -> int:
        return len(self.match.scores) if self.match else 0

    @cached_property
    def running(self) -> bool:
        """False while paused, and while computers hold every seat."""
        attended = any(player.at_the_table for player in self.roster.players)
        return self.turn is not None and self.clock.paused_at is None and attended

    @cached_property
    def awaited(self) -> int | None:
        """The person whose move it is, if it is a person's."""
        if self.turn is None or not self.running:
            return None
        player = self.roster.at(self.turn)
        return player.user if player.at_the_table else None

    @property
    def deadline(self) -> float | None:
        seconds = self.setup.table_rules.turn_seconds
        return self.clock.turn_began + seconds if seconds and self.awaited else None

    @property
    def reminder_at(self) -> float | None:
        if not self.awaited or self.clock.reminded:
            return None
        seconds = self.setup.table_rules.turn_seconds
        return self.clock.turn_began + min(
            REMINDER_AFTER, seconds / 2 if seconds else REMINDER_AFTER
        )

    @property
    def lapses_at(self) -> float:
        return self.clock.active_at + (MATCH_LAPSE if self.match else LOBBY_LAPSE)

    def stamp(self, seat: int) -> str:
        """Changes when this seat moves or a deal begins, and not when another seat moves."""
        return f"{self.deal_number}.{self.match.moves_made[seat] if self.match else 0}"

    def require_open(self) -> None:
        if self.ending:
            raise Denied(Why.OVER, game=self.setup.game)

    def require_match(self) -> Match:
        """The match, whether it is in play or over."""
        if self.match is None:
            self.require_open()
            raise Denied(Why.NOT_STARTED)
        return self.match
