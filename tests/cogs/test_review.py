"""/review: my accuracy, and another go at each mistake."""

import asyncio
import re

import pytest

from bot.games.game import Advice, Verdict
from bot.games.registry import GAMES
from bot.games.satamataks.moves import LayDown
from bot.games.satti.coach import Plain
from bot.tables.computer_pool import ComputerPool
from bot.tables.refusals import Denied, Why
from tests.decks import stacked
from tests.night import CARD, buttons, menu, message_of, moves_offered, refused, text

# Sara opens, and at her second turn can play 7♠, 7♣, 7♦ or 5♥. `skip_deal` takes the 7♠.
DECK = stacked("7H 7S 7C 7D 5H", "6H", "8H")
COSTS = {"7S": 0.8, "7C": 0.4, "7D": 0.05}


def by_price_list(view, _made, _rng):
    """Only the second turn is judged, so that the test knows what is right."""
    moves = GAMES["satti"].legal(view)
    costs = {m: COSTS.get(m.code, 0) if len(view.public.history) == 3 else 0 for m in moves}
    return Verdict(Advice(min(moves, key=costs.get), Plain.JUDGEMENT), costs, mistake=0.2)


@pytest.fixture
def coach(monkeypatch, studies):
    """Changes how Satti is reviewed."""

    def use(**parts):
        for name, part in parts.items():
            monkeypatch.setitem(vars(GAMES["satti"]), name, part)

    use(judge=by_price_list)
    return use


async def one_deal(night, **options):
    await night.start(night.sara, night.ali, night.khala, deck=DECK, **options)
    await night.skip_deal()


async def test_a_mistake_shows_what_i_saw_and_lets_me_try_before_it_tells(night, coach):
    await night.start(night.sara, night.ali, night.khala, deck=DECK)
    for _ in range(3):
        await night.move()
    then = await night.run(night.sara, "hand")
    seen, offered = text(then), moves_offered(then)
    await night.skip_deal()
    moves = night.moves

    review = await night.tap(night.sara, "Review my play", night.results[0])
    choices = int(re.search(r"over (\d+) real choices", refused(review))[1])
    assert f"Accuracy {round(100 * (choices - 1 + 0.5**4) / choices)}%" in text(review)
    assert "**1 mistake**\nTurn 2 · Play 7♠ · cost 0.8" in text(review)
    assert "halves for every 0.2 points" in text(review)
    assert re.findall(CARD, text(review)) == ["7♠"]

    await night.tap(night.sara, "Try it again", review)
    assert moves_offered(review) == offered
    assert all(line in text(review) for line in seen.splitlines() if re.search(CARD, line))
    assert message_of(review).attachments
    for label, said in ("7♠", "the move you made"), ("7♣", "better than **Play 7♣**"):
        await night.tap(night.sara, label, review)
        assert said in text(review)
        assert "💡" not in text(review)
    await night.tap(night.sara, "5♥", review)
    assert "That is the expert's move.\n💡 **Play 5♥**" in text(review)
    assert (buttons(review), night.moves) == (["Back to the review"], moves)


async def test_a_move_that_comes_close_will_do_and_so_will_giving_up(night, coach, studies):
    await one_deal(night)
    review = await night.run(night.sara, "review")
    for label, praised in ("7♦", True), ("Show answer", False):
        await night.tap(night.sara, "Try it again", review)
        await night.tap(night.sara, label, review)
        assert ("about as good" in text(review), "💡 **Play 5♥**" in text(review)) == (
            praised,
            True,
        )
        await night.tap(night.sara, "Back to the review", review)
    assert len(studies) == 1


async def test_its_buttons_are_about_whoever_taps_and_outlive_a_restart(night, coach):
    await one_deal(night)
    review = await night.run(night.sara, "review")
    await night.restart()
    assert "Turn 2" in text(await night.tap(night.sara, "Try it again", review))
    for person, said in (night.ali, "out of date"), (night.watcher, "no move in that deal"):
        answer = refused(await night.tap_id(person, "reveal:1:1:1"))
        assert said in answer
        assert not re.search(CARD, answer)


async def test_any_finished_deal_is_reached_by_number_from_the_dm_and_from_history(night, coach):
    await night.start(night.sara, night.ali, deals=3)
    assert "No deal has finished" in refused(await night.run(night.sara, "review"))
    for _ in range(2):
        await night.skip_deal()
    assert "Review · Deal 2" in text(await night.run(night.sara, "review"))
    assert "Review · Deal 1" in text(await night.sara.user.slash("review", deal=1))
    assert "is deal 2" in refused(await night.run(night.sara, "review", deal=3))
    await night.skip_match()

    for person, offered in (night.watcher, False), (night.ali, True):
        shown = await night.run(person, "history")
        await night.pick(person, "Open a match", "1", shown=shown)
        assert bool(menu(shown, "Review my play")) is offered
    await night.pick(night.ali, "Review my play", "3", shown=shown)
    assert "Review · Deal 3" in text(shown)
    await night.pick(night.ali, "Review another", "1", shown=shown)
    assert "Review · Deal 1" in text(shown)


