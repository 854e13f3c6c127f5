"""Tournaments: what an entrant does, and what an organiser does."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import datetime
from functools import partial
from typing import NamedTuple

from bot.app.access import UseCases, require_manager, require_server, unasked, under_house_rules
from bot.app.actor import Actor
from bot.app.parts import Stored
from bot.competitions.calendar.reading import one_time, readings
from bot.competitions.tournaments import steps, weekly
from bot.competitions.tournaments.pairing import seats_everybody
from bot.competitions.tournaments.tournament import MOST_ROUNDS, Plan, Start, Tournament
from bot.games.game import AnyGame
from bot.games.options import Value
from bot.games.registry import GAMES
from bot.tables import seats
from bot.tables.clock import TurnTime
from bot.tables.refusals import Denied, Why
from bot.tables.roster import Person, Status
from bot.tables.setup import Channel, Setup

CLOCKS: tuple[TurnTime, ...] = "2m", "30s", "10m"
ROUNDS = range(1, MOST_ROUNDS + 1)
STARTS_IN = range(7 * 24 * 60 + 1)
LONGEST_NAME = 40
TOURNAMENT_GAMES = {name: game for name, game in GAMES.items() if seats_everybody(game.seats)}


@dataclass(frozen=True)
class NewTournament:
    """What an organiser asks for."""

    game: AnyGame
    rounds: int = Plan().rounds
    seats: int | None = None
    length: Mapping[str, Value] = field(default_factory=dict)
    """The rule that sets the length of each match."""
    clock: TurnTime = CLOCKS[0]
    hints: bool = False
    starts_in: int | None = None
    """In minutes."""
    at: str | int | None = None
    """The time of a night: as it was typed, or as a timestamp."""
    weekly: bool = False
    name: str = ""


class Whereabouts(NamedTuple):
    """A tournament, for telling a person where they are to play."""

    tournament: Tournament
    kicked: bool
    """Whether they were kicked from their table of this round."""


class Tournaments(UseCases):
    """Entering and organising. The runner then brings the tables into line."""

    async def get(self, actor: Actor, tournament_id: int) -> tuple[Tournament, Person]:
        """Return a tournament, and the actor with their powers in it."""
        tournament = await self._tournament(actor, tournament_id)
        return tournament, actor.person_in(tournament.setup.channel)

    async def with_results(self, actor: Actor, tournament_id: int) -> Tournament:
        tournament = await self._tournament(actor, tournament_id)
        if not tournament.scored_rounds:
            raise Denied(Why.NO_FINISHED_ROUND)
        return tournament

    async def open(self, actor: Actor, asked: NewTournament) -> Tournament:
        """Open one where the actor is, as its organiser and first entrant. Raises WhichTime."""
        require_server(actor)
        if asked.weekly:
            require_manager(actor, Why.WEEKLY_FOR_MANAGERS)
        in_range = asked.rounds in ROUNDS and (asked.starts_in or 0) in STARTS_IN
        if not (in_range and asked.clock in CLOCKS and asked.game.name in TOURNAMENT_GAMES):
            raise Denied(Why.RULE_GONE)
        setup, plan = await self._as_asked(actor, asked), await self._plan(actor, asked)
        await actor.channels.require_tournament_access()
        plan = await self._timed(actor, asked, plan)
        await self._remember_language(actor)
        return await self._tournaments.open(setup, plan, actor.person)

    async def times(self, actor: Actor, typed: str) -> list[datetime]:
        """List the times that could be meant, in the server's zone. Raises Denied if none is."""
        zone = (await self._stored.calendars.of(actor.server)).zone
        return readings(typed, self._tables.now(), zone)

    async def join(self, actor: Actor, tournament_id: int) -> Whereabouts:
        """Enter, and take back a seat at this round's table if they had one."""
        tournament = await self._tournament(actor, tournament_id)
        await self._require_sight(actor, tournament.setup)
        await self._remember_language(actor)
        step = partial(steps.join, person=actor.person, keep_name=not actor.server)
        tournament = await self._tournaments.change(tournament_id, step)
        if (sitting := tournament.sitting_of(actor.id)) and sitting.venue:
            sit_down = partial(seats.join, person=actor.person)
            # The table may be over, or have kicked them. Then they play from the next round.
            with suppress(Denied):
                await self._tables.change(sitting.venue.table, sit_down)
        actor.observer.committed()
        return await self._whereabouts(actor, tournament)

    async def leave(
        self,
        actor: Actor,
        tournament_id: int,
        confirm: Callable[[Tournament, bool], None] = unasked,
    ) -> Tournament:
        """Leave. Where that has a cost, `confirm` is told whether they are at a table."""

        def step(tournament: Tournament, now: float) -> Tournament:
            after = steps.leave(tournament, now, actor.person)
            at_a_table = tournament.sitting_of(actor.id) is not None
            if at_a_table or not tournament.rounds_to_come:
                confirm(tournament, at_a_table)
            return after

        await self._tournament(actor, tournament_id)
        return await self._tournaments.change(tournament_id, step)

    async def whereabouts(self, actor: Actor, tournament_id: int) -> Whereabouts:
        return await self._whereabouts(actor, await self._tournament(actor, tournament_id))

    async def directions(self, actor: Actor, last_at: Setup | None) -> Whereabouts | None:
        """Find the tournament of an entrant whose command found no table, or one that is over."""
        fixture = last_at and last_at.fixture
        channel = fixture.channel if fixture else actor.here.id
        for tournament in await self._parts.tournaments_of(actor.id):
            meant = tournament.setup.channel == channel or not actor.server
            if meant and tournament.rounds and (fixture or tournament.is_playing(actor.id)):
                return await self._whereabouts(actor, tournament)
        return None

    async def start(
        self, actor: Actor, tournament_id: int, confirm: Callable[[Tournament], None] = unasked
    ) -> tuple[Tournament, bool]:
        """Draw the next round, or take back a pause. Also returns whether a round was drawn.

        `confirm` is asked before a night is started ahead of its time.
        """

        def step(tournament: Tournament, now: float) -> Tournament:
            after = steps.start(tournament, now, by, self._parts.rng)
            _require_manager_of_series(actor, tournament, now)
            if not tournament.rounds and now < (tournament.plan.night_at or 0):
                confirm(tournament)
            return after

        before, by = await self.get(actor, tournament_id)
        after = await self._tournaments.change(tournament_id, step, slow=True)
        return after, len(after.rounds) > len(before.rounds)

    async def pause(self, actor: Actor, tournament_id: int) -> Tournament:
        _before, by = await self.get(actor, tournament_id)
        return await self._tournaments.change(tournament_id, partial(steps.pause, by=by))

    async def kick(self, actor: Actor, tournament_id: int, user: int) -> Tournament:
        _before, by = await self.get(actor, tournament_id)
        return await self._tournaments.change(tournament_id, partial(steps.kick, by=by, user=user))

    async def end(
        self, actor: Actor, tournament_id: int, confirm: Callable[[Tournament], None] = unasked
    ) -> Tournament:
        """End it early. `confirm` is asked once it has begun, or if it is a night."""

        def step(tournament: Tournament, now: float) -> Tournament:
            after = steps.end(tournament, now, by)
            _require_manager_of_series(actor, tournament, now)
            if tournament.rounds or tournament.plan.night_at:
                confirm(tournament)
            return after

        _before, by = await self.get(actor, tournament_id)
        return await self._tournaments.change(tournament_id, step)

    async def skip(
        self, actor: Actor, tournament_id: int, confirm: Callable[[Tournament], None] = unasked
    ) -> Tournament:
        """Call off a weekly night that has not begun, which opens the next."""
        return await self._as_manager(actor, tournament_id, weekly.skip, confirm)

    async def stop_series(
        self, actor: Actor, tournament_id: int, confirm: Callable[[Tournament], None] = unasked
    ) -> Tournament:
        return await self._as_manager(actor, tournament_id, weekly.stop, confirm)

    async def _as_manager(
        self,
        actor: Actor,
        tournament_id: int,
        change: Callable[[Tournament, float, Person], Tournament],
        confirm: Callable[[Tournament], None],
    ) -> Tournament:
        def step(tournament: Tournament, now: float) -> Tournament:
            after = change(tournament, now, actor.person)
            confirm(tournament)
            return after

        require_manager(actor, Why.WEEKLY_FOR_MANAGERS)
        await self._tournament(actor, tournament_id)
        return await self._tournaments.change(tournament_id, step)

    async def _whereabouts(self, actor: Actor, tournament: Tournament) -> Whereabouts:
        if (sitting := tournament.sitting_of(actor.id)) and sitting.venue:
            with suppress(Denied):
                roster = (await self._tables.get_or_park(sitting.venue.table)).roster
                return Whereabouts(tournament, roster.find(actor.id, Status.KICKED) is not None)
        return Whereabouts(tournament, kicked=False)

    async def _as_asked(self, actor: Actor, asked: NewTournament) -> Setup:
        game = asked.game
        if wrong := asked.length.keys() - game.round_length:
            raise Denied(Why.NOT_ITS_LENGTH, game=game, wrong=min(wrong))
        setup = await self._setup(actor, game, {**game.round_length, **asked.length})
        return setup.with_clock(asked.clock).with_hints(asked.hints).in_channel(actor.here)

    async def _plan(self, actor: Actor, asked: NewTournament) -> Plan:
        game, name = asked.game, " ".join(asked.name.split())
        size = asked.seats or min(max(Plan().seats, game.seats[0]), game.seats[-1])
        if size not in game.seats:
            raise Denied(Why.NOT_ITS_SEATS, game=game, span=game.seats)
        if len(name) > LONGEST_NAME:
            raise Denied(Why.NAME_TOO_LONG, most=LONGEST_NAME)
        capacity = steps.capacity(game, size, await self._tables.require_room(actor.server))
        return Plan(asked.rounds, size, capacity=capacity, name=name)

    async def _timed(self, actor: Actor, asked: NewTournament, plan: Plan) -> Plan:
        at, minutes, now = asked.at, asked.starts_in, self._tables.now()
        if at is None and asked.weekly:
            raise Denied(Why.WEEKLY_NEEDS_A_TIME)
        if at is None:
            return plan if minutes is None else replace(plan, starts_at=now + 60 * minutes)
        if minutes is not None:
            raise Denied(Why.TWO_TIMES)
        zone = (await self._stored.calendars.of(actor.server)).zone
        first = one_time(at, now, zone)
        series = weekly.beginning_at(first) if asked.weekly else None
        return replace(plan, starts_at=first.timestamp(), start=Start.BY_ITSELF, weekly=series)


def _require_manager_of_series(actor: Actor, tournament: Tournament, now: float) -> None:
    """Refuse a moderator, or an entrant who has become organiser, what only a manager may do."""
    if tournament.is_for_managers(now):
        require_manager(actor, Why.WEEKLY_FOR_MANAGERS)


async def renewed(stored: Stored, setup: Setup) -> Setup:
    """Return a tournament's setup as it was asked for, under the house rules now in force."""
    new = await under_house_rules(stored, setup.server, setup.game, setup.asked)
    friendly = setup.stakes.friendly and new.stakes.hints != "never"
    here = Channel(setup.server, setup.channel)
    return new.with_clock(setup.timing.turn).with_hints(friendly).in_channel(here)
