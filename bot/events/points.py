"""What a round is worth, and who stands where. Sums are exact, so that ties are real ones."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from bot.events.tournament import Entrant, Tournament

_FOR_A_WIN = 12


@dataclass(frozen=True, slots=True)
class Line:
    """Of the standings."""

    place: int
    """From 1. Those who cannot be told apart share one."""
    number: int
    entrant: Entrant
    points: Fraction
    opposition: Fraction
    """The mean points of the opponents met, each as often as they were met."""
    by_round: tuple[Fraction | None, ...]
    """None for a round that they did not play."""


def points_for(place: int, places: Sequence[int]) -> Fraction:
    """`places` are those of the whole table. A tie counts half."""
    halves = 2 * sum(other > place for other in places) + places.count(place) - 1
    return Fraction(_FOR_A_WIN * halves, 2 * (len(places) - 1))


def standings(tournament: Tournament) -> list[Line]:
    """Of its finished rounds, best first."""
    field, rounds = tournament.field, tournament.scored_rounds
    won: list[dict[int, Fraction]] = [{} for _ in rounds]
    opponents: dict[int, list[int]] = {number: [] for number in field}
    for in_round, each in zip(won, rounds, strict=True):
        for sitting in each.sittings:
            for number, place in zip(sitting.entrants, sitting.places, strict=True):
                in_round[number] = points_for(place, sitting.places)
                opponents[number] += (other for other in sitting.entrants if other != number)
    points = {n: sum((each[n] for each in won if n in each), Fraction()) for n in field}
    opposition = {
        number: sum((points[other] for other in met), Fraction()) / max(1, len(met))
        for number, met in opponents.items()
    }

    def merit(number: int) -> tuple[bool, Fraction, Fraction]:
        champion = tournament.entrants[number].champion
        return champion, points[number], Fraction() if champion else opposition[number]

    found: list[Line] = []
    for rank, number in enumerate(sorted(field, key=merit, reverse=True), 1):
        place = found[-1].place if found and merit(found[-1].number) == merit(number) else rank
        entrant, by_round = tournament.entrants[number], tuple(each.get(number) for each in won)
        found.append(Line(place, number, entrant, points[number], opposition[number], by_round))
    return found


def contenders(tournament: Tournament) -> list[int]:
    """Those who have the most points and are still playing, as many of them as a table holds."""
    lines = standings(tournament)
    tied = (line for line in lines if line.points == lines[0].points and line.entrant.playing)
    return [line.number for line in tied][: tournament.setup.game.seats[-1]]


def champions(tournament: Tournament) -> list[int]:
    """If it were to finish now, with no play-off to come."""
    last = tournament.rounds[-1]
    if last.play_off:
        (sitting,) = last.sittings
        return [n for n, place in zip(sitting.entrants, sitting.places, strict=True) if place == 1]
    leaders = [line.number for line in standings(tournament) if line.place == 1]
    return contenders(tournament) or leaders
