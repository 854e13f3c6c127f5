"""Stats, leaderboards, history and score sheets, and who may look back on a match."""

import json
import re

import pytest

from bot.competitions.standings import Ranking
from bot.games.record import read_record, referee
from bot.games.satamataks import SATAMATAKS
from bot.games.satti import SATTI
from bot.screens.table.players import plain_name
from bot.tables.refusals import Why
from tests.app.room import CHANNEL, DAY, HOUR, SERVER, refused
from tests.decks import SARA_WINS, stacked


async def sara_wins(room, channel=CHANNEL):
    sara, ali = (room.inside(each, channel) for each in (room.sara, room.ali))
    return await room.finish_match(await room.start(sara, ali, rules={"deals": 1}, deck=SARA_WINS))


async def test_a_rated_match_shows_in_stats_leaderboards_and_history(room, app, read):
    async def board(by, game=SATTI):
        board = await app.boards.leaderboard(room.watcher, game, by)
        return {each.name: each.score for each in board.standings}

    table = await sara_wins(room)
    await room.restart()

    assert "1 match · 0 wins\nAverage deal score: 1.0" in await read.stats(room.ali, room.watcher)
    ratings = await board(Ranking.RATING)
    assert ratings["Sara"].points > 1000 > ratings["Ali"].points
    assert re.search(r"Sara · \*\*\d+\*\* \(provisional\)\n.*Ali", await read.leaderboard())
    assert await board(Ranking.RATING, SATAMATAKS) == {}
    assert "**Sara** wins" in await read.history()
    assert (await read.sheet(table)).endswith("Ali · total 1 🥈")

    await room.wait(11 * HOUR)
    assert await board(Ranking.TONIGHT) == {"Sara": 1}
    await room.wait(2 * HOUR)
    assert (await board(Ranking.TONIGHT), await board(Ranking.MONTH)) == ({}, {"Sara": 1})
    await room.restart(down_for=17 * DAY)
    assert await board(Ranking.MONTH) == {}


async def test_a_server_with_no_past_has_an_empty_history(read):
    assert "No match has finished" in await read.history()


async def test_only_finished_deals_are_scored_replayed_and_exported(room, app, read):
    table = await room.start(room.sara, computers=7)
    assert "No deal has finished" in await read.sheet(table)
    with refused(Why.NO_FINISHED_DEAL):
        await app.records.export(room.sara, table, plain_name)

    await room.finish_deal(table)

    assert [choice.value for choice in (await read.sheet(table)).choices("Replay")] == ["1"]
    with refused(Why.NO_SUCH_DEAL, last=1):
        await app.records.replay(room.sara, table, 2, 0)
    assert len(json.loads(await read.record(table))["deals"]) == 1


async def test_five_deals_with_a_restart_in_the_middle_replay_from_their_record(room, read):
    people = room.sara, room.ali, room.khala, room.dev
    table = await room.start(*people)
    for _ in range(2):
        await room.finish_deal(table)
    for _ in range(20):
        await room.move(table)

    async def shown():
        return await read.table(table), [(await read.panel(table, each)).hand for each in people]

    before = await shown()
    await room.restart()
    assert await shown() == before
    await room.finish_match(table)

    totals = [n for (n,) in room.sql("SELECT total FROM scores WHERE deal = 5 ORDER BY seat")]
    assert f"🏆 **{people[totals.index(min(totals))].person.name}**" in await read.table(table)
    data = await read.record(table)
    assert list(referee(read_record(data)).totals) == totals
    assert json.loads(data)["players"] == ["Sara", "Ali", "Khala", "Dev"]


async def test_a_match_with_computers_counts_in_stats_but_on_no_board(room, read):
    table = await room.start(room.sara, computers=1, rules={"deals": 1}, deck=SARA_WINS)
    await room.finish_match(table)
    stats = await read.stats(room.sara)
    assert "1 match · 1 win" in stats
    assert "Not rated yet" in stats
    assert room.ratings == {}
    assert "Nobody" in await read.leaderboard("tonight")


async def test_practice_has_open_hands_and_counts_for_nothing(room, app, read):
    table = await room.lobby(room.sara, room.ali, practice=True, rules={"deals": 1})
    assert "everyone can see every hand" in await read.table(table)
    await app.lobby.start(room.sara, table)
    public = await read.table(table)
    assert all(card in public for card in (await read.panel(table, room.sara)).hand)
    assert "Hint" in (await read.panel(table, await room.on_turn(table))).buttons
    await room.finish_match(table)
    assert room.places == room.ratings == {}


