"""What a game's screens must provide. The shared screens frame these parts."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from importlib import import_module
from typing import Any, Generic, NamedTuple, Self, TypeVar

from bot.games.cards import Hand
from bot.games.game import Advice, AnyGame, MoveT, Refusal, RulesT, Scores, ViewT
from bot.screens.language import _
from bot.screens.screen import Picture, Private, Row, Verb, action
from bot.tables.options import Preferences

PublicT = TypeVar("PublicT")
Json = dict[str, Any]


class Explanation(NamedTuple):
    """Two sentences: why something was refused, and what to do instead."""

    cause: str
    way_out: str = ""


@dataclass(frozen=True)
class Look:
    """How one person likes their cards shown and played."""

    four_colour: bool = False
    """Whether a card is filled with its suit's colour, and not only printed in it."""
    by_rank: bool = False
    confirm_discard: bool = False
    names: tuple[str, ...] = ()
    """Of each seat's player, in Latin letters, if the game `numbers_seats`."""

    @classmethod
    def of(cls, preferences: Preferences) -> Self:
        return cls(preferences.four_colour, preferences.sort == "rank", preferences.confirm_discard)


@dataclass(frozen=True)
class Controls:
    """The actions for the controls of one seat's panel, at one point in a match."""

    table: int
    stamp: str
    draft: tuple[str, ...] = ()
    """What the player has picked so far. It lasts until their next move."""
    moving: Verb = Verb.MOVE
    picking: Verb = Verb.DRAFT
    """A review has other verbs, so that its controls play nothing."""

    def move(self, *written: str) -> str:
        """Make the move written here or, for a menu, the move that is picked."""
        return action(self.moving, self.table, self.stamp, *written)

    def pick(self, name: str, *values: str) -> str:
        """Replace the draft by `name` and the values given or picked, and redraw the panel."""
        return action(self.picking, self.table, self.stamp, name, *values)


@dataclass(frozen=True)
class Panel:
    """The game's share of a private panel."""

    prompt: str
    """Shown on the player's turn: what they can do now, if the controls leave any doubt."""
    picture: Picture
    rows: tuple[Row, ...]
    """At most four: the last row of the message is shared between games."""


@dataclass(frozen=True)
class Felt(Generic[PublicT, ViewT]):
    """A game's share of the table in a browser, as the data that bot/web/page/protocol.js names."""

    table: Callable[[PublicT], Json]
    flights: Callable[[PublicT], Sequence[Json]]
    """The cards that the latest move took from one place to another."""
    hand: Callable[[ViewT, Look], Json]
    turn: Callable[[ViewT, Look], Json]
    """What the seat on turn can do."""
    picked: Callable[[ViewT, Hand], Json] | None = None
    """What these cards of the hand would score together, and the moves that they make."""
    previewed: Callable[[ViewT, str], Json] | None = None
    """What a move that is written here would bring, with an offer to make it."""


@dataclass(frozen=True)
class GameScreens(Generic[RulesT, PublicT, ViewT, MoveT]):
    """A game's words, pictures and controls. Its plain strings are marked with N_."""

    title: str
    summary: str
    """How to play, in a few lines of /help."""
    commands: tuple[str, ...]
    """The names of the slash commands that make its moves."""
    sortable: bool
    """Whether a hand can be sorted by rank as well as by suit."""

    option_help: Mapping[str, str]
    """For each house rule, the description of its slash option: at most 100 characters."""
    preset_names: Mapping[str, str]
    rules_line: Callable[[RulesT], str]
    rules_text: Callable[[RulesT], str]
    progress: Callable[[RulesT, int], str]
    """From the deal's number: "Deal 2 of 5"."""

    layout: Callable[[PublicT], str]
    """The cards on the table, in words that are enough to play from."""
    picture: Callable[[PublicT, Look], Picture]
    card_counts: Callable[[PublicT], Sequence[int]]
    moves: Callable[[PublicT], Iterator[tuple[int, str]]]
    """The moves, latest first, each as its seat and a phrase to follow a name: "played 6♥"."""
    outcome: Callable[[PublicT, Sequence[Hand]], Sequence[str]]
    """For each seat, what its score in a finished deal was made of."""

    hand: Callable[[ViewT, Look], str]
    panel: Callable[[ViewT, Controls, Look], Panel]
    move_name: Callable[[MoveT], str]
    """As an order, fit for a button: "Play 6♥"."""
    explain: Callable[[Refusal], Explanation]
    reason: Callable[[Advice[MoveT]], str]
    lesson: Callable[[str, Look], Private]
    """The page of /learn that a step names. The first step is the empty string."""

    in_order: Callable[[PublicT, Hand], Hand] = lambda _public, hand: hand
    """A hand as it is shown when it is open."""
    recap: Callable[[PublicT, str], str] = lambda _public, _name: ""
    """What a deal's result adds after its closing moves. It is given their player's name."""
    first_rivals: int = 1
    """How many computers a solo match has, unless its player asks for another number."""
    numbers_seats: bool = True
    """Whether its picture marks seats. It is then given their names, and a panel numbers them."""
    owned: Callable[[PublicT, Sequence[str]], str] = lambda _public, _names: ""
    """What belongs to someone on the table, to go above `layout`. The names are not escaped."""
    pitch: str = ""
    """What the game is, in a line for someone who is choosing one. Else, its summary."""
    seating_note: Callable[[int], str] = lambda _seats: ""
    """What a lobby should know about playing with so many seats."""
    in_force: Callable[[RulesT, int], RulesT] = lambda rules, _seats: rules
    """The rules, with any that cannot matter once so many seats are taken back at its default."""
    option_names: Mapping[str, str] = field(default_factory=dict)
    """For each house rule, a few words to pick it by. Else, its own name."""
    preferences: tuple[str, ...] = ()
    """The preferences that matter only in this game."""
    in_brief: Callable[[PublicT, int, int], str] | None = None
    """What a seat did in the deal's latest so many moves, in fewer words than `moves` takes."""
    rule_sentences: Callable[[RulesT], Mapping[str, str]] = lambda _rules: {}
    """What each house rule means as it is set, in at most 100 characters. Else, its value."""
    breaks_tie: Callable[[RulesT, Sequence[Scores]], bool] = lambda _rules, _scores: False
    """Whether the deal after those with these scores is played only to break a tie."""
    match_text: Callable[[RulesT], str] = lambda _rules: ""
    """How a match ends, to follow `rules_text`. It is left out where the decks settle that."""
    more_lessons: Mapping[str, str] = field(default_factory=dict)
    """What each further lesson is called, by the text that all of its steps begin with."""
    felt: Felt[PublicT, ViewT] | None = None
    """Its table in the browser. A game without one is played in chat alone."""

    def rules_at(self, rules: RulesT, seats: int) -> str:
        return self.rules_line(self.in_force(rules, seats))


AnyScreens = GameScreens[Any, Any, Any, Any]


def screens_of(game: AnyGame) -> AnyScreens:
    screens: AnyScreens = import_module(f"bot.screens.{game.name}").SCREENS
    return screens


def title_of(game: AnyGame) -> str:
    return _(screens_of(game).title)
