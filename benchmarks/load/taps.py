"""How many taps it takes to play, counted on the panels of solo matches against steady computers.

A button is one tap, and a menu is two: one to open it and one to pick. The command that starts
the match is not counted. In Satti the player takes the first card that fits, and in Satamataks
plays as RummyPlayer says.
"""

from math import sqrt
from statistics import mean, stdev

from benchmarks.load.rig import confirmed_move, newcomers, unlimited_bot
from benchmarks.load.rummy_player import RummyPlayer
from benchmarks.report import figure, heading
from tests.standin.player import By, Party

MOST_FOR_A_TURN = 3
RUMMY_IS_LONGER = 5
"""So it plays this many times fewer matches."""


async def measure(matches):
    heading("One player's taps, mean and standard error")
    async with unlimited_bot() as (discord, _bot):
        for auto_play in False, True:
            played = [await _match(discord, Party, "satti", 4, auto_play) for _ in range(matches)]
            taps = [sum(map(_taps, moves)) for moves in played]
            note = f"± {_error(taps):.1f}; {min(taps)} to {max(taps)} in {matches} matches"
            name = f"Satti, 5 deals, 4 seats, auto_play {'on' if auto_play else 'off'}"
            figure(name, mean(taps), digits=1, note=note)

        for seats in 2, 4:
            turns = []
            for _ in range(max(matches // RUMMY_IS_LONGER, 1)):
                turns += _by_turn(await _match(discord, RummyPlayer, "satamataks", seats))
            note = f"± {_error(turns):.2f}; {min(turns)} to {max(turns)} in {len(turns):,} turns"
            name = f"a Satamataks turn, {seats} seats"
            figure(name, mean(turns), at_most=MOST_FOR_A_TURN, digits=2, note=note)


async def _match(discord, player, game, seats, auto_play=False):
    """The moves that a new player has to make, from the first deal to the end."""
    channel, (person,) = await newcomers(discord, 1, {"text_only": True, "auto_play": auto_play})
    party, moves = await player.alone(channel, game, person, computers=seats - 1), []
    while await party.turn():
        moves.append(await confirmed_move(party, By.PANEL))
    return moves


def _by_turn(moves):
    turns = []
    for move in moves:
        if move.written.startswith("draw"):
            turns.append(0)
        turns[-1] += _taps(move)
    return turns


def _taps(move):
    return 2 if move.interaction.picked else 1


def _error(values):
    return stdev(values) / sqrt(len(values))
