"""The life of a tournament. Each step gives the next state, or the same object for no change."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import takewhile
from random import Random

from bot.competitions.tournaments import pairing, points
from bot.competitions.tournaments.tournament import (
    MOST_ENTRANTS,
    UNSTARTED_LAPSE,
    Entrant,
    Finish,
    Removal,
    Round,
    Sitting,
    Stage,
    Start,
    Tournament,
)
from bot.games.game import AnyGame
from bot.tables.admission import kick_code
from bot.tables.refusals import Denied, Why
from bot.tables.roster import Person
from bot.tables.setup import Fixture

_LATEST_START = 60 * 60
"""Seconds after a night's time within which a bot that was down still starts it."""


def capacity(game: AnyGame, seats: int, tables: int) -> int:
    """Return the most entrants that so many tables are enough for, however many leave."""

    def fit(people: int) -> bool:
        return len(pairing.table_sizes(people, seats, game.table_sizes(seats))) <= tables

    return max(takewhile(fit, range(game.seats[0], MOST_ENTRANTS + 1)))


def obstacle(tournament: Tournament, user: int) -> Denied | None:
    """Return what stands between a person and playing in it, if anything."""
    number, code = tournament.number_of(user), kick_code(tournament.id, user)
    kicked = number is not None and tournament.entrants[number].removed is Removal.KICKED
    if tournament.ending:
        return no_room(tournament)
    if kicked or code in tournament.kick_codes:
        return Denied(Why.REMOVED)
    if number in tournament.field:
        return None
    return Denied(Why.HAS_RULED) if code in tournament.ruled_by else no_room(tournament)


def no_room(tournament: Tournament) -> Denied | None:
    """Return why it can take no newcomer, if it cannot."""
    if tournament.ending:
        return Denied(Why.TOURNAMENT_OVER)
    if not tournament.rounds_to_come:
        return Denied(Why.TOO_LATE_TO_ENTER)
    if len(tournament.field) >= tournament.plan.capacity:
        return Denied(Why.TOURNAMENT_FULL, most=tournament.plan.capacity)
    return None


def join(
    tournament: Tournament, now: float, person: Person, *, keep_name: bool = False
) -> Tournament:
    """Enter a person, or enter them again. `keep_name` is for a DM, which lacks their nickname."""
    if refusal := obstacle(tournament, person.id):
        raise refusal
    number = tournament.number_of(person.id)
    name = tournament.entrants[number].name if keep_name and number is not None else person.name
    entrant = Entrant(person.id, name, person.handle, joined_in=len(tournament.rounds))
    if number is None:
        tournament = replace(tournament, entrants=(*tournament.entrants, entrant))
    elif tournament.entrants[number] == entrant:
        return tournament
    else:
        tournament = _with_entrant(tournament, number, entrant)
    tournament = _organised(tournament)
    puts_off_the_lapse = not (tournament.rounds or tournament.plan.starts_at)
    return replace(tournament, active_at=now) if puts_off_the_lapse else tournament


def leave(tournament: Tournament, now: float, person: Person) -> Tournament:
    tournament.require_open()
    number = tournament.number_of(person.id)
    if number is None or number not in tournament.playing:
        raise Denied(Why.NOT_ENTERED)
    return _with_entrant(tournament, number, replace(tournament.entrants[number], playing=False))


def kick(tournament: Tournament, now: float, by: Person, user: int) -> Tournament:
    tournament.require_open()
    if not tournament.may_intervene(by):
        raise Denied(Why.OUTSIDERS_ONLY)
    if user == by.id:
        return leave(tournament, now, by)
    if tournament.number_of(user) is None:
        raise Denied(Why.NOT_AN_ENTRANT)
    return remove(note_ruling(tournament, now, by), now, user, Removal.KICKED)


def note_ruling(tournament: Tournament, now: float, by: Person) -> Tournament:
    """Keep out whoever has kicked or ended a table, who could clear the field and then enter."""
    code = kick_code(tournament.id, by.id)
    if tournament.ending or not tournament.rounds or code in tournament.ruled_by:
        return tournament
    return replace(tournament, ruled_by=(*tournament.ruled_by, code))


