"""Satamataks, a house form of 500 Rum."""

from functools import partial

from bot.games.game import Game, Level
from bot.games.satamataks.advice import advise, judge
from bot.games.satamataks.deal import Deal
from bot.games.satamataks.expert import play_expert
from bot.games.satamataks.legality import as_listed, is_legal_meld, legal
from bot.games.satamataks.moves import Move, read_move, write_move
from bot.games.satamataks.rules import MOST_FOR_ONE_PACK, PRESETS, Rules, cards_for, winners
from bot.games.satamataks.steady import is_slow, play_random, play_steady, top_only
from bot.games.satamataks.views import SeatView


def never_automatic(view: SeatView) -> None:
    """Make no move for anyone: rummy has no pass, and people like to make their last discard."""


SATAMATAKS: Game[Rules, SeatView, Move] = Game(
    name="satamataks",
    seats=range(2, 9),
    rules=Rules,
    presets=PRESETS,
    lowest_wins=False,
    deal=Deal.from_deck,
    winners=winners,
    legal=legal,
    automatic=never_automatic,
    write_move=write_move,
    read_move=read_move,
    computers={Level.RANDOM: play_random, Level.STEADY: play_steady, Level.EXPERT: play_expert},
    advise=advise,
    judge=judge,
    sparring={
        "steady-top": partial(top_only, play_steady),
        "expert-top": partial(top_only, play_expert),
    },
    round_length={"target": 150},
    play_off={"target": 50},
    daily_rules={"target": 2000},
    slow_to_choose=is_slow,
    as_listed=as_listed,
    also_legal=is_legal_meld,
    cards=cards_for,
    usual_seats=MOST_FOR_ONE_PACK,
)
