"""A match of any game: its deals in order, kept as a log that can be played again."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import islice
from typing import Any, Self

from bot.games.cards import Card, Hand
from bot.games.game import AnyGame, Deal, Scores, totals
from bot.games.options import Options


@dataclass(frozen=True, slots=True)
class DealLog:
    """All that is needed to play one deal again."""

    dealer: int
    deck: tuple[Card, ...] = field(repr=False)
    moves: tuple[Any, ...] = ()


@dataclass(frozen=True, slots=True)
class Match:
    """The deals played so far, their scores, and the deal in play. Immutable."""

    game: AnyGame = field(repr=False)
    rules: Options
    seats: int
    log: tuple[DealLog, ...] = ()
    scores: tuple[Scores, ...] = ()
    """A row for each finished deal."""
    deal: Deal[Any, Any] | None = field(default=None, repr=False)
    """The deal in play."""
    movers: tuple[int, ...] = ()
    """The seat that made each move of the latest deal."""
    last_finished: Deal[Any, Any] | None = field(default=None, repr=False, compare=False)
    """How the last finished deal ended, if that is at hand without playing it again."""

    @property
    def turn(self) -> int | None:
        return self.deal.turn if self.deal else None

    @property
    def totals(self) -> Scores:
        return totals(self.scores) or (0,) * self.seats

    @property
    def winners(self) -> tuple[int, ...]:
        return self.game.winners(self.rules, self.scores) if self.scores else ()

    @property
    def cards(self) -> Hand:
        """All that are shuffled for a deal."""
        return self.game.cards(self.rules, self.seats)

    @property
    def next_dealer(self) -> int | None:
        """The seat that deals next. None before the first deal, when anyone may be drawn."""
        return (self.log[-1].dealer + 1) % self.seats if self.log else None

    def dealt(self, dealer: int, deck: Sequence[Card]) -> Self:
        return replace(
            self,
            log=(*self.log, DealLog(dealer, tuple(deck))),
            deal=self.game.deal(self.rules, self.seats, dealer, deck),
            movers=(),
        )

    def after(self, move: Any) -> Self:
        """Return the match once the seat on turn has made `move`. Raises the game's Refusal."""
        if self.deal is None or self.deal.turn is None:
            raise ValueError("no deal is in play")
        deal, latest = self.deal.after(move), self.log[-1]
        over = deal.turn is None
        return replace(
            self,
            log=(*self.log[:-1], DealLog(latest.dealer, latest.deck, (*latest.moves, move))),
            scores=(*self.scores, deal.scores()) if over else self.scores,
            deal=None if over else deal,
            last_finished=deal if over else self.last_finished,
            movers=(*self.movers, self.deal.turn),
        )

    def position(self, index: int, moves: int) -> Deal[Any, Any]:
        """Return one of the deals as it stood after that many of its moves."""
        at_the_end = (index + 1, moves) == (len(self.scores), len(self.log[index].moves))
        if at_the_end and self.last_finished:
            # Every panel shows this, and a deal can be over a thousand moves long.
            return self.last_finished
        return next(islice(self.positions(index), moves, None))

    def positions(self, index: int) -> Iterator[Deal[Any, Any]]:
        """Yield one of the deals as it was dealt, and then after each of its moves."""
        log = self.log[index]
        deal = self.game.deal(self.rules, self.seats, log.dealer, log.deck)
        yield deal
        for move in log.moves:
            deal = deal.after(move)
            yield deal