def remove(tournament: Tournament, now: float, user: int, why: Removal) -> Tournament:
    """Take an entrant out, without asking who wants that. A kick is never lessened to a bar."""
    number = tournament.number_of(user)
    if number is None or tournament.ending or tournament.entrants[number].removed is Removal.KICKED:
        return tournament
    removed = replace(tournament.entrants[number], playing=False, removed=why)
    return _organised(_with_entrant(tournament, number, removed))


def forget(tournament: Tournament, now: float, person: Person) -> Tournament:
    number = tournament.number_of(person.id)
    if number is None:
        return tournament
    entrant = tournament.entrants[number]
    if entrant.removed is Removal.KICKED and not tournament.ending:
        code = kick_code(tournament.id, person.id)
        tournament = replace(tournament, kick_codes=(*tournament.kick_codes, code))
    nameless = replace(entrant, user=None, name="", handle="", playing=False)
    return _organised(_with_entrant(tournament, number, nameless))


def start(tournament: Tournament, now: float, by: Person, rng: Random) -> Tournament:
    """Draw the first round or the next. While one is in play, this only takes back a pause."""
    require_organiser(tournament, by)
    if tournament.stage is Stage.ROUND:
        if not tournament.paused:
            raise Denied(Why.ROUND_IN_PLAY)
        return replace(tournament, paused=False)
    if not (tournament.rounds or _has_enough(tournament)):
        raise Denied(Why.TOO_FEW_ENTRANTS, least=tournament.setup.game.seats[0])
    return _next_round(replace(tournament, paused=False), now, rng)


def pause(tournament: Tournament, now: float, by: Person) -> Tournament:
    require_organiser(tournament, by)
    if not tournament.rounds:
        raise Denied(Why.TOURNAMENT_NOT_STARTED)
    if tournament.paused:
        raise Denied(Why.TOURNAMENT_PAUSED)
    if tournament.rounds[-1].play_off:
        raise Denied(Why.LAST_ROUND)
    return replace(tournament, paused=True, active_at=now)


def end(tournament: Tournament, now: float, by: Person) -> Tournament:
    require_organiser(tournament, by)
    return call_off(tournament, now, by)


def call_off(tournament: Tournament, now: float, by: Person) -> Tournament:
    """End it early, without asking whether that person may."""
    return _closed(replace(tournament, ended_by=tournament.number_of(by.id)), now, Finish.ENDED)


def lose_channel(tournament: Tournament, now: float) -> Tournament:
    return tournament if tournament.ending else _closed(tournament, now, Finish.GONE)


def note_blocker(tournament: Tournament, now: float, blocker: Why | None) -> Tournament:
    return tournament if blocker is tournament.blocker else replace(tournament, blocker=blocker)


def report(
    tournament: Tournament,
    now: float,
    fixture: Fixture,
    places: Sequence[int],
    gone: Sequence[int],
    unfinished: Sequence[int] = (),
) -> Tournament:
    """Take a table's result, as a `Sitting` holds it. It counts only once."""
    sitting = tournament.unreported.get(fixture)
    if sitting is None or tournament.ending:
        return tournament
    for number in (sitting.entrants[seat] for seat in gone):
        entrant = tournament.entrants[number]
        # Unless they have asked to play on since this round was drawn.
        if entrant.joined_in < fixture.round:
            tournament = _with_entrant(tournament, number, replace(entrant, playing=False))
    *earlier, latest = tournament.rounds
    placed = replace(sitting, places=tuple(places), gone=tuple(gone), unfinished=tuple(unfinished))
    latest = replace(latest, sittings=tuple(placed if s is sitting else s for s in latest.sittings))
    tournament = replace(tournament, rounds=(*earlier, latest), active_at=now)
    if latest.finished and not (tournament.rounds_to_come or _needs_play_off(tournament)):
        return _finished(tournament, now)
    return tournament


def keep_time(tournament: Tournament, now: float, rng: Random) -> Tournament:
    """Do whatever has fallen due: a night's start, the next round, the nudge, or the lapse."""
    if tournament.ending:
        return tournament
    if tournament.is_due_to_start(now) and (begun := _night_begun(tournament, now, rng)):
        return begun
    if now < tournament.next_deadline:
        # Its organiser may have been erased from a restored backup, which takes no step.
        return _organised(tournament)
    if tournament.next_round_at:
        return _next_round(tournament, now, rng)
    if tournament.nudge_at:
        return replace(tournament, nudged=True, active_at=now)
    return _closed(tournament, now, Finish.LAPSED)


