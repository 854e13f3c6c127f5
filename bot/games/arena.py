"""Computer players against each other, with the luck of the cards evened out.

A round is one deck, or one match's decks, played once for each way of turning the players round
the table. Its games share their cards, so the statistics count rounds and not games.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random
from statistics import NormalDist, fmean, stdev
from typing import NamedTuple

from bot.games.cards import shuffled
from bot.games.game import AnyGame, seats_with
from bot.games.match import Match
from bot.games.options import Options
from bot.games.record import record_of

_STANDARD_ERRORS_FOR_95 = NormalDist().inv_cdf(0.975)


class Result(NamedTuple):
    """How one player did."""

    win: float
    """A shared win counts as its share."""
    margin: float
    """Points better than the opponents' mean, whichever way the game counts."""


@dataclass(frozen=True)
class Round:
    """The games played with one deck, or with one match's decks."""

    results: tuple[Result, ...]
    """For each player, the mean over every seat."""
    records: tuple[str, ...]


class Estimate(NamedTuple):
    """A mean, with its error."""

    mean: float
    error: float | None
    """Half the width of the 95% interval. One round is too few to have one."""


class Standing(NamedTuple):
    """One player's strength over all the rounds."""

    player: str
    win_rate: Estimate
    margin: Estimate


@dataclass(frozen=True)
class Contest:
    """Who plays whom, under which rules and with which seed."""

    game: AnyGame
    rules: Options
    players: tuple[str, ...]
    seed: int
    whole_matches: bool = False
    recorded: bool = False

    def play_round(self, number: int) -> Round:
        """Play one round. Its luck comes from the seed and its number, so any process can."""
        results, records = [], []
        for shift in range(len(self.players)):
            seated = self.players[-shift:] + self.players[:-shift]
            match = self._play(number, seated)
            by_seat = self._results(match)
            results.append(by_seat[shift:] + by_seat[:shift])
            if self.recorded:
                records.append(record_of(match, seated).model_dump_json())
        means = (
            Result(fmean(game.win for game in games), fmean(game.margin for game in games))
            for games in zip(*results, strict=True)
        )
        return Round(tuple(means), tuple(records))

    def standings(self, results: Sequence[Sequence[Result]]) -> list[Standing]:
        """Estimate each player's strength from the results of each round."""
        return [
            Standing(player, estimate([r.win for r in own]), estimate([r.margin for r in own]))
            for player, own in zip(self.players, zip(*results, strict=True), strict=True)
        ]

    def _play(self, number: int, seated: Sequence[str]) -> Match:
        seats = len(seated)
        decks = Random(f"{self.seed} {number}")
        # Each seat has its own, so a hand breaks its ties the same way in each game of a round.
        rng = [Random(f"{self.seed} {number} {seat}") for seat in range(seats)]
        plays = [self.game.arena_players[name] for name in seated]
        match = Match(self.game, self.rules, seats)
        while not (match.winners if self.whole_matches else match.scores):
            match = match.dealt((number + len(match.log)) % seats, shuffled(decks, match.cards))
            while match.deal and (seat := match.turn) is not None:
                match = match.after(plays[seat](match.deal.view(seat), rng[seat]))
        return match

    def _results(self, match: Match) -> list[Result]:
        totals, best = match.totals, min if self.game.lowest_wins else max
        winners = match.winners or seats_with(best(totals), totals)
        return [
            Result((seat in winners) / len(winners), self.game.lead(totals, seat))
            for seat in range(match.seats)
        ]


def estimate(samples: Sequence[float]) -> Estimate:
    if len(samples) < 2:
        return Estimate(fmean(samples), None)
    return Estimate(fmean(samples), _STANDARD_ERRORS_FOR_95 * stdev(samples) / len(samples) ** 0.5)
