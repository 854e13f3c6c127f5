"""A weekly night: skipping one, stopping the series, and the night that follows each."""

from dataclasses import replace
from datetime import datetime, time
from zoneinfo import ZoneInfo

from bot.competitions.calendar.moments import next_time
from bot.competitions.tournaments import steps
from bot.competitions.tournaments.tournament import (
    Entrant,
    Finish,
    Removal,
    Start,
    Tournament,
    Weekly,
)
from bot.tables.refusals import Denied, Why
from bot.tables.roster import Person
from bot.tables.setup import Setup

MOST_EMPTY = 3


def beginning_at(first: datetime) -> Weekly:
    return Weekly(str(first.tzinfo), first.weekday(), first.hour, first.minute)


def skip(tournament: Tournament, now: float, by: Person) -> Tournament:
    _require_series(tournament)
    if tournament.rounds:
        raise Denied(Why.NIGHT_BEGUN)
    return steps.call_off(tournament, now, by)


def stop(tournament: Tournament, now: float, by: Person) -> Tournament:
    """Stop the series. A night that has begun is played out, and one that has not is called off."""
    _require_series(tournament)
    last = make_the_last(tournament, now)
    return last if last.rounds else steps.call_off(last, now, by)


def make_the_last(tournament: Tournament, now: float) -> Tournament:
    weekly = tournament.plan.weekly
    if weekly is None or weekly.stopped or tournament.ending:
        return tournament
    return replace(tournament, plan=replace(tournament.plan, weekly=replace(weekly, stopped=True)))


def goes_on(tournament: Tournament) -> bool:
    """Whether another night follows this one, as things stand."""
    weekly = tournament.plan.weekly
    running = weekly is not None and not weekly.stopped and tournament.ending is not Finish.GONE
    return running and empty_nights(tournament) < MOST_EMPTY


def empty_nights(tournament: Tournament) -> int:
    """Count those in a row that too few came to. One that was skipped or missed is passed over."""
    before = tournament.plan.weekly.empty if tournament.plan.weekly else 0
    sittings = [sitting for each in tournament.rounds for sitting in each.sittings]
    if any(len(sitting.gone) < len(sitting.places) for sitting in sittings):
        return 0
    passed_over = tournament.ending in (None, Finish.ENDED) or tournament.plan.start is Start.MISSED
    return before if passed_over else before + 1


def following(over: Tournament, new_id: int, setup: Setup) -> Tournament:
    """Open the night after one that is over. Its organiser runs it, and nobody is entered yet."""
    plan, organiser, weekly = over.plan, over.organiser, over.plan.weekly
    assert weekly
    after, hour = max(over.active_at, plan.starts_at or 0), time(weekly.hour, weekly.minute)
    plan = replace(
        plan,
        starts_at=next_time(hour, after, ZoneInfo(weekly.zone), weekly.weekday),
        start=Start.BY_ITSELF,
        weekly=replace(weekly, empty=empty_nights(over)),
    )
    barred = Removal.BARRED if organiser.removed is Removal.BARRED else None
    first = Entrant(organiser.user, organiser.name, organiser.handle, playing=False, removed=barred)
    return Tournament(new_id, setup, plan, (first,), over.active_at)


def _require_series(tournament: Tournament) -> None:
    tournament.require_open()
    if not goes_on(tournament):
        raise Denied(Why.NOT_WEEKLY)
