"""Where reminders go, /games, and how a DM names its table."""

import re

import pytest

from tests.decks import stacked
from tests.night import buttons, hand_in, text

DECK = stacked("7H 7S", "6H 8H")


def reminders(night, person):
    return [dm for dm in night.dms(person) if "It's your turn" in dm.content]


async def test_whoever_plays_from_the_dm_is_reminded_there_even_after_a_restart(night):
    await night.start(night.sara, night.ali, deck=DECK)
    await night.ali.user.slash("hand")
    await night.restart()
    await night.run(night.sara, "play", card="7H")
    await night.wait(46)

    [reminder] = reminders(night, night.ali)
    assert f"<#{night.channel.id}>" in reminder.content
    assert night.pings == []
    panel = await night.tap(night.ali, "My hand", reminder)
    await night.tap(night.ali, "6♥", panel)
    assert reminders(night, night.ali) == []
    assert "6♥" not in hand_in(panel)

    await night.run(night.ali, "scores")
    await night.run(night.sara, "play", card="7S")
    await night.wait(46)
    assert (len(night.pings), reminders(night, night.ali)) == (1, [])


async def test_a_reminder_that_the_dm_refuses_goes_to_the_channel(night):
    await night.start(night.sara, night.ali, deck=DECK)
    await night.sara.user.slash("hand")
    night.close_dms(night.sara)
    await night.wait(46)
    assert len(night.pings) == 1
    assert "Paused" not in text(night.table)


@pytest.mark.parametrize(("clock", "warned_after"), [("10m", 8 * 60), ("1d", 22 * 3600)])
async def test_a_long_clock_gives_a_last_warning(night, monkeypatch, clock, warned_after):
    monkeypatch.setattr("bot.tables.scheduler.HEARTBEAT", 86_400)
    await night.start(night.sara, night.ali, deck=DECK, clock=clock)
    await night.wait(warned_after - 1)
    [first] = night.pings
    assert "Last warning" not in first.content

    await night.wait(2)
    [warning] = night.pings
    await night.restart(down_for=3600)

    [last] = night.pings
    assert first.id != warning.id == last.id
    assert f"<t:{night.deadline}:" in last.content
    assert "Last warning" in last.content


async def test_games_lists_my_tables_with_those_that_wait_for_me_first(night):
    assert buttons(await night.run(night.sara, "games")) == ["Play with friends", "Play solo"]
    first = night.channel
    await night.start(night.ali, night.sara, deck=DECK)
    await night.run(night.sara, "solo")
    night.channel = night.thread()
    await night.start(night.sara, night.khala, deck=DECK)

    listed = await night.sara.user.slash("games")

    places = re.findall(r"`[A-Z]` (\S+)", text(listed))
    assert places == [f"<#{night.channel.id}>", "Solo", f"<#{first.id}>"]
    assert "Waiting for Ali" in text(listed)
    await night.tap(night.sara, "C · Satti", listed)
    assert "👉 **Ali** to play" in text(listed)


async def test_every_answer_in_a_dm_names_its_table(night):
    await night.start(night.sara, night.ali, deck=DECK)
    slash, name = night.ali.user.slash, f"Table: <#{night.channel.id}>"
    answers = [await slash(command) for command in ("hand", "pass", "hint", "scores", "rules")]
    answers.append(await night.tap(night.ali, "More", night.dms(night.ali)[-1]))
    assert [text(answer).count(name) for answer in answers] == [1] * 6
    assert name not in text(await night.run(night.ali, "pass"))


async def test_whoever_has_turned_dms_off_is_reminded_in_the_channel(night):
    await night.start(night.sara, night.ali, deck=DECK)
    await night.sara.user.slash("preferences", dm=False)
    await night.sara.user.slash("hand")
    await night.wait(46)
    assert (len(night.pings), reminders(night, night.sara)) == (1, [])