def with_title(tournament: Tournament) -> Tournament:
    """Work out its champions afresh, if it was played to its end."""
    if tournament.ending not in (Finish.PLAYED, Finish.SHORT):
        return tournament
    uncrowned = tuple(replace(entrant, champion=False) for entrant in tournament.entrants)
    champions = points.champions(replace(tournament, entrants=uncrowned))
    entrants = (replace(each, champion=n in champions) for n, each in enumerate(uncrowned))
    return replace(tournament, entrants=tuple(entrants))


def can_go_on(tournament: Tournament) -> bool:
    """Whether a round or a play-off would be drawn at the end of this break."""
    return _has_enough(tournament) if tournament.rounds_to_come else _needs_play_off(tournament)


def require_organiser(tournament: Tournament, by: Person) -> None:
    tournament.require_open()
    if not tournament.is_run_by(by):
        raise Denied(Why.ORGANISER_OR_MODERATOR)


def _night_begun(tournament: Tournament, now: float, rng: Random) -> Tournament | None:
    """Start a night, unless it has too few entrants or they can no longer be expecting it."""
    plan = tournament.plan
    # One that is waiting for an entrant lapses sooner than this, unless the bot has been down.
    latest = _LATEST_START + (UNSTARTED_LAPSE if tournament.nudged else 0)
    if now - (plan.starts_at or 0) > latest:
        missed = replace(plan, start=Start.MISSED)
        return replace(tournament, plan=missed, nudged=True, active_at=now)
    return _next_round(tournament, now, rng) if _has_enough(tournament) else None


def _next_round(tournament: Tournament, now: float, rng: Random) -> Tournament:
    if not can_go_on(tournament):
        return _finished(tournament, now)
    if tournament.rounds_to_come:
        drawn = Round(tuple(map(Sitting, _seating(tournament, rng))))
    else:
        drawn = Round((Sitting(points.play_off_seats(tournament, rng)),), play_off=True)
    return replace(tournament, rounds=(*tournament.rounds, drawn), active_at=now)


def _seating(tournament: Tournament, rng: Random) -> pairing.Seating:
    so_far = {n.number: n.points for n in points.standings(tournament) if n.entrant.playing}
    wanted = tournament.plan.seats
    sizes = pairing.table_sizes(len(so_far), wanted, tournament.setup.game.table_sizes(wanted))
    met = pairing.meetings_at(s.entrants for each in tournament.rounds for s in each.sittings)
    return pairing.seat(so_far, sizes, met, rng)


def _has_enough(tournament: Tournament) -> bool:
    return len(tournament.playing) >= tournament.setup.game.seats[0]


def _needs_play_off(tournament: Tournament) -> bool:
    enough = len(points.contenders(tournament)) >= tournament.setup.game.seats[0]
    return enough and not tournament.rounds[-1].play_off


def _finished(tournament: Tournament, now: float) -> Tournament:
    if not tournament.playing:
        return _closed(tournament, now, Finish.DESERTED)
    ending = Finish.SHORT if tournament.rounds_to_come else Finish.PLAYED
    return with_title(_closed(tournament, now, ending))


def _closed(tournament: Tournament, now: float, ending: Finish) -> Tournament:
    return replace(
        tournament,
        ending=ending,
        active_at=now,
        paused=False,
        blocker=None,
        kick_codes=(),
        ruled_by=(),
    )


def _organised(tournament: Tournament) -> Tournament:
    """Make the earliest entrant organiser, if its own has been forgotten or removed."""
    organiser = tournament.organiser
    if (organiser.user and not organiser.removed) or not tournament.playing:
        return tournament
    return replace(tournament, organised_by=tournament.playing[0])


def _with_entrant(tournament: Tournament, number: int, entrant: Entrant) -> Tournament:
    entrants = tournament.entrants
    return replace(tournament, entrants=(*entrants[:number], entrant, *entrants[number + 1 :]))
