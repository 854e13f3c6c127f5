"""Stop here, unrated matches, and confirmations that say what will follow."""

import pytest

from tests.cogs.test_one_result import winners_everywhere
from tests.cogs.test_records import SARA_WINS, ratings
from tests.night import buttons, hand_in, refused, text

DAY = 24 * 3600


@pytest.fixture
async def sara_leads(night):
    await night.start(night.sara, night.ali, deck=SARA_WINS)
    await night.skip_deal()


async def test_when_all_agree_it_ends_with_the_totals_of_its_finished_deals(night, sara_leads):
    panel = await night.stop(night.sara)
    assert "Sara would like to stop here. Yet to agree: Ali" in text(night.table)
    assert "Play on" in buttons(panel)
    await night.restart()

    dm = night.dms(night.ali)[-1]
    question = await night.tap(night.ali, "Stop here", dm)
    assert "place 2 of 2" in text(question)
    assert hand_in(night.dms(night.ali)[-1])
    assert "1000 → **976**" in text(await night.tap(night.ali, "Stop here", question))

    assert await winners_everywhere(night) == ["Sara"]
    assert ratings(night) == ["Sara", "Ali"]
    assert "stopped early" in text(night.table)


async def test_with_no_deal_finished_it_counts_for_nothing(night, game):
    await night.start(night.sara, night.ali, game=game)
    for person in night.sara, night.ali:
        await night.stop(person)
    assert "counts for nothing" in text(night.table)
    assert night.sql("SELECT * FROM results") == night.sql("SELECT * FROM ratings") == []


@pytest.mark.parametrize("then", ["she plays on", "a deal ends"])
async def test_an_agreement_does_not_outlast_what_was_agreed_to(night, sara_leads, then):
    panel = await night.stop(night.sara)
    await (night.skip_deal() if then == "a deal ends" else night.tap(night.sara, "Play on", panel))
    assert "would like to stop" not in text(night.table)
    await night.stop(night.ali)
    assert "Yet to agree: Sara" in text(night.table)


async def test_nobody_waits_for_someone_who_has_gone_away(night, sara_leads):
    await night.stop(night.sara)
    for _ in range(2):
        await night.play_until(lambda: night.on_turn is night.ali)
        await night.wait(121)
    assert await winners_everywhere(night) == ["Sara"]


async def test_a_watcher_has_no_say(night, sara_leads):
    await night.stop(night.sara)
    assert "don't have a seat" in refused(await night.tap(night.watcher, "Stop here"))


@pytest.mark.parametrize("deals_finished", [0, 1])
@pytest.mark.parametrize("then", ["stop", "pause"])
async def test_kicking_whoever_would_play_on_and_stopping_is_a_forfeit(
    night, deals_finished, then, monkeypatch
):
    monkeypatch.setattr("bot.tables.scheduler.HEARTBEAT", DAY)
    await night.start(night.sara, night.ali, deck=SARA_WINS)
    if deals_finished:
        await night.skip_deal()
    await night.run(night.sara, "satti kick", player=night.ali)
    if then == "stop":
        await night.stop(night.sara)
    else:
        await night.run(night.sara, "satti pause")
        await night.wait(3 * DAY + 1)
    assert "Sara · kicked a player" in text(night.table)
    rated = [(976,), (1024,)][: 1 + deals_finished]
    assert night.sql("SELECT rating FROM ratings ORDER BY user_id") == rated


@pytest.mark.parametrize("goes", ["leaves", "is kicked"])
async def test_nobodys_going_stops_it_unawares(night, sara_leads, goes):
    await night.stop(night.sara)
    if goes == "leaves":
        await night.run(night.ali, "satti leave")
    else:
        await night.run(night.sara, "satti kick", player=night.ali)
    assert night.live_tables
    assert "would like to stop" not in text(night.table)


async def test_an_agreement_is_withdrawn_when_a_no_show_turns_up(night):
    await night.start(night.sara, night.ali, deck=SARA_WINS)
    for _ in range(2):
        await night.play_until(lambda: night.on_turn is night.sara)
        await night.wait(121)
    await night.skip_deal()
    await night.tap(night.sara, "My hand")
    await night.stop(night.ali)
    await night.play_until(lambda: night.on_turn is night.sara)
    await night.move()
    assert "would like to stop" not in text(night.table)

    for person in night.sara, night.ali:
        await night.stop(person)
    assert "Nobody wins, as Sara did not finish a deal" in text(night.table)
    assert night.sql("SELECT MAX(rating) FROM ratings") == [(1000,)]


@pytest.mark.parametrize("who", ["sara", "ali"])
async def test_whoever_tries_to_end_a_rated_match_is_offered_it(night, sara_leads, who):
    assert "Stop here" in buttons(await night.run(getattr(night, who), "satti end"))


@pytest.mark.parametrize("by_command", [True, False])
async def test_in_an_unrated_match_the_hosts_end_is_a_stop(night, by_command):
    night.rng.decks.append(SARA_WINS)
    await night.lobby(night.sara, night.ali, **({"rated": False} if by_command else {}))
    if not by_command:
        assert "Only the host" in refused(await night.tap(night.ali, "Make unrated"))
        await night.tap(night.sara, "Make unrated")
    assert text(night.table).endswith("Unrated")
    await night.restart()
    await night.tap(night.sara, "Start")
    assert "Hints are off" in refused(await night.run(night.sara, "hint"))
    await night.skip_deal()

    await night.end(night.sara)

    assert await winners_everywhere(night) == ["Sara"]
    assert ratings(night) == []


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
    assert await winners_everywhere(night) == ["Ali"]


async def test_so_do_leave_and_stop_here(night, sara_leads):
    more = await night.tap(night.sara, "More")
    stopping = await night.tap(night.sara, "Stop here", more)
    await night.tap(night.sara, "Leave", more)
    await night.run(night.ali, "satti leave")

    assert "closes the match" in text(await night.tap(night.sara, "Leave", more))
    assert "asking again" in text(await night.tap(night.sara, "Stop here", stopping))
    assert night.live_tables
