"""Satti, also called Sevens or Badam Satti."""

from bot.games.game import Game, Level
from bot.games.satti.coach import advise, judge
from bot.games.satti.deal import Deal
from bot.games.satti.expert import play_expert
from bot.games.satti.moves import Move, read_move, write_move
from bot.games.satti.rules import PRESETS, Rules, winners
from bot.games.satti.steady import play_random, play_steady
from bot.games.satti.styles import FAMILIAR, STRANGERS
from bot.games.satti.views import SeatView, forced_pass, goes_again, hides_forced_moves, legal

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
    computers={Level.RANDOM: play_random, Level.STEADY: play_steady, Level.EXPERT: play_expert},
    advise=advise,
    judge=judge,
    hides_forced_moves=hides_forced_moves,
    goes_again=goes_again,
    round_length={"deals": 3},
    play_off={"deals": 1, "tie": "share"},
    daily_rules={"deals": 3},
    daily_rivals=3,
    sparring=FAMILIAR | STRANGERS,
)
