"""A person's own progress: their solo record, each match's accuracy, and Practise."""

from dataclasses import replace

import pytest

from bot.competitions.progress import PastMistake
from bot.games.game import Advice, Level, Verdict
from bot.games.review import match_accuracy
from bot.games.satti import SATTI
from bot.screens.table.wording import wording_of
from bot.tables.ending import Grade
from bot.tables.refusals import Denied, Why
from tests.app.room import HOUR, refused
from tests.price_list import DECK

HEARTBEAT = 6 * HOUR


async def one_mistake(room):
    """Sara plays 7♠ where 5♥ is best, in a match of one deal, which is then graded."""
    started = await room.start(room.sara, room.ali, room.khala, deck=DECK, rules={"deals": 1})
    table_id = await room.finish_match(started)
    await room.wait(HEARTBEAT)
    return table_id


async def solo_match(room, *, hint=False, **asked):
    table_id = await room.solo(room.sara, **asked)
    if hint:
        await room.app.coach.hint(room.sara, table_id)
    await room.finish_match(table_id)
    own = next(each for each in (await room.seen(table_id)).result if each.player.user)
    return table_id, own.won


async def test_stats_has_my_solo_record_by_game_and_level_wherever_i_ask(room, read, advice):
    await room.house_rules("satti", deals=1)
    await room.house_rules("satamataks", target=50)
    easy = [(await solo_match(room, computers=1, level=Level.RANDOM))[1] for _ in range(4)]
    hinted = [(await solo_match(room, computers=1, hint=True))[1] for _ in range(6)]
    _table, rummy = await solo_match(room, game="satamataks")
    await room.end(await room.solo(room.sara), room.sara)
    for asker in room.sara, room.in_dm(room.sara), room.in_another_server(room.sara):
        assert (
            f"Satti · Easy · won **{sum(easy)}** of 4\n"
            f"Satti · Steady · won **{sum(hinted)}** of 6 · 💡 {sum(hinted)} with hints\n"
            f"Satamataks · Steady · won **{rummy:d}** of 1"
        ) in await read.stats(asker)
    assert "Solo" not in await read.stats(room.sara, asker=room.ali)
    with refused(Why.NEEDS_A_SERVER):
        await read.stats(room.sara, asker=room.in_dm(room.ali))


async def test_a_matchs_accuracy_is_that_of_its_deals_together(room, app, read, graded):
    await room.house_rules("satamataks", target=200)
    table_id = await room.solo(room.sara, "satamataks")
    await room.finish_match(table_id)
    assert "once it is worked out" in await read.panel(table_id, room.sara)
    await room.wait(HEARTBEAT)
    deals = range(1, (await room.table(table_id)).deals_finished + 1)
    reviews = [(await app.coach.review(room.sara, table_id, deal)).review for deal in deals]
    percent = round(100 * match_accuracy(reviews))
    assert reviews[1:]
    assert f"Match accuracy **{percent}%**" in await read.panel(table_id, room.sara)
    assert f"Satamataks · last match **{percent}%**" in await read.stats(room.sara)


async def test_a_grade_is_its_players_alone(room, read, graded):
    table_id = await one_mistake(room)
    assert "Match accuracy **0%** · 1 mistake" in await read.panel(table_id, room.sara)
    assert "Too little was at stake" in await read.panel(table_id, room.ali)
    assert (await room.view(table_id, room.watcher)).table.aftermath.grades == {}
    assert "%" not in await read.table(table_id) + await read.stats(room.sara, asker=room.ali)


async def test_only_whoever_took_a_hint_is_marked(room, app, read, advice):
    table_id = await room.start(room.sara, room.ali, hints=True, rules={"deals": 1}, deck=DECK)
    hinted = await room.on_turn(table_id)
    await app.coach.hint(hinted, table_id)
    await room.finish_match(table_id)
    for actor in room.sara, room.ali:
        assert ("with hints" in await read.panel(table_id, actor)) is (actor is hinted)


async def test_a_grade_that_fails_or_is_cut_off_is_worked_out_later(room, graded, monkeypatch):
    async def busy(*_job):
        raise Denied(Why.COACH_BUSY)

    with monkeypatch.context() as for_now:
        for_now.setattr("bot.tables.computer_pool.ComputerPool.study", busy)
        await one_mistake(room)
    assert room.sql("SELECT SUM(pending) FROM grades") == [(3,)]
    await room.restart()
    assert room.sql("SELECT SUM(pending), SUM(mistakes) FROM grades") == [(0, 1)]


