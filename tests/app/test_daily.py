"""The daily: the same cards for everyone, one attempt, a board, and a seal."""

import json
import re
from dataclasses import replace
from datetime import date
from unittest.mock import AsyncMock

import pytest

from bot.app.daily import WhichDay
from bot.games.game import Level
from bot.games.record import read_record, referee
from bot.games.registry import GAMES
from bot.games.satti import SATTI
from bot.screens.daily.record import welcome
from bot.screens.player import my_tables
from bot.screens.table import results
from bot.storage.people.profiles import People
from bot.tables import play
from bot.tables.ending import Ending
from bot.tables.refusals import Denied, Why
from bot.tables.views import Views
from tests.app.reader import Shown
from tests.app.room import DAY, HOUR, NOON, refused
from tests.dailies import at_random, played_by, steadily
from tests.night import CARD

pytestmark = pytest.mark.usefixtures("quick_expert")
TODAY = date(2027, 1, 15)


async def play_out(room, table, choose=steadily, deals=3):
    while (await room.table(table)).deals_finished < deals:
        await room.parts.tables.change(table, played_by(choose))
    await room.settle()
    return table


async def finished(room, actor, game="satti"):
    return await play_out(room, await room.daily(actor, game))


async def too_busy(*_job):
    raise Denied(Why.COACH_BUSY)


def signed(margin):
    """From "2.7 behind", "4 ahead" or "even"."""
    points, _, side = margin.rpartition(" ")
    return {"ahead": 1, "behind": -1, "even": 0}[side] * float(points or 0)


def lead_in(shown):
    return signed(re.search(r"(?:You finished|Against the computers:) \*\*(.+?)\*\*", shown)[1])


async def test_it_has_its_own_rules_and_no_hints_and_ends_in_my_lead(room, app, read, game):
    await room.house_rules("satti", deals=1, scoring="pips")
    await room.house_rules("satamataks", target=50)
    table = await room.daily(room.sara, game)
    panel = await read.panel(table, room.sara)
    assert panel.startswith("Your turn · Daily · Deal 1 of 3")
    assert panel.count(" Bot") == {"satti": 3, "satamataks": 1}[game]
    assert "Hint" not in panel.buttons
    with refused(Why.NO_HINTS):
        await app.coach.hint(room.sara, table)
    assert "Rules" in (await read.more(table, room.sara)).buttons
    assert "three deals" in await read.rules(table)
    assert " wins" not in await read.rules(table)

    result = await read.daily(await play_out(room, table), room.sara)

    totals = room.sql("SELECT total FROM scores WHERE deal = 3 ORDER BY seat")
    mine, *others = (total for (total,) in totals)
    lead = sum(others) / 3 - mine if game == "satti" else mine - others[0]
    assert lead_in(result) == pytest.approx(lead, abs=0.05)
    assert lead_in(await read.panel(table, room.sara)) == lead_in(result)
    assert "With the same cards, the expert finished" in result
    assert not re.search(r"\bpar\b|Lead|[+-]\d", result.split("\n", 1)[1])
    for part in "· expert", "Place **1** of 1", "Streak: 1 day", f"<t:{int(NOON) + DAY // 2}:f>":
        assert part in result
    assert room.places == {}
    [(rules,)] = room.sql("SELECT rules FROM matches")
    assert json.loads(rules) == {"satti": {"deals": 3}, "satamataks": {"target": 2000}}[game]


