"""Hints, and the review of a deal."""

import asyncio
import re

import pytest

from bot.games.game import Verdict
from bot.games.satamataks import SATAMATAKS
from bot.games.satamataks.moves import LayDown
from bot.games.satti import SATTI
from bot.screens.game import Look
from bot.screens.records import review
from bot.screens.records.puzzle import puzzle as as_a_puzzle
from bot.tables.computer_pool import ComputerPool
from bot.tables.refusals import Denied, Why
from tests.app.reader import Shown
from tests.app.room import refused
from tests.decks import stacked
from tests.price_list import DECK

pytestmark = pytest.mark.usefixtures("price_list")


async def one_deal(room):
    return await room.finish_deal(await room.start(room.sara, room.ali, room.khala, deck=DECK))


async def summary(room, table, actor):
    return Shown(review.summary(await room.app.coach.review(actor, table), actor.id))


async def test_a_hint_is_a_legal_move_and_plays_nothing(room, app, game):
    table = await room.start(room.sara, game=game, computers=1)
    before = await room.table(table)
    view, hint = await app.coach.hint(room.sara, table)
    assert hint.move in view.table.setup.game.legal(view.seat.own)
    assert await room.table(table) == before


async def test_a_hint_is_for_the_player_on_turn_alone(room, app):
    table = await room.start(room.sara, room.ali, practice=True, deck=stacked("7H", ""))
    for actor, why in (room.ali, Why.NOT_YOUR_TURN), (room.watcher, Why.NOT_SEATED):
        with refused(why):
            await app.coach.hint(actor, table)


async def test_a_hint_is_withheld_if_i_have_moved_by_the_time_that_it_comes(room, app, monkeypatch):
    table = await room.solo(room.sara, deck=stacked("7H", "", "", ""))

    async def advise(_game, _view):
        await app.play.move(room.sara, table, lambda _seat: SATTI.read_move("7H"))

    monkeypatch.setattr(room.parts.computer_pool, "advise", advise)
    with refused(Why.STALE):
        await app.coach.hint(room.sara, table)


@pytest.mark.parametrize(
    ("rule", "options", "hints", "standing"),
    [
        ("casual", {}, False, "Rated"),
        ("casual", {"computers": 1}, True, "Unrated"),
        ("always", {}, True, "Unrated"),
        ("never", {"computers": 1}, False, "Unrated"),
        ("never", {"practice": True}, True, "Practice"),
    ],
)
async def test_the_table_rule_says_where_hints_are_allowed(
    room, app, read, rule, options, hints, standing
):
    await room.house_rules("table", hints=rule)
    table = await room.start(room.sara, room.ali, **options)
    actor = await room.on_turn(table)
    assert (await read.table(table)).screen.footer.startswith(standing)
    assert ("Hint" in (await read.panel(table, actor)).buttons) is hints
    if not hints:
        with refused(Why.NO_HINTS):
            await app.coach.hint(actor, table)


async def test_a_rated_match_gets_no_hints_when_a_computer_steps_in(room, app):
    table = await room.leave(await room.start(room.sara, room.ali), room.ali)
    with refused(Why.NO_HINTS):
        await app.coach.hint(room.sara, table)


@pytest.mark.parametrize("house_rule", ["casual", "never"])
async def test_the_rules_at_a_practice_table_say_that_it_has_hints(room, read, house_rule):
    await room.house_rules("table", hints=house_rule)
    assert "hints always" in await read.rules(await room.start(room.sara, room.ali, practice=True))


async def test_a_mistake_is_whoevers_asks_and_outlives_a_restart(room, app):
    table = await one_deal(room)
    [found] = (await app.coach.review(room.sara, table)).review.mistakes
    await room.restart()
    reviewed, mistake = await app.coach.mistake(room.sara, table, 1, found.choice)
    assert (mistake, reviewed.own[mistake.choice].turn) == (found, 2)
    assert (mistake.better.move.code, [move.code for move in mistake.as_good]) == ("5H", ["7D"])
    for actor, why in (room.ali, Why.REVIEW_CHANGED), (room.watcher, Why.NOT_MY_DEAL):
        with refused(why) as refusal:
            await app.coach.mistake(actor, table, 1, found.choice)
        assert refusal.value.facts == {}


