"""A table as rows, and back again."""

import json
from collections.abc import Sequence

from bot.games.game import Level
from bot.games.record import FORMAT, Record, RecordedDeal, referee
from bot.games.registry import GAMES
from bot.storage.database import Row
from bot.tables.options import TableRules
from bot.tables.roster import Player, Roster, Status
from bot.tables.table import Clock, Ending, Setup, Table


def setup_columns(setup: Setup) -> dict[str, object]:
    return {
        "guild_id": setup.guild,
        "channel_id": setup.channel,
        "game": setup.game.name,
        "rules": setup.rules.model_dump_json(),
        "table_rules": setup.table_rules.model_dump_json(),
        "asked": json.dumps(dict(setup.asked)),
        "preset": setup.preset,
        "level": setup.level.value,
        "practice": int(setup.practice),
    }


def state_columns(table: Table) -> dict[str, object]:
    clock = table.clock
    return {
        "version": table.version,
        "requests": " ".join(map(str, table.requests)),
        "turn_began": clock.turn_began,
        "active_at": clock.active_at,
        "reminded": int(clock.reminded),
        "paused_at": clock.paused_at,
        "no_access": int(clock.no_access),
    }


def player_rows(table: Table) -> list[tuple[object, ...]]:
    return [
        (
            table.id,
            number,
            player.seat,
            player.user,
            player.name,
            int(player.computer),
            player.status.value,
            int(player.host),
            player.from_deal,
            player.timeouts,
        )
        for number, player in enumerate(table.roster.players)
    ]


def table_from(
    row: Row, players: Sequence[Row], deals: Sequence[Row], moves: Sequence[Row]
) -> Table:
    """The log is played through the rules again, so a damaged one cannot pass for a match."""
    setup, roster = _setup_from(row), Roster(tuple(map(_player_from, players)))
    recorded = {
        deal["deal"]: RecordedDeal(dealer=deal["dealer"], deck=deal["deck"].split())
        for deal in deals
    }
    for deal, move in moves:
        recorded[deal].moves.append(move)
    record = Record(
        format=FORMAT,
        game=setup.game.name,
        rules=setup.rules.model_dump(),
        players=[roster.at(seat).name for seat in range(roster.seats)],
        deals=list(recorded.values()),
    )
    table = Table(
        id=row["id"],
        setup=setup,
        roster=roster,
        clock=Clock(
            turn_began=float(row["turn_began"]),
            active_at=float(row["active_at"]),
            reminded=bool(row["reminded"]),
            paused_at=row["paused_at"],
            no_access=bool(row["no_access"]),
        ),
        match=referee(record) if deals else None,
        ending=Ending(row["ending"]) if row["ending"] else None,
        forfeit=row["forfeit"],
        version=row["version"],
        requests=tuple(map(int, row["requests"].split())),
    )
    if table.match and table.turn is None and not table.ending:
        raise ValueError("the match is open but no deal is in play")
    return table


def _setup_from(row: Row) -> Setup:
    game = GAMES[row["game"]]
    return Setup(
        guild=row["guild_id"],
        channel=row["channel_id"],
        game=game,
        rules=game.rules.model_validate_json(row["rules"]),
        table_rules=TableRules.model_validate_json(row["table_rules"]),
        asked=json.loads(row["asked"]),
        preset=row["preset"],
        level=Level(row["level"]),
        practice=bool(row["practice"]),
    )


def _player_from(row: Row) -> Player:
    return Player(
        seat=row["seat"],
        user=row["user_id"],
        name=row["name"],
        computer=bool(row["computer"]),
        status=Status(row["status"]),
        host=bool(row["host"]),
        from_deal=row["from_deal"],
        timeouts=row["timeouts"],
    )
