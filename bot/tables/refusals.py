"""The ways in which a table, rather than its game, can say no."""

from enum import Enum, auto
from typing import Any

from bot.games.game import Refusal


class Why(Enum):
    NO_TABLE = auto()
    NO_SEAT_ANYWHERE = auto()
    NO_MATCH_ANYWHERE = auto()
    CHANNEL_TAKEN = auto()
    ALREADY_SEATED = auto()
    TOO_MANY_TABLES = auto()
    WRONG_GAME = auto()
    NOT_STARTED = auto()
    ALREADY_STARTED = auto()
    OVER = auto()
    SOLO_OVER = auto()
    PARKED = auto()
    SHELVED = auto()
    FULL = auto()
    TOO_MANY_RIVALS = auto()
    TOO_FEW = auto()
    NO_COMPUTER = auto()
    NO_FREE_SEAT = auto()
    LAST_DEAL = auto()
    NOT_SEATED = auto()
    NOTHING_TO_LEAVE = auto()
    SEATED_NEXT_DEAL = auto()
    KICKED = auto()
    NOT_A_PLAYER = auto()
    ALREADY_HOST = auto()
    NOT_MY_MATCH = auto()
    NOT_THE_SAME = auto()
    HOST_ONLY = auto()
    HOST_OR_MODERATOR = auto()
    MODERATORS_ONLY = auto()
    MANAGERS_ONLY = auto()
    OUT_OF_SPAN = auto()
    RULE_GONE = auto()
    NOT_YOUR_TURN = auto()
    STALE = auto()
    PAUSED = auto()
    OVERRULED = auto()
    NOT_PAUSED = auto()
    RESUME_LATER = auto()
    NO_HINTS = auto()
    NO_FRIENDLIES = auto()
    NO_REVIEW = auto()
    NO_FINISHED_DEAL = auto()
    NEVER_FINISHED = auto()
    NOT_MY_DEAL = auto()
    CANNOT_POST = auto()
    NOT_IN_THREAD = auto()
    NO_BOT_USER = auto()
    COACH_BUSY = auto()
    TOO_FAST = auto()
    STORAGE = auto()


class Denied(Refusal):
    def __init__(self, why: Why, **facts: Any) -> None:
        super().__init__(why)
        self.why = why
        self.facts = facts