async def test_any_finished_deal_is_reached_by_its_number(room, app, read):
    table = await room.start(room.sara, room.ali, rules={"deals": 3})
    with refused(Why.NO_FINISHED_DEAL):
        await app.coach.review(room.sara, table)
    for _ in range(2):
        await room.finish_deal(table)
    assert (await app.coach.review(room.sara, table)).deal == 2
    assert (await app.coach.review(room.in_dm(room.sara), table, 1)).deal == 1
    with refused(Why.NO_SUCH_DEAL, "is deal 2"):
        await app.coach.review(room.sara, table, 3)

    await room.finish_match(table)
    for actor, offered in (room.watcher, False), (room.ali, True):
        assert bool((await read.sheet(table, actor)).choices("Review my play")) is offered


async def test_a_choice_that_is_too_wide_to_judge_is_not_called_forced(room, studies, monkeypatch):
    monkeypatch.setattr("bot.games.review._MOST_MOVES_PRICED", 2)
    said = await summary(room, await one_deal(room), room.sara)
    choices = sum(len(SATTI.legal(view)) > 1 for view, _move in studies[0])
    assert f"{len(studies[0]) - choices} forced move" in said
    assert f"and {choices - 1} choices with too many moves to weigh" in said


async def test_forced_moves_and_those_made_for_me_are_left_out(room, app, studies):
    table = await room.start(room.sara, room.ali, room.khala, deck=stacked("7H 7S", "6H", "8H"))
    await room.wait(121)
    await room.leave(await room.play(table, "6H"), room.ali)
    await app.seating.join(room.watcher, table)
    await room.restart()
    await room.finish_deal(table)

    said = [await summary(room, table, actor) for actor in (room.sara, room.ali)]
    saras, alis = ([getattr(move, "code", "pass") for _view, move in each] for each in studies)
    assert saras == room.moves[3::3][: len(saras)]
    assert alis == ["6H"]
    forced = sum(len(SATTI.legal(view)) == 1 for view, _move in studies[0])
    assert f"over {len(saras) - forced} real choices" in said[0]
    assert re.search(rf"Left out: {forced} forced moves? and 1 move made for you", said[0])
    assert "moves made for you" in said[1]
    with refused(Why.NOT_MY_DEAL):
        await app.coach.review(room.watcher, table)


async def test_someone_who_left_gets_the_last_deal_that_they_played(room, app):
    table = await room.finish_deal(await room.leave(await one_deal(room), room.ali))
    assert await app.find.match_to_review(room.ali) == table
    assert (await app.coach.review(room.ali, table)).deal == 1


async def test_asking_twice_is_one_study_and_a_busy_coach_can_be_asked_again(
    room, app, studies, monkeypatch
):
    study, busy = ComputerPool.study, [Denied(Why.COACH_BUSY)]

    async def slowly(*job):
        if busy:
            raise busy.pop()
        await asyncio.sleep(0.05)
        return await study(*job)

    monkeypatch.setattr(ComputerPool, "study", slowly)
    table = await one_deal(room)
    with refused(Why.COACH_BUSY):
        await app.coach.review(room.sara, table)
    answers = await room.at_once(*(summary(room, table, room.sara) for _ in range(2)))
    assert all("Accuracy" in answer for answer in answers)
    assert len(studies) == 1


async def test_a_rummy_puzzle_counts_turns_and_walks_through_its_own_steps(room, app, monkeypatch):
    def against_melding(view, made, rng):
        legal = SATAMATAKS.legal(view)
        costs = {m: 9 + 90 * rng.random() if isinstance(m, LayDown) else 0 for m in legal}
        return Verdict(SATAMATAKS.advise(view, rng), costs, mistake=5)

    monkeypatch.setitem(vars(SATAMATAKS), "judge", against_melding)
    deck = stacked("4H 5H KD QC 9D 2C 8S JS 3D AC", "", size=10, then="KS 10D 7C 6H")
    table = await room.start(room.sara, room.ali, game="satamataks", deck=deck)
    await room.play(table, "draw stock", "discard 10D", "draw stock", "discard 7C")
    await room.play(table, "draw stock", "meld 4H 5H 6H")
    await room.finish_deal(await room.leave(table, room.sara))

    said = await summary(room, table, room.sara)
    await room.restart()
    assert await summary(room, table, room.sara) == said
    assert "Turn 2 · you chose: Meld 4♥ 5♥ 6♥" in said
    again = said.actions["Try it again"]
    found = await app.coach.mistake(room.sara, table, 1, int(again.rpartition(":")[2]))
    puzzle = Shown(as_a_puzzle(*found, review.frame(*found), Look()))
    assert "total" not in puzzle
    draft = puzzle.actions["5♥"].removeprefix(f"{again}:").split(":")
    step = Shown(as_a_puzzle(*found, review.frame(*found), Look(), tuple(draft)))
    assert "Mistake 1 of 1" in step
    assert "Discard it anyway?" in step
