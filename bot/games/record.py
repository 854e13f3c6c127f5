"""The match record: a JSON file from which a match can be refereed again."""

import json
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from bot.games.cards import BY_CODE
from bot.games.game import AnyGame, Refusal
from bot.games.match import Match
from bot.games.reading import Unreadable
from bot.games.registry import GAMES

FORMAT = 1
MAX_BYTES = 1_000_000
_MOST_QUOTED = 40


@dataclass
class BadRecord(Exception):
    """A record cannot be read or played, at a `deal` and `move` that count from 1."""

    cause: str | Refusal
    deal: int | None = None
    move: int | None = None
    game: AnyGame | None = None


class RecordedDeal(BaseModel):
    """One deal of a record, with its cards and moves as text."""

    model_config = ConfigDict(strict=True)

    dealer: int
    deck: list[str] = Field(repr=False, fail_fast=True)
    moves: list[str] = Field(default=[], fail_fast=True)


class Record(BaseModel):
    """A match as it is exported."""

    model_config = ConfigDict(strict=True)

    format: int
    game: str
    rules: dict[str, object] = {}
    players: list[str] = Field(fail_fast=True)
    deals: list[RecordedDeal] = Field(fail_fast=True)


def cut(value: object) -> str:
    """Shorten something from a record to just enough to find it by."""
    text = str(value)
    return text if len(text) <= _MOST_QUOTED else f"{text[:_MOST_QUOTED]}…"


def record_of(match: Match, players: Sequence[str]) -> Record:
    """Record a match's finished deals. The deck of a deal in play would show every hand."""
    return Record(
        format=FORMAT,
        game=match.game.name,
        rules=match.rules.model_dump(),
        players=list(players),
        deals=[
            RecordedDeal(
                dealer=log.dealer,
                deck=[card.code for card in log.deck],
                moves=[match.game.write_move(move) for move in log.moves],
            )
            for log in match.log[: len(match.scores)]
        ],
    )


def read_record(data: bytes) -> Record:
    if len(data) > MAX_BYTES:
        raise BadRecord("the file is over 1 MB, too large to be a match record")
    try:
        fields = json.loads(data)
    except (ValueError, RecursionError) as error:
        raise BadRecord(f"the file is not valid JSON: {error}") from None
    if not isinstance(fields, dict):
        raise BadRecord("the file is not a match record, which is one JSON object")
    # Checked first, because a newer format may have other fields.
    version = fields.get("format")
    if type(version) is int and version > FORMAT:
        raise BadRecord(f"format {cut(version)} is newer than this release reads; upgrade Satti")
    try:
        record = Record.model_validate(fields)
    except ValidationError as error:
        raise BadRecord(_first_fault(error)) from None
    if record.format != FORMAT:
        raise BadRecord(f"there is no format {cut(record.format)}")
    return record


def referee(record: Record) -> Match:
    """Play the record through the rules. Raises BadRecord at the first fault."""
    game = GAMES.get(record.game)
    if game is None:
        raise BadRecord(f"unknown game {cut(record.game)!r}; the games are {', '.join(GAMES)}")
    try:
        rules = game.rules.model_validate(record.rules)
    except ValidationError as error:
        raise BadRecord(f"rules.{_first_fault(error)}") from None
    seats = len(record.players)
    if seats not in game.seats:
        raise BadRecord(
            f"{game.name} takes {game.seats[0]} to {game.seats[-1]} players, not {seats}"
        )

    match = Match(game, rules, seats)
    for deal in record.deals:
        match = referee_deal(match, deal)
    return match


def referee_deal(match: Match, deal: RecordedDeal) -> Match:
    number = len(match.log) + 1
    if fault := _dealing_fault(match, deal):
        raise BadRecord(fault, number)
    match = match.dealt(deal.dealer, [BY_CODE[code] for code in deal.deck])
    for count, text in enumerate(deal.moves, 1):
        if match.deal is None:
            raise BadRecord("a move comes after the deal has ended", number, count)
        try:
            match = match.after(match.game.read_move(text))
        except Unreadable:
            raise BadRecord(
                f"{cut(text)!r} is not a {match.game.name} move", number, count
            ) from None
        except Refusal as refusal:
            raise BadRecord(refusal, number, count, match.game) from None
    return match


def _dealing_fault(match: Match, deal: RecordedDeal) -> str | None:
    if match.deal is not None:
        return "the deal before this one is unfinished"
    if match.winners:
        return "a deal comes after the match has ended"
    if deal.dealer not in range(match.seats):
        return f"the dealer must be a seat from 0 to {match.seats - 1}"
    if match.next_dealer not in (None, deal.dealer):
        return f"the dealer is out of rotation: seat {match.next_dealer} deals next"
    if strange := [code for code in deal.deck if code not in BY_CODE]:
        return f"the deck holds {cut(strange[0])!r}, which is not a card such as 10S"
    if len(deal.deck) != len(match.cards):
        return f"the deck has {len(deal.deck)} cards, not {len(match.cards)}"
    given, due = Counter(deal.deck), Counter(card.code for card in match.cards)
    if given != due:
        extra, missing = next(iter(given - due)), next(iter(due - given))
        fault = f"has {extra} too often" if extra in due else f"holds {extra}"
        return f"the deck {fault} and lacks {missing}"
    return None


def _first_fault(error: ValidationError) -> str:
    fault = error.errors()[0]
    return f"{'.'.join(map(cut, fault['loc']))}: {fault['msg']}"
