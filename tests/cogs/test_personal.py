"""Preferences, languages, and what is deleted when."""

import re
from unittest.mock import patch

import simcord.interactions

from tests.night import message_of, refused, text

DAY = 24 * 3600
HINDI = re.compile("[\u0900-\u097f]")


def app_in_hindi():
    build = simcord.interactions.base_payload

    def in_hindi(*args, **kwargs):
        record, payload = build(*args, **kwargs)
        return record, payload | {"locale": "hi"}

    return patch.object(simcord.interactions, "base_payload", in_hindi)


async def test_preferences_can_be_changed_by_taps(night):
    sheet = await night.run(night.sara, "preferences")
    await night.pick(night.sara, "Change", "text_only True", shown=sheet)
    assert "Saved: Use plain text" in message_of(sheet).content
    assert "- Use plain text" in text(await night.sara.user.slash("preferences"))
    assert "- Show pictures" in refused(await night.run(night.ali, "preferences"))

    await night.pick(night.sara, "Change", "language hi", shown=sheet)
    assert HINDI.search(text(sheet))
    other = await night.run(night.ali, "help")
    assert "out of date" in refused(await night.tap_id(night.ali, "prefer:sort x", other))


async def test_private_messages_follow_the_preference_and_the_table_its_house_rule(night, game):
    await night.run(night.admin, "houserules table", language="hi")
    await night.run(night.ali, "preferences", language="hi")
    panel = await night.start(night.sara, night.ali, game=game)
    assert HINDI.search(text(night.table))
    assert HINDI.search(text(night.dms(night.ali)[-1]))
    assert not HINDI.search(text(panel) + text(night.dms(night.sara)[-1]))


async def test_without_a_preference_private_messages_follow_the_app(night):
    await night.lobby(night.sara)
    with app_in_hindi():
        joined = await night.tap(night.ali, "Join")
        assert HINDI.search(refused(await night.tap(night.ali, "Start")))
    await night.tap(night.sara, "Start")
    assert HINDI.search(text(joined))
    assert HINDI.search(text(night.dms(night.ali)[-1]))
    assert not HINDI.search(text(night.table))


async def test_command_descriptions_are_translated_and_names_are_not(night):
    [synced] = [request.json for request in night.requests() if request.method == "PUT"]
    while synced:
        part = synced.pop()
        assert HINDI.search(part["description_localizations"]["hi"])
        assert len(part["description_localizations"]["hi"]) <= 100
        assert not part.get("name_localizations")
        synced += part.get("options", [])


async def test_a_servers_tables_close_on_removal_and_its_data_goes_after_30_days(night):
    await night.run(night.admin, "houserules satti", ace="high")
    await night.start(night.sara, computers=7)
    await night.skip_deal()
    night.env.backend.remove_guild(night.guild.id)
    await night.env.settle()
    assert night.sql("SELECT ending FROM matches") == [("gone",)]

    await night.restart(down_for=29 * DAY)
    assert len(night.sql("SELECT * FROM scores")) == 8
    await night.restart(down_for=DAY)
    assert str(night.guild.id) not in night.everything_stored
    assert night.moves == night.sql("SELECT * FROM players") == []


async def test_a_server_that_has_taken_the_bot_back_keeps_its_data(night):
    await night.run(night.admin, "houserules satti", ace="high")
    night.sql("INSERT INTO departures VALUES (?, 0)", night.guild.id)
    await night.restart()
    assert night.sql("SELECT * FROM departures") == []
    assert night.sql("SELECT * FROM house_rules")


async def test_a_server_with_only_the_commands_keeps_its_data_while_it_plays(
    night, quick_expert, monkeypatch
):
    monkeypatch.setattr("discord.Client.get_guild", lambda *_: None)
    await night.run(night.admin, "houserules satti", ace="high")
    await night.restart()
    await night.restart(down_for=29 * DAY)
    await night.run(night.sara, "daily")

    await night.restart(down_for=2 * DAY)
    assert night.sql("SELECT * FROM house_rules")
    assert night.sql("SELECT * FROM daily_players")
    await night.restart(down_for=29 * DAY)
    assert str(night.guild.id) not in night.everything_stored
