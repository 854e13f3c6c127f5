"""The difference between two states of a table, as statements."""

import json
from collections.abc import Iterator

from bot.games.game import totals
from bot.games.match import Match
from bot.storage.database import Statement
from bot.tables.table import Setup, Table


def between(before: Table | None, after: Table, now: float) -> Iterator[Statement]:
    yield _match_row(before, after, now)
    if before is None or before.roster != after.roster:
        yield Statement("DELETE FROM players WHERE match_id = ?", (after.id,))
        for row in _player_rows(after):
            yield Statement("INSERT INTO players VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", row)
    if before and after.match:
        yield from _new_in_log(after.id, before.match, after.match)


def _match_row(before: Table | None, after: Table, now: float) -> Statement:
    columns = _state_columns(after)
    if before is None or before.setup is not after.setup:
        columns |= _setup_columns(after.setup)
    if before is None:
        sql = f"INSERT INTO matches (id, {', '.join(columns)}) VALUES (?{', ?' * len(columns)})"
        return Statement(sql, (after.id, *columns.values()))
    if after.ending and not before.ending:
        columns |= {"ending": after.ending.value, "forfeit": after.forfeit, "ended_at": now}
    sql = f"UPDATE matches SET {' = ?, '.join(columns)} = ? WHERE id = ? AND version = ?"
    return Statement(sql, (*columns.values(), before.id, before.version), guard=True)


def _new_in_log(table_id: int, before: Match | None, after: Match) -> Iterator[Statement]:
    dealt, scored = (len(before.log), len(before.scores)) if before else (0, 0)
    for deal, entry in enumerate(after.log[dealt:], dealt + 1):
        deck = " ".join(card.code for card in entry.deck)
        yield Statement(
            "INSERT INTO deals VALUES (?, ?, ?, ?)", (table_id, deal, entry.dealer, deck)
        )
    if before:
        made = len(before.log[-1].moves)
        for number, move in enumerate(after.log[dealt - 1].moves[made:], made + 1):
            written = after.game.write_move(move)
            yield Statement(
                "INSERT INTO moves VALUES (?, ?, ?, ?)", (table_id, dealt, number, written)
            )
    for deal, scores in enumerate(after.scores[scored:], scored + 1):
        for seat, both in enumerate(zip(scores, totals(after.scores[:deal]), strict=True)):
            yield Statement(
                "INSERT INTO scores VALUES (?, ?, ?, ?, ?)", (table_id, deal, seat, *both)
            )


def _setup_columns(setup: Setup) -> dict[str, object]:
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


def _state_columns(table: Table) -> dict[str, object]:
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


def _player_rows(table: Table) -> list[tuple[object, ...]]:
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