async def test_the_same_choices_meet_the_same_replies_and_make_par(room, read, game, studies):
    first = await read.daily(await finished(room, room.sara, game), room.sara)
    table = await play_out(room, await room.daily(room.ali, game), deals=1)
    await room.restart()
    await play_out(room, table)

    assert room.moves[: len(room.moves) // 2] == room.moves[len(room.moves) // 2 :]
    assert "You matched the expert" in first
    assert first.count("🟨 Deal") == 3
    assert re.findall(r"`1` (\w+)", await read.daily(table, room.ali)) == ["Sara", "Ali"]
    assert len(studies) == 1


async def test_tomorrow_has_other_cards(room):
    today = await room.hand(await room.daily(room.sara), room.sara)
    await room.restart(down_for=DAY)
    assert await room.hand(await room.daily(room.ali), room.ali) != today


async def test_ending_restarting_or_another_server_gives_no_second_attempt(room, app, read):
    table = await room.move(await room.daily(room.sara))
    hand, elsewhere = await room.hand(table, room.sara), room.in_another_server(room.sara)
    await room.restart()
    assert (await app.daily.play(elsewhere, SATTI)).view.seat.own.hand == hand
    assert "no second attempt" in await read.before_ending(table, room.sara)
    assert "My result" not in (await read.sheet(table, room.sara)).buttons

    await room.end(table, room.sara)

    assert "My result" in (await read.sheet(table, room.sara)).buttons
    for actor in elsewhere, room.in_dm(room.sara):
        assert await room.daily(actor) == table
        again = await read.daily(table, actor)
        assert "You ended this daily early" in again
        assert "no score" in again
        assert "Share" not in again.buttons
        assert "Streak" not in again
    with refused(Why.STALE):
        await app.daily.to_share(room.sara, table)
    with refused(Why.OVER):
        await room.play(table, "pass", by=room.sara)
    assert room.sql("SELECT ending FROM matches") == [("forfeited",)]


async def test_two_requests_at_once_are_one_attempt(room, app, studies):
    await room.at_once(*(app.daily.play(who, SATTI) for who in (room.sara, room.sara, room.ali)))
    assert len(room.sql("SELECT id FROM matches")) == 2
    assert len(room.sql("SELECT DISTINCT deck FROM deals")) == len(studies) == 1


async def test_it_and_a_solo_match_wait_side_by_side(room, app):
    solo = await room.solo(room.sara)
    await room.wait(1)
    daily = await room.daily(room.sara)
    assert await app.find.mine(room.sara) == daily != solo
    listed = Shown(my_tables.games(room.sara.id, await app.find.every(room.sara)))
    assert "Satti daily · Deal 1 of 3" in listed
    await room.wait(1)
    assert await room.solo(room.sara) == solo
    assert await app.find.mine(room.sara) == solo
    await room.daily(room.ali)
    assert (await app.solo.play(room.ali, GAMES["satamataks"])).also_waiting == ()


async def test_a_board_has_those_who_used_it_there_under_their_name_there(room, read):
    saras = await finished(room, room.sara)
    await room.daily(room.khala)
    elsewhere = room.in_another_server(room.ali, "Secret *name*")
    alis = await play_out(room, await room.daily(elsewhere), at_random)
    assert "Ali" not in await read.daily(saras, room.sara)
    assert "Dailies" not in await read.stats(room.ali, room.sara)

    await room.daily(room.ali)

    here, there = await read.daily(alis, room.ali), await read.daily(alis, elsewhere)
    leads = {"Sara": lead_in(await read.daily(saras, room.sara)), "Ali": lead_in(here)}
    assert re.findall(r"`\d` (\w+)", here) == sorted(leads, key=leads.get, reverse=True)
    assert "of 2" in here
    assert re.findall(r"`\d` (.+) ·", there) == [r"Secret \*name\*"]
    assert "1 finished" in await read.stats(room.ali, room.sara)
    assert "in a server" in await read.daily(alis, room.in_dm(room.ali))


async def test_a_board_has_one_date_and_comes_in_pages(room, read, monkeypatch):
    monkeypatch.setattr("bot.screens.kit.paging.PAGE", 1)
    await finished(room, room.khala)
    await room.restart(down_for=DAY)
    await finished(room, room.sara)
    table = await finished(room, room.ali)
    pages = [await read.daily(table, room.ali, page) for page in (0, 1)]
    assert [re.findall(r"`1` (\w+)", page) for page in pages] == [["Sara"], ["Ali"]]
    assert [page.actions.get("Next") for page in pages] == [f"daily_result:{table}:1", None]


async def test_a_barred_member_plays_it_but_is_off_that_servers_board(room, app, read):
    table = await finished(room, room.sara)
    await app.referee.bar(room.admin, room.sara.id)
    result = await read.daily(await room.daily(room.sara), room.sara)
    assert "Nobody is here yet" in result
    assert "puts you on it" not in result
    await app.referee.unbar(room.admin, room.sara.id)
    assert "`1` Sara" in await read.daily(table, room.sara)


async def test_nobody_else_can_reach_my_attempt(room, app):
    table = await finished(room, room.sara)
    for use_case, *arguments in (
        (app.daily.to_share,),
        (app.daily.outcome,),
        (app.daily.beside_the_expert, 1),
        (app.coach.review, 1),
    ):
        with refused(Why.NO_TABLE):
            await use_case(room.ali, table, *arguments)


async def test_the_record_and_the_replays_open_when_the_board_closes(room, app, read):
    table = await finished(room, room.sara)
    for down_for in 0, DAY // 2 + 59 * 60:
        await room.restart(down_for=down_for)
        sheet, result = await read.sheet(table, room.sara), await read.daily(table, room.sara)
        assert sheet.choices("Replay") is None
        assert not {"Download record", "Replay with the expert"} & {*sheet.buttons, *result.buttons}
        for use_case, *arguments in (
            (read.record, table, room.sara),
            (app.records.replay, room.sara, table, 1, 0),
            (app.daily.beside_the_expert, room.sara, table, 1),
        ):
            with refused(Why.SEALED, "open on", on=NOON + DAY // 2 + HOUR):
                await use_case(*arguments)

    await room.restart(down_for=60)

    assert (await read.sheet(table, room.sara)).choices("Replay")
    assert "Replay with the expert" in (await read.daily(table, room.sara)).buttons
    assert len(referee(read_record(await read.record(table, room.sara))).scores) == 3


async def test_a_seal_promises_nothing_that_will_not_come_and_hides_no_other_record(
    room, app, read
):
    table = await room.daily(room.sara)
    with refused(Why.NO_FINISHED_DEAL):
        await read.record(table, room.sara)
    assert "open on" not in await read.sheet(await room.end(table, room.sara), room.sara)

    shared = await room.finish_match(await room.start(room.ali, room.khala, rules={"deals": 1}))
    await room.wait(1)
    daily = await finished(room, room.ali)
    assert await app.find.match(room.ali, SATTI) == daily
    assert await app.find.match_to_export(room.ali, SATTI) == shared


async def test_one_begun_before_midnight_counts_for_its_date_and_two_missed_end_a_streak(
    room, app, read
):
    async def result_of_playing(game):
        return await read.daily(await finished(room, room.sara, game), room.sara)

    table = await room.daily(room.sara)
    hand = await room.hand(table, room.sara)
    await room.restart(down_for=DAY)
    with pytest.raises(WhichDay) as which:
        await room.daily(room.sara)
    sitting = await app.daily.carry_on(room.sara, which.value.unfinished.table)
    assert sitting.view.seat.own.hand == hand
    result = await read.daily(await play_out(room, table), room.sara)
    assert result.startswith(f"Satti daily · {TODAY}")
    assert "Today's daily is waiting" in result

    assert "Streak: 2 days" in await result_of_playing("satamataks")
    await room.restart(down_for=2 * DAY)
    assert "Streak: 3 days" in await result_of_playing("satti")
    await room.restart(down_for=2 * DAY)
    assert "Streak: 3 days · best 3" in await read.stats(room.sara)
    await room.restart(down_for=DAY)
    assert "Streak: 0 days · best 3" in await read.stats(room.sara)


async def test_yesterdays_is_not_lost_sight_of_once_i_start_todays(room, app, read):
    yesterdays = await play_out(room, await room.daily(room.sara), deals=1)
    await room.restart(down_for=DAY + 1)
    todays = await app.daily.begin(room.sara, SATTI)
    said = welcome(todays.yesterday, room.now)
    assert "replay" not in said
    assert "finish yesterday's" in said

    result = await read.daily(await play_out(room, todays.view.table.id), room.sara)
    assert result.actions["Finish yesterday's"] == f"open_daily:{yesterdays}"
    assert (await app.daily.carry_on(room.sara, yesterdays)).view.table.deal_number == 2
    assert (await app.find.private(room.sara, SATTI)).id == yesterdays
    assert f"Satti daily of {TODAY}" in await read.before_ending(yesterdays, room.sara)


async def test_it_lapses_at_the_end_of_the_next_day_though_the_bot_was_down(
    room, read, monkeypatch
):
    table = await room.daily(room.sara)
    made = room.moves
    with monkeypatch.context() as late:
        late.setattr("bot.tables.scheduler.Scheduler.serve", AsyncMock())
        await room.restart(down_for=DAY + DAY // 2 + 60)
        with refused(Why.OVER, "daily is over"):
            await room.move(table)
    assert room.moves == made

    await room.restart()

    assert await room.ending(table) is Ending.LAPSED
    assert "Time ran out" in await read.daily(table, room.sara)
    assert "Deal 1 of 3" in await read.panel(await room.daily(room.sara), room.sara)


async def test_a_panel_that_sees_it_end_early_gives_no_lead(room, read):
    table = await room.daily(room.sara)
    await room.parts.tables.change(table, play.lapse)
    panel = await read.panel(table, room.sara)
    assert "Time ran out" in panel
    assert "Lead" not in panel


@pytest.mark.parametrize(("minutes", "in_time"), [(59, True), (61, False)])
async def test_only_an_attempt_finished_before_one_oclock_reaches_the_board(
    room, read, minutes, in_time
):
    table = await room.daily(room.sara)
    await room.restart(down_for=DAY // 2 + minutes * 60)

    result = await read.daily(await play_out(room, table), room.sara)

    assert "Streak: 1 day" in result
    assert ("`1` Sara" in result, "only for your streak" in result) == (in_time, not in_time)
    assert ("as good as the expert" in await read.stats(room.sara)) == in_time


async def test_nobody_waits_for_par_and_a_failure_is_made_good(room, read, monkeypatch):
    with monkeypatch.context() as broken:
        broken.setattr("bot.tables.computer_pool.ComputerPool.study", too_busy)
        table = await finished(room, room.sara)
        result = await read.daily(table, room.sara)
        await room.settle()
    assert "still playing" in result
    assert "Refresh" in result.buttons
    await room.wait(121)
    await read.daily(table, room.sara)
    await room.settle()
    assert "You matched the expert" in await read.daily(table, room.sara)


async def test_carrying_on_takes_up_a_par_that_a_restart_cut_short(room, monkeypatch):
    with monkeypatch.context() as broken:
        broken.setattr("bot.tables.computer_pool.ComputerPool.study", too_busy)
        await room.daily(room.sara)
    await room.restart(down_for=121)
    assert room.sql("SELECT COUNT(par) FROM dailies") == [(0,)]
    await room.daily(room.sara)
    assert room.sql("SELECT COUNT(par) FROM dailies") == [(1,)]


async def test_par_is_the_experts_lead_and_each_square_compares_mine_with_it(
    room, read, monkeypatch
):
    rummy = GAMES["satamataks"]
    monkeypatch.setitem(rummy.computers, Level.EXPERT, rummy.computers[Level.RANDOM])
    result = await read.daily(await finished(room, room.sara, "satamataks"), room.sara)

    deals = re.findall(r"(.) Deal \d: you \*\*(.+)\*\* · expert\s(.+)", result)
    assert len(deals) == 3
    assert [square for square, _, _ in deals] == [
        "🟩" if signed(lead) > signed(par) else "🟥" for _, lead, par in deals
    ]
    assert room.sql("SELECT par FROM dailies") == [(sum(signed(par) for *_, par in deals),)]
    assert "You beat the expert" in result
    assert re.search("1 finished, .* as good as the expert: 1", await read.stats(room.sara))


async def test_forgetting_removes_my_dailies_and_is_no_second_attempt(room, read):
    await finished(room, room.sara)
    await room.daily(room.sara, "satamataks")
    assert (await room.forget(room.sara)).played_today

    with refused(Why.DAILY_USED):
        await room.daily(room.sara)
    assert str(room.sara.id) not in room.everything_stored
    alis = await read.daily(await finished(room, room.ali), room.ali)
    assert "Sara" not in room.everything_stored + alis
    await room.restart(down_for=DAY)
    assert room.sql("SELECT * FROM used_attempts") == []
    assert "Deal 1 of 3" in await read.panel(await room.daily(room.sara), room.sara)


async def test_one_begun_just_as_i_am_forgotten_is_still_my_one_attempt(room, monkeypatch):
    parts, forget = room.parts, People.forget

    async def begin_and_forget(people, *arguments):
        daily = await parts.dailies.daily(parts.dailies.today, SATTI)
        await parts.tables.open(daily.setup, [room.sara.person], daily.rivals)
        return await forget(people, *arguments)

    monkeypatch.setattr(People, "forget", begin_and_forget)
    await room.forget(room.sara)
    with refused(Why.DAILY_USED):
        await room.daily(room.sara)


async def test_nor_does_a_request_that_was_under_way_open_a_second(room, monkeypatch):
    await room.daily(room.sara)
    await room.forget(room.sara)
    monkeypatch.setattr(room.parts.stored.attempts, "is_used", AsyncMock(return_value=False))
    with refused(Why.STALE):
        await room.daily(room.sara)
    assert room.sql("SELECT id FROM matches") == []


async def test_a_sealed_deals_result_shows_how_my_score_was_made_and_no_rivals_hand(
    room, app, game
):
    table = await play_out(room, await room.daily(room.sara, game), deals=1)
    hands = Views(await room.table(table)).deal_end(1).hands

    deal, only = await app.records.deal_result(room.sara, table, 1)

    assert any(hands[1:])
    assert deal.hands == (hands[0], *[()] * len(hands[1:]))
    shown = Shown(results.private_result(deal, only))
    assert shown.count("↳") == 1
    assert not set(re.findall(CARD, shown)) & {str(card) for hand in hands[1:] for card in hand}
    with refused(Why.NO_TABLE):
        await app.records.deal_result(room.ali, table, 1)

    await room.restart(down_for=DAY)
    deal, only = await app.records.deal_result(room.sara, table, 1)
    assert (deal.hands, only) == (hands, None)


async def test_the_rummy_shows_how_each_of_my_scores_was_made(room, read):
    table = await room.daily(room.sara, "satamataks")
    for deal in 1, 2:
        panel = await read.panel(await play_out(room, table, deals=deal), room.sara)
        tabled, held = re.search(r"You: tabled (\d+), (?:less (\d+)|nothing) held", panel).groups(0)
        assert f"Points in deal {deal} · You: **{int(tabled) - int(held)}**" in panel
    assert "Last deal" in (await read.daily(await play_out(room, table), room.sara)).buttons


async def test_a_result_can_be_shared_in_a_group_dm_but_not_in_the_bots_own(room, read):
    alone = room.in_dm(room.sara)
    table = await finished(room, alone)
    assert "Share" not in (await read.daily(table, alone)).buttons
    assert "Share" in (await read.daily(table, replace(alone, in_dm=False))).buttons
