"""What is settled before the first deal. Tables of every kind differ in this, and only in this."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from datetime import date
from typing import NamedTuple, Self, get_args

from bot.games.cards import Card
from bot.games.game import AnyGame, Level
from bot.games.options import Options, Value
from bot.tables.clock import Timing, TurnTime
from bot.tables.options import Hints, Language, TableRules
from bot.tables.refusals import Denied, Why

_SOLO_WAITS = 30 * 24 * 60 * 60


class Channel(NamedTuple):
    """A channel or thread. A DM is a channel of server 0."""

    server: int
    id: int
    parent: int | None = None
    """For a thread, its channel."""
    private: bool = False
    """Whether it is a thread that only its own members can see."""


@dataclass(frozen=True, slots=True)
class Decks:
    """By default each deck is shuffled when it is needed, and computers break ties by chance."""

    given: tuple[tuple[Card, ...], ...] = field(default=(), repr=False)
    """For the first deals."""
    seed: int | None = field(default=None, repr=False)
    """With one, the same choices always meet the same dealer and the same replies."""
    only: bool = False
    """Whether the match ends with the last of those given, whatever its rules say."""

    @property
    def length(self) -> int | None:
        """The deals in a match, if that is for the decks to say."""
        return len(self.given) if self.only else None


@dataclass(frozen=True, slots=True)
class Stakes:
    """What a match counts for, and whether it has hints."""

    server: int = 0
    """The server whose records it goes into and, if it is fit, whose ratings. 0 for none."""
    hints: Hints = "casual"
    practice: bool = False
    """Open hands and hints, and it counts for nothing."""
    friendly: bool = False
    """The host has turned hints on."""
    rated: bool = True
    """False if the host has chosen that it is not, even between people and with no hints."""

    @property
    def hints_in_force(self) -> Hints:
        return "always" if self.practice or self.friendly else self.hints

    def gives_hints(self, *, computers: bool) -> bool:
        """Whether it would have them even if it were no friendly."""
        return self.practice or self.hints == "always" or (self.hints == "casual" and computers)


@dataclass(frozen=True, slots=True)
class Fixture:
    """Which of a tournament's tables this is. There is only ever one for each."""

    tournament: int
    channel: int
    """The tournament's."""
    round: int
    number: int
    """Both from 1."""
    play_off: bool = False


@dataclass(frozen=True, slots=True)
class TablePolicy:
    """Who runs a table, and what it does about those who are not there."""

    hosted: bool = True
    """Otherwise only moderators run it."""
    drawn_in: int | None = None
    """The channel in which its players were drawn, if it takes nobody else."""
    waits: bool = True
    """Whether play stops while everyone is away, or the bot is shut out of its channel."""
    always_placed: bool = False
    """Whether it has a result however it ends, with all who went or never came sharing last."""


_ORDINARY = TablePolicy()


@dataclass(frozen=True, slots=True)
class Setup:
    """All that is settled before the first deal. By default only its players know of it."""

    game: AnyGame = field(repr=False)
    rules: Options
    decks: Decks = field(default_factory=Decks)
    stakes: Stakes = field(default_factory=Stakes)
    timing: Timing = field(default_factory=Timing)
    language: Language = "en"
    auto_pass: bool = False
    asked: Mapping[str, Value] = field(default_factory=dict)
    """The rules given to /new, which outrank any preset."""
    preset: str | None = None
    displaced: Mapping[str, Value] = field(default_factory=dict)
    """The house rules that the preset covers, which come back if it is taken off."""
    level: Level = Level.STEADY
    fixture: Fixture | None = None
    daily: date | None = None
    """The date whose daily this is its host's one attempt at."""
    invited_only: bool = False
    """Whether a seat is only for someone who is invited."""
    server: int = 0
    """The server that holds it. Its bars and limits apply, and its shard's process keeps time."""
    channel: int = 0
    """The channel or thread that has its public message. 0 if it has none."""
    seen_from: int = 0
    """Whoever can see this channel can see the table. With 0, only its players can."""

    @property
    def shared(self) -> bool:
        """Whether others can see it. Dailies apart, a host has one unshared table of each game."""
        return bool(self.seen_from)

    def in_channel(self, channel: Channel) -> Self:
        """Return it as an ordinary table: posted in a channel, seen from it, and counted there."""
        return replace(
            self,
            server=channel.server,
            channel=channel.id,
            seen_from=channel.id if channel.private else channel.parent or channel.id,
            stakes=replace(self.stakes, server=channel.server),
        )

    @property
    def policy(self) -> TablePolicy:
        """How the table is run. Others wait for a fixture's result, so nothing may hold it up."""
        if self.fixture is None:
            return _ORDINARY
        return TablePolicy(
            hosted=False, drawn_in=self.fixture.channel, waits=False, always_placed=True
        )

    @property
    def can_stop(self) -> bool:
        """Whether its players can agree to stop early."""
        return self.shared and self.policy.hosted

    def without_decks(self) -> Self:
        """Drop the cards and the seed, so that it is fit for a view."""
        return replace(self, decks=Decks())

    def with_preset(self, preset: str | None) -> Self:
        """Lay a preset over the table's house rules, and under what was asked."""
        if preset is not None and preset not in self.game.presets:
            raise Denied(Why.RULE_GONE)
        old, new = (
            self.rules.with_implied(self.game.presets.get(name or "", {}))
            for name in (self.preset, preset)
        )
        house = self.game.rules.model_validate(
            self.rules.model_dump(exclude=set(old)) | dict(self.displaced)
        )
        return replace(
            self,
            rules=house.but(new).but(self.asked),
            preset=preset,
            displaced=house.model_dump(include=set(new), exclude_defaults=True),
        )

    def with_level(self, level: Level) -> Self:
        if level not in self.game.computers:
            raise Denied(Why.RULE_GONE)
        return replace(self, level=Level(level))

    def with_clock(self, turn: TurnTime) -> Self:
        if turn not in get_args(TurnTime):
            raise Denied(Why.RULE_GONE)
        return replace(self, timing=replace(self.timing, turn=turn))

    def with_hints(self, friendly: bool) -> Self:
        """Turn hints on for a friendly, or leave them as the server has them."""
        if friendly and self.stakes.hints == "never":
            raise Denied(Why.NO_FRIENDLIES)
        return replace(self, stakes=replace(self.stakes, friendly=friendly))

    def with_rating(self, rated: bool) -> Self:
        return replace(self, stakes=replace(self.stakes, rated=rated))

    def for_one(self) -> Self:
        """Make it a solo match under the same rules."""
        return replace(
            self,
            server=0,
            channel=0,
            seen_from=0,
            stakes=Stakes(hints="always"),
            timing=Timing(turn="off", paced=False, lobby_lapse=None, lapse=_SOLO_WAITS),
        )

    def with_table_rules(self, rules: TableRules) -> Self:
        return replace(
            self,
            stakes=replace(self.stakes, hints=rules.hints),
            timing=replace(self.timing, turn=rules.clock),
            language=rules.language,
            auto_pass=rules.auto_pass,
        )

    @property
    def table_rules(self) -> TableRules:
        """The parts that a server chooses, under the names that it knows them by."""
        return TableRules(
            clock=self.timing.turn,
            auto_pass=self.auto_pass,
            hints=self.stakes.hints,
            language=self.language,
        )
