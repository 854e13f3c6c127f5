"""Satti, also called Sevens or Badam Satti."""

from random import Random

from bot.games.game import Advice, Game, Level
from bot.games.satti.deal import Deal
from bot.games.satti.moves import Move, read_move, write_move
from bot.games.satti.rules import PRESETS, Rules, winners
from bot.games.satti.steady import play_random, play_steady
from bot.games.satti.views import SeatView, forced_pass, legal


def advise(view: SeatView, dice: Random) -> Advice[Move]:
    return Advice(play_steady(view, dice), None)


SATTI: Game[Rules, SeatView, Move] = Game(
    name="satti",
    seats=range(2, 11),
    rules=Rules,
    presets=PRESETS,
    lowest_wins=True,
    deal=Deal.from_deck,
    winners=winners,
    legal=legal,
    automatic=forced_pass,
    write_move=write_move,
    read_move=read_move,
    computers={Level.RANDOM: play_random, Level.STEADY: play_steady},
    advise=advise,
    review=None,
)