async def test_open_hands_and_a_match_with_no_finished_deal_are_not_graded(room):
    await room.finish_match(await room.start(room.sara, room.ali, practice=True))
    await room.end(await room.start(room.sara, room.ali), room.sara)
    assert room.sql("SELECT * FROM grades") == []


async def test_the_trend_is_drawn_from_the_second_match(room, read, graded):
    await one_mistake(room)
    assert (await read.stats(room.sara)).screen.picture is None
    for _ in range(6):
        await one_mistake(room)
    room.sql("UPDATE grades SET accuracy = match_id % 10 / 10.0 WHERE user_id = ?", room.sara.id)
    percents = [n % 10 * 10 for (n,) in room.sql("SELECT id FROM matches ORDER BY id")]
    stats = await read.stats(room.sara)
    assert (
        f"{sum(percents[2:]) // 5}% over the last five, {sum(percents[:2]) // 2}% before" in stats
    )
    assert ", ".join(f"{each}%" for each in percents) in stats.screen.picture.description
    assert stats.screen.picture.draw().startswith(b"\x89PNG")


@pytest.mark.parametrize(
    ("level", "won", "grade", "says", "offers"),
    [
        (Level.RANDOM, True, Grade(False, 1, 0, False), "with a plan", [":3:steady"]),
        (Level.STEADY, True, None, "the expert", [":3:expert"]),
        (Level.EXPERT, True, None, "the daily", ["daily:satti"]),
        (Level.STEADY, True, Grade(True, None, 0, True), "no hints", []),
        (Level.STEADY, False, Grade(False, 0.2, 3, False), "Practise", []),
        (Level.STEADY, False, Grade(False, 1, 0, False), "beat this level, Steady", []),
    ],
)
async def test_the_last_panel_proposes_the_next_step(room, level, won, grade, says, offers):
    table = await room.seen((await solo_match(room))[0])
    table = replace(table, setup=table.setup.with_level(level))
    line, buttons = wording_of(table.setup).next_step(
        table, replace(table.result[0], won=won), grade
    )
    assert says in line
    assert [each.action.removeprefix(f"new_match:{table.id}") for each in buttons] == offers


async def test_the_five_worst_mistakes_of_a_match_are_kept(room, graded, monkeypatch):
    costs = []

    def each_worse_than_the_last(view, made, _rng):
        costs.append(len(costs) + 1)
        prices = dict.fromkeys(SATTI.legal(view), 0) | {made: costs[-1]}
        return Verdict(Advice(made, None), prices, mistake=1)

    monkeypatch.setitem(vars(SATTI), "judge", each_worse_than_the_last)
    await solo_match(room)
    await room.wait(HEARTBEAT)
    assert len(costs) > 5
    assert room.sql("SELECT mistakes FROM grades") == [(len(costs),)]
    assert room.sql("SELECT cost FROM mistakes ORDER BY cost") == [(cost,) for cost in costs[-5:]]


async def test_a_mistake_comes_back_until_it_is_solved_at_the_first_try(room, app, graded):
    older, newer = await one_mistake(room), await one_mistake(room)
    dealt = []
    for tries in ["7C", "5H"], [None], ["7D"], ["5H"]:
        await room.restart()
        posed = await app.practising.deal(room.sara)
        at = PastMistake(posed.deal.table.id, posed.deal.deal, posed.mistake.choice)
        for written in tries:
            posed = await app.practising.attempt(room.sara, at, written)
        dealt.append((at.table, posed.done, posed.left))
    assert dealt == [(newer, False, 2), (older, False, 2), (newer, True, 1), (older, True, 0)]
    assert await app.practising.deal(room.sara) is None


async def test_nobody_else_can_open_my_mistake(room, app, graded):
    table_id = await one_mistake(room)
    assert await app.practising.deal(room.ali) is None
    assert await app.practising.deal(room.in_another_server(room.sara)) is None
    posed = await app.practising.deal(room.in_dm(room.sara))
    with refused(Why.NOT_MY_DEAL):
        await app.practising.pose(room.watcher, PastMistake(table_id, 1, posed.mistake.choice))


async def test_what_a_later_expert_finds_no_mistake_is_dropped(room, app, graded):
    await one_mistake(room)
    room.sql("UPDATE mistakes SET choice = choice + 1")
    assert await app.practising.deal(room.sara) is None
    assert room.sql("SELECT * FROM mistakes") == []


async def test_forgetme_takes_my_progress(room, graded):
    await one_mistake(room)
    await room.forget(room.sara)
    assert str(room.sara.id) not in room.everything_stored
