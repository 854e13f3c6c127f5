"""One date's cards, and the table at which they are played."""

from dataclasses import dataclass, field
from datetime import UTC, date, datetime, time, timedelta
from random import Random
from typing import Self

from bot.games.cards import shuffled
from bot.games.game import AnyGame, Level
from bot.games.match import Match
from bot.tables import lobby, play
from bot.tables.clock import Timing
from bot.tables.roster import Person
from bot.tables.setup import Decks, Setup, Stakes
from bot.tables.views import view_on_turn

DEALS = 3
SEAT = 0
"""The person's, as they are the first to sit down."""
DAY = timedelta(days=1)


def date_at(moment: float) -> date:
    return datetime.fromtimestamp(moment, UTC).date()


def start_of(day: date) -> float:
    return datetime.combine(day, time(), UTC).timestamp()


def board_closes(day: date) -> float:
    """Return when a date's board closes, and its replays open: an hour into the next."""
    return start_of(day + DAY) + 60 * 60


def last_closed(now: float) -> date:
    """Return the latest date whose board has closed."""
    yesterday = date_at(now) - DAY
    return yesterday if now >= board_closes(yesterday) else yesterday - DAY


def closing_time(day: date) -> float:
    """Return when an attempt lapses: it may be finished during the next day."""
    return start_of(day + 2 * DAY)


@dataclass(frozen=True)
class Daily:
    """One date's cards for one game."""

    day: date
    game: AnyGame = field(repr=False)
    decks: Decks
    expert: Match | None = field(default=None, repr=False)
    """How the expert played it, once that is known."""

    @classmethod
    def shuffled(cls, day: date, game: AnyGame, rng: Random) -> Self:
        cards = game.cards(game.rules().but(game.daily_rules), _rivals(game) + 1)
        decks = tuple(shuffled(rng, cards) for _ in range(DEALS))
        return cls(day, game, Decks(decks, rng.getrandbits(63), only=True))

    @property
    def rivals(self) -> int:
        return _rivals(self.game)

    @property
    def setup(self) -> Setup:
        timing = Timing(
            turn="off",
            paced=False,
            lobby_lapse=None,
            closes_at=closing_time(self.day),
            sealed_until=board_closes(self.day),
        )
        rules = self.game.rules().but(self.game.daily_rules)
        return Setup(self.game, rules, self.decks, Stakes(hints="never"), timing, daily=self.day)


def _rivals(game: AnyGame) -> int:
    return max(game.daily_rivals, game.seats[0] - 1)


def played_by_the_expert(daily: Daily, rng: Random) -> Match:
    """Play a daily as the expert, at a table like anyone's, so it meets the same replies."""
    table = lobby.open_table(0, daily.setup, [Person(1, "")], daily.rivals, now=0)
    while not table.ending:
        table = play.deal_if_due(table, 0, rng, deal_delay=0)
        choose = daily.game.computers[Level.EXPERT if table.turn == SEAT else table.setup.level]
        table = play.make_move(table, 0, choose(view_on_turn(table), table.seeded_rng() or rng))
    return table.require_match()
