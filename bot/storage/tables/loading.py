"""Reading a table from its rows."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from urllib.parse import unquote

from bot.games.cards import BY_CODE
from bot.games.game import Refusal
from bot.games.match import DealLog, Match
from bot.games.record import BadRecord, RecordedDeal, referee_deal
from bot.storage.database import Database, Row
from bot.storage.records import results
from bot.storage.tables.setups import setup_from
from bot.tables.clock import Clock
from bot.tables.ending import Aftermath, Ending
from bot.tables.refusals import Denied, Why
from bot.tables.roster import Moment, Placing, Player, RequestKey, Roster, Status
from bot.tables.store import Damaged, UnreadableTable
from bot.tables.table import Table

PLAYER_FLAGS = (
    "missed_a_turn",
    "chose_a_move",
    "finished_a_deal",
    "kicked_someone",
    "pausing",
    "stopping",
    "newcomer",
)
"""Each is a field of Player and a column of players."""

_MOST_MOVES_ON_THE_LOOP = 250
"""These take up to 10 ms to play again. A longer match is left to a thread."""

_PLAYERS = """
    players LEFT JOIN leavings USING (match_id, number) LEFT JOIN places USING (match_id, number)
    LEFT JOIN handles USING (user_id)
"""
_PARTS = {
    _PLAYERS: "number",
    "deals": "deal",
    "moves": "deal, number",
    "scores": "deal, seat",
    "made_for": "deal, number",
}


def table_from(
    row: Row,
    players: Sequence[Row],
    deals: Sequence[Row],
    moves: Sequence[Row],
    scores: Sequence[Row],
    made_for: Sequence[Row],
    aftermath: Aftermath,
) -> Table:
    setup = setup_from(row)
    roster = Roster(tuple(map(_player_from, players)), hostless=not setup.policy.hosted)
    seats = {player.seat for player in roster.players} - {None}
    if seats != set(range(roster.seats)) or (deals and roster.seats not in setup.game.seats):
        raise ValueError("players are missing")
    empty = Match(setup.game, setup.rules, roster.seats)
    table = Table(
        id=row["id"],
        setup=setup,
        roster=roster,
        clock=clock_from(row),
        match=_match_from(empty, deals, moves, scores) if deals else None,
        ending=Ending(row["ending"]) if row["ending"] else None,
        forfeit=row["forfeit"],
        made_for=frozenset(Moment(move["deal"], move["number"]) for move in made_for),
        overruled_in=row["overruled_in"],
        kick_codes=tuple(map(int, row["barred"].split())),
        in_dm=frozenset(
            player.user
            for number, player in enumerate(roster.players)
            if player.user and str(number) in row["in_dm"].split()
        ),
        rematch_of=row["rematch_of"],
        aftermath=aftermath,
        version=row["version"],
        requests=tuple(map(_request_from, row["requests"].split())),
    )
    if table.match and table.turn is None and not table.ending:
        raise ValueError("the match is open but no deal is in play")
    return table


def _match_from(
    match: Match, deals: Sequence[Row], moves: Sequence[Row], scores: Sequence[Row]
) -> Match:
    """Rebuild a match, playing only its latest deal again. Earlier ones have their scores."""
    recorded = {
        deal["deal"]: RecordedDeal(dealer=deal["dealer"], deck=deal["deck"].split())
        for deal in deals
    }
    for move in moves:
        recorded[move["deal"]].moves.append(move["move"])
    points = {(score["deal"], score["seat"]): score["points"] for score in scores}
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


def _request_from(word: str) -> RequestKey:
    # Until format 10, a key had no time.
    key, _at, sent_at = word.partition("@")
    return RequestKey(unquote(key), float(sent_at or 0))


def clock_from(row: Row) -> Clock:
    return Clock(
        turn_began=float(row["turn_began"]),
        active_at=float(row["active_at"]),
        reminders=row["reminded"],
        paused_at=row["paused_at"],
        first_paused_at=row["first_paused_at"],
        no_access=bool(row["no_access"]),
        topped_up=bool(row["topped_up"]),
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
        left_at=Moment(row["deal"], row["moves"]) if row["deal"] else None,
        placing=Placing(row["place"], bool(row["won"])) if row["place"] else None,
        handle=row["handle"] or "",
        **{flag: bool(row[flag]) for flag in PLAYER_FLAGS},
    )


async def load_table(database: Database, table_id: int) -> Table:
    """Read a table. Raises Denied if it is missing or parked, and UnreadableTable if damaged."""
    found: Sequence[Row] = ()
    try:
        async with database.snapshot() as snapshot:
            found = await snapshot.fetch("SELECT * FROM matches WHERE id = ?", table_id)
            players, deals, moves, scores, made_for = [
                await snapshot.fetch(
                    f"SELECT * FROM {part} WHERE match_id = ? ORDER BY {order}", table_id
                )
                for part, order in _PARTS.items()
            ]
            aftermath = Aftermath()
            if found and found[0]["ending"]:
                aftermath = await results.aftermath(snapshot, table_id, found[0]["rematch_of"])
    except Damaged as error:
        if not found:
            raise
        raise _unreadable(found[0], error) from None
    if not found:
        raise Denied(Why.NO_TABLE)
    if found[0]["ending"] == Ending.PARKED:
        raise Denied(Why.PARKED)
    build = partial(table_from, found[0], players, deals, moves, scores, made_for, aftermath)
    try:
        if len(moves) <= _MOST_MOVES_ON_THE_LOOP:
            return build()
        return await asyncio.to_thread(lambda: _with_last_finished(build()))
    except Exception as error:
        # Whatever the damage, it must not hold the channel.
        raise _unreadable(found[0], error) from None


def _with_last_finished(table: Table) -> Table:
    """Play the last finished deal again now, if it is too long for a panel to do that later."""
    match, index = table.match, table.deals_finished - 1
    if match and match.scores and len(match.log[index].moves) > _MOST_MOVES_ON_THE_LOOP:
        # Its scores are stored, so the match can go on even if its moves are damaged.
        with suppress(Refusal, ValueError):
            end = match.position(index, len(match.log[index].moves))
            return replace(table, match=replace(match, last_finished=end))
    return table


def _unreadable(row: Row, error: Exception) -> Denied:
    if row["ending"] == Ending.PARKED:
        return Denied(Why.PARKED)
    # The error's own text is left out, as it can name cards in a hand.
    where = f"deal={error.deal} move={error.move}" if isinstance(error, BadRecord) else "its rows"
    return UnreadableTable(row["guild_id"], f"{type(error).__name__} at {where}")
