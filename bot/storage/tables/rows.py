"""A table from its rows."""

from collections.abc import Sequence
from dataclasses import replace
from urllib.parse import unquote

from bot.games.cards import BY_CODE
from bot.games.match import DealLog, Match
from bot.games.record import RecordedDeal, referee_deal
from bot.storage.database import Row
from bot.storage.tables.setups import setup_from
from bot.tables.clock import Clock
from bot.tables.ending import Aftermath, Ending
from bot.tables.roster import Moment, Placing, Player, RequestKey, Roster, Status
from bot.tables.table import Table

PLAYER_FLAGS = (
    "missed_a_turn",
    "chose_a_move",
    "finished_a_deal",
    "kicked_someone",
    "pausing",
    "stopping",
    "uninvited",
)
"""Each is a field of Player and a column of players."""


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
