"""The difference between two states of a table, as statements."""

from collections.abc import Iterator
from itertools import starmap
from urllib.parse import quote

from bot.competitions.daily.deals import SEAT
from bot.games.game import totals
from bot.games.match import Match
from bot.storage.database import Statement, insert, inserting, updating
from bot.storage.people.profiles import noting_handle
from bot.storage.records.attempts import refusing_the_used
from bot.storage.tables.loading import PLAYER_FLAGS
from bot.storage.tables.setups import columns_of, text_of
from bot.tables.ending import Ending
from bot.tables.table import Table


def between(before: Table | None, after: Table, now: float) -> Iterator[Statement]:
    yield _match_row(before, after, now)
    if before is None or before.roster != after.roster:
        yield from _roster(after)
        # In one order, so that two tables cannot deadlock.
        yield from starmap(noting_handle, sorted(_handles(after) - _handles(before)))
    if before is None:
        yield from _fixture(after)
    if after.setup.daily:
        yield from _attempt(before, after)
    if after.match:
        yield from _new_in_log(after.id, before.match if before else None, after.match)
    if not (before and before.made_for is after.made_for):
        made = after.made_for - before.made_for if before else after.made_for
        rows = [{"match_id": after.id, "deal": deal, "number": number} for deal, number in made]
        yield from inserting("made_for", rows)
    yield from _deadlines(before, after)


def _fixture(table: Table) -> Iterator[Statement]:
    """Insert a table's fixture, whose key refuses a second table for the same place."""
    if fixture := table.setup.fixture:
        key = fixture.tournament, fixture.round, fixture.number
        columns = "tournament_id", "round", "number", "match_id"
        yield Statement(insert("fixtures", columns), (*key, table.id))


def _attempt(before: Table | None, after: Table) -> Iterator[Statement]:
    """Store a daily's attempt. A second is refused, even after the first was forgotten."""
    game, day, user = after.setup.game, str(after.setup.daily), after.roster.at(SEAT).user or 0
    if before is None:
        row = {"user_id": user, "day": day, "game": game.name, "match_id": after.id}
        yield from inserting("attempts", [row])
        yield refusing_the_used(after.id, day, game.name, user)
    if after.ending is Ending.WON and after.match:
        lead = game.lead(after.match.totals, SEAT)
        yield Statement("UPDATE attempts SET lead = ? WHERE match_id = ?", (lead, after.id))


def _roster(table: Table) -> Iterator[Statement]:
    leavings = [
        {"match_id": table.id, "number": number, **player.left_at._asdict()}
        for number, player in enumerate(table.roster.players)
        if player.left_at
    ]
    places = [
        {"match_id": table.id, "number": number, "place": placing.place, "won": int(placing.won)}
        for number, player in enumerate(table.roster.players)
        if (placing := player.placing)
    ]
    parts = {"players": _player_rows(table), "leavings": leavings, "places": places}
    for name, rows in parts.items():
        yield Statement(f"DELETE FROM {name} WHERE match_id = ?", (table.id,))
        yield from inserting(name, rows)


def _handles(table: Table | None) -> set[tuple[int, str]]:
    players = table.roster.players if table else ()
    return {(player.user, player.handle) for player in players if player.user and player.handle}


def _deadlines(before: Table | None, after: Table) -> Iterator[Statement]:
    """Store the deadlines. Most moves only move them on, which takes one statement."""
    if before and before.deadlines.keys() - after.deadlines.keys():
        yield Statement("DELETE FROM deadlines WHERE match_id = ?", (after.id,))
    rows = [
        {"match_id": after.id, "name": name.value, "due_at": due}
        for name, due in after.deadlines.items()
    ]
    for new in inserting("deadlines", rows):
        replacing = "ON CONFLICT (match_id, name) DO UPDATE SET due_at = excluded.due_at"
        yield new._replace(sql=f"{new.sql} {replacing}")


def _match_row(before: Table | None, after: Table, now: float) -> Statement:
    columns = _state_columns(after)
    if before is None or before.setup is not after.setup:
        columns |= columns_of(after.setup)
    if ending := after.ending_since(before):
        columns |= {"ending": ending.value, "forfeit": after.forfeit, "ended_at": now}
        columns["owner_id"] = None
    if before is None:
        # The limit of one private table for each game is not for dailies, which have their own.
        host = None if after.setup.shared or after.setup.daily else after.roster.own_host
        columns = {"owner_id": host and host.user, "rematch_of": after.rematch_of} | columns
        return Statement(insert("matches", ["id", *columns]), (after.id, *columns.values()))
    return updating("matches", columns, before.id, before.version)


def _new_in_log(table_id: int, before: Match | None, after: Match) -> Iterator[Statement]:
    dealt, scored = (len(before.log), len(before.scores)) if before else (0, 0)
    for deal, entry in enumerate(after.log[dealt:], dealt + 1):
        deck = text_of(entry.deck)
        row = {"match_id": table_id, "deal": deal, "dealer": entry.dealer, "deck": deck}
        yield from inserting("deals", [row])
    made = {dealt: len(before.log[-1].moves)} if before else {}
    moves = [
        {"match_id": table_id, "deal": deal, "number": number, "move": after.game.write_move(move)}
        for deal in range(dealt or 1, len(after.log) + 1)
        for number, move in enumerate(after.log[deal - 1].moves, 1)
        if number > made.get(deal, 0)
    ]
    yield from inserting("moves", moves)
    for deal, row_of_scores in enumerate(after.scores[scored:], scored + 1):
        so_far = zip(row_of_scores, totals(after.scores[:deal]), strict=True)
        scores = [
            {"match_id": table_id, "deal": deal, "seat": seat, "points": points, "total": total}
            for seat, (points, total) in enumerate(so_far)
        ]
        yield from inserting("scores", scores)


def _state_columns(table: Table) -> dict[str, object]:
    clock, players = table.clock, enumerate(table.roster.players)
    return {
        "version": table.version,
        "requests": " ".join(f"{quote(key)}@{sent_at}" for key, sent_at in table.requests),
        "turn_began": clock.turn_began,
        "active_at": clock.active_at,
        "reminded": clock.reminders,
        "paused_at": clock.paused_at,
        "first_paused_at": clock.first_paused_at,
        "no_access": int(clock.no_access),
        "topped_up": int(clock.topped_up),
        "overruled_in": table.overruled_in,
        "barred": " ".join(map(str, table.kick_codes)),
        "in_dm": " ".join(str(number) for number, p in players if p.user in table.in_dm),
    }


def _player_rows(table: Table) -> list[dict[str, object]]:
    return [
        {
            "match_id": table.id,
            "number": number,
            "seat": player.seat,
            "user_id": player.user,
            "name": player.name,
            "computer": int(player.computer),
            "status": player.status.value,
            "host": int(player.host),
            "from_deal": player.from_deal,
            "timeouts": player.timeouts,
            **{flag: int(getattr(player, flag)) for flag in PLAYER_FLAGS},
        }
        for number, player in enumerate(table.roster.players)
    ]