async def test_open_hands_sort_a_high_ace_last(room, read):
    await room.house_rules("satti", ace="high")
    deck = stacked("AS 2S KS", *[""] * 7)
    table = await room.start(room.sara, computers=7, practice=True, deck=deck)
    in_play = await read.table(table)
    await room.finish_deal(table)
    for hands in in_play, await read.replay(table, 1):
        assert re.search("↳ 2♠ .*K♠ A♠", hands)


async def test_equal_ratings_share_a_rank_and_provisional_ones_come_last(room, read):
    stored = [(1600, 1, 3), (1200, 5, 3), (1200.04, 9, 3), (800, 5, 3), (800, 50, 2)]
    for user, rating in enumerate(stored, 1):
        room.sql("INSERT INTO ratings VALUES (?, 'satti', ?, ?, ?, ?)", SERVER, user, *rating)
    assert re.findall(r"`(\d)`.*\*\*(\d+)\*\*( \(prov)?", await read.leaderboard()) == [
        ("1", "1200", ""),
        ("1", "1200", ""),
        ("3", "800", ""),
        ("4", "1600", " (prov"),
        ("5", "800", " (prov"),
    ]


async def test_equal_wins_share_a_rank(room, read):
    for rival in room.ali, room.dev:
        await room.end(await room.finish_deal(await room.start(room.sara, rival)), room.sara)
    assert "`1` Ali · 1 win\n`1` Dev · 1 win" in await read.leaderboard("month")


async def test_history_is_in_order_of_ending_and_a_match_leads_back_to_its_page(
    room, read, monkeypatch
):
    monkeypatch.setattr("bot.screens.kit.paging.PAGE", 1)
    first = await room.finish_deal(await room.start(room.sara, room.ali))
    khala = room.inside(room.khala, room.new_channel(CHANNEL.id))
    second = await room.end(await room.start(khala, room.dev), khala)
    await room.wait(60)
    await room.end(first, room.sara)

    latest, earlier = await read.history(), await read.history(page=1)
    assert f"<t:{int(room.now)}:f>\n↳ 🏆 **Ali** wins" in latest
    assert [choice.value for choice in earlier.choices("Open a match")] == [str(second)]
    assert earlier.buttons == ["Previous"]
    assert (await read.sheet(second)).actions["All matches"] == latest.actions["Next"]


async def can_look_back(room, actor, table):
    """Provided that the list and every way in agree."""
    records = room.app.records
    listed = table in [each.id for each, _ended in (await records.history(actor, range(9))).matches]
    answers = await room.at_once(
        records.score_sheet(actor, table),
        records.export(actor, table, plain_name),
        records.replay(actor, table, 1, 0),
    )
    whys = {getattr(answer, "why", None) for answer in answers}
    assert whys == {None if listed else Why.OUT_OF_SIGHT}
    return listed


@pytest.mark.parametrize("in_a_thread", [False, True])
async def test_a_hidden_channel_hides_its_matches_from_all_but_their_players(room, in_a_thread):
    den = room.new_channel()
    table = await sara_wins(room, room.new_channel(den.id) if in_a_thread else den)
    for actor in room.ali, room.watcher:
        room.hide(den, actor)

    assert not await can_look_back(room, room.watcher, table)
    assert await can_look_back(room, room.khala, table)
    assert await can_look_back(room, room.ali, table)


async def test_a_hidden_match_takes_no_place_on_a_page(room, app):
    den = room.new_channel()
    in_sight = await sara_wins(room)
    await sara_wins(room, den)
    room.hide(den, room.watcher)
    matches, _tournaments, more = await app.records.history(room.watcher, range(1))
    assert ([table.id for table, _ended in matches], more) == ([in_sight], False)


async def test_a_hidden_channel_hides_a_tournament_and_its_tables(room, read, club):
    den = room.new_channel()
    club.people = [room.inside(each, den) for each in club.people]
    [table] = await club.start(2, rounds=1)
    await club.finish()
    room.hide(den, room.watcher)

    assert not await can_look_back(room, room.watcher, table)
    assert "Satti" not in await read.history()
    for use_case in "get", "with_results":
        with refused(Why.OUT_OF_SIGHT):
            await club.do(use_case, room.watcher)
    assert "Satti tournament" in await read.history(room.khala)
