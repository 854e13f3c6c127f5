"""A table as rows, and back again."""

import json
from collections.abc import Sequence
from dataclasses import replace

from bot.games.cards import BY_CODE
from bot.games.game import Level
from bot.games.match import DealLog, Match
from bot.games.record import RecordedDeal, referee_deal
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
    row: Row,
    players: Sequence[Row],
    deals: Sequence[Row],
    moves: Sequence[Row],
    scores: Sequence[Row],
) -> Table:
    setup, roster = _setup_from(row), Roster(tuple(map(_player_from, players)))
    empty = Match(setup.game, setup.rules, roster.seats)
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
        match=_match_from(empty, deals, moves, scores) if deals else None,
        ending=Ending(row["ending"]) if row["ending"] else None,
        forfeit=row["forfeit"],
        version=row["version"],
        requests=tuple(map(int, row["requests"].split())),
    )
    if table.match and table.turn is None and not table.ending:
        raise ValueError("the match is open but no deal is in play")
    return table


def _match_from(
    match: Match, deals: Sequence[Row], moves: Sequence[Row], scores: Sequence[Row]
) -> Match:
    """The latest deal is played through the rules again. Earlier ones have their scores."""
    if match.seats not in match.game.seats:
        raise ValueError("players are missing")
    recorded = {
        deal["deal"]: RecordedDeal(dealer=deal["dealer"], deck=deal["deck"].split())
        for deal in deals
    }
    for deal, move in moves:
        recorded[deal].moves.append(move)
    points = {(deal, seat): points for deal, seat, points in scores}
    *earlier, latest = recorded.values()
    log = tuple(
        DealLog(
            deal.dealer,
            tuple(BY_CODE[code] for code in deal.deck),
            tuple(map(match.game.read_move, deal.moves)),
        )
        for deal in earlier
    )
    rows = tuple(
        tuple(int(points[deal, seat]) for seat in range(match.seats))
        for deal in range(1, len(recorded))
    )
    return referee_deal(replace(match, log=log, scores=rows), latest)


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
