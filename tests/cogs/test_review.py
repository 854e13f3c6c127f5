"""/review: my accuracy, and another go at each mistake."""

import asyncio
import re

import pytest
from discord import MessageFlags

from bot.app.coach import Coach
from bot.games.game import Verdict
from bot.games.registry import GAMES
from bot.games.satamataks.moves import LayDown
from bot.games.satamataks.rules import Rules, cards_for
from tests.decks import stacked
from tests.night import CARD, buttons, message_of, moves_offered, refused, text
from tests.price_list import DECK


async def one_deal(night, **options):
    await night.start(night.sara, night.ali, night.khala, deck=DECK, **options)
    await night.skip_deal()


async def test_a_mistake_shows_what_i_saw_and_lets_me_try_before_it_tells(night, price_list):
    await night.start(night.sara, night.ali, night.khala, deck=DECK)
    for _ in range(3):
        await night.move()
    then = await night.run(night.sara, "hand")
    seen, offered = text(then), moves_offered(then)
    await night.skip_deal()
    moves = night.moves

    review = await night.tap(night.sara, "Review my play", night.results[0])
    assert re.search(r"Accuracy 0%\*\* over \d+ real choices", refused(review))
    assert "**1 mistake**\nTurn 2 · you chose: Play 7♠ · 0.8 points lost" in text(review)
    assert "as many or more is 0%" in text(review)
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


async def test_a_deal_with_nothing_at_stake_has_no_accuracy(night, price_list):
    await one_deal(night)
    said = text(await night.run(night.ali, "review"))
    assert "Little was at stake" in said
    assert "%" not in said


async def test_a_move_that_comes_close_will_do_and_so_will_giving_up(night, price_list, studies):
    await one_deal(night)
    review = await night.run(night.sara, "review")
    await night.restart()
    studies.clear()
    for label, praised in ("7♦", True), ("Show answer", False):
        await night.tap(night.sara, "Try it again", review)
        await night.tap(night.sara, label, review)
        assert ("about as good" in text(review), "💡 **Play 5♥**" in text(review)) == (
            praised,
            True,
        )
        await night.tap(night.sara, "Back to the review", review)
    assert len(studies) == 1


async def test_any_finished_deal_is_reached_by_number_from_the_dm_and_from_history(
    night, price_list
):
    await night.start(night.sara, night.ali, deals=3)
    for _ in range(2):
        await night.skip_deal()
    assert "Review · Deal 2" in text(await night.run(night.sara, "review"))
    assert "Review · Deal 1" in text(await night.sara.user.slash("review", deal=1))
    await night.skip_match()

    shown = await night.run(night.ali, "scores")
    await night.pick(night.ali, "Review my play", "3", shown=shown)
    assert "Review · Deal 3" in text(shown)
    await night.pick(night.ali, "Review another", "1", shown=shown)
    assert "Review · Deal 1" in text(shown)


async def test_the_real_coach_reviews_a_daily_in_its_worker_which_also_finds_par(night):
    night.env.settle_timeout = 30
    panel = await night.run(night.sara, "daily", game="satamataks")
    while "Deal 1 is over" not in text(panel):
        await night.tap(night.sara, next(b for b in buttons(panel) if "(+" not in b), panel)
    result = await night.tap(night.sara, "Last deal", panel)
    review = await night.tap(night.sara, "Review my play", result)
    assert int(re.search(r"Accuracy (\d+)%", text(review))[1]) < 50
    assert night.sql("SELECT COUNT(par) FROM dailies") == [(1,)]

    await night.tap(night.sara, "Try them again", review)
    await night.tap(night.sara, "Show answer", review)
    assert "💡" in text(review)


async def puzzle(night):
    return await night.tap(night.sara, "Try it again", await night.run(night.sara, "review"))


