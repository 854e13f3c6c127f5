"""A table's own clock and hints, its reminders, /games, and handing it over."""

import re

import pytest

from tests.decks import stacked
from tests.night import buttons, hand_in, menu, refused, text

DECK = stacked("7H 7S", "6H 8H")


def reminders(night, person):
    return [dm for dm in night.dms(person) if "It's your turn" in dm.content]


async def test_the_host_gives_a_table_its_own_clock_and_hints(night, game):
    await night.lobby(night.sara, night.ali, game=game, clock="1d", hints=True)
    assert "A day a turn · hints on" in text(night.table)
    assert "Friendly, unrated" in text(night.table)
    assert "Only the host" in refused(await night.pick(night.ali, "Clock", "off"))

    await night.tap(night.sara, "Turn hints off")
    await night.pick(night.sara, "Clock", "30s")
    assert "30 seconds a turn · no hints" in text(night.table)
    assert "Rated" in text(night.table)

    await night.tap(night.sara, "Turn hints on")
    await night.restart()
    panel = await night.tap(night.sara, "Start")
    assert night.deadline == night.now + 30
    assert "Friendly, unrated" in text(night.table)
    assert "hints always" in text(await night.run(night.ali, "rules"))
    assert "Hint" in buttons(panel) + buttons(await night.run(night.ali, "hand"))


async def test_a_server_that_allows_no_hints_has_no_friendlies(night):
    await night.run(night.admin, "houserules table", hints="never")
    assert "allows no hints" in refused(await night.run(night.sara, "satti new", hints=True))
    await night.lobby(night.sara)
    assert "Turn hints on" not in buttons(night.table)
    assert "allows no hints" in refused(await night.tap_id(night.sara, "friendly:1:1"))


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
    assert buttons(await night.run(night.sara, "games")) == ["Play solo"]
    first = night.channel
    await night.start(night.ali, night.sara, deck=DECK)
    await night.run(night.sara, "solo")
    night.channel = night.thread()
    await night.start(night.sara, night.khala, deck=DECK)

    listed = await night.sara.user.slash("games")

    places = re.findall(r"`\d` (\S+)", text(listed))
    assert places == [f"<#{night.channel.id}>", "Solo", f"<#{first.id}>"]
    assert "Waiting for Ali" in text(listed)
    await night.tap(night.sara, "Table 3", listed)
    assert "👉 **Ali** to play" in text(listed)


async def test_every_answer_in_a_dm_names_its_table(night):
    await night.start(night.sara, night.ali, deck=DECK)
    slash, name = night.ali.user.slash, f"Table: <#{night.channel.id}>"
    answers = [await slash(command) for command in ("hand", "pass", "hint", "scores", "rules")]
    answers.append(await night.tap(night.ali, "More", night.dms(night.ali)[-1]))
    assert [text(answer).count(name) for answer in answers] == [1] * 6
    assert name not in text(await night.run(night.ali, "pass"))


async def test_the_host_hands_the_table_over_in_the_lobby_and_in_the_match(night):
    sara, ali = night.sara, night.ali
    await night.lobby(sara, ali)
    assert "Only the host" in refused(await night.run(ali, "satti host", player=ali))
    assert "isn't at this table" in refused(await night.run(sara, "satti host", player=night.dev))
    await night.pick(sara, "host", str(ali.id), shown=await night.run(sara, "hand"))
    await night.tap(ali, "Start")
    assert not menu(await night.tap(sara, "More"), "host")

    await night.pick(ali, "host", str(sara.id), shown=await night.tap(ali, "More"))

    assert re.search(r"Sara\W* · host", text(night.table))


async def test_someone_who_only_acts_for_an_absent_host_cannot_give_the_table_away(night):
    await night.start(night.sara, night.ali, deck=DECK)
    await night.wait(121)
    await night.move()
    await night.wait(121)
    assert "Ali is host while Sara is away" in text(night.table)
    assert "**Sara**" in refused(await night.run(night.ali, "satti host", player=night.ali))


async def test_whoever_has_turned_dms_off_is_reminded_in_the_channel(night):
    await night.start(night.sara, night.ali, deck=DECK)
    await night.sara.user.slash("preferences", dm=False)
    await night.sara.user.slash("hand")
    await night.wait(46)
    assert (len(night.pings), reminders(night, night.sara)) == (1, [])
