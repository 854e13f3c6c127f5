"""/daily: the same cards for everyone, one attempt, and a board."""

import json
import re
from datetime import UTC, datetime
from random import Random
from unittest.mock import AsyncMock

import pytest

from bot.games.game import Level
from bot.games.record import read_record, referee
from bot.games.registry import GAMES
from bot.storage.people.profiles import People
from bot.tables import play
from bot.tables.refusals import Denied, Why
from bot.tables.roster import Person
from bot.tables.views import view_on_turn
from tests.night import CARD, buttons, hand_in, menu, message_of, moves_offered, refused, text

DAY = 24 * 60 * 60


def steadily(table):
    return table.setup.game.computers[Level.STEADY](view_on_turn(table), table.seeded_rng())


def at_random(table):
    return Random(table.moment.moves).choice(table.setup.game.legal(view_on_turn(table)))


@pytest.fixture(autouse=True)
def quick_expert(monkeypatch, studies):
    """Par is steady's, which a test can match."""
    for game in GAMES.values():
        monkeypatch.setitem(game.computers, Level.EXPERT, game.computers[Level.STEADY])


@pytest.fixture
async def night(night, monkeypatch):
    """At noon, so that no test meets midnight by chance."""
    monkeypatch.setattr("bot.tables.scheduler.HEARTBEAT", DAY)
    await night.restart(down_for=(DAY // 2 - night.now) % DAY)
    return night


async def play_out(night, person, choose=steadily, deals=3):
    """Their latest private match, in one change for each deal."""

    def rest_of_deal(table, now):
        while table.turn is not None:
            if table.awaited:
                table = play.person_moves(table, now, Person(person.id, ""), choose(table))
            else:
                table = play.make_move(table, now, steadily(table))
        return table

    tables = night.parts.tables
    with night.env._bot_scope():
        table = await tables.get(await night.parts.stored.matches.private_of(person.id, None))
        while table.deals_finished < deals:
            table = await tables.change(table.id, rest_of_deal)
    await night.env.settle()


async def finished(night, person, choose=steadily, **options):
    await night.run(person, "daily", **options)
    await play_out(night, person, choose)
    return await night.run(person, "daily", **options)


async def too_busy(*_job):
    raise Denied(Why.COACH_BUSY)


def elsewhere(night, person, nick=None):
    server = night.env.create_guild()
    return server.add_member(person.user, nick=nick), server.create_text_channel("chat")


def lead_in(shown):
    return float(re.search(r"Lead\s\*\*(.+?)\*\*", text(shown))[1])


async def test_it_plays_like_solo_and_the_last_tap_brings_my_result(night, game):
    await night.run(night.admin, "houserules satti", deals=1, scoring="pips")
    await night.run(night.admin, "houserules satamataks", target=50)
    panel = await night.run(night.sara, "daily", game=game)
    assert refused(panel).startswith("Your turn · Daily · Deal 1 of 3")
    assert text(panel).count("Computer") == {"satti": 3, "satamataks": 1}[game]
    assert "Hint" not in buttons(panel)
    assert "Hints are off" in refused(await night.run(night.sara, "hint"))

    await play_out(night, night.sara, deals=2)
    panel = await night.run(night.sara, "daily", game=game)
    while "Your hand" in text(panel):
        await night.tap(night.sara, buttons(panel)[0], panel)

    mine, *others = (
        t for (t,) in night.sql("SELECT total FROM scores WHERE deal = 3 ORDER BY seat")
    )
    lead = sum(others) / 3 - mine if game == "satti" else mine - others[0]
    assert lead_in(panel) == pytest.approx(lead, abs=0.05)
    midnight = (night.now // DAY + 1) * DAY
    for part in "Deal 3 is over", "· par", "Place **1** of 1", "Streak: 1 day", f"<t:{midnight}:f>":
        assert part in text(panel)
    assert night.public == night.dms(night.sara) == night.sql("SELECT * FROM results") == []
    [(rules,)] = night.sql("SELECT rules FROM matches")
    assert json.loads(rules) == {"satti": {"deals": 3}, "satamataks": {"target": 2000}}[game]


async def test_the_same_choices_meet_the_same_replies_and_make_par(night, game, studies):
    first = await finished(night, night.sara, game=game)
    await night.run(night.ali, "daily", game=game)
    await play_out(night, night.ali, deals=1)
    await night.restart()
    await play_out(night, night.ali)

    assert night.moves[: len(night.moves) // 2] == night.moves[len(night.moves) // 2 :]
    assert "You matched the expert" in text(first)
    assert text(first).count("🟨 Deal") == 3
    assert "`1` Sara" in (board := text(await night.run(night.ali, "daily", game=game)))
    assert "`1` Ali" in board
    assert len(studies) == 1


async def test_tomorrow_has_other_cards(night):
    today = hand_in(await night.run(night.sara, "daily"))
    await night.restart(down_for=DAY)
    assert hand_in(await night.run(night.ali, "daily")) != today


async def test_ending_restarting_or_another_server_gives_no_second_attempt(night):
    panel = await night.run(night.sara, "daily")
    await night.tap(night.sara, buttons(panel)[0], panel)
    await night.restart()
    sara, channel = elsewhere(night, night.sara)
    assert hand_in(await sara.slash(channel, "daily")) == hand_in(panel)

    question = await night.run(night.sara, "satti end")
    assert "no second attempt" in refused(question)
    assert "no score" in text(await night.tap(night.sara, "End match", question))

    for again in await sara.slash(channel, "daily"), await night.sara.user.slash("daily"):
        assert "You ended this daily early" in text(again)
        assert "Share" not in buttons(again)
        assert "Streak" not in text(again)
    assert "ended this daily" in text(await night.tap(night.sara, buttons(panel)[0], panel))
    assert night.sql("SELECT ending FROM matches") == [("forfeited",)]


async def test_two_commands_at_once_are_one_attempt(night, studies):
    await night.at_once(*(night.run(who, "daily") for who in (night.sara, night.sara, night.ali)))
    assert len(night.sql("SELECT id FROM matches")) == 2
    assert len(night.sql("SELECT DISTINCT deck FROM deals")) == len(studies) == 1


async def test_it_and_a_solo_match_wait_side_by_side(night):
    solo = hand_in(await night.run(night.sara, "solo"))
    await night.wait(1)
    daily = hand_in(await night.run(night.sara, "daily"))
    assert hand_in(await night.run(night.sara, "hand")) == daily != solo
    assert "Satti daily · Deal 1 of 3" in text(await night.run(night.sara, "games"))
    await night.wait(1)
    assert hand_in(await night.run(night.sara, "solo")) == solo
    assert hand_in(await night.run(night.sara, "hand")) == solo
    await night.run(night.ali, "daily")
    assert "waiting too" not in text(await night.run(night.ali, "solo", game="satamataks"))


async def test_a_board_has_those_who_used_it_there_under_their_name_there(night):
    await finished(night, night.sara)
    await night.run(night.khala, "daily")
    ali, channel = elsewhere(night, night.ali, nick="Secret *name*")
    await ali.slash(channel, "daily")
    await play_out(night, night.ali, at_random)
    assert "Ali" not in text(await night.run(night.sara, "daily"))
    assert "Dailies" not in text(await night.run(night.sara, "stats", player=night.ali))

    here, there = await night.run(night.ali, "daily"), await ali.slash(channel, "daily")

    leads = {"Sara": lead_in(await night.run(night.sara, "daily")), "Ali": lead_in(here)}
    assert re.findall(r"`\d` (\w+)", text(here)) == sorted(leads, key=leads.get, reverse=True)
    assert "of 2" in text(here)
    assert re.findall(r"`\d` (.+) ·", text(there)) == [r"Secret \*name\*"]
    assert "1 finished" in text(await night.run(night.sara, "stats", player=night.ali))
    assert "in a server" in text(await night.ali.user.slash("daily"))


async def test_share_gives_no_card_away_and_invites_the_others(night):
    result = await finished(night, night.sara)
    hand = hand_in(await night.run(night.khala, "daily"))
    await night.tap(night.sara, "Share", result)
    assert "just shared" in refused(await night.tap(night.sara, "Share", result))

    [shared] = night.public
    assert lead_in(shared) == lead_in(result)
    assert all(part in text(shared) for part in ("🟨🟨🟨", "Place **1** of 1", "Sara"))
    assert not re.search(CARD, text(shared))
    assert not shared.attachments
    panel = await night.tap(night.ali, "Play today's daily", shared)
    assert (hand_in(panel), message_of(panel).flags.ephemeral) == (hand, True)
    for action in "share_daily:1", "daily_result:1:0", "beside:1:1:0:open:1", "review:1:1":
        assert "no table here" in refused(await night.tap_id(night.ali, action, shared))


async def test_the_record_and_the_replays_open_when_the_board_closes(night):
    result = await finished(night, night.sara)
    sheet = await night.run(night.sara, "scores")
    assert not menu(sheet, "Replay")
    assert {"Download record", "Replay with the expert"}.isdisjoint(
        buttons(sheet) + buttons(result)
    )
    assert "open on" in refused(await night.run(night.sara, "satti export"))
    for action in "export:1", "replay:1:0:0:1", "beside:1:1:0:open:1":
        assert "open on" in refused(await night.tap_id(night.sara, action, sheet))

    await night.restart(down_for=DAY // 2 + 59 * 60)
    assert "open on" in refused(await night.run(night.sara, "satti export"))
    assert "Replay with the expert" not in buttons(
        await night.tap_id(night.sara, "open_daily:1", sheet)
    )
    await night.restart(down_for=60)

    assert menu(await night.run(night.sara, "scores"), "Replay")
    [file] = message_of(await night.run(night.sara, "satti export")).attachments
    assert len(referee(read_record(await file.read())).scores) == 3


async def test_the_day_after_i_step_through_my_play_beside_the_experts(night, game):
    await finished(night, night.sara, at_random, game=game)
    await night.restart(down_for=DAY)
    panel = await night.run(night.sara, "daily", game=game)
    assert "Yesterday's replay" in text(panel)
    shown = await night.tap(night.sara, "More", panel)
    await night.tap(night.sara, "My dailies", shown)
    await night.pick(night.sara, "Open a daily", "1", shown=shown)
    await night.tap(night.sara, "Replay with the expert", shown)
    await night.pick(night.sara, "Replay another", "2", shown=shown)
    assert text(shown).startswith("Deal 2 · Turn 1 of")

    def turns():
        return [re.search(rf"\*\*{who}\*\* (.+)", text(shown))[1] for who in ("You", "The expert")]

    while "played alike" in text(shown):
        assert len(set(turns())) == 1
        await night.tap(night.sara, "Next", shown)
    assert "Here your play parts" in text(shown)
    assert len(set(turns())) == 2
    parting = text(shown)
    await night.tap(night.sara, "Next", shown)
    mine = message_of(shown).attachments[0].description
    await night.tap(night.sara, "Expert's table", shown)
    assert message_of(shown).attachments[0].description != mine
    for label in "My table", "First difference":
        await night.tap(night.sara, label, shown)
    assert text(shown) == parting


async def test_one_begun_before_midnight_counts_for_its_date_and_two_missed_end_a_streak(night):
    began = datetime.fromtimestamp(night.now, UTC).date()
    hand = hand_in(await night.run(night.sara, "daily"))
    await night.restart(down_for=DAY)
    question = await night.run(night.sara, "daily")
    assert hand_in(await night.tap(night.sara, "Finish yesterday's", question)) == hand
    await play_out(night, night.sara)
    await night.tap(night.sara, "My result", question)
    assert text(question).startswith(f"Satti daily · {began}")
    assert "Today's daily is waiting" in text(question)

    assert "Streak: 2 days" in text(await finished(night, night.sara, game="satamataks"))
    await night.restart(down_for=2 * DAY)
    assert "Streak: 3 days" in text(await finished(night, night.sara))
    await night.restart(down_for=2 * DAY)
    assert "Streak: 3 days · best 3" in text(await night.run(night.sara, "stats"))
    await night.restart(down_for=DAY)
    assert "Streak: 0 days · best 3" in text(await night.run(night.sara, "stats"))


async def test_it_lapses_at_the_end_of_the_next_day_though_the_bot_was_down(night, monkeypatch):
    panel = await night.run(night.sara, "daily")
    made = night.moves
    with monkeypatch.context() as late:
        late.setattr("bot.tables.scheduler.Scheduler.serve", AsyncMock())
        await night.restart(down_for=DAY + DAY // 2 + 60)
        await night.tap(night.sara, moves_offered(panel)[0], panel)
    assert "daily is over" in text(panel)
    assert night.moves == made

    await night.restart()

    assert "Time ran out" in text(await night.tap(night.sara, moves_offered(panel)[0], panel))
    assert "Deal 1 of 3" in text(await night.run(night.sara, "daily"))


async def test_nobody_waits_for_par_and_a_failure_is_made_good(night, monkeypatch):
    with monkeypatch.context() as broken:
        broken.setattr("bot.tables.computer_pool.ComputerPool.study", too_busy)
        result = await finished(night, night.sara)
    assert "still playing" in text(result)
    await night.wait(121)
    for _ in range(2):
        await night.tap(night.sara, "Refresh", result)
    assert "You matched the expert" in text(result)


async def test_forgetme_removes_my_dailies_and_is_no_second_attempt(night):
    await finished(night, night.sara)
    await night.run(night.sara, "daily", game="satamataks")
    done = await night.tap(night.sara, "Forget me", await night.run(night.sara, "forgetme"))
    assert "six-digit code" in text(done)

    assert "had your attempt" in refused(await night.run(night.sara, "daily"))
    assert str(night.sara.id) not in night.everything_stored
    assert "Sara" not in night.everything_stored + text(await finished(night, night.ali))
    await night.restart(down_for=DAY)
    assert night.sql("SELECT * FROM used_attempts") == []
    assert "Deal 1 of 3" in text(await night.run(night.sara, "daily"))


async def test_a_seal_promises_nothing_that_will_not_come_and_hides_no_other_record(night):
    await night.run(night.sara, "daily")
    assert "No deal has finished" in refused(await night.run(night.sara, "satti export"))
    await night.end(night.sara)
    assert "open on" not in text(await night.run(night.sara, "scores"))

    await night.start(night.ali, night.khala, deals=1)
    await night.skip_match()
    await night.wait(1)
    await finished(night, night.ali)
    assert message_of(await night.run(night.ali, "satti export")).attachments


async def test_yesterdays_is_not_lost_sight_of_once_i_start_todays(night):
    began = datetime.fromtimestamp(night.now, UTC).date()
    await night.run(night.sara, "daily")
    await play_out(night, night.sara, deals=1)
    await night.restart(down_for=DAY)
    await night.wait(1)
    panel = await night.tap(night.sara, "Start today's", await night.run(night.sara, "daily"))
    assert "replay" not in text(panel)
    assert "finish yesterday's" in text(panel)

    result = await finished(night, night.sara)
    assert "Deal 2 of 3" in text(await night.tap(night.sara, "Finish yesterday's", result))
    assert f"Satti daily of {began}" in refused(await night.run(night.sara, "satti end"))


async def test_a_servers_rules_lead_to_those_of_my_daily(night):
    await night.run(night.admin, "houserules satti", deals=9)
    assert not buttons(await night.run(night.sara, "rules"))
    await night.run(night.sara, "daily")
    rules = await night.run(night.sara, "rules")
    assert "9 deals" in text(rules)
    assert "three deals" in text(await night.tap(night.sara, "Rules of the daily", rules))


async def test_the_dailys_rules_give_no_other_end_to_the_match(night, game):
    more = await night.tap(night.sara, "More", await night.run(night.sara, "daily", game=game))
    rules = text(await night.tap(night.sara, "Rules", more))
    assert "three deals" in rules
    assert " wins" not in rules


async def test_a_panel_that_sees_it_end_from_afar_gives_my_lead(night):
    panel = await night.run(night.sara, "daily")
    await play_out(night, night.sara)
    assert lead_in(panel) == lead_in(await night.run(night.sara, "daily"))


async def test_carrying_on_takes_up_a_par_that_a_restart_cut_short(night, monkeypatch):
    with monkeypatch.context() as broken:
        broken.setattr("bot.tables.computer_pool.ComputerPool.study", too_busy)
        await night.run(night.sara, "daily")
    await night.restart(down_for=121)
    await night.run(night.sara, "daily")
    assert night.sql("SELECT COUNT(par) FROM dailies") == [(1,)]


async def test_par_is_the_experts_lead_and_each_square_compares_mine_with_it(night, monkeypatch):
    rummy = GAMES["satamataks"]
    monkeypatch.setitem(rummy.computers, Level.EXPERT, rummy.computers[Level.RANDOM])
    result = text(await finished(night, night.sara, game="satamataks"))

    deals = re.findall(r"(.) Deal \d: \*\*(.+)\*\* · par\s(.+)", result)
    assert [square for square, _, _ in deals] == [
        "🟩" if int(lead) > int(par) else "🟥" for _, lead, par in deals
    ]
    assert night.sql("SELECT par FROM dailies") == [(sum(int(par) for *_, par in deals),)]
    assert "You beat the expert" in result
    assert "1 finished, 1 at par or better" in text(await night.run(night.sara, "stats"))


async def test_a_board_has_one_date_and_comes_in_pages(night, monkeypatch):
    monkeypatch.setattr("bot.screens.kit.paging.PAGE", 1)
    await finished(night, night.khala)
    await night.restart(down_for=DAY)
    await finished(night, night.sara)
    result = await finished(night, night.ali)
    assert re.findall(r"`1` (\w+)", text(result)) == ["Sara"]
    await night.tap(night.ali, "Next", result)
    assert re.findall(r"`1` (\w+)", text(result)) == ["Ali"]
    assert "Next" not in buttons(result)


async def test_a_panel_that_sees_it_end_early_gives_no_lead(night):
    panel = await night.run(night.sara, "daily")
    tables = night.parts.tables
    with night.env._bot_scope():
        await tables.change(1, play.lapse)
    await night.env.settle()
    assert "Time ran out" in text(panel)
    assert "Lead" not in text(panel)


async def test_the_score_sheet_offers_my_result_only_once_there_is_one(night):
    await night.run(night.sara, "daily")
    assert "My result" not in buttons(await night.run(night.sara, "scores"))
    await night.end(night.sara)
    assert "My result" in buttons(await night.run(night.sara, "scores"))


@pytest.mark.parametrize(("minutes", "in_time"), [(59, True), (61, False)])
async def test_only_an_attempt_finished_before_one_oclock_reaches_the_board(
    night, minutes, in_time
):
    panel = await night.run(night.sara, "daily")
    await night.restart(down_for=DAY // 2 + minutes * 60)
    await play_out(night, night.sara)

    result = text(await night.tap_id(night.sara, "open_daily:1", panel))
    assert "Streak: 1 day" in result
    assert ("`1` Sara" in result, "only for your streak" in result) == (in_time, not in_time)
    assert ("at par or better" in text(await night.run(night.sara, "stats"))) == in_time


async def test_one_begun_just_as_i_am_forgotten_is_still_my_one_attempt(night, monkeypatch):
    services, forget = night.parts, People.forget

    async def begin_and_forget(people, user, *arguments):
        daily = await services.dailies.daily(services.dailies.today, GAMES["satti"])
        await services.tables.open(daily.setup, [Person(user, "Sara")], daily.rivals)
        return await forget(people, user, *arguments)

    monkeypatch.setattr(People, "forget", begin_and_forget)
    await night.tap(night.sara, "Forget me", await night.run(night.sara, "forgetme"))
    assert "had your attempt" in refused(await night.run(night.sara, "daily"))


async def test_nor_does_a_request_that_was_under_way_open_a_second(night, monkeypatch):
    await night.run(night.sara, "daily")
    await night.tap(night.sara, "Forget me", await night.run(night.sara, "forgetme"))
    monkeypatch.setattr(
        "bot.storage.records.attempts.Attempts.is_used", AsyncMock(return_value=False)
    )
    assert "Your hand" not in refused(await night.run(night.sara, "daily"))
    assert night.sql("SELECT id FROM matches") == []


async def test_a_barred_member_plays_it_but_is_off_that_servers_board(night):
    await finished(night, night.sara)
    await night.run(night.admin, "referee bar", player=night.sara)
    result = text(await night.run(night.sara, "daily"))
    assert "Nobody is here yet" in result
    assert "puts you on it" not in result
    await night.run(night.admin, "referee unbar", player=night.sara)
    assert "`1` Sara" in text(await night.run(night.sara, "daily"))
