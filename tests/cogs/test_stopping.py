"""Stop here, unrated matches, and confirmations that say what will follow."""

import pytest

from tests.decks import SARA_WINS
from tests.night import buttons, hand_in, refused, text


@pytest.fixture
async def sara_leads(night):
    await night.start(night.sara, night.ali, deck=SARA_WINS)
    await night.skip_deal()


@pytest.mark.parametrize("who", ["sara", "ali"])
async def test_whoever_tries_to_end_a_rated_match_is_offered_it(night, sara_leads, who):
    assert "Stop here" in buttons(await night.run(getattr(night, who), "satti end"))


async def test_a_second_table_is_unrated_if_that_was_asked(night):
    await night.lobby(night.sara)
    await night.tap(night.ali, "New table", await night.run(night.ali, "satti new", rated=False))
    with night.inside(night.threads[0]):
        assert text(night.table).endswith("Unrated")


async def test_end_asks_again_if_a_promised_win_has_become_a_loss(night, sara_leads):
    await night.run(night.ali, "satti leave")
    question = await night.run(night.sara, "satti end")
    assert "you will win" in refused(question)
    await night.run(night.ali, "satti join")

    await night.tap(night.sara, "End match", question)

    assert "asking again" in text(question)
    assert "rated last" in text(question)
    assert night.live_tables
    await night.tap(night.sara, "End match", question)
    assert "🏆 **Ali** wins" in text(night.table)


async def test_so_do_leave_and_stop_here(night, sara_leads):
    more = await night.tap(night.sara, "More")
    stopping = await night.tap(night.sara, "Stop here", more)
    await night.tap(night.sara, "Leave", more)
    await night.run(night.ali, "satti leave")

    assert "closes the match" in text(await night.tap(night.sara, "Leave", more))
    assert "asking again" in text(await night.tap(night.sara, "Stop here", stopping))
    assert night.live_tables


async def test_stop_here_is_asked_beneath_a_hand_and_can_be_taken_back(night, sara_leads):
    await night.tap(night.sara, "Play on", await night.stop(night.sara))
    assert "would like to stop" not in text(night.table)
    await night.stop(night.sara)
    await night.restart()

    question = await night.tap(night.ali, "Stop here", night.dms(night.ali)[-1])
    assert "place 2 of 2" in text(question)
    assert hand_in(night.dms(night.ali)[-1])
    assert "1000 → **976**" in text(await night.tap(night.ali, "Stop here", question))


async def test_a_question_can_be_cancelled(night, game):
    await night.start(night.sara, night.ali, game=game)
    question = await night.tap(night.sara, "End match", await night.tap(night.sara, "More"))
    await night.tap(night.sara, "Cancel", question)
    assert night.live_tables
    await night.end(night.sara, game)
    assert not night.live_tables


async def test_the_lobby_has_a_control_for_an_unrated_match(night):
    await night.lobby(night.sara, night.ali)
    await night.tap(night.sara, "Make unrated", await night.settings(night.sara))
    assert text(night.table).endswith("Unrated")
