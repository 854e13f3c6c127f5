"""A table's setup as columns of its row, and back.

Only what differs from the default is stored, so no default may ever change.
"""

import json
from collections.abc import Iterable
from datetime import date

from pydantic import BaseModel, ConfigDict

from bot.competitions.daily.deals import board_closes
from bot.games.cards import BY_CODE, Card
from bot.games.game import Level
from bot.games.options import Value
from bot.games.registry import GAMES
from bot.storage.database import Row
from bot.tables.clock import Timing
from bot.tables.options import TableRules
from bot.tables.setup import Decks, Fixture, Setup, Stakes


class _Terms(BaseModel):
    model_config = ConfigDict(strict=True, extra="forbid")

    decks: list[str] = []
    seed: int | None = None
    only: bool = Decks().only
    counts: bool = True
    counts_in: int | None = None
    """The server of its stakes, if that is not the one that holds it."""
    friendly: bool = Stakes().friendly
    rated: bool = Stakes().rated
    paced: bool = Timing().paced
    lobby: int | None = Timing().lobby_lapse
    lapse: int = Timing().lapse
    closes_at: float | None = Timing().closes_at
    sealed_until: float = Timing().sealed_until
    displaced: dict[str, Value] = {}
    fixture: Fixture | None = None
    daily: date | None = None
    invited_only: bool = False


def text_of(deck: Iterable[Card]) -> str:
    return " ".join(card.code for card in deck)


def deck_from(text: str) -> tuple[Card, ...]:
    return tuple(BY_CODE[code] for code in text.split())


def columns_of(setup: Setup) -> dict[str, object]:
    terms = _Terms(
        decks=list(map(text_of, setup.decks.given)),
        seed=setup.decks.seed,
        only=setup.decks.only,
        counts=bool(setup.stakes.server),
        counts_in=None if setup.stakes.server in (0, setup.server) else setup.stakes.server,
        friendly=setup.stakes.friendly,
        rated=setup.stakes.rated,
        paced=setup.timing.paced,
        lobby=setup.timing.lobby_lapse,
        lapse=setup.timing.lapse,
        closes_at=setup.timing.closes_at,
        sealed_until=setup.timing.sealed_until,
        displaced=dict(setup.displaced),
        fixture=setup.fixture,
        daily=setup.daily,
        invited_only=setup.invited_only,
    )
    return {
        "guild_id": setup.server,
        "channel_id": setup.channel,
        "parent_id": None if setup.seen_from == setup.channel else setup.seen_from,
        "game": setup.game.name,
        "rules": setup.rules.model_dump_json(exclude_defaults=True),
        "table_rules": setup.table_rules.model_dump_json(exclude_defaults=True),
        "terms": terms.model_dump_json(exclude_defaults=True),
        "asked": json.dumps(dict(setup.asked)),
        "preset": setup.preset,
        "level": setup.level.value,
        "practice": int(setup.stakes.practice),
    }


def setup_from(row: Row) -> Setup:
    """Read a setup from its columns. A damaged row can raise anything."""
    game = GAMES[row["game"]]
    rules = game.rules.model_validate_json(row["rules"])
    terms = _Terms.model_validate_json(row["terms"])
    asked = dict(json.loads(row["asked"]))
    # These are laid over the rules later, and a fault in them must show now.
    rules.but(asked)
    rules.but(terms.displaced)
    return Setup(
        server=row["guild_id"],
        channel=row["channel_id"],
        seen_from=row["channel_id"] if row["parent_id"] is None else row["parent_id"],
        game=game,
        rules=rules,
        decks=Decks(tuple(map(deck_from, terms.decks)), terms.seed, terms.only),
        stakes=Stakes(
            server=terms.counts_in or (row["guild_id"] if terms.counts else 0),
            practice=bool(row["practice"]),
            friendly=terms.friendly,
            rated=terms.rated,
        ),
        timing=Timing(
            paced=terms.paced,
            lobby_lapse=terms.lobby,
            lapse=terms.lapse,
            closes_at=terms.closes_at,
            # Format 7 stored a daily's seal as midnight, an hour before its board closes.
            sealed_until=board_closes(terms.daily) if terms.daily else terms.sealed_until,
        ),
        asked=asked,
        preset=row["preset"],
        displaced=terms.displaced,
        level=Level(row["level"]),
        fixture=terms.fixture,
        daily=terms.daily,
        invited_only=terms.invited_only,
    ).with_table_rules(TableRules.model_validate_json(row["table_rules"]))
