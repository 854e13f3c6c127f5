"""What a round is worth, and who stands where. Sums are exact, so that ties are real ones."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from itertools import chain
from math import lcm
from random import Random

from bot.competitions.tournaments.tournament import Entrant, Sitting, Tournament

_FOR_A_WIN = 12


@dataclass(frozen=True, slots=True)
class Line:
    """One entrant's line in the standings."""

    place: int
    """From 1. Those who cannot be told apart share one."""
    number: int
    entrant: Entrant
    points: Fraction
    opposition: Fraction
    """The mean points of the opponents met, each as often as they were met."""
    by_round: tuple[Fraction | None, ...]
    """None for a round that they did not play."""
    played_out: bool
    """Whether they have finished a deal, and stayed to the end, at any table."""

    @property
    def eligible(self) -> bool:
        """Whether they can have a medal or the title."""
        return self.played_out and not self.entrant.removed


def points_for(place: int, places: Sequence[int], *, gone: bool = False) -> Fraction:
    """Score a place among a table's `places`. A tie counts half, except to one who has gone."""
    halves = 2 * sum(other > place for other in places) + places.count(place) - 1
    return _worth(0 if gone else halves, len(places) - 1)


@cache
def _worth(halves: int, rivals: int) -> Fraction:
    return Fraction(_FOR_A_WIN * halves, 2 * rivals)


def standings(tournament: Tournament) -> list[Line]:
    """Work out the standings after its finished rounds, best first."""
    field, rounds = tournament.field, tournament.scored_rounds
    won: list[dict[int, Fraction]] = [{} for _ in rounds]
    opponents: dict[int, list[int]] = {number: [] for number in field}
    stayed: set[int] = set()
    for in_round, each in zip(won, rounds, strict=True):
        for sitting in (sitting for sitting in each.sittings if not sitting.void):
            stayed.update(_without(sitting.gone + sitting.unfinished, sitting))
            for seat, number in enumerate(sitting.entrants):
                place, gone = sitting.places[seat], seat in sitting.gone
                in_round[number] = points_for(place, sitting.places, gone=gone)
                opponents[number] += sitting.entrants[:seat] + sitting.entrants[seat + 1 :]
    # Adding thousands of fractions would hold up the event loop, so whole parts are added.
    parts = lcm(*{score.denominator for each in won for score in each.values()})
    total = dict.fromkeys(field, 0)
    for number, score in chain.from_iterable(each.items() for each in won):
        total[number] += score.numerator * parts // score.denominator
    points = {number: Fraction(total[number], parts) for number in field}
    opposition = {
        number: Fraction(sum(map(total.__getitem__, met)), parts * max(1, len(met)))
        for number, met in opponents.items()
    }

    def merit(number: int) -> tuple[bool, int, bool, Fraction]:
        champion, played_out = tournament.entrants[number].champion, number in stayed
        tie_break = opposition[number] if played_out and not champion else Fraction()
        return champion, total[number], played_out, tie_break

    found: list[Line] = []
    for rank, n in enumerate(sorted(field, key=merit, reverse=True), 1):
        place = found[-1].place if found and merit(found[-1].number) == merit(n) else rank
        entrant, by_round = tournament.entrants[n], tuple(each.get(n) for each in won)
        found.append(Line(place, n, entrant, points[n], opposition[n], by_round, n in stayed))
    return found


def contenders(tournament: Tournament) -> list[Line]:
    """List the leaders among those who can have the title, if they are still playing."""
    return [line for line in _leaders(tournament) if line.entrant.playing]


def play_off_seats(tournament: Tournament, rng: Random) -> tuple[int, ...]:
    """Seat as many contenders as a table holds: by their opponents' points, and then by lot."""
    tied = contenders(tournament)
    in_order = sorted(rng.sample(tied, len(tied)), key=lambda line: -line.opposition)
    most = tournament.setup.game.table_sizes(tournament.plan.seats)[-1]
    seated = [line.number for line in in_order[:most]]
    return tuple(rng.sample(seated, len(seated)))


def champions(tournament: Tournament) -> list[int]:
    """List who would have the title if it finished now, with no play-off to come."""
    leaders = _leaders(tournament)
    if sitting := deciding_play_off(tournament):
        stayed = set(_without(sitting.gone, sitting)) & {line.number for line in leaders}
        places = {number: sitting.places[sitting.entrants.index(number)] for number in stayed}
        return [number for number in sorted(stayed) if places[number] == min(places.values())]
    first = [line for line in leaders if line.place == leaders[0].place]
    return [line.number for line in contenders(tournament) or first]


def deciding_play_off(tournament: Tournament) -> Sitting | None:
    """Return its play-off, unless a referee has voided that or a table that made the tie."""
    last, leaders = tournament.rounds[-1], _leaders(tournament)
    if not (last.play_off and leaders) or last.sittings[0].void:
        return None
    tied = {line.number for line in standings(tournament) if line.points == leaders[0].points}
    return last.sittings[0] if tied.issuperset(last.sittings[0].entrants) else None


def _leaders(tournament: Tournament) -> list[Line]:
    """List the eligible with the most points: nobody, until two people have finished a deal."""
    sittings = (s for each in tournament.scored_rounds for s in each.sittings if not s.void)
    if len({number for s in sittings for number in _without(s.unfinished, s)}) < 2:
        return []
    lines = [line for line in standings(tournament) if line.eligible]
    return [line for line in lines if line.points == lines[0].points]


def _without(seats: Sequence[int], sitting: Sitting) -> list[int]:
    return [number for seat, number in enumerate(sitting.entrants) if seat not in seats]
