"""/daily: the same cards for everyone, one attempt, and a board."""

import re
from datetime import UTC, datetime

import pytest

from tests.dailies import at_random, played_by, steadily
from tests.night import CARD, buttons, hand_in, message_of, refused, text

pytestmark = pytest.mark.usefixtures("quick_expert")
DAY = 24 * 60 * 60


@pytest.fixture
async def night(night, monkeypatch):
    """At noon, so that no test meets midnight by chance."""
    monkeypatch.setattr("bot.tables.scheduler.HEARTBEAT", DAY)
    await night.restart(down_for=(DAY // 2 - night.now) % DAY)
    return night


async def play_out(night, person, choose=steadily, deals=3):
    """Their latest private match, in one change for each deal."""
    tables = night.parts.tables
    with night.env._bot_scope():
        table = await tables.get(await night.parts.stored.matches.private_of(person.id, None))
        while table.deals_finished < deals:
            table = await tables.change(table.id, played_by(choose))
    await night.env.settle()


async def finished(night, person, choose=steadily, **options):
    await night.run(person, "daily", **options)
    await play_out(night, person, choose)
    return await night.run(person, "daily", **options)


def lead_in(shown):
    """Mine is the first that it states."""
    return re.search(r"\*\*(even|[\d.]+ ahead|[\d.]+ behind)\*\*", text(shown))[1]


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


async def test_a_servers_rules_lead_to_those_of_my_daily(night):
    await night.run(night.admin, "houserules satti", deals=9)
    assert buttons(await night.run(night.sara, "rules")) == ["Satamataks"]
    await night.run(night.sara, "daily")
    rules = await night.run(night.sara, "rules")
    assert "9 deals" in text(rules)
    assert "three deals" in text(await night.tap(night.sara, "Rules of the daily", rules))


async def test_it_plays_like_solo_and_the_last_tap_brings_my_result(night, game):
    first = await night.run(night.sara, "daily", game=game)
    assert refused(first).startswith("Your turn · Daily · Deal 1 of 3")
    await play_out(night, night.sara, deals=2)
    panel = await night.run(night.sara, "daily", game=game)
    while "Your hand" in text(panel):
        await night.tap(night.sara, buttons(panel)[0], panel)

    for part in "Deal 3 is over", "↳ You: ", "the expert finished", "Place **1** of 1":
        assert part in text(panel)
    assert lead_in(panel) == lead_in(await night.run(night.sara, "daily", game=game))
    assert night.public == night.dms(night.sara) == []


async def test_a_tap_on_the_panel_of_one_that_is_over_brings_its_result(night):
    panel = await night.run(night.sara, "daily")
    await night.restart()
    assert "no score" in text(await night.end(night.sara))
    assert "ended this daily" in text(await night.tap(night.sara, buttons(panel)[0], panel))


async def test_past_midnight_it_asks_which_day_i_mean(night):
    began = datetime.fromtimestamp(night.now, UTC).date()
    hand = hand_in(await night.run(night.sara, "daily"))
    await night.restart(down_for=DAY)
    one, other = [await night.run(night.sara, "daily") for _ in range(2)]

    assert "finish yesterday's" in text(await night.tap(night.sara, "Start today's", one))
    await night.wait(1)
    assert hand_in(await night.tap(night.sara, "Finish yesterday's", other)) == hand

    await play_out(night, night.sara)
    lead = lead_in(other)
    await night.tap(night.sara, "My result", other)
    assert text(other).startswith(f"Satti daily · {began}")
    assert lead_in(other) == lead