async def test_it_finds_my_match_in_another_channel_and_behind_one_just_begun(night, coach):
    with night.inside(night.thread()):
        await one_deal(night, deals=1)
    assert "Turn 2 · Play 7♠" in text(await night.run(night.sara, "review"))
    await night.start(night.sara, night.dev)
    assert "Turn 2 · Play 7♠" in text(await night.run(night.sara, "review"))
    assert "No deal has finished" in text(await night.run(night.dev, "review"))

    elsewhere = night.env.create_guild()
    channel, sara = elsewhere.create_text_channel("chat"), elsewhere.add_member(night.sara.user)
    assert "no table here" in refused(await sara.slash(channel, "review"))


async def test_forced_moves_and_those_made_for_me_are_left_out(night, coach, studies):
    await night.start(night.sara, night.ali, night.khala, deck=stacked("7H 7S", "6H", "8H"))
    await night.wait(121)
    await night.run(night.ali, "play", card="6H")
    await night.run(night.ali, "satti leave")
    await night.run(night.watcher, "satti join")
    await night.restart()
    await night.skip_deal()

    said = [refused(await night.run(person, "review")) for person in (night.sara, night.ali)]
    saras, alis = ([getattr(move, "code", "pass") for _view, move in each] for each in studies)
    assert saras == night.moves[3::3][: len(saras)]
    assert alis == ["6H"]
    forced = sum(len(GAMES["satti"].legal(view)) == 1 for view, _move in studies[0])
    assert f"over {len(saras) - forced} real choices" in said[0]
    assert re.search(rf"Left out: {forced} forced moves? and 1 move made for you", said[0])
    assert "moves made for you" in said[1]
    assert "no move in that deal" in refused(await night.run(night.watcher, "review"))


async def test_the_real_coach_reviews_a_daily_in_its_worker_which_also_finds_par(night):
    night.env.settle_timeout = 30
    panel = await night.run(night.sara, "daily", game="satamataks")
    while "Deal 1 is over" not in text(panel):
        await night.tap(night.sara, next(b for b in buttons(panel) if "(+" not in b), panel)
    review = await night.tap(night.sara, "Review", panel)
    assert 0 < int(re.search(r"Accuracy (\d+)%", text(review))[1]) < 100
    assert night.sql("SELECT COUNT(par) FROM dailies") == [(1,)]

    await night.tap(night.sara, "Try them again", review)
    await night.tap(night.sara, "Show answer", review)
    assert "💡" in text(review)


async def test_a_later_match_elsewhere_comes_before_this_channels_old_one(night, coach):
    await one_deal(night, deals=1)
    await night.wait(1)
    with night.inside(night.thread()):
        await night.start(night.sara, night.ali, deals=2)
        await night.skip_match()
    assert "Review · Deal 2" in text(await night.run(night.sara, "review"))
    assert "Review · Deal 1" in text(await night.run(night.khala, "review"))


async def test_someone_who_left_gets_the_last_deal_that_they_played(night, coach):
    await one_deal(night)
    await night.run(night.ali, "satti leave")
    await night.skip_deal()
    assert "Review · Deal 1" in text(await night.run(night.ali, "review"))


async def test_a_double_tap_is_one_study_and_a_busy_coach_can_be_asked_again(
    night, coach, studies, monkeypatch
):
    study, busy = ComputerPool.study, [Denied(Why.COACH_BUSY)]

    async def slowly(*job):
        if busy:
            raise busy.pop()
        await asyncio.sleep(1)
        return await study(*job)

    monkeypatch.setattr(ComputerPool, "study", slowly)
    await one_deal(night)
    assert "busy" in refused(await night.run(night.sara, "review"))
    answers = await night.at_once(*(night.run(night.sara, "review") for _ in range(2)))
    await night.wait(1)
    assert all("Accuracy" in text(answer) for answer in answers)
    assert len(studies) == 1


async def test_a_rummy_puzzle_counts_turns_and_walks_through_its_own_steps(
    night, studies, monkeypatch
):
    rummy = GAMES["satamataks"]

    def against_melding(view, made, rng):
        costs = {
            m: 9 + 90 * rng.random() if isinstance(m, LayDown) else 0 for m in rummy.legal(view)
        }
        return Verdict(rummy.advise(view, rng), costs, mistake=5)

    monkeypatch.setitem(vars(rummy), "judge", against_melding)
    deck = stacked("4H 5H KD QC 9D 2C 8S JS 3D AC", "", size=10, then="KS 10D 7C 6H")
    await night.start(night.sara, night.ali, game="satamataks", deck=deck)
    for person, card in (night.sara, "10D"), (night.ali, "7C"):
        await night.run(person, "draw", source="stock")
        await night.run(person, "discard", card=card)
    await night.run(night.sara, "draw", source="stock")
    await night.run(night.sara, "meld", cards="4H 5H 6H")
    await night.run(night.sara, "satamataks leave")
    await night.skip_deal()

    review = await night.run(night.sara, "review")
    said = text(review)
    await night.restart()
    assert text(await night.run(night.sara, "review")) == said
    assert "Turn 2 · Meld 4♥ 5♥ 6♥" in said
    await night.tap(night.sara, "Try it again", review)
    assert "total" not in text(review)
    await night.tap(night.sara, "5♥", review)
    assert "Mistake 1 of 1" in text(review)
    assert "Discard it anyway?" in text(review)