@pytest.fixture
async def rummy_puzzle(night, studies, monkeypatch):
    """Sara melded 4♥ 5♥ 6♥, out of order, and also held 7♥ and a joker."""
    rummy = GAMES["satamataks"]

    def against_melding(view, made, rng):
        costs = {move: 9 * isinstance(move, LayDown) for move in (*rummy.legal(view), made)}
        return Verdict(rummy.advise(view, rng), costs, mistake=5)

    monkeypatch.setitem(vars(rummy), "judge", against_melding)
    pack = cards_for(Rules(jokers=True), 2)
    deck = stacked("4H 5H 6H 7H JK 2C 8S JS 3D AC", "", size=10, then="KS 10D", pack=pack)
    await night.run(night.admin, "houserules satamataks", jokers=True)
    await night.start(night.sara, night.ali, game="satamataks", deck=deck)
    await night.run(night.sara, "draw", source="stock")
    await night.run(night.sara, "meld", cards="6H 4H 5H")
    await night.run(night.sara, "satamataks leave")
    await night.skip_deal()
    return await puzzle(night)


async def test_a_step_of_a_puzzle_is_kept_in_its_button(night, rummy_puzzle):
    assert "Discard it anyway?" in text(await night.tap(night.sara, "5♥", rummy_puzzle))


async def test_a_puzzle_takes_any_legal_meld_and_knows_mine_in_any_order(night, rummy_puzzle):
    for cards, said in (
        ("4H 5H JK=6H 7H", "better than **Meld 4♥ 5♥ 🃏=6♥ 7♥**"),
        ("4H 5H JK=6H 7H 8H", "isn't one move that you can make in the puzzle"),
        ("4H 5H 6H", "the move you made"),
    ):
        assert said in refused(await night.run(night.sara, "meld", cards=cards))


async def test_a_review_that_takes_long_says_that_it_is_coming(night, price_list, monkeypatch):
    await one_deal(night)
    result, review, meanwhile = text(night.results[0]), Coach.review, []

    def thinking():
        posted = night.env.backend.messages[night.channel.id].values()
        return [each.is_ephemeral for each in posted if each.flags & MessageFlags.loading.flag]

    async def slowly(*arguments):
        await asyncio.sleep(0.02)
        meanwhile.extend(thinking())
        return await review(*arguments)

    monkeypatch.setattr("cogs.support.request._DEFER_AFTER", 0)
    monkeypatch.setattr(Coach, "review", slowly)
    answer = await night.tap(night.sara, "Review my play", night.results[0])

    assert (meanwhile, thinking(), text(night.results[0])) == ([True], [], result)
    assert "1 mistake" in refused(answer)
    assert "Find a better move" in text(await night.tap(night.sara, "Try it again", answer))


async def test_a_move_typed_under_a_puzzle_answers_it_when_i_am_in_no_match(night, price_list):
    await one_deal(night, deals=1)
    await puzzle(night)
    for card, said in (
        ("KD", "isn't one move that you can make in the puzzle"),
        ("knight", "I can't read"),
        ("7S", "the move you made"),
        ("5H", "That is the expert's move"),
    ):
        assert said in refused(await night.run(night.sara, "play", card=card))


async def test_with_a_match_in_play_it_is_played_there_only_once_i_say_so(night, price_list):
    await one_deal(night, deals=1)
    await night.start(night.sara, night.ali, deck=stacked("7H 7S 5H", "6H"))
    await night.move()
    await night.move()
    moves = night.moves

    await puzzle(night)
    await night.run(night.sara, "rules")
    question = await night.run(night.sara, "play", card="5H")
    assert "Where is that move for?" in refused(question)
    assert "That is the expert's move" in text(
        await night.tap(night.sara, "In the puzzle", question)
    )
    assert night.moves == moves

    await puzzle(night)
    await night.tap(night.sara, "In my match", await night.run(night.sara, "play", card="5H"))
    assert night.moves == [*moves, "5H"]


async def test_once_my_hand_is_shown_again_a_typed_move_is_for_the_match(night, price_list):
    await one_deal(night, deals=1)
    await night.start(night.sara, night.ali, deck=stacked("7H 7S 5H", "6H"))
    await puzzle(night)
    await night.run(night.sara, "hand")
    await night.run(night.sara, "play", card="7H")
    assert night.moves[-1] == "7H"
